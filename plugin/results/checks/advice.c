/* The wording of a fix that makes a loop parallel.

   The checks run on optimised code, but a fix must name a loop of the user's.
   So this finds that loop in the function's SOURCE, asks core/dependence.h for
   a verdict on it, and words the result as

       if CONDITIONS: WHAT TO DO; CLAUSES THAT GO WITH IT

   or says why there is none.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/advice.h"

#include "core/region/facts.h"
#include "results/checks/lane-room.h"
#include "results/checks/partners.h"
#include "results/words.h"

#include <string.h>

struct gx_source_loops
{
  const struct gx_nest *nest;
  struct gx_verdict *
      *verdicts[2]; /* By whether it is vouched for, and cycle. */
};

const struct gx_nest *
gx_nest_of (struct gx_results *results, gx_id function)
{
  struct gx_function_result *result = results->by_id[function];
  if (!result->fn->source)
    return NULL;
  if (!result->loops)
    {
      struct gx_arena *arena = &results->arena;
      result->loops = GX_NEW (arena, struct gx_source_loops, 1);
      result->loops->nest = gx_find_loops (
          arena, result->fn->source, results->device.language == GX_OPENACC);
      for (int k = 0; k < 2; k++)
        result->loops->verdicts[k]
            = GX_NEW (arena, struct gx_verdict *,
                      result->loops->nest->flow.cycles.count);
    }
  return result->loops->nest;
}

const struct gx_verdict *
gx_verdict_on (struct gx_results *results, struct gx_source_loop loop,
               bool vouched)
{
  struct gx_verdict **verdict
      = &results->by_id[loop.function]->loops->verdicts[vouched][loop.cycle];
  if (!*verdict)
    {
      *verdict = GX_NEW (&results->arena, struct gx_verdict, 1);
      **verdict = gx_judge_loop (&results->arena, results->unit, loop.nest,
                                 loop.cycle, vouched);
      const char *why
          = (*verdict)->obstacle ? NULL : gx_why_no_lanes (results, loop);
      if (why)
        **verdict = (struct gx_verdict){ .obstacle = GX_OBSTACLE_STACK,
                                         .culprit = why };
    }
  return *verdict;
}

bool
gx_proved_p (const struct gx_verdict *verdict)
{
  return !verdict->obstacle && !verdict->distinct && !verdict->unaliased
         && !verdict->temporary && !verdict->callee;
}

static int
line_of (const struct gx_nest *nest, const struct gx_loop *loop)
{
  return loop->test == GX_NONE ? 0
                               : gx_note_of (nest->fn, loop->test)->place.line;
}

/* Return the index of LOOP, or null.  In a kernels region, later versions of
   GCC leave a directive's index no name, and only the facts have it.  */

static const char *
index_of (const struct gx_results *results, struct gx_source_loop loop)
{
  const struct gx_function *fn = results->by_id[loop.function]->fn;
  const struct gx_loop *own = gx_loop_of (loop);
  return own->index || own->test == GX_NONE
                 || fn->intent.construct != GX_CONSTRUCT_KERNELS
             ? own->index
             : gx_index_at (fn->facts,
                            gx_note_of (loop.nest->fn, own->test)->place);
}

/* The line is added only if the index does not identify the loop.  */

const char *
gx_loop_words (struct gx_results *results, struct gx_source_loop loop)
{
  if (!loop.nest)
    return "the loop";
  const struct gx_loop *own = gx_loop_of (loop);
  const char *index = index_of (results, loop);
  const char *words
      = index ? gx_format (&results->arena, "the loop over %s", index)
              : "the loop";
  int line = line_of (loop.nest, own);
  for (gx_id cycle = 1; line && cycle < loop.nest->flow.cycles.count; cycle++)
    {
      const struct gx_loop *other = &loop.nest->loops[cycle];
      if (other->counter != GX_NONE && other->size
          && line_of (loop.nest, other) != line
          && (!index || (other->index && strcmp (other->index, index) == 0)))
        return gx_format (&results->arena, "%s at line %d", words, line);
    }
  return words;
}

const char *
gx_operator_words (const struct gx_function *fn, enum gx_code code)
{
  static const char *const words[][2]
      = { [GX_CODE_PLUS] = { "+", "+" },    [GX_CODE_MULT] = { "*", "*" },
          [GX_CODE_MIN] = { "min", "min" }, [GX_CODE_MAX] = { "max", "max" },
          [GX_CODE_AND] = { "&", "iand" },  [GX_CODE_IOR] = { "|", "ior" },
          [GX_CODE_XOR] = { "^", "ieor" } };
  return words[code][fn->fortran];
}

/* Return FIX with what VERDICT assumes before it.  */

static struct gx_fix
add_conditions (struct gx_arena *arena, const struct gx_verdict *verdict,
                struct gx_fix fix)
{
  const struct
  {
    enum gx_fix_row row;
    const char *name;
  } all[] = { { GX_FIX_IF_DISTINCT, verdict->distinct },
              { GX_FIX_IF_UNALIASED, verdict->unaliased ? "" : NULL },
              { GX_FIX_IF_TEMPORARY, verdict->temporary },
              { GX_FIX_IF_CALLS, verdict->callee } };
  for (size_t i = sizeof all / sizeof *all; i-- > 0;)
    if (all[i].name)
      fix = gx_add_condition (arena, fix,
                              gx_make_fix (arena, all[i].row, &all[i].name));
  return fix;
}

struct gx_fix
gx_qualify_fix (struct gx_results *results, struct gx_source_loop loop,
                const struct gx_verdict *verdict, struct gx_fix fix)
{
  static const enum gx_fix_row refusals[]
      = { [GX_OBSTACLE_UNCOUNTED] = GX_FIX_NONE_UNCOUNTED,
          [GX_OBSTACLE_CARRIED] = GX_FIX_NONE_CARRIED,
          [GX_OBSTACLE_STORAGE] = GX_FIX_NONE_STORAGE,
          [GX_OBSTACLE_CALL] = GX_FIX_NONE_CALL,
          [GX_OBSTACLE_STACK] = GX_FIX_NONE_STACK };
  struct gx_arena *arena = &results->arena;
  if (!loop.nest)
    return GX_FIX (arena, NONE_NO_LOOP, NULL);
  if (verdict->obstacle)
    return gx_make_fix (
        arena, refusals[verdict->obstacle],
        (const char *[]){ gx_loop_words (results, loop), verdict->culprit });
  for (gx_id i = 0; i < verdict->reductions.count; i++)
    {
      const struct gx_reduction *reduction = &verdict->reductions.at[i];
      const char *arguments[]
          = { reduction->name,
              gx_operator_words (loop.nest->fn, reduction->code) };
      fix = gx_join_fixes (arena, fix, "; ",
                           gx_make_fix (arena,
                                        reduction->in_memory
                                            ? GX_FIX_WITH_SCALAR
                                            : GX_FIX_WITH_REDUCTION,
                                        arguments));
    }
  for (gx_id i = 0; i < verdict->scratch.count; i++)
    fix = gx_join_fixes (arena, fix, "; ",
                         GX_FIX (arena, WITH_PRIVATE, verdict->scratch.at[i]));
  if (verdict->scattered)
    fix = gx_join_fixes (
        arena, fix, "; ",
        GX_FIX (arena, ATOMIC_UPDATES, verdict->scattered,
                results->device.language == GX_OPENMP ? "omp" : "acc"));
  return add_conditions (arena, verdict, fix);
}

/* Make *FOUND the loop CYCLE of NEST, unless that is 0.  Return whether the
   search can end: of GCC's two copies of a simd loop, the SIMT one is
   wanted.  */

static bool
offer_loop (struct gx_source_loop *found, const struct gx_nest *nest,
            gx_id cycle)
{
  if (cycle <= 0)
    return false;
  found->nest = nest;
  found->cycle = cycle;
  return gx_lanes_around (nest, cycle);
}

struct gx_source_loop
gx_loop_tested_at (struct gx_results *results, gx_id function,
                   struct gx_place place)
{
  const struct gx_nest *nest = gx_nest_of (results, function);
  struct gx_source_loop found = { function, NULL, 0 };
  for (gx_id cycle = 1; nest && cycle < nest->flow.cycles.count; cycle++)
    if (nest->loops[cycle].test != GX_NONE
        && gx_compare_places (
               &gx_note_of (nest->fn, nest->loops[cycle].test)->place, &place)
               == 0
        && offer_loop (&found, nest, cycle))
      break;
  return found;
}

/* The innermost loop of NEST around ACCESS whose index is called INDEX, or 0.
 */

static gx_id
loop_over (const struct gx_nest *nest, gx_id access, const char *index)
{
  gx_id cycle = nest->flow.cycles.innermost[nest->fn->insns.at[access].block];
  while (cycle > 0
         && !(nest->loops[cycle].index
              && strcmp (nest->loops[cycle].index, index) == 0))
    cycle = gx_cycle_parent (&nest->flow.cycles, cycle);
  return cycle;
}

/* Look for the loop both by the name of its index and by unit stride.  Either
   can fail: an index may have lost its name, and the stride of an
   assumed-shape array is not known.  */

struct gx_source_loop
gx_loop_along (struct gx_results *results,
               const struct gx_function_result *function,
               const struct gx_access_result *access, const char *index)
{
  const struct gx_nest *nest = gx_nest_of (results, function->id);
  const struct gx_note *note = gx_note_of (function->fn, access->insn);
  struct gx_source_loop found = { function->id, NULL, 0 };
  for (gx_id id = 0; nest && id < nest->fn->insns.count; id++)
    {
      const struct gx_note *its = gx_note_of (nest->fn, id);
      if (nest->fn->insns.at[id].op != function->fn->insns.at[access->insn].op
          || its->place.handle != note->place.handle
          || its->reach == GX_REACH_SCALAR
          || (its->base && note->base && strcmp (its->base, note->base) != 0))
        continue;
      gx_id named = loop_over (nest, id, index);
      if (offer_loop (&found, nest,
                      named ? named : gx_contiguous_loop (nest, id)))
        break;
    }
  return found;
}

struct gx_fix
gx_move_lanes_fix (struct gx_results *results, struct gx_source_loop loop,
                   const char *index)
{
  if (!loop.nest || results->by_id[loop.function]->fn->flat
      || !gx_lanes_around (loop.nest, loop.cycle))
    return (struct gx_fix){ 0 };
  const struct gx_verdict *verdict = gx_verdict_on (results, loop, false);
  struct gx_fix fix
      = gx_qualify_fix (results, loop, verdict,
                        GX_FIX (&results->arena, MAKE_VECTOR, index,
                                loop.nest->openacc ? "vector" : "simd"));
  loop.cycle = gx_lanes_around (loop.nest, loop.cycle);
  return loop.nest->openacc ? gx_keep_partner (results, loop, fix) : fix;
}

struct gx_fix
gx_collapse_fix (struct gx_results *results, struct gx_source_loop loop)
{
  if (!loop.nest || results->by_id[loop.function]->fn->kind != GX_KERNEL
      || !gx_collapsible_p (loop.nest, loop.cycle))
    return (struct gx_fix){ 0 };
  const struct gx_verdict *verdict = gx_verdict_on (results, loop, false);
  if (verdict->reductions.count)
    return (struct gx_fix){ 0 };
  struct gx_fix fix = gx_qualify_fix (
      results, loop, verdict,
      GX_FIX (&results->arena, COLLAPSE, gx_loop_words (results, loop)));
  loop.cycle = gx_cycle_parent (&loop.nest->flow.cycles, loop.cycle);
  return gx_keep_partner (results, loop, fix);
}
