/* Check that a module was built for the running compiler.

   A module built on the wrong headers loads without complaint, and then reads
   GCC's options at the wrong offsets.  GCC's own check cannot help: it
   compares configure command lines, which differ for generated headers that
   are right.  So the module is checked in three steps, each of which makes the
   next one safe:

   1. The releases of gpuxform and of GCC, and the target.
   2. The sizes of GCC's tables, as its dynamic symbol table gives them.
   3. The names that GCC has for the module's enumerators, which shows tables
      that have the right size and another order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "loader/fit.h"

#include "loader/symbols.h"

#include <stdio.h>
#include <string.h>

/* Return true if BUILT equals RUNNING.  The message puts PREFIX before
   each.  */

static bool
same_p (const char *prefix, const char *built, const char *running,
        struct gx_misfit *misfit)
{
  if (strcmp (built, running) == 0)
    return true;
  snprintf (misfit->text, sizeof misfit->text,
            "it was built for %s %s, not %s", prefix, built, running);
  return false;
}

static bool
extent_fits_p (const struct gx_extent *extent, struct gx_misfit *misfit)
{
  size_t size = gx_symbol_size (extent->symbol);
  if (size == extent->count * extent->unit_size)
    return true;
  snprintf (misfit->text, sizeof misfit->text,
            "it expects %zu %s in '%s', and the compiler has %zu",
            extent->count, extent->unit, extent->symbol,
            size / extent->unit_size);
  return false;
}

static bool
enumeration_fits_p (const struct gx_enumeration *enumeration,
                    struct gx_misfit *misfit)
{
  for (size_t i = 0; i < enumeration->n_enumerators; i++)
    {
      const struct gx_enumerator *expected = &enumeration->enumerators[i];
      const char *found = enumeration->name_of (expected->value);
      if (strcmp (expected->name, found) != 0)
        {
          snprintf (misfit->text, sizeof misfit->text,
                    "it expects %s %u to be '%s', and the compiler has '%s'",
                    enumeration->noun, expected->value, expected->name, found);
          return false;
        }
    }
  return true;
}

bool
gx_module_fits_p (const struct gx_module *module,
                  const struct gx_compiler *compiler, struct gx_misfit *misfit)
{
  if (!same_p ("gpuxform", module->gpuxform_version, GX_VERSION, misfit)
      || !same_p ("GCC", module->gcc_version, compiler->version, misfit)
      || !same_p ("target", module->target, compiler->target, misfit))
    return false;
  for (size_t i = 0; i < module->n_extents; i++)
    if (!extent_fits_p (&module->extents[i], misfit))
      return false;
  for (size_t i = 0; i < module->n_enumerations; i++)
    if (!enumeration_fits_p (&module->enumerations[i], misfit))
      return false;
  return true;
}
