/* Leave in the frame the arrays that threads use as their own scratch space.

       float t[3];
       #pragma acc loop vector           lacks private(t)
       for (int i = 0; i < n; i++)
         t[0] = a[i], ..., b[i] = t[k];

   Such a program breaks OpenACC's rules, but works as long as each thread has
   a copy, and would race if they shared one.  The array is recognised by the
   uniformity analysis: all threads store varying values at a uniform address.
   It is spared only if a valid program would lose nothing by that.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/privates/finder.h"

#include "core/queries.h"

/* The uniformity of the draft alone, as if the aggregates with hazards among
   the COUNT VARIABLES were shared.  */

static struct gx_uniformity *
analyse_shared (struct finder *f, const struct gx_private *variables,
                gx_id count)
{
  struct gx_function *fn = f->function->fn;
  for (gx_id i = 0; i < count; i++)
    if (variables[i].record.hazard && !variables[i].scalar)
      {
        fn->objects.at[variables[i].object].copies = GX_GANG;
        fn->objects.at[variables[i].object].traceable = false;
      }
  return gx_analyse_alone (fn);
}

/* Whether all threads of FORK store their own values in one place of the
   current variable, and read it.  GUARDED is for the axis of FORK.  */

static bool
scratch_p (const struct finder *f, const struct gx_evidence *evidence,
           const bool *guarded, gx_id fork)
{
  enum gx_axis axis = (enum gx_axis) f->fn->insns.at[fork].imm;
  FOR_ACCESSES (store, f)
    if (certain_p (f, store) && under_p (f, store, fork)
        && gx_same_place_race_p (evidence, guarded, store, axis))
      FOR_ACCESSES (read, f)
        if (reads_p (f, read) && under_p (f, read, fork)
            && overlap_p (extent_of (f, read), extent_of (f, store)))
          return iterations_of (f, fork) != 1;
  return false;
}

/* Whether each store under FORK in the current variable is made by all its
   threads in one place.  Then the first thread's copy is right, unless they
   race.  GUARDED is for the axis of FORK.  */

static bool
stores_alike_p (const struct finder *f, const struct gx_evidence *evidence,
                const bool *guarded, gx_id fork)
{
  FOR_ACCESSES (id, f)
    {
      const struct gx_insn *insn = &f->fn->insns.at[id];
      if (writes_p (f, id) && under_p (f, id, fork)
          && (insn->op != GX_OP_STORE || guarded[insn->block]
              || gx_use_variation (evidence->model, id, 0).axes
                         >> f->fn->insns.at[fork].imm
                     & 1))
        return false;
    }
  return true;
}

void
gx_spare_scratch (struct finder *f, struct gx_private *variables, gx_id count)
{
  struct gx_uniformity *uniformity = analyse_shared (f, variables, count);
  struct gx_evidence evidence = f->evidence;
  evidence.model = gx_model_of (uniformity, 0);
  const bool *guarded[GX_N_AXES] = { 0 };
  for (enum gx_axis axis = GX_AXIS_WORKER; axis <= GX_AXIS_LANE; axis++)
    guarded[axis] = gx_guarded_blocks (&f->arena, &evidence, axis);
  for (gx_id i = 0; i < count; i++)
    if (variables[i].record.hazard == GX_HAZARD_LOOP && !variables[i].scalar)
      {
        make_current (f, &variables[i]);
        bool scratch = false, loses = false;
        for (gx_id k = 0; k < f->forks.count; k++)
          {
            gx_id fork = f->forks.at[k];
            scratch |= inner_fork_p (f, fork)
                       && scratch_p (f, &evidence,
                                     guarded[f->fn->insns.at[fork].imm], fork);
          }
        for (gx_id k = 0; k < variables[i].losing.count; k++)
          {
            gx_id fork = variables[i].losing.at[k];
            loses |= !stores_alike_p (
                f, &evidence, guarded[f->fn->insns.at[fork].imm], fork);
          }
        if (scratch && !loses)
          variables[i].record.refusal
              = "each thread of a loop uses it as its own, though no"
                " private clause says so";
      }
  gx_uniformity_release (uniformity);
}
