/* The fixes of idle-lanes that partition a loop across lanes or workers.

   Each looks for a loop of some kind among all the functions of the region,
   and takes the one with the best verdict and then the most work.  A loop that
   is already partitioned is preferred, as its directive asserts that its
   iterations are independent.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/lane-fixes.h"

#include "results/checks/advice.h"
#include "results/checks/partners.h"
#include "results/trips.h"
#include "results/words.h"

#include <string.h>

enum
{
  MOST_CANDIDATES = 64,
  DEEPEST_LOOP = 8
};

enum kind
{
  WORKER_LOOP, /* The innermost partitioned one, if across workers.  */
  GANG_LOOP,   /* Likewise, if only across gangs.  */
  VECTOR_LOOP, /* OpenACC's, in the kernel itself.  */
  SIMD_LOOP,  /* GCC's copy of it without lanes, which has the plain stride. */
  PLAIN_LOOP, /* Neither it nor a loop in it is partitioned.  */
  PLAIN_NEST  /* The same in the kernel itself, and the outermost is best.  */
};

struct choice
{
  struct gx_source_loop loop;
  const struct gx_verdict *verdict;
  int64_t merit;
};

static const struct gx_verdict no_loop = { .obstacle = GX_OBSTACLE_UNCOUNTED };

static bool
users_p (const struct gx_nest *nest, const struct gx_loop *loop)
{
  return nest->fn->insns.at[loop->test].imm == GX_ORIGIN_USER;
}

/* Whether LOOP, in REGION, is of KIND.  A plain loop of OpenMP's must be one
   whose test the user wrote, or it has a directive already.  */

static bool
of_kind_p (const struct gx_results *results,
           const struct gx_function_result *region, struct gx_source_loop loop,
           enum kind kind)
{
  const struct gx_loop *it = gx_loop_of (loop);
  bool own = loop.function == region->id;
  if (it->counter == GX_NONE || it->encloses_shared || it->chunks)
    return false;
  switch (kind)
    {
    case WORKER_LOOP:
      return it->shared & GX_WORKER;
    case GANG_LOOP:
      return it->shared == GX_GANG;
    case VECTOR_LOOP:
      return it->shared & GX_LANE && own;
    case SIMD_LOOP:
      return !users_p (loop.nest, it) && !(it->shared & GX_LANE);
    default:
      return !it->shared && (kind == PLAIN_LOOP || own)
             && (results->device.language == GX_OPENACC
                 || users_p (loop.nest, it));
    }
}

/* Whether a clause leaves the partitioned LOOP of REGION to one thread, so
   that it is right even if its iterations depend on each other.  */

static bool
confined_p (const struct gx_function_result *region,
            struct gx_source_loop loop)
{
  const struct gx_function *fn = region->fn;
  gx_axes axes = gx_loop_of (loop)->shared;
  if (loop.nest->openacc)
    return axes && !(axes & region->usage.shared);
  for (gx_id id = 0; axes == GX_WORKER && id < fn->insns.count; id++)
    if (fn->insns.at[id].op == GX_OP_SPAWN
        && fn->insns.at[id].imm == loop.function)
      {
        const struct gx_insn *size
            = &fn->insns.at[fn->insns.at[id].operands[1]];
        return size->op == GX_OP_CONST && size->imm == 1;
      }
  return false;
}

/* The best loop of KIND in REGION.  VOUCHED is as for gx_judge_loop.  */

static struct choice
choose (struct gx_results *results, const struct gx_function_result *region,
        enum kind kind, bool vouched)
{
  struct choice best = { .verdict = &no_loop, .merit = -1 };
  int candidates = 0;
  for (gx_id i = 0; i < region->usage.reached.count; i++)
    {
      gx_id function = region->usage.reached.at[i];
      const struct gx_nest *nest = gx_nest_of (results, function);
      for (gx_id cycle = 1; nest && cycle < nest->flow.cycles.count; cycle++)
        {
          struct choice it = { .loop = { function, nest, cycle } };
          if (!of_kind_p (results, region, it.loop, kind)
              || candidates++ >= MOST_CANDIDATES)
            continue;
          it.verdict = gx_verdict_on (
              results, it.loop, vouched && !confined_p (region, it.loop));
          int depth = nest->flow.cycles.nesting.nodes[cycle].depth;
          it.merit = gx_loop_of (it.loop)->size;
          if (kind == PLAIN_LOOP)
            it.merit <<= 3 * (depth < DEEPEST_LOOP ? depth : DEEPEST_LOOP);
          if (kind == SIMD_LOOP)
            it.merit
                += gx_loop_of (it.loop)->first_line ? INT64_C (1) << 60 : 0;
          else
            it.merit
                += (int64_t) (!it.verdict->obstacle + gx_proved_p (it.verdict))
                   << 60;
          if (it.merit > best.merit)
            best = it;
        }
    }
  return best;
}

/* Whether LOOP is the only partitioned one in its function, but for those
   around it.  Two loops may count on giving a thread the same iterations.  */

static bool
sole_loop_p (struct gx_source_loop loop)
{
  const struct gx_nest *nest = loop.nest;
  for (gx_id cycle = 1; cycle < nest->flow.cycles.count; cycle++)
    if (nest->loops[cycle].shared && !nest->loops[cycle].chunks
        && !gx_tree_contains_p (&nest->flow.cycles.nesting, cycle, loop.cycle))
      return false;
  return true;
}

/* The fix ROW for CHOICE.  */

static struct gx_fix
advise (struct gx_results *results, struct choice choice, enum gx_fix_row row)
{
  struct gx_arena *arena = &results->arena;
  const char *arguments[]
      = { gx_loop_words (results, choice.loop),
          choice.loop.nest && choice.loop.nest->fn->fortran ? "do" : "for" };
  struct gx_fix fix = gx_make_fix (arena, row, arguments);
  const struct gx_source_fact *directive
      = gx_directive_at_loop (results, choice.loop);

  /* No edit is made where the code casts doubt on what the directive asserts.
   */
  if (choice.loop.nest && directive && gx_loop_of (choice.loop)->shared
      && sole_loop_p (choice.loop)
      && !gx_verdict_on (results, choice.loop, false)->obstacle)
    {
      fix.directive
          = gx_note_of (choice.loop.nest->fn, gx_loop_of (choice.loop)->test)
                ->place;
      fix.directive.line = directive->line;
    }

  /* What is private to one thread would be shared by the new ones.  */
  if (row == GX_FIX_ADD_PARALLEL_SIMD || row == GX_FIX_ADD_PARALLEL
      || row == GX_FIX_PUT_PARALLEL_SIMD)
    fix = gx_join_fixes (arena, fix, "; ",
                         GX_FIX (arena, WITH_TEMPORARIES, NULL));
  fix = gx_qualify_fix (results, choice.loop, choice.verdict, fix);
  return row == GX_FIX_ADD_VECTOR || row == GX_FIX_ADD_WORKER
             ? gx_keep_partner (results, choice.loop, fix)
             : fix;
}

/* As in ", such as reduction(+:s)", for the one directive in NEST.  Those of a
   simd loop show only in the loops that GCC adds to sum up its lanes.  */

static const char *
reduction_words (struct gx_arena *arena, const struct gx_nest *nest)
{
  const char *words = NULL;
  int directives = 0;
  for (gx_id cycle = 1; cycle < nest->flow.cycles.count; cycle++)
    {
      const struct gx_loop *loop = &nest->loops[cycle];
      directives += loop->shared && !loop->encloses_shared;
      if (loop->counter == GX_NONE || users_p (nest, loop))
        continue;
      GX_FOR_PHIS (phi, nest->fn, nest->flow.cycles.header[cycle])
        {
          const char *name = gx_note_of (nest->fn, phi)->name;
          enum gx_code code
              = name ? gx_reduction_code (nest, phi) : GX_CODE_OTHER;
          const char *clause
              = code ? gx_format (arena, "reduction(%s:%s)",
                                  gx_operator_words (nest->fn, code), name)
                     : NULL;
          if (clause && !(words && strstr (words, clause)))
            words = gx_append_words (arena, words, clause);
        }
    }
  return words && directives <= 1 ? gx_format (arena, ", such as %s", words)
                                  : "";
}

/* The fix ROW for CHOICE, a collapsed loop.  Its reductions are in the words
   already.  */

static struct gx_fix
uncollapse (struct gx_results *results, struct choice choice,
            enum gx_fix_row row)
{
  struct gx_verdict verdict = *choice.verdict;
  verdict.reductions.count = 0;
  const char *clauses
      = choice.loop.nest ? reduction_words (&results->arena, choice.loop.nest)
                         : "";
  return gx_keep_directive_partner (
      results, results->by_id[choice.loop.function],
      gx_directive_at_loop (results, choice.loop),
      gx_qualify_fix (results, choice.loop, &verdict,
                      gx_make_fix (&results->arena, row, &clauses)));
}

/* Whether to speak of FIRST, and not of SECOND.  */

static bool
preferred_p (struct choice first, struct choice second)
{
  return first.loop.nest
         && (!first.verdict->obstacle || second.verdict->obstacle);
}

struct gx_fix
gx_no_simd_fix (struct gx_results *results,
                const struct gx_function_result *region)
{
  struct choice shared = choose (results, region, WORKER_LOOP, true);
  enum gx_fix_row row = GX_FIX_ADD_SIMD;
  if (!(region->usage.shared & GX_WORKER))
    {
      shared = choose (results, region, GANG_LOOP, true);
      row = GX_FIX_ADD_PARALLEL_SIMD;
    }
  if (!region->usage.shared)
    {
      shared = choose (results, region, PLAIN_NEST, false);
      row = GX_FIX_PUT_PARALLEL_SIMD;
    }
  struct choice plain = choose (results, region, PLAIN_LOOP, false);
  if (!preferred_p (shared, plain))
    return advise (results, plain, GX_FIX_PUT_SIMD);
  if (gx_loop_of (shared.loop)->collapsed)
    return uncollapse (results, shared, GX_FIX_UNCOLLAPSE);

  /* The clauses of a combined construct cover its simd too.  */
  struct gx_verdict verdict = *shared.verdict;
  if (row != GX_FIX_PUT_PARALLEL_SIMD)
    verdict.reductions.count = 0;
  shared.verdict = &verdict;
  return advise (results, shared, row);
}

struct gx_fix
gx_collapsed_simd_fix (struct gx_results *results,
                       const struct gx_function_result *region)
{
  return uncollapse (results, choose (results, region, SIMD_LOOP, true),
                     GX_FIX_MOVE_SIMD);
}

struct gx_fix
gx_safelen_fix (struct gx_results *results,
                const struct gx_function_result *region)
{
  return advise (results, choose (results, region, SIMD_LOOP, false),
                 GX_FIX_DROP_SAFELEN);
}

struct gx_fix
gx_simd_clause_fix (struct gx_results *results,
                    const struct gx_function_result *region)
{
  if (choose (results, region, SIMD_LOOP, true).verdict->obstacle
      == GX_OBSTACLE_STORAGE)
    return GX_FIX (&results->arena, SCALAR_REDUCTIONS, NULL);
  return advise (results, choose (results, region, SIMD_LOOP, false),
                 GX_FIX_DROP_LIMIT);
}

/* A simd loop may have lexically forward dependences, so simd alone does not
   make it safe for threads.  */

struct gx_fix
gx_no_parallel_fix (struct gx_results *results,
                    const struct gx_function_result *region)
{
  struct choice simd = choose (results, region, SIMD_LOOP, false);
  if (simd.loop.nest && gx_loop_of (simd.loop)->shared)
    simd.verdict = gx_verdict_on (results, simd.loop, true);
  return advise (results, simd, GX_FIX_ADD_PARALLEL);
}

struct gx_fix
gx_no_vector_fix (struct gx_results *results,
                  const struct gx_function_result *region)
{
  struct choice shared = choose (results, region, WORKER_LOOP, true);
  if (!shared.loop.nest)
    shared = choose (results, region, GANG_LOOP, true);
  struct choice plain = choose (results, region, PLAIN_NEST, false);
  struct gx_fix fix = advise (results, shared, GX_FIX_ADD_VECTOR);
  return preferred_p (shared, plain)
                 && (!gx_none_p (&fix) || plain.verdict->obstacle)
             ? fix
             : advise (results, plain,
                       region->usage.shared || region->usage.gangs == 1
                           ? GX_FIX_PUT_VECTOR
                           : GX_FIX_PUT_GANG_VECTOR);
}

struct gx_fix
gx_no_worker_fix (struct gx_results *results,
                  const struct gx_function_result *region)
{
  struct choice vector = choose (results, region, VECTOR_LOOP, true);
  struct gx_fix fix = advise (results, vector, GX_FIX_ADD_WORKER);
  return gx_none_p (&fix) ? GX_FIX (&results->arena, DROP_WORKERS, NULL) : fix;
}

/* The name of an array that NEST uses outside the cycles that are COVERED, or
   null.  That code would run on the host.  */

static const char *
array_outside (const struct gx_nest *nest, const bool *covered)
{
  const struct gx_function *fn = nest->fn;
  GX_FOR_BLOCKS (block, &nest->flow)
    if (!covered[nest->flow.cycles.innermost[block]])
      GX_FOR_INSNS (id, fn, block)
        {
          const struct gx_insn *insn = &fn->insns.at[id];
          const struct gx_note *note = gx_note_of (fn, id);
          if (insn->op == GX_OP_CALL)
            return "a routine";
          if (insn->op >= GX_OP_LOAD && insn->op <= GX_OP_ATOMIC
              && note->reach != GX_REACH_SCALAR)
            return note->base ? note->base : "an array";
        }
  return NULL;
}

/* Each outermost loop with no obstacle becomes a parallel region.  */

struct gx_fix
gx_kernels_fix (struct gx_results *results,
                const struct gx_function_result *region)
{
  struct gx_arena *arena = &results->arena;
  const struct gx_nest *nest = gx_nest_of (results, region->id);
  gx_id n_cycles = nest ? nest->flow.cycles.count : 0;
  bool *covered = GX_NEW (arena, bool, n_cycles);
  struct choice refused = { .verdict = &no_loop }, chosen = refused;
  struct gx_fix fix = { 0 };
  int count = 0;
  for (gx_id cycle = 1; cycle < n_cycles; cycle++)
    {
      covered[cycle] = covered[gx_cycle_parent (&nest->flow.cycles, cycle)];
      if (covered[cycle] || nest->loops[cycle].chunks
          || cycle > MOST_CANDIDATES)
        continue;
      struct choice it = { .loop = { region->id, nest, cycle } };
      it.verdict = gx_verdict_on (results, it.loop, nest->loops[cycle].shared);
      covered[cycle] = !it.verdict->obstacle;
      if (!covered[cycle])
        refused = it;
      else
        {
          chosen = it;
          fix = gx_join_fixes (arena, fix, "; and ",
                               advise (results, it,
                                       count++ ? GX_FIX_PUT_PARALLEL_LOOP
                                               : GX_FIX_KERNELS_TO_DATA));
        }
    }
  const char *outside = count ? array_outside (nest, covered) : NULL;
  if (!count || (outside && refused.loop.nest))
    return advise (results, refused, GX_FIX_KERNELS_TO_PARALLEL);
  if (outside)
    return GX_FIX (arena, NONE_OUTSIDE, outside);
  return count == 1 && !refused.loop.nest
             ? advise (results, chosen, GX_FIX_KERNELS_TO_PARALLEL)
             : fix;
}
