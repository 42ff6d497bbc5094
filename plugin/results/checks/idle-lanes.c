/* The check idle-lanes: regions that leave most of a warp, or of a gang,
   without work.  A region with no loop has none to share, and one that is
   "acc serial" is meant so.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/lane-storage.h"
#include "core/region/facts.h"
#include "results/checks/lane-edits.h"
#include "results/checks/lane-fixes.h"
#include "results/checks/short-loops.h"
#include "results/regions.h"
#include "results/words.h"

#include <inttypes.h>
#include <string.h>

struct advice
{
  const char *why;
  struct gx_fix remedy;
};

/* At -O0 the loop needs optimisation besides whatever else it lacks.  */

static struct advice
on_unoptimised (struct gx_results *results,
                const struct gx_function_result *region)
{
  struct gx_fix fix = GX_FIX (&results->arena, OPTIMISE, NULL);
  if (!region->usage.intent.safelen)
    {
      struct gx_fix more = gx_no_simd_fix (results, region);
      fix = gx_none_p (&more)
                ? more
                : gx_join_fixes (&results->arena, fix, ", and ", more);
    }
  return (struct advice){ "at -O0 GCC runs every loop on one lane", fix };
}

static struct advice
on_openmp_lanes (struct gx_results *results,
                 const struct gx_function_result *region)
{
  const struct gx_intent *intent = &region->usage.intent;
  if (region->usage.offered_lanes > 1)
    return (struct advice){ "its safelen clause allows no more",
                            gx_safelen_fix (results, region) };
  if (!intent->optimization)
    return on_unoptimised (results, region);
  if (intent->simt)
    return (struct advice){
      "GCC uses one lane for a simd loop with safelen(1), simdlen(1), "
      "if(false), a conditional lastprivate, a private array of variable "
      "length, or a reduction that is of an array or user-defined",
      gx_simd_clause_fix (results, region)
    };
  if (intent->safelen || gx_has_collapsed_simd_p (region->fn->facts))
    return (
        struct advice){ "GCC uses one lane for a simd loop that is collapsed",
                        gx_collapsed_simd_fix (results, region) };

  /* A collapsed simd loop can arrive with no trace of its directive.  */
  if (!region->fn->facts)
    return (struct advice){ "GCC runs each OpenMP thread as a warp, and has "
                            "spread no loop here over its lanes",
                            gx_no_simd_fix (results, region) };
  return (struct advice){
    region->usage.shared & GX_WORKER
        ? "GCC runs each OpenMP thread as a warp, and no loop here has simd"
        : "it has neither parallel nor simd",
    gx_no_simd_fix (results, region)
  };
}

static struct advice
on_vectors (struct gx_results *results,
            const struct gx_function_result *region)
{
  int vectorising = gx_allowed_changes (results->options).vectorize ? 2 : 3;
  struct gx_arena *arena = &results->arena;
  int safelen = region->usage.intent.safelen;
  if (safelen && safelen < (int) results->device.target->vector_lanes / 2)
    return (struct advice){
      "its simd loop may not have vectors of 64 elements: besides safelen, a "
      "reduction or lastprivate clause limits them to the host's length "
      "unless the plugin is loaded when compiling",
      GX_FIX (arena, DROP_SIMD, NULL)
    };
  if (region->usage.intent.optimization < vectorising)
    return (struct advice){
      "lanes come only from the vectoriser, which made no 64-element "
      "operation at this level of optimisation",
      GX_FIX (arena, VECTORISE, NULL)
    };
  return (struct advice){
    "lanes come only from the vectoriser, which made no 64-element operation",
    GX_FIX (arena, SIMPLIFY_LOOP, NULL)
  };
}

/* Whether REGION would have been a candidate for a flat kernel, had the host
   compiler run the plugin on it: the pass has declined it, and its object
   carries no facts.  */

static bool
never_offered_p (const struct gx_results *results,
                 const struct gx_function_result *region)
{
  if (region->fn->facts || !region->usage.intent.optimization)
    return false;
  for (gx_id i = 0; i < results->remarks.count; i++)
    if (results->remarks.at[i].owner == region->id
        && strcmp (results->remarks.at[i].pass, "flatten") == 0)
      return true;
  return false;
}

/* Put before the fix in ADVICE that the plugin should see the region's file.
 */

static struct advice
offer_flattening (struct gx_arena *arena, struct advice advice)
{
  struct gx_fix fix = GX_FIX (arena, USE_PLUGIN, NULL);
  advice.remedy = gx_none_p (&advice.remedy)
                      ? fix
                      : gx_join_fixes (arena, fix, "; or ", advice.remedy);
  return advice;
}

static struct advice
on_lanes (struct gx_results *results, const struct gx_function_result *region)
{
  const struct gx_usage *usage = &region->usage;
  if (usage->intent.construct == GX_CONSTRUCT_KERNELS
      && (!usage->shared || !results->device.target->vector_lanes))
    return (struct advice){
      usage->shared ? "GCC partitions a kernels region only across gangs"
                    : "GCC did not parallelise this kernels region",
      gx_kernels_fix (results, region)
    };
  if (results->device.target->vector_lanes && usage->shared)
    return on_vectors (results, region);
  if (results->device.language == GX_OPENMP)
    {
      struct advice advice = on_openmp_lanes (results, region);
      return never_offered_p (results, region)
                 ? offer_flattening (&results->arena, advice)
                 : advice;
    }
  return (struct advice){ usage->shared ? "it has no vector loop"
                                        : "no loop in it is partitioned",
                          gx_no_vector_fix (results, region) };
}

static void
add_region (struct gx_results *results,
            const struct gx_function_result *region, const char *use,
            struct advice advice, int64_t slowdown)
{
  gx_add_finding (
      results,
      (struct gx_record){
          .place = region->fn->place,
          .cause
          = gx_format (&results->arena, "the region %s: %s", use, advice.why),
          .remedy = advice.remedy,
          .edits = gx_lane_edits (results, region->fn, &advice.remedy),
          .line_limit = region->fn->fortran ? GX_FIXED_FORM_LIMIT : 0,
          .cost = region->usage.work * (slowdown - 1),
          .figures = { { "lanes", region->usage.lanes } } });
}

static void
check_lanes (struct gx_results *results,
             const struct gx_function_result *region)
{
  int warp = results->device.target->allocator.lanes;
  const struct gx_usage *usage = &region->usage;
  add_region (
      results, region,
      usage->shared ? gx_format (&results->arena, "uses %d of %d lanes",
                                 usage->lanes, warp)
                    : gx_one_thread_words (&results->arena, results, usage),
      on_lanes (results, region),
      (int64_t) warp / usage->lanes * (usage->shared ? 1 : GX_MANY_GANGS));
}

/* OpenMP launches a full team whether or not anything will wake it.  */

static void
check_workers (struct gx_results *results,
               const struct gx_function_result *kernel)
{
  bool openmp = results->device.language == GX_OPENMP;
  int launched = openmp ? gx_default_workers (results->device.target,
                                              results->device.architecture,
                                              GX_OPENMP, 0)
                        : kernel->fn->launch[GX_AXIS_WORKER];
  if (launched <= 1 || kernel->usage.shared & GX_WORKER)
    return;
  add_region (
      results, kernel,
      gx_format (&results->arena, "uses 1 of %d %s", launched,
                 openmp ? "threads in each team" : "workers in each gang"),
      openmp ? (struct advice){ "it has no parallel construct",
                                gx_no_parallel_fix (results, kernel) }
             : (struct advice){ "it has no worker loop",
                                gx_no_worker_fix (results, kernel) },
      launched);
}

static bool
idle_p (const struct gx_results *results,
        const struct gx_function_result *region)
{
  /* On some devices the vectoriser prefers vectors of half the lanes.  */
  const struct gx_target *target = results->device.target;
  int enough = target->allocator.lanes / (target->vector_lanes ? 2 : 1);
  return region->usage.loops && region->usage.offered_lanes < enough
         && region->usage.intent.construct != GX_CONSTRUCT_SERIAL;
}

/* Report LOOP, a simd loop of FUNCTION that the plugin runs without lanes.  */

static void
add_serial_loop (struct gx_results *results,
                 const struct gx_function_result *function,
                 const struct gx_serial_loop *loop)
{
  struct gx_arena *arena = &results->arena;
  int warp = results->device.target->allocator.lanes;
  gx_add_finding (
      results, (struct gx_record){
                   .place = loop->place,
                   .subject = "simd",
                   .cause = gx_format (
                       arena, "the simd loop runs without lanes, because %s",
                       gx_lane_cause_words (arena, &loop->verdict)),
                   .remedy = loop->verdict.cause == GX_LANES_STACK
                                 ? GX_FIX (arena, SHRINK_FRAMES,
                                           gx_format (arena, "%" PRId64,
                                                      loop->verdict.available))
                                 : GX_FIX (arena, NONE_DECLINED, NULL),
                   .cost = function->work->below[GX_ENTRY_BLOCK] * (warp - 1),
                   .figures = { { "lanes", 1 } } });
}

/* Whether REGION runs such a loop, whose finding then speaks for it.  */

static bool
declined_p (const struct gx_results *results,
            const struct gx_function_result *region)
{
  for (gx_id i = 0; i < region->usage.reached.count; i++)
    if (results->unit->functions.at[region->usage.reached.at[i]]
            ->serial_loops.count)
      return true;
  return false;
}

/* Where some parallel constructs of a kernel have lanes, each other one is
   judged alone.  A flat kernel has work for all lanes outside its simd loops.
 */

static void
check_idle_lanes (struct gx_results *results,
                  const struct gx_function_result *function)
{
  const struct gx_function_result *kernel = function->kernel;
  if (function == kernel && (function->fn->flat || !idle_p (results, kernel)))
    gx_check_short_loops (results, kernel);
  if (function->fn->flat)
    return;
  for (gx_id i = 0; i < function->fn->serial_loops.count; i++)
    add_serial_loop (results, function, &function->fn->serial_loops.at[i]);
  if (function->fn->kind == GX_FUNCTION || !kernel
      || (idle_p (results, function) && declined_p (results, function)))
    return;
  if (function == kernel
          ? idle_p (results, kernel)
          : idle_p (results, function) && !idle_p (results, kernel))
    check_lanes (results, function);
  else if (function == kernel && kernel->usage.loops)
    check_workers (results, kernel);
}

GX_DEFINE_CHECKER (IDLE_LANES) = { .run = check_idle_lanes };
