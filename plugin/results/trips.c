/* Count the lanes and gangs that the loops of a region have iterations for.

   A vector loop with 3 trips keeps 3 lanes busy, and so does a simd loop whose
   schedule hands out chunks of 3.  The host compiler records the constant trip
   counts and chunk sizes of directives.  OpenMP's directives say which axis
   they use.  OpenACC's are given theirs at the link, so there the loops are
   looked at.  Of several loops on one axis, the longest counts.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/trips.h"

#include <string.h>

/* The longest loop on an axis.  */
struct longest
{
  const struct gx_source_fact *directive; /* Null if there is none so far.  */
  int trips;
  bool unknown;
};

const struct gx_source_fact *
gx_directive_at_loop (struct gx_results *results, struct gx_source_loop loop)
{
  if (!loop.nest || gx_loop_of (loop)->test == GX_NONE)
    return NULL;
  const struct gx_loop *own = gx_loop_of (loop);
  struct gx_place place = gx_note_of (loop.nest->fn, own->test)->place;
  const struct gx_source_facts *facts
      = results->by_id[loop.function]->fn->facts;
  const struct gx_source_fact *fact = gx_directive_above (facts, place);
  if (results->device.language == GX_OPENACC)
    return fact && fact->line == place.line ? fact : NULL;

  /* A later part of a combined construct may be located at its body, and so at
     a directive in that.  */
  int flag = own->shared & GX_LANE     ? GX_FACT_SIMD
             : own->shared & GX_WORKER ? GX_FACT_THREADS
                                       : GX_FACT_TEAMS;
  int line = place.line;
  if (fact && !(fact->flags & flag))
    {
      place.line = fact->line - 1;
      fact = gx_directive_above (facts, place);
    }
  return fact && fact->flags & flag
                 && (own->index ? strcmp (own->index, fact->index) == 0
                                : fact->line == line || fact->inner == line)
             ? fact
             : NULL;
}

/* Add to LONGEST the loop of DIRECTIVE, which may be null.  If CHUNKED, it is
   cut into the chunks of its schedule.  */

static void
add_loop (struct longest *longest, const struct gx_source_fact *directive,
          bool chunked)
{
  int trips = directive ? directive->trips : 0;
  if (directive && chunked && directive->chunk
      && (!trips || directive->chunk < trips))
    trips = directive->chunk;
  longest->unknown |= !trips;
  if (trips > longest->trips)
    {
      longest->directive = directive;
      longest->trips = trips;
    }
}

/* Add to LONGEST the OpenACC loops of the function ID that use AXIS.  */

static void
add_openacc_loops (struct gx_results *results, struct longest *longest,
                   gx_id id, gx_axes axis)
{
  const struct gx_nest *nest = gx_nest_of (results, id);
  longest->unknown |= !nest;
  for (gx_id cycle = 1; nest && cycle < nest->flow.cycles.count; cycle++)
    if (nest->loops[cycle].shared & axis && !nest->loops[cycle].chunks)
      add_loop (longest,
                gx_directive_at_loop (
                    results, (struct gx_source_loop){ id, nest, cycle }),
                false);
}

/* Add to LONGEST the OpenMP loops of FN that have one of the FLAGS.  In a flat
   kernel, nested loops may share the lanes in any way.  */

static void
add_openmp_loops (struct longest *longest, const struct gx_function *fn,
                  int flags)
{
  longest->unknown |= !fn->facts;
  for (gx_id i = 0; fn->facts && i < fn->facts->all.count; i++)
    {
      const struct gx_source_fact *fact = &fn->facts->all.at[i];
      if (fact->kind != GX_FACT_DIRECTIVE || !(fact->flags & flags)
          || fact->flags & GX_FACT_LATER_PART)
        continue;
      longest->unknown
          |= fn->flat && longest->directive
             && strcmp (longest->directive->index, fact->index) != 0;
      add_loop (longest, fact, flags == GX_FACT_SIMD);
    }
}

/* Return the longest loop on AXIS in REGION, with no trips if one is unknown.
 */

static struct longest
find_longest (struct gx_results *results,
              const struct gx_function_result *region, gx_axes axis)
{
  struct longest longest = { 0 };
  int flags = region->fn->flat  ? GX_FACT_TEAMS | GX_FACT_THREADS
              : axis == GX_LANE ? GX_FACT_SIMD
                                : GX_FACT_TEAMS;
  for (gx_id i = 0; i < region->usage.reached.count && !longest.unknown; i++)
    if (results->device.language == GX_OPENACC)
      add_openacc_loops (results, &longest, region->usage.reached.at[i], axis);
    else
      add_openmp_loops (
          &longest, results->by_id[region->usage.reached.at[i]]->fn, flags);
  return longest.unknown ? (struct longest){ 0 } : longest;
}

/* Whether the OpenMP kernel FN may run on several teams.  */

static bool
league_p (const struct gx_function *fn)
{
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (fn->insns.at[id].code == GX_CODE_TEAMS)
      {
        const struct gx_insn *most
            = &fn->insns.at[fn->insns.at[id].operands[1]];
        return most->op != GX_OP_CONST || most->imm != 1;
      }
  return false;
}

void
gx_count_trips (struct gx_results *results, struct gx_function_result *region)
{
  struct gx_usage *usage = &region->usage;
  const struct gx_function *fn = region->fn;
  usage->offered_lanes = usage->lanes;
  struct longest lanes = find_longest (results, region, GX_LANE);
  if (lanes.trips && lanes.trips < usage->lanes
      && !results->device.target->vector_lanes)
    {
      usage->lanes = lanes.trips;
      usage->short_loop = lanes.directive;
    }
  if (fn->kind != GX_KERNEL || fn->flat)
    return;

  usage->gangs = results->device.language == GX_OPENACC
                     ? fn->launch[GX_AXIS_GANG]
                     : !league_p (fn);
  struct longest gangs = find_longest (results, region, GX_GANG);
  if (usage->shared & GX_GANG && gangs.trips && gangs.trips < GX_MANY_GANGS
      && (!usage->gangs || gangs.trips < usage->gangs))
    {
      usage->gangs = gangs.trips;
      usage->short_gang_loop = gangs.directive;
    }
}
