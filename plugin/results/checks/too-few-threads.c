/* The check too-few-threads: a region indexes by the thread number, up to a
   limit that the device will not give it.

       #pragma omp target teams thread_limit (128)
       #pragma omp parallel
       out[128 * omp_get_team_num () + omp_get_thread_num ()] = ...;

   In GCC's kernels a thread is a whole warp or wavefront, so a team has few.
   OpenMP allows that, and a region that adapts is right.  It is taken to adapt
   if it shares out any work, by a construct or an atomic counter, or if it
   uses the number of threads for more than to find where its team's indices
   start.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/calls.h"
#include "core/evidence.h"
#include "core/region/facts.h"
#include "results/results.h"

#include <inttypes.h>

static bool
conversion_p (const struct gx_insn *insn)
{
  return insn->op == GX_OP_COPY || insn->op == GX_OP_SIGN_EXTEND
         || insn->op == GX_OP_ZERO_EXTEND || insn->op == GX_OP_TRUNCATE;
}

/* Return VALUE of FN, without its conversions.  */

static const struct gx_insn *
unconverted (const struct gx_function *fn, gx_id value)
{
  while (conversion_p (&fn->insns.at[value]))
    value = fn->insns.at[value].operands[0];
  return &fn->insns.at[value];
}

/* Return the clause VALUE of FN if that is a constant, and else -1.  On amdgcn
   the plugin has cut a limit down to the size of the launch.  */

static int64_t
constant_of (const struct gx_function *fn, gx_id value)
{
  const struct gx_insn *insn = &fn->insns.at[value];
  if (insn->code == GX_CODE_MIN
      && unconverted (fn, insn->operands[0])->code == GX_CODE_SIZE)
    insn = &fn->insns.at[insn->operands[1]];
  return insn->op == GX_OP_CONST ? insn->imm : -1;
}

/* Return the most threads that DEVICE gives a team.  */

static int
most_threads (const struct gx_device *device)
{
  return GX_MAX_LANES / device->target->allocator.lanes;
}

/* Return the threads that the clauses of KERNEL ask for at the instruction
   SPAWN; at most 0 if they do not say.  LIMIT is its thread_limit.  */

static int64_t
threads_asked (const struct gx_function *kernel, const struct gx_insn *spawn,
               int64_t limit)
{
  int64_t threads = constant_of (kernel, spawn->operands[1]);
  return threads == 0 || (limit > 0 && limit < threads) ? limit : threads;
}

/* Whether INSN of FN shows that its region adapts to the size of its team.  */

static bool
adapts_p (const struct gx_function *fn, const struct gx_insn *insn)
{
  if (insn->op == GX_OP_ATOMIC ? insn->flags & GX_INSN_COMPLETE
                                     && !(insn->flags & GX_INSN_READ_ONLY)
                               : insn->code == GX_CODE_SHARES_WORK)
    return true;
  bool size = false, team = false;
  for (gx_id i = 0; i < insn->n_operands && !conversion_p (insn); i++)
    {
      const struct gx_insn *operand = unconverted (fn, insn->operands[i]);
      size |= operand->code == GX_CODE_TEAM_SIZE;
      team |= operand->op == GX_OP_POSITION && operand->adds == GX_GANG;
    }
  return size && !(team && insn->op == GX_OP_MUL);
}

/* Return an access of FUNCTION whose address comes from the thread number, or
   GX_NONE.  */

static gx_id
indexed_access (const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena arena = { 0 };
  struct gx_evidence evidence
      = gx_gather_evidence (&arena, fn, function->model);
  gx_id found = GX_NONE;
  for (gx_id id = 0; id < fn->insns.count && found == GX_NONE; id++)
    if ((fn->insns.at[id].op == GX_OP_LOAD
         || fn->insns.at[id].op == GX_OP_STORE)
        && gx_evident_axes (&evidence, id, 0) & GX_WORKER)
      found = id;
  gx_arena_release (&arena);
  return found;
}

/* Return the access of BODY, or of a callee, that counts on all threads.  Its
   file is null if there is none, or if the region adapts.  */

static struct gx_place
counting_access (struct gx_results *results,
                 const struct gx_function_result *body)
{
  struct gx_arena arena = { 0 };
  struct gx_call_graph calls
      = gx_unit_call_graph (&arena, results->unit, GX_ALL_CALLS);
  gx_id_vec reached
      = gx_follow_calls (&arena, &calls, body->id, GX_TO_CALLEES);
  struct gx_place place = { 0 };
  bool adapts = false;
  for (gx_id i = 0; i < reached.count && !adapts; i++)
    {
      const struct gx_function_result *function
          = results->by_id[reached.at[i]];
      adapts = !function;
      for (gx_id id = 0; !adapts && id < function->fn->insns.count; id++)
        adapts = adapts_p (function->fn, &function->fn->insns.at[id]);
      gx_id access
          = adapts || place.file ? GX_NONE : indexed_access (function);
      if (access != GX_NONE)
        place = gx_note_of (function->fn, access)->place;
    }
  gx_arena_release (&arena);
  return adapts ? (struct gx_place){ 0 } : place;
}

/* Whether BODY is that of a combined "parallel for".  If its loop has no
   iterations, GCC's code may have lost all signs of that.  */

static bool
combined_p (const struct gx_function *body)
{
  for (gx_id i = 0; body->facts && i < body->facts->all.count; i++)
    if (body->facts->all.at[i].line == body->place.line
        && body->facts->all.at[i].flags & GX_FACT_THREADS)
      return true;
  return false;
}

/* Report BODY if it counts on the ASKED threads.  */

static void
check_body (struct gx_results *results, const struct gx_function_result *body,
            int64_t asked)
{
  struct gx_place access = counting_access (results, body);
  if (!access.file || combined_p (body->fn))
    return;
  int most = most_threads (&results->device);
  gx_add_finding (
      results,
      (struct gx_record){
          .place = body->fn->place,
          .cause = gx_format (&results->arena,
                              "this region counts on %" PRId64
                              " threads, and gets at most %d",
                              asked, most),
          .remedy = GX_FIX (&results->arena, LOOP_OVER_THREADS,
                            gx_format (&results->arena, "%" PRId64, asked)),
          .related = access,
          .related_text = "this access is indexed by the thread number" });
}

/* Return whether FN starts a region that asks for more threads than DEVICE
   has. Unless RESULTS is null, check each.  */

static bool
examine (struct gx_results *results, const struct gx_function *fn,
         const struct gx_device *device)
{
  int64_t limit = 0;
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (fn->insns.at[id].code == GX_CODE_TEAMS)
      limit = constant_of (fn, fn->insns.at[id].operands[2]);
  bool found = false;
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      const struct gx_insn *insn = &fn->insns.at[id];
      if (insn->op != GX_OP_SPAWN
          || threads_asked (fn, insn, limit) <= most_threads (device))
        continue;
      found = true;
      if (results && results->by_id[insn->imm])
        check_body (results, results->by_id[insn->imm],
                    threads_asked (fn, insn, limit));
    }
  return found;
}

static bool
possible_p (const struct gx_function *fn, const struct gx_device *device)
{
  return examine (NULL, fn, device);
}

static void
check_too_few_threads (struct gx_results *results,
                       const struct gx_function_result *function)
{
  examine (results, function->fn, &results->device);
}

GX_DEFINE_CHECKER (TOO_FEW_THREADS)
    = { .run = check_too_few_threads, .possible_p = possible_p };
