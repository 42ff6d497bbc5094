/* Judge a region for a block kernel, and size its teams.

   OpenMP lets a team have fewer threads than its clauses ask for.  But a
   program that asks for thread numbers often counts on all of them, so it gets
   all.  Any other gets a size that suits the device.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/blocks.h"

#include <inttypes.h>
#include <string.h>

enum
{
  DEFAULT_THREADS = 128,

  /* The rest of a team's stack is for the variables of its callees.  */
  MOST_TEAM_BYTES = GX_TEAM_STACK_BYTES - 8192
};

struct gx_team_request
gx_request_team (const struct gx_block_region *region, bool in_callee)
{
  int64_t limit
      = region->teams_limit ? region->teams_limit : region->target_limit;
  int64_t most = region->most_threads;
  bool all_sized = region->sized_parallels == region->parallels;

  /* A construct without num_threads takes the whole team, which a small clause
     on another says nothing about.  */
  if (in_callee && (limit != GX_NO_CLAUSE || !region->counts))
    all_sized = false;
  if (limit == GX_NO_CLAUSE)
    limit = all_sized || most > GX_FLAT_WARP ? most : GX_NO_CLAUSE;
  else if (all_sized && most > 0 && (limit == GX_AT_RUN_TIME || most < limit))
    limit = most;
  return (struct gx_team_request){ limit, region->counts, region->contends };
}

int
gx_team_threads (struct gx_team_request request)
{
  int most = request.counts ? GX_MAX_LANES : GX_USUAL_BLOCK;
  return request.threads == GX_NO_CLAUSE ? DEFAULT_THREADS
         : request.threads == GX_AT_RUN_TIME || request.threads > most
             ? most
             : (int) request.threads;
}

/* The last round of chunks starts up to a whole round past the end.  A counter
   of 32 bits is taken to stay in the lower half of its range, as stock GCC's
   teams need some room too.  */

bool
gx_counter_fits_p (int bits, int64_t trips, int64_t chunk)
{
  if (bits > 32)
    return true;
  int64_t most = (INT64_C (1) << (bits - 1)) - 1;
  if (chunk == GX_NO_CLAUSE)
    return most >= GX_MAX_LANES;
  if (bits == 32 && trips == INT64_MAX)
    trips = most / 2;
  return chunk != GX_AT_RUN_TIME && trips < most
         && chunk <= (most - trips) / (GX_MAX_LANES + 1);
}

const char *
gx_judge_block_region (struct gx_arena *arena,
                       const struct gx_block_region *region)
{
  if (region->construct)
    return gx_format (arena, "it has an inner '%s' construct",
                      region->construct);
  if (region->clause)
    return gx_format (arena, "it has the clause '%s'", region->clause);
  if (region->nested)
    return gx_judge_parallel_call (GX_ROUTINE_PARALLEL);
  if (region->wide_reduction)
    return "it has a reduction that is not a built-in one on a scalar";
  if (region->narrow_loop)
    return gx_format (arena, "it %s", gx_trait_phrase (GX_TRAIT_NARROW_LOOP));
  if (region->target_limit == GX_AT_RUN_TIME && !region->teams_limit)
    return "only the host knows its 'thread_limit'";

  /* GCC gives that loop the lanes, and each of up to 32 threads a warp.  */
  struct gx_team_request request = gx_request_team (region, false);
  if (region->inner_simd_trips >= GX_USEFUL_SIMD_TRIPS
      && !(request.counts && gx_team_threads (request) > GX_FLAT_WARP))
    return "its inner simd loop is the one that asks for the lanes";
  return gx_judge_team (arena, request, 0);
}

const char *
gx_judge_team (struct gx_arena *arena, struct gx_team_request request,
               int64_t bytes)
{
  if (request.threads == 1)
    return "its clauses leave each team one thread";

  /* It may have sized its arrays by what another region was told.  */
  if (request.counts && request.threads == GX_NO_CLAUSE)
    return "it asks about its threads, and no clause says how many it has";
  if (bytes > MOST_TEAM_BYTES)
    return gx_format (arena,
                      "its team's variables take %" PRId64
                      " bytes, and a team has %d",
                      bytes, MOST_TEAM_BYTES);
  return NULL;
}

/* Unless the host has seen all teams contend for an address, the threads of
   one team do, or the leaders.  A program that counts on its threads gets them
   at any cost.  */

unsigned
gx_lane_traits (unsigned traits, struct gx_team_request request, bool team,
                bool kernel)
{
  if (!request.contends || request.counts)
    traits &= ~(1U << GX_TRAIT_CONTENDS | 1U << GX_TRAIT_SUMS_FLOATS
                | 1U << GX_TRAIT_SUMS_DOUBLES);
  return traits
         & ~((unsigned) team << GX_TRAIT_ESCAPE
             | (unsigned) kernel << GX_TRAIT_LOCAL_ATOMIC);
}

enum gx_team_routine
gx_team_routine_of (const char *symbol)
{
  static const struct
  {
    const char *symbol;
    enum gx_team_routine routine;
  } rows[] = { { "omp_get_thread_num", GX_ROUTINE_THREAD_NUM },
               { "omp_get_num_threads", GX_ROUTINE_NUM_THREADS },
               { "omp_get_max_threads", GX_ROUTINE_THREAD_LIMIT },
               { "omp_get_thread_limit", GX_ROUTINE_THREAD_LIMIT },
               { "omp_in_parallel", GX_ROUTINE_IN_PARALLEL },
               { "omp_get_team_num", GX_ROUTINE_TEAM_NUM },
               { "omp_get_num_teams", GX_ROUTINE_NUM_TEAMS },
               { "GOMP_teams4", GX_ROUTINE_TEAMS },
               { "GOMP_parallel", GX_ROUTINE_PARALLEL },
               { "GOMP_barrier", GX_ROUTINE_BARRIER },
               { "GOMP_single_start", GX_ROUTINE_SINGLE },
               { "GOMP_atomic_start", GX_ROUTINE_LOCK },
               { "GOMP_atomic_end", GX_ROUTINE_UNLOCK } };
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
    {
      size_t length = strlen (rows[i].symbol);
      if (strncmp (symbol, rows[i].symbol, length) == 0
          && !symbol[length + (symbol[length] == '_')])
        return rows[i].routine;
    }
  return GX_NO_ROUTINE;
}

const char *
gx_judge_parallel_call (enum gx_team_routine routine)
{
  return routine == GX_ROUTINE_PARALLEL ? "it has nested parallel regions"
         : routine == GX_ROUTINE_LOCK || routine == GX_ROUTINE_UNLOCK
             ? "its threads take a lock, for an atomic operation or a "
               "reduction"
             : NULL;
}
