/* Recover the user's names from GCC's names of functions and variables.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/names.h"

#include <ctype.h>
#include <string.h>

static const char *
after_prefix (const char *text, const char *prefix)
{
  size_t length = strlen (prefix);
  return strncmp (text, prefix, length) == 0 ? text + length : NULL;
}

/* A procedure of a Fortran module is __MODULE_MOD_NAME, and an external one
   is NAME_.  */

const char *
gx_readable_function_name (struct gx_arena *arena, const char *name,
                           bool fortran)
{
  static const char infix[] = "_MOD_";
  const char *builtin = after_prefix (name, "__builtin_");
  const char *procedure
      = after_prefix (name, "__") ? strstr (name, infix) : NULL;
  if (builtin)
    name = builtin;
  else if (procedure)
    name = procedure + sizeof infix - 1;
  else if (strcmp (name, "MAIN__") == 0)
    name = "main program";
  size_t length = strlen (name);
  bool external
      = fortran && !procedure && length > 1 && name[length - 1] == '_';
  return gx_copy_string (arena, name, length - external);
}

/* A copy of X is X.12, and the field Y that was split from it is X$Y.  A name
   that is reserved for the implementation is not the user's.  */

const char *
gx_readable_variable_name (struct gx_arena *arena, const char *name)
{
  size_t length = strcspn (name, ".$");
  if (length == 0 || (name[0] == '_' && !islower ((unsigned char) name[1]))
      || after_prefix (name, "gpuxform_value_") || after_prefix (name, "D.")
      || after_prefix (name, "ISRA."))
    return NULL;
  return gx_copy_string (arena, name, length);
}
