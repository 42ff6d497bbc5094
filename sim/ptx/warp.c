/* The interpreter's loop, and the choice of the path that a warp runs.

   Without a seed it runs the newest, for a fixed number of backward branches.
   With a seed it picks one at random, and may also be preempted before any
   access to memory.  Other threads can observe nothing else that a path does,
   so that covers preemption at any instruction.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

enum
{
  /* A fixed turn ends after this many backward branches.  */
  TURN = 8,

  /* A path spins if this many swaps in a row change nothing, and nor does
     anyone else.  */
  PATIENCE = 16
};

/* Return the lanes of MASK in which the guard of INSN holds.  */
static inline sim_mask
apply_guard (const struct sim_frame *frame, const struct sim_insn *insn,
             sim_mask mask)
{
  const struct sim_register *guard = &frame->registers[insn->guard];
  sim_mask holds = 0;
  if (!guard->spread)
    holds = guard->common & 1 ? mask : 0;
  else
    SIM_FOR_LANES (lane, mask)
      holds |= (sim_mask) (frame->rows[insn->guard][lane] & 1) << lane;
  return insn->guard_negated ? mask & ~holds : holds;
}

static inline void
compute (struct sim_frame *frame, const struct sim_insn *insn, sim_mask mask)
{
  gx_id result = insn->operands[0].reg;
  struct sim_values in[] = { sim_read (frame, &insn->operands[1]),
                             sim_read (frame, &insn->operands[2]),
                             sim_read (frame, &insn->operands[3]) };
  if (!(in[0].spread | in[1].spread | in[2].spread))
    {
      uint64_t value;
      insn->compute (insn, &value, in, 1);
      sim_write_common (frame, result, mask, value);
      return;
    }
  if (mask == frame->lanes)
    frame->registers[result].spread = SIM_LANES - 1;
  insn->compute (insn, sim_spread (frame, result), in, mask);
}

/* Send the lanes TAKEN of PATH to the target of the branch.  */
static inline void
branch (struct sim_warp *warp, struct sim_path *path, sim_mask taken)
{
  const struct sim_insn *insn = warp->insn;
  const struct sim_insn *insns = warp->frame->function->insns.at;
  sim_mask rest = path->lanes & ~taken;
  path->next = &insns[insn->target];
  if (!rest)
    return;
  if (insn->variant)
    sim_fault (warp, "lanes %#x take a uniform branch and lanes %#x do not",
               taken, rest);
  sim_part (warp, path, rest, insn + 1, &insns[insn->reconverge]);
}

static void
count (const struct sim_warp *warp, sim_mask mask)
{
  const struct sim_function *function = warp->frame->function;
  uint64_t *counts = function->counts[warp->insn - function->insns.at];
  uint64_t lanes = (uint64_t) __builtin_popcount (mask);
  counts[SIM_INSTRUCTIONS]++;
  counts[SIM_ACTIVE_LANES] += lanes;
  if (warp->repeating && lanes)
    counts[SIM_REPEATING_LANES] += lanes - 1;
}

/* Run the current instruction, which is not SIM_COMPUTE, if it leaves the flow
   of control alone.  */
static inline bool
run_simple (struct sim_warp *warp, sim_mask mask)
{
  switch (warp->insn->op)
    {
    case SIM_SPECIAL:
      sim_read_special (warp, mask);
      return true;
    case SIM_LOAD:
      sim_load (warp, mask);
      return true;
    case SIM_STORE:
      sim_store (warp, mask);
      return true;
    case SIM_ATOMIC:
      sim_atomic (warp, mask);
      return true;
    case SIM_FENCE:
      if (warp->launch->checking_races)
        sim_races_fence (warp);
      sim_global_fence (warp);
      return true;
    case SIM_SHUFFLE:
      sim_shuffle (warp, mask);
      return true;
    case SIM_VOTE:
      sim_vote (warp, mask);
      return true;
    case SIM_CHECK:
      sim_check_claim (warp, mask);
      return true;
    case SIM_WARP_SYNC:
      sim_sync_warp (warp, mask);
      return true;
    case SIM_ALLOCA:
      sim_alloca (warp, mask);
      return true;
    case SIM_OPEN_SOFT:
      sim_open_soft_frame (warp, mask);
      return true;
    case SIM_MOVE_SOFT:
      sim_move_soft_stack (warp, mask);
      return true;
    default:
      return false;
    }
}

/* Return true if PATH must stop before the current instruction, which it would
   run in the lanes of MASK: to wait for other lanes, or because its turn, of
   which *LEFT steps remain, is over.  This is only asked with a seed.  */
static inline bool
pauses_p (struct sim_warp *warp, struct sim_path *path, sim_mask mask,
          int *left)
{
  const struct sim_insn *insn = warp->insn;
  const struct sim_launch *launch = warp->launch;
  if (path->lanes != warp->alive)
    {
      path->awaited = sim_lanes_awaited (warp, mask) & ~path->lanes;
      if (path->awaited)
        return true;
    }
  if (insn->op != SIM_LOAD && insn->op != SIM_STORE && insn->op != SIM_ATOMIC)
    return false;
  if (launch->at_random && --*left < 0)
    return true;
  if (insn->op == SIM_ATOMIC && insn->variant)
    {
      path->n_tries
          = path->tried_hash == launch->memory_hash ? path->n_tries + 1 : 0;
      path->tried_hash = launch->memory_hash;
    }
  return false;
}

/* Run the current instruction, which changes the flow of control, in the lanes
   MASK of PATH.  A backward branch takes a step from *LEFT.  */
static inline void
run_control (struct sim_warp *warp, struct sim_path *path, sim_mask mask,
             int *left)
{
  const struct sim_insn *insn = warp->insn;
  path->next = insn + 1;
  switch (insn->op)
    {
    case SIM_BRANCH:
      *left -= insn->target <= insn - warp->frame->function->insns.at;
      branch (warp, path, mask);
      break;
    case SIM_CALL:
      sim_call (warp, path, mask);
      break;
    case SIM_LEAVE:
      sim_join (warp, path);
      break;
    case SIM_BARRIER:
      sim_arrive (warp, mask);
      break;
    case SIM_EXIT:
      sim_retire (warp, path, mask);
      break;
    default:
      warp->launch->trapped = true;
      *left = 0;
    }
}

/* Run PATH up to its join, or up to and with an instruction that changes the
   flow of control.  *LEFT is what remains of the turn.  SEEDED is a constant
   at each call.  */
static inline __attribute__ ((always_inline)) void
run_straight (struct sim_warp *warp, struct sim_path *path, int *left,
              bool seeded)
{
  const struct sim_insn *until = path->join->at;
  const sim_mask lanes = path->lanes;
  const bool counting = warp->launch->counting;
  struct sim_frame *frame = warp->frame = path->frame;
  for (const struct sim_insn *insn = path->next; insn != until; insn++)
    {
      sim_mask mask = lanes;
      if (insn->guard != GX_NONE)
        mask = apply_guard (frame, insn, lanes);
      warp->insn = insn;
      if (seeded && insn->op != SIM_COMPUTE && mask
          && pauses_p (warp, path, mask, left))
        {
          path->next = insn;
          return;
        }
      if (counting && !insn->continued)
        count (warp, insn->op == SIM_BRANCH ? lanes : mask);
      if (mask && insn->op == SIM_COMPUTE)
        compute (frame, insn, mask);
      else if (mask && !run_simple (warp, mask))
        {
          run_control (warp, path, mask, left);
          return;
        }
    }
  path->next = until;
  sim_join (warp, path);
}

/* Copy the registers among the operands of INSN, in the lanes of PATH, from
   the frame FROM to the frame TO of the same function.  */
static void
copy_operands (const struct sim_insn *insn, const struct sim_path *path,
               const struct sim_frame *from, struct sim_frame *to)
{
  for (int i = 0; i < SIM_MAX_OPERANDS && from != to; i++)
    sim_write (to, insn->operands[i].reg, path->lanes,
               sim_read (from, &insn->operands[i]));
}

/* PATH waits at an instruction for lanes that have come there through calls of
   their own.  If all have, run it for them in the frame of PATH, and return
   true.  They stay apart.  */
static bool
meet_across_frames (struct sim_warp *warp, struct sim_path *path)
{
  const struct sim_insn *insn = warp->insn = path->next;
  struct sim_frame *frame = warp->frame = path->frame;
  sim_mask present = 0, guests = 0, mask = 0;
  for (gx_id i = 0; i < warp->n_paths; i++)
    if (warp->paths[i].next == insn && warp->paths[i].awaited)
      {
        present |= warp->paths[i].lanes;
        guests |= UINT32_C (1) << i;
      }
  if (path->awaited & warp->alive & ~present
      || (insn->op == SIM_BARRIER && insn->variant >= SIM_COUNT_VOTES))
    return false;

  SIM_FOR_LANES (i, guests)
    {
      const struct sim_path *guest = &warp->paths[i];
      copy_operands (insn, guest, guest->frame, frame);
      mask |= insn->guard == GX_NONE
                  ? guest->lanes
                  : apply_guard (guest->frame, insn, guest->lanes);
    }
  if (warp->launch->counting)
    count (warp, mask);
  if (!run_simple (warp, mask))
    sim_arrive (warp, mask);
  SIM_FOR_LANES (i, guests)
    {
      struct sim_path *guest = &warp->paths[i];
      copy_operands (insn, guest, frame, guest->frame);
      guest->next++;
      guest->awaited = 0;
    }
  return true;
}

/* PATH has begun to wait for other lanes.  Merge it with a path that waits in
   the same place, if there is one; they then try again.  */
static void
gather (struct sim_warp *warp, struct sim_path *path)
{
  for (gx_id i = 0; i < warp->n_paths; i++)
    {
      struct sim_path *other = &warp->paths[i];
      if (other->awaited && other->lanes & path->awaited
          && other->next == path->next && other->frame == path->frame)
        {
          warp->favourite
              = (gx_id) (sim_merge (warp, path, other) - warp->paths);
          return;
        }
    }
}

/* Every path of WARP waits for other lanes.  Let some go on, or stop the
   run.  */
static void
unblock (struct sim_warp *warp)
{
  for (gx_id i = 0; i < warp->n_paths; i++)
    if (meet_across_frames (warp, &warp->paths[i]))
      return;
  for (gx_id i = 0; i < warp->n_paths; i++)
    if (sim_yield (warp, &warp->paths[i]))
      return;
  const struct sim_path *path = &warp->paths[0];
  warp->frame = path->frame;
  warp->insn = path->next;
  sim_require_lanes (warp, path->lanes, path->awaited);
}

/* Return the first path of WARP, from its favourite on, that can run.  */
static struct sim_path *
choose_path (struct sim_warp *warp)
{
  for (gx_id i = 0; i < warp->n_paths; i++, warp->favourite++)
    {
      if (warp->favourite >= warp->n_paths)
        warp->favourite = 0;
      struct sim_path *path = &warp->paths[warp->favourite];
      if (!(path->awaited &= warp->alive))
        return path;
    }
  return NULL;
}

static void
take_seeded_turn (struct sim_warp *warp)
{
  const bool at_random = warp->launch->at_random;
  int left = at_random ? 1 + (int) sim_random (1U << warp->pace) : TURN;
  warp->favourite = at_random ? (gx_id) sim_random ((uint32_t) warp->n_paths)
                              : warp->favourite + 1;
  while (left > 0 && warp->alive && !warp->waiting)
    {
      struct sim_path *path = choose_path (warp);
      gx_id n_paths = warp->n_paths;
      if (!path)
        unblock (warp);
      else if (path->n_tries >= PATIENCE)
        {
          path->n_tries = 0;
          sim_yield (warp, path);
          left = 0;
        }
      else
        {
          run_straight (warp, path, &left, true);
          if (warp->n_paths > n_paths && at_random)
            warp->favourite = (gx_id) sim_random ((uint32_t) warp->n_paths);
          else if (warp->n_paths == n_paths && path->awaited)
            gather (warp, path);
        }
    }
}

void
sim_take_turn (struct sim_warp *warp)
{
  if (sim_settings.seeded)
    take_seeded_turn (warp);
  else
    for (int left = TURN; left > 0 && warp->alive && !warp->waiting;)
      run_straight (warp, &warp->paths[warp->n_paths - 1], &left, false);
}
