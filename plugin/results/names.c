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

/* Return the length of the bracketed group at the start of TEXT.  */

static size_t
group_length (const char *text)
{
  const char *at = text;
  for (int depth = 0; *at && (depth || at == text); at++)
    depth += strchr ("(<[", *at) ? 1 : strchr (")>]", *at) ? -1 : 0;
  return (size_t) (at - text);
}

/* Return the length of the name of an operator at AT in NAME, or 0.  */

static size_t
operator_length (const char *name, const char *at)
{
  const char *rest = after_prefix (at, "operator");
  if (!rest || (at > name && !strchr (": ", at[-1])))
    return 0;
  return (size_t) (rest - at)
         + (after_prefix (rest, "()") ? 2
            : *rest == ' '            ? strcspn (rest, "(")
                                      : strspn (rest, "+-*/%^&|~!=<>[],"));
}

/* For example,

     void ns::run<4>(float*)                            ns::run<4>
     f(int)::{lambda(long)#1}::operator()(long) const   f::{lambda#1}  */

const char *
gx_short_name (struct gx_arena *arena, const char *name)
{
  const size_t longest_arguments = 24;
  if (!strchr (name, '('))
    return name;
  char *text = gx_alloc (arena, strlen (name) + 1, 1), *out = text;
  for (const char *at = name, *rest; *at;)
    if ((rest = after_prefix (at, "(anonymous namespace)::"))
        || (rest = after_prefix (at, " const"))
        || (at > name && at[-1] == '}'
            && (rest = after_prefix (at, "::operator()"))))
      at = rest;
    else if (operator_length (name, at))
      {
        out = mempcpy (out, at, operator_length (name, at));
        at += operator_length (name, at);
      }
    else if (strchr ("(<[", *at))
      {
        size_t length = group_length (at);
        if (*at == '<')
          out = length > longest_arguments ? stpcpy (out, "<...>")
                                           : mempcpy (out, at, length);
        at += length;
      }
    else if (*at == ' ')
      {
        /* A result type ends here, unless a qualifier follows.  */
        out = at[1] == '<' || at[1] == '&' || !strchr (at, '(') ? out : text;
        at += 1 + strspn (at + 1, "&");
      }
    else
      *out++ = *at++;
  *out = 0;
  return text;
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
