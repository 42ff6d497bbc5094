/* Report the partitioned loops that have too few iterations.

       #pragma acc loop gang                  #pragma acc loop gang vector \
       for (m = 0; m < 3; m++)          =>        collapse(2)
       #pragma acc loop vector                for (m = 0; m < 3; m++)
         for (i = 0; i < n; i++)                for (i = 0; i < n; i++)

   A region whose only loop is short has nothing more to share out.  Its
   heading gives the count, and it gets no finding.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/short-loops.h"

#include "results/checks/partners.h"
#include "results/trips.h"
#include "results/words.h"

static const char *
number (struct gx_arena *arena, int value)
{
  return gx_format (arena, "%d", value);
}

/* Return the innermost partitioned loop of KERNEL that holds just the
   directive INNER, or none.  */

static struct gx_source_loop
loop_around (struct gx_results *results,
             const struct gx_function_result *kernel,
             const struct gx_source_fact *inner)
{
  struct gx_source_loop found = { 0 };
  for (gx_id i = 0; i < kernel->usage.reached.count; i++)
    {
      struct gx_source_loop loop = { kernel->usage.reached.at[i], NULL, 1 };
      loop.nest = gx_nest_of (results, loop.function);
      for (; loop.nest && loop.cycle < loop.nest->flow.cycles.count;
           loop.cycle++)
        {
          const struct gx_loop *own = gx_loop_of (loop);
          const struct gx_source_fact *directive
              = own->shared && !own->chunks
                    ? gx_directive_at_loop (results, loop)
                    : NULL;
          if (directive && directive->inner == inner->line
              && (!found.nest || own->shared >= gx_loop_of (found)->shared))
            found = loop;
        }
    }
  return found;
}

/* Return the fix that merges into OUTER, a directive of FN, the one in it; or
   an empty one.  */

static struct gx_fix
merge_fix (struct gx_arena *arena, const struct gx_function *fn,
           const struct gx_source_fact *outer)
{
  const struct gx_source_fact *inner
      = outer && outer->nest ? gx_directive_within (fn->facts, outer) : NULL;
  return inner ? GX_FIX (arena, MERGE_DIRECTIVES, number (arena, inner->line),
                         number (arena, outer->line),
                         number (arena, outer->nest))
               : (struct gx_fix){ 0 };
}

/* Return the fix for the flat KERNEL: to collapse one more loop.  */

static struct gx_fix
flat_fix (struct gx_results *results, const struct gx_function_result *kernel)
{
  struct gx_source_loop loop
      = { kernel->id, gx_nest_of (results, kernel->id), 1 };
  struct gx_fix fix = { 0 };
  for (; !fix.text && loop.nest && loop.cycle < loop.nest->flow.cycles.count;
       loop.cycle++)
    fix = gx_collapse_fix (results, loop);
  return fix;
}

/* Whether FN keeps a variable of the user's in memory.  */

static bool
has_locals_p (const struct gx_function *fn)
{
  for (gx_id i = 0; i < fn->objects.count; i++)
    if (fn->objects.at[i].name)
      return true;
  return false;
}

/* Return the fix for the short vector loop of KERNEL, which is empty unless a
   longer loop is around it.  */

static struct gx_fix
lanes_fix (struct gx_results *results, const struct gx_function_result *kernel)
{
  struct gx_arena *arena = &results->arena;
  bool openmp = results->device.language == GX_OPENMP;
  struct gx_source_loop outer
      = loop_around (results, kernel, kernel->usage.short_loop);
  const struct gx_source_fact *directive
      = gx_directive_at_loop (results, outer);
  const struct gx_source_fact *inner = kernel->usage.short_loop;
  if (!outer.nest || !directive
      || (directive->trips && directive->trips < 2 * inner->trips))
    return (struct gx_fix){ 0 };
  if (!openmp && directive->nest)
    return gx_keep_partner (
        results, outer,
        merge_fix (arena, results->by_id[outer.function]->fn, directive));
  if (openmp && gx_loop_of (outer)->collapsed)
    return GX_FIX (arena, NONE_APART, number (arena, directive->line));
  struct gx_verdict verdict = *gx_verdict_on (results, outer, true);
  verdict.reductions.count = 0;

  /* The test takes what the inner loop's lanes store for private storage.  */
  if (verdict.obstacle == GX_OBSTACLE_STORAGE
      && !has_locals_p (outer.nest->fn))
    verdict.obstacle = GX_NO_OBSTACLE;
  struct gx_fix fix = gx_qualify_fix (
      results, outer, &verdict,
      GX_FIX (arena, MOVE_LANES_OUT, number (arena, inner->line),
              openmp ? "simd" : "vector", number (arena, directive->line)));
  return openmp ? fix : gx_keep_partner (results, outer, fix);
}

/* Add a finding with CAUSE and FIX on KERNEL, which uses one in SLOWDOWN of
   the lanes or gangs that it could.  */

static void
add_short_loop (struct gx_results *results,
                const struct gx_function_result *kernel, const char *subject,
                const char *cause, struct gx_fix fix, int slowdown)
{
  if (fix.text)
    gx_add_finding (
        results,
        (struct gx_record){ .place = kernel->fn->place,
                            .subject = subject,
                            .cause = cause,
                            .remedy = fix,
                            .cost = kernel->usage.work * (slowdown - 1),
                            .figures = { { "lanes", kernel->usage.lanes } } });
}

static void
check_short_lanes (struct gx_results *results,
                   const struct gx_function_result *kernel)
{
  struct gx_arena *arena = &results->arena;
  const struct gx_usage *usage = &kernel->usage;
  const struct gx_source_fact *loop = usage->short_loop;
  bool chunked = loop->trips != usage->lanes;
  struct gx_fix fix
      = chunked ? gx_keep_directive_partner (
            results, kernel, loop,
            GX_FIX (arena, DROP_CHUNKS, number (arena, loop->line)))
        : kernel->fn->flat ? flat_fix (results, kernel)
                           : lanes_fix (results, kernel);
  add_short_loop (
      results, kernel, "trips",
      gx_format (
          arena, "the region uses %d of %d lanes: the loop at line %d %s %s",
          usage->lanes, usage->offered_lanes, loop->line,
          chunked ? "is scheduled in chunks of" : "has only",
          gx_count_words (arena, usage->lanes, "iteration", "iterations")),
      fix, usage->offered_lanes / usage->lanes);
}

static void
check_short_gangs (struct gx_results *results,
                   const struct gx_function_result *kernel)
{
  struct gx_arena *arena = &results->arena;
  const struct gx_source_fact *loop = kernel->usage.short_gang_loop;
  const struct gx_source_fact *inner
      = gx_directive_within (kernel->fn->facts, loop);
  if (!inner || (inner->trips && inner->trips < GX_MANY_GANGS * GX_MANY_GANGS))
    return;
  bool openmp = results->device.language == GX_OPENMP;
  struct gx_fix fix = gx_keep_directive_partner (
      results, kernel, loop, merge_fix (arena, kernel->fn, loop));
  add_short_loop (
      results, kernel, "gangs",
      gx_format (
          arena, "the region uses %s: the loop at line %d has only %s",
          gx_count_words (arena, loop->trips, openmp ? "team" : "gang",
                          openmp ? "teams" : "gangs"),
          loop->line,
          gx_count_words (arena, loop->trips, "iteration", "iterations")),
      fix.text ? fix : GX_FIX (arena, NONE_APART, number (arena, loop->line)),
      GX_MANY_GANGS / loop->trips);
}

void
gx_check_short_loops (struct gx_results *results,
                      const struct gx_function_result *kernel)
{
  const struct gx_usage *usage = &kernel->usage;
  if (usage->short_loop && 2 * usage->lanes <= usage->offered_lanes)
    check_short_lanes (results, kernel);
  if (usage->short_gang_loop && 2 * usage->gangs <= GX_MANY_GANGS)
    check_short_gangs (results, kernel);
}
