/* Whether an OpenMP simd loop on nvptx can be given its lanes.

   Each function has a summary of its use of the two stacks.  Those of the
   device's libraries come from a table, and the others are made in the order
   in which GCC compiled the functions, which is callees first.  A callee that
   comes later, as in recursion, is unbounded.  A loop is judged by summing up
   its statements in the same way as a function's.

   The soft stack's pointer is one word for each warp.  A function with a frame
   reads it, and if the function makes calls it also lowers it and restores it.
   From sm_70 on, diverged lanes can be in such functions at once, and

       some lanes, in f:  lower the pointer                  call g
       others, in h:              restore the pointer

   puts the frame of g on top of that of f.  So no callee of a loop with lanes
   may write the pointer; gimple/device/lane-callees.cc sees to it that few do.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/lane-storage.h"

#include "core/assertions.h"
#include "core/queries.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum
{
  /* CUDA's limit for a kernel whose stack the driver cannot size.  */
  HARDWARE_STACK = 1024,

  /* What is there before the function starts: libgomp's frames, and for a
     routine an allowance for its callers'.  */
  BELOW_KERNEL = 96,
  BELOW_PARALLEL_BODY = 224,
  BELOW_ROUTINE = 352,

  /* GCC sets this much aside in any case, so it always fits.  */
  STOCK_RESERVE = 128,

  FRAME_ALIGNMENT = 16,

  /* For libgcc's arithmetic on 128 bits, which is no call in GIMPLE.  */
  WIDE_ARITHMETIC = 32,

  MOST_BYTES = 1 << 28 /* Sizes stop here, so that sums cannot overflow.  */
};

static int32_t
clamped (int64_t bytes)
{
  return (int32_t) (bytes < MOST_BYTES ? bytes : MOST_BYTES);
}

static int
compare_symbol (const void *symbol, const void *function)
{
  return strcmp (symbol,
                 ((const struct gx_library_function *) function)->symbol);
}

const struct gx_library_function *
gx_find_library_function (const struct gx_library *library, const char *symbol)
{
  return bsearch (symbol, library->functions, library->count,
                  sizeof *library->functions, compare_symbol);
}

/* Make *ALL cover a call with the stack use USE as well.  */

static void
add_use (struct gx_stack_use *all, struct gx_stack_use use)
{
  all->soft = use.soft > all->soft ? use.soft : all->soft;
  all->hardware = use.hardware > all->hardware ? use.hardware : all->hardware;
  all->flags |= use.flags;
}

/* The stack use of an indirect call with SIGNATURE.  The link has all of the
   device's code, so it knows each function that a pointer can lead to.  */

static struct gx_stack_use
use_through_pointer (const struct gx_stacks *stacks, uint32_t signature)
{
  struct gx_stack_use all = { 0 };
  for (gx_id i = 0; i < stacks->unit->pointed_to.count; i++)
    {
      gx_id id = stacks->unit->pointed_to.at[i];
      const struct gx_function *callee = stacks->unit->functions.at[id];
      if (!callee->blocks.count || callee->signature == signature)
        add_use (&all, stacks->of.at[id]);
    }
  return all;
}

/* The stack use of the call at SITE in FN.  A built-in that no library defines
   becomes instructions.  A task counts as the call of libgomp that starts it.
 */

static struct gx_stack_use
use_of_site (const struct gx_stacks *stacks, const struct gx_function *fn,
             const struct gx_call_site *site)
{
  const struct gx_stack_use unknown = { .flags = GX_STACK_UNBOUNDED };
  if (site->kind == GX_SITE_DIRECT)
    return stacks->of.at[site->callee];
  if (site->kind == GX_SITE_INDIRECT)
    return use_through_pointer (stacks, site->signature);
  if (site->kind == GX_SITE_SPAWN)
    return unknown;
  const struct gx_library_function *function
      = gx_find_library_function (stacks->library, site->symbol);
  if (!function)
    return site->built_in ? (struct gx_stack_use){ 0 } : unknown;
  struct gx_stack_use use = function->use;
  if (function->copy && !fn->stack.calls_copies)
    use.flags |= GX_STACK_MOVES;
  return use;
}

/* Return the user's name for the callee at SITE, or null if it is unknown.  */

static const char *
name_of_callee (const struct gx_stacks *stacks,
                const struct gx_call_site *site)
{
  if (site->name || site->callee == GX_NONE)
    return site->name;
  const struct gx_function *callee = stacks->unit->functions.at[site->callee];
  return callee->source_name ? callee->source_name : callee->name;
}

/* The bits of gx_lane_role for the statement of NOTE.  With no roles, CODE is
   a whole function.  */

static unsigned
role_of (const struct gx_lane_code *code, gx_id note)
{
  return !code->roles      ? GX_ROLE_INSIDE
         : note == GX_NONE ? 0
                           : code->roles[note];
}

static const struct gx_statement *
statement_of (const struct gx_function *fn, const struct gx_call_site *site)
{
  return &fn->statements.at[site->statement];
}

/* An estimate of the registers that ptxas saves or spills in FN's frame on the
   hardware stack.  All but the first sixteen belong to the caller.  */

static int64_t
saved_bytes (const struct gx_stacks *stacks, const struct gx_function *fn)
{
  const int64_t scratch_registers = 16, return_address = 8;
  int64_t peak
      = gx_find_demand (stacks->allocator, fn, true, NULL).own[GX_MAIN_FILE];
  struct gx_demand demand = { .openmp = true, .own = { peak } };
  int64_t registers[GX_N_FILES];
  stacks->allocator->estimate (&demand, registers);
  return 4 * (registers[GX_MAIN_FILE] - scratch_registers) + return_address;
}

/* Whether an atomic operation in CODE or in a callee may reach a variable of
   which each lane has a copy.  If so, set *NAME to the variable's.  */

static bool
atomic_on_lane_p (const struct gx_stacks *stacks,
                  const struct gx_lane_code *code, const char **name)
{
  const struct gx_function *fn = code->fn;
  struct gx_arena arena = { 0 };
  struct gx_provenance provenance
      = gx_find_frame_provenance (&arena, fn, &stacks->summaries);
  gx_memory reached = 0;
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      const struct gx_insn *insn = &fn->insns.at[id];
      if (role_of (code, insn->note) & GX_ROLE_INSIDE
          && (insn->op == GX_OP_ATOMIC
              || (insn->op == GX_OP_EXTERN && insn->flags & GX_INSN_RETAINS)
              || (insn->op == GX_OP_CALL
                  && stacks->of.at[insn->imm].flags & GX_STACK_ATOMIC)))
        reached |= gx_effect_of (&provenance, id).touches;
    }
  gx_arena_release (&arena);

  for (int i = 0; i < GX_MEMORY_N_VARIABLES; i++)
    if (reached >> (GX_MEMORY_FIRST_VARIABLE + i) & 1)
      {
        gx_id object = provenance.variables[i];
        *name = object == GX_NONE ? NULL : fn->objects.at[object].name;
        if (object == GX_NONE || fn->objects.at[object].copies & GX_LANE)
          return true;
      }
  return false;
}

/* The stack use of those calls of CODE that have a bit of ROLE.  */

static struct gx_stack_use
use_of_calls (const struct gx_stacks *stacks, const struct gx_lane_code *code,
              unsigned role)
{
  struct gx_stack_use all = { 0 };
  for (gx_id i = 0; i < code->fn->sites.count; i++)
    {
      const struct gx_call_site *site = &code->fn->sites.at[i];
      if (!(role_of (code, statement_of (code->fn, site)->note) & role))
        continue;
      add_use (&all, use_of_site (stacks, code->fn, site));
    }
  for (gx_id i = 0; i < code->fn->values.count; i++)
    if (all.soft < WIDE_ARITHMETIC && code->fn->values.at[i].bytes == 16
        && code->fn->values.at[i].kind == GX_VALUE_INTEGER)
      all.soft = WIDE_ARITHMETIC;
  return all;
}

/* Whether CODE itself has an atomic operation.  */

static bool
has_atomic_p (const struct gx_lane_code *code)
{
  for (gx_id id = 0; id < code->fn->insns.count; id++)
    if (code->fn->insns.at[id].op == GX_OP_ATOMIC
        && role_of (code, code->fn->insns.at[id].note) & GX_ROLE_INSIDE)
      return true;
  return false;
}

/* Sum up FN, which has been compiled.  */

static struct gx_stack_use
use_of_function (const struct gx_stacks *stacks, const struct gx_function *fn)
{
  struct gx_lane_code whole = { .fn = fn };
  struct gx_stack_use use = use_of_calls (stacks, &whole, GX_ROLE_INSIDE);
  const char *name;
  if (has_atomic_p (&whole))
    use.flags |= GX_STACK_ATOMIC;
  if (use.flags & GX_STACK_ATOMIC && fn->stack.soft_bytes
      && atomic_on_lane_p (stacks, &whole, &name))
    use.flags |= GX_STACK_OWN_ATOMIC;
  use.flags |= (fn->stack.moves ? GX_STACK_MOVES : 0)
               | (fn->frame_grows ? GX_STACK_UNBOUNDED : 0)
               | (fn->stack.has_lanes ? GX_STACK_LANES : 0)
               | (fn->stack.ordered ? GX_STACK_ORDERED : 0);
  use.soft = clamped (use.soft + fn->stack.soft_bytes);
  use.hardware = clamped (use.hardware + fn->stack.lane_bytes
                          + saved_bytes (stacks, fn));
  return use;
}

/* Sum up the functions that have been compiled since the last call, but for
   UNFINISHED, whose frame is not yet final.  */

static void
update (struct gx_stacks *stacks, const struct gx_function *unfinished)
{
  const struct gx_unit *unit = stacks->unit;
  gx_update_summaries (&stacks->summaries, unit);
  while (stacks->of.count < unit->functions.count)
    GX_PUSH (&stacks->summaries.arena, stacks->of,
             (struct gx_stack_use){ .flags = GX_STACK_UNBOUNDED });
  for (; stacks->n_seen < unit->compiled.count; stacks->n_seen++)
    {
      gx_id id = unit->compiled.at[stacks->n_seen];
      if (unit->functions.at[id] == unfinished)
        break;
      if (!unit->functions.at[id]->outlined)
        stacks->of.at[id] = use_of_function (stacks, unit->functions.at[id]);
    }
}

/* The first obstacle among the callees of CODE.  */

static struct gx_lane_verdict
judge_callees (const struct gx_stacks *stacks, const struct gx_lane_code *code)
{
  static const struct
  {
    unsigned role, flags;
    enum gx_lane_cause cause;
  } obstacles[] = {
    { GX_ROLE_INSIDE, GX_STACK_LANES, GX_LANES_NESTED },
    { GX_ROLE_INSIDE, GX_STACK_ORDERED, GX_LANES_ORDERED },
    { GX_ROLE_INSIDE, GX_STACK_LOCKS, GX_LANES_LOCK },
    { GX_ROLE_INSIDE, GX_STACK_UNBOUNDED, GX_LANES_UNBOUNDED },
    { GX_ROLE_INSIDE, GX_STACK_OWN_ATOMIC, GX_LANES_ATOMIC },
    { GX_ROLE_INSIDE, GX_STACK_MOVES, GX_LANES_POINTER },
    { GX_ROLE_LENDS, GX_STACK_LANES | GX_STACK_UNBOUNDED | GX_STACK_ATOMIC,
      GX_LANES_SHARED_FRAME },
  };
  for (gx_id i = 0; i < code->fn->sites.count; i++)
    {
      const struct gx_call_site *site = &code->fn->sites.at[i];
      unsigned role = role_of (code, statement_of (code->fn, site)->note);
      unsigned flags = use_of_site (stacks, code->fn, site).flags;
      for (size_t k = 0; k < sizeof obstacles / sizeof *obstacles; k++)
        if (role & obstacles[k].role && flags & obstacles[k].flags)
          return (struct gx_lane_verdict){ .cause = obstacles[k].cause,
                                           .subject
                                           = name_of_callee (stacks, site) };
    }
  return (struct gx_lane_verdict){ .cause = GX_LANES_KEPT };
}

/* The bytes of hardware stack that FN can give to its lanes.  They stay taken
   during every call that FN makes, in a loop or not.  */

static int64_t
available_bytes (const struct gx_stacks *stacks, const struct gx_function *fn)
{
  struct gx_lane_code whole = { .fn = fn };
  struct gx_stack_use calls = use_of_calls (stacks, &whole, GX_ROLE_INSIDE);
  int64_t below = fn->kind == GX_KERNEL          ? BELOW_KERNEL
                  : fn->kind == GX_PARALLEL_BODY ? BELOW_PARALLEL_BODY
                                                 : BELOW_ROUTINE;
  int64_t left
      = HARDWARE_STACK - below - saved_bytes (stacks, fn) - calls.hardware;
  return calls.flags & GX_STACK_UNBOUNDED || left < STOCK_RESERVE
             ? STOCK_RESERVE
             : left;
}

struct gx_lane_verdict
gx_judge_lanes (struct gx_stacks *stacks, const struct gx_lane_code *code,
                struct gx_stack_use *calls)
{
  update (stacks, NULL);
  *calls = use_of_calls (stacks, code, GX_ROLE_INSIDE);
  struct gx_lane_verdict verdict = judge_callees (stacks, code);
  if (verdict.cause)
    return verdict;
  if ((calls->flags & GX_STACK_ATOMIC || has_atomic_p (code))
      && atomic_on_lane_p (stacks, code, &verdict.subject))
    return (struct gx_lane_verdict){ GX_LANES_ATOMIC, verdict.subject, 0, 0 };

  if (calls->soft)
    calls->soft += FRAME_ALIGNMENT;
  int64_t needed = code->frame_bytes
                   + (calls->soft > code->callee_bytes ? calls->soft
                                                       : code->callee_bytes);
  int64_t available = needed > STOCK_RESERVE
                          ? available_bytes (stacks, code->fn)
                          : STOCK_RESERVE;
  return (struct gx_lane_verdict){ needed > available ? GX_LANES_STACK
                                                      : GX_LANES_KEPT,
                                   NULL, needed, available };
}

int64_t
gx_callee_frame_bytes (struct gx_stacks *stacks, const struct gx_function *fn)
{
  update (stacks, fn);
  struct gx_lane_code whole = { .fn = fn };
  struct gx_stack_use calls = use_of_calls (stacks, &whole, GX_ROLE_INSIDE);
  return calls.flags & (GX_STACK_UNBOUNDED | GX_STACK_MOVES) ? -1 : calls.soft;
}

void
gx_add_serial_loop (struct gx_function *fn, struct gx_serial_loop loop)
{
  GX_PUSH (&fn->arena, fn->serial_loops, loop);
}

const char *
gx_lane_cause_words (struct gx_arena *arena,
                     const struct gx_lane_verdict *verdict)
{
  /* Without a subject, and with one.  */
  static const char *const words[][2] = {
    [GX_LANES_NO_REGION]
    = { "with if(simd:) or simdlen(1), GCC does not keep the lanes apart" },
    [GX_LANES_NESTED] = { "it contains another simd loop, which has them",
                          "it calls %s, where another simd loop has them" },
    [GX_LANES_ORDERED]
    = { "GCC's code for its ordered construct needs all 32 lanes to get there",
        "GCC's code for the ordered construct in %s needs all 32 lanes to get"
        " there" },
    [GX_LANES_WRAP]
    = { "its index may pass the limit of its type when 32 lanes step it" },
    [GX_LANES_LINEAR]
    = { "it steps a second variable, which GCC does not adjust for each lane",
        "it steps %s, which GCC does not adjust for each lane" },
    [GX_LANES_LAST_VALUE]
    = { "a value is used after it that GCC would leave in only some lanes",
        "%s is used after it, and GCC would leave that value in only some"
        " lanes" },
    [GX_LANES_UNBOUNDED]
    = { "a call through a pointer, or an array of variable length, may take"
        " any amount of a lane's stack",
        "%s may take any amount of a lane's stack, as it recurses, calls"
        " unknown code or has an array of variable length" },
    [GX_LANES_VARIADIC]
    = { "GCC would store the variable arguments of a call over a lane's data",
        "GCC would store the variable arguments of %s over a lane's data" },
    [GX_LANES_ATOMIC]
    = { "an atomic operation may reach a lane's own memory, which has none",
        "an atomic operation may reach a lane's own memory, which has none,"
        " through %s" },
    [GX_LANES_LOCK] = { "a callee may take a lock", "%s may take a lock" },
    [GX_LANES_POINTER]
    = { "a callee moves the stack pointer that a warp's lanes share",
        "%s moves the stack pointer that a warp's lanes share" },
    [GX_LANES_SHARED_FRAME]
    = { "the function's frame cannot be split between the warp and its lanes",
        "the function's frame cannot be split between the warp and its lanes,"
        " for the sake of %s" },
  };
  if (verdict->cause == GX_LANES_STACK)
    return gx_format (
        arena,
        "its private data and its callees' frames take %" PRId64
        " bytes in each lane, and the stack has room for %" PRId64,
        verdict->needed, verdict->available);
  GX_ASSERT (verdict->cause != GX_LANES_KEPT);
  const char *named = words[verdict->cause][1];
  return verdict->subject && named ? gx_format (arena, named, verdict->subject)
                                   : words[verdict->cause][0];
}
