/* Find the range of team sizes with which a function can run.

   The clauses num_threads, thread_limit and num_workers are found in the
   functions that lead to it.  If there are several, the range covers them all.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/witness/walker.h"

#include "core/calls.h"

static int
smaller (int64_t a, int b)
{
  return a < b ? (int) a : b;
}

/* Make RANGE, which is empty if its MOST is 0, cover LEAST to MOST.  */

static void
widen (struct gx_size_range *range, int least, int most)
{
  range->least = range->most ? smaller (least, range->least) : least;
  range->most = most > range->most ? most : range->most;
}

/* Make RANGE cover the clause whose value is INSN.  A 0 stands for UNSET.  */

static void
add_clause (struct gx_size_range *range, const struct gx_insn *insn, int unset)
{
  if (insn->op != GX_OP_CONST)
    widen (range, 2, unset);
  else
    {
      int size
          = insn->imm > 0 ? smaller (insn->imm, GX_MOST_WITNESSES) : unset;
      widen (range, size, size);
    }
}

/* Add to ASKED the teams that the function CALLER starts for CALLEE.  One that
   is started inside another has a single thread.  */

static void
add_spawns (struct gx_size_range *asked, const struct gx_function *caller,
            const struct gx_model *model, gx_id callee)
{
  for (gx_id id = 0; id < caller->insns.count; id++)
    {
      const struct gx_insn *insn = &caller->insns.at[id];
      if (insn->op != GX_OP_SPAWN || insn->imm != callee
          || !gx_answered_p (model, id))
        continue;
      if (gx_active_axes (model, id) & GX_WORKER)
        widen (asked, 1, 1);
      else
        add_clause (asked, &caller->insns.at[insn->operands[1]],
                    GX_MOST_WITNESSES);
    }
}

/* Add to ALLOWED what KERNEL launches.  A device may grant fewer threads than
   a thread_limit above the default.  OWN_CODE is false if the question is
   about a callee, which a block kernel may call with a part of its team.  */

static void
add_launch (struct gx_size_range *allowed, const struct gx_function *kernel,
            int default_workers, bool own_code)
{
  if (kernel->team_threads)
    {
      /* A second limit is one that is known only at run time.  */
      int limits = 0;
      for (gx_id id = 0; id < kernel->insns.count; id++)
        limits += kernel->insns.at[id].code == GX_CODE_TEAM_SIZE;
      widen (allowed, limits > 1 || !own_code ? 2 : kernel->team_threads,
             kernel->team_threads);
      allowed->lanes = true;
      return;
    }
  struct gx_size_range own = { 0 };
  for (gx_id id = 0; id < kernel->insns.count; id++)
    if (kernel->insns.at[id].code == GX_CODE_TEAMS)
      add_clause (&own, &kernel->insns.at[kernel->insns.at[id].operands[2]],
                  default_workers);
  int fixed = smaller (kernel->launch[GX_AXIS_WORKER], GX_MOST_WITNESSES);
  if (!own.most)
    own.least = own.most = fixed > 0 ? fixed : default_workers;
  widen (allowed, smaller (own.least, default_workers), own.most);
}

struct gx_size_range
gx_find_team_sizes (const struct gx_unit *unit,
                    const struct gx_uniformity *uniformity, gx_id function,
                    int default_workers)
{
  struct gx_arena arena = { 0 };
  struct gx_size_range asked = { 0 }, allowed = { 0 };
  struct gx_call_graph calls = gx_unit_call_graph (&arena, unit, GX_ALL_CALLS);
  gx_id_vec above = gx_follow_calls (&arena, &calls, function, GX_TO_CALLERS);
  for (gx_id i = 0; i < above.count; i++)
    {
      gx_id callee = above.at[i];
      if (unit->functions.at[callee]->kind == GX_KERNEL)
        add_launch (&allowed, unit->functions.at[callee], default_workers,
                    callee == function);
      GX_FOR_GROUP (edge, calls.graph.in, callee)
        if (calls.calls[edge].kind == GX_SITE_SPAWN)
          add_spawns (&asked, unit->functions.at[calls.graph.from[edge]],
                      gx_model_of (uniformity, calls.graph.from[edge]),
                      callee);
    }
  gx_arena_release (&arena);
  if (!allowed.most)
    widen (&allowed, 2, default_workers);
  if (!asked.most)
    return allowed;
  return (struct gx_size_range){ smaller (asked.least, allowed.least),
                                 smaller (asked.most, allowed.most), false };
}
