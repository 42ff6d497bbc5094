/* What private-race and shared-race have in common: their witnesses, and the
   choice of a fix.

   A variable that the loop only updates with one operator can be updated
   atomically.  Otherwise one that only the loop uses can be made private.  Any
   other needs a sequential loop.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/races.h"

#include "core/dependence.h"

struct gx_walker *
gx_walker_for (struct gx_arena *arena, const struct gx_results *results,
               const struct gx_function_result *function)
{
  const struct gx_device *device = &results->device;
  return gx_make_walker (
      arena, results->unit, results->uniformity, function->id,
      gx_default_workers (device->target, device->architecture,
                          device->language, 0));
}

struct gx_fix
gx_race_fix (struct gx_results *results,
             const struct gx_provenance *provenance, const gx_id *forks,
             gx_id store, enum gx_axis axis, const char *name)
{
  const struct gx_function *fn = provenance->fn;
  bool openmp = results->device.language == GX_OPENMP;
  struct gx_arena scratch = { 0 };
  const struct gx_nest *nest = gx_find_loops (&scratch, fn, !openmp);
  gx_memory variable = gx_effect_of (provenance, store).writes;
  enum gx_code code = GX_CODE_OTHER;
  bool outside = false, updates = true;
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      const struct gx_insn *insn = &fn->insns.at[id];
      struct gx_summary effect = gx_effect_of (provenance, id);
      if (!((effect.touches | effect.writes) & variable)
          || insn->flags & GX_INSN_CLOBBER)
        continue;
      if (forks[id] != forks[store])
        outside = true;
      else if (insn->op != GX_OP_STORE)
        {
          enum gx_code own = insn->op == GX_OP_LOAD ? gx_update_code (nest, id)
                                                    : GX_CODE_OTHER;
          updates &= gx_atomic_code_p (fn, own) && (!code || own == code);
          code = own;
        }
    }
  gx_arena_release (&scratch);

  struct gx_arena *arena = &results->arena;
  const char *loop = openmp                 ? "simd"
                     : axis == GX_AXIS_LANE ? "vector"
                                            : "worker";
  if (updates && code)
    return GX_FIX (arena, ATOMIC_UPDATES, name, openmp ? "omp" : "acc");
  if (fn->flat)
    return GX_FIX (arena, PRIVATE_OR_SINGLE, name);
  if (!outside)
    return GX_FIX (arena, ADD_PRIVATE, name, loop);
  return GX_FIX (arena, RUN_IN_ORDER, name, loop,
                 openmp ? "" : " and make it seq");
}
