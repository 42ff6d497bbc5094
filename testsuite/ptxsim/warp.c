/* The interpreter's loop, and the flow of control within a function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

enum
{
  /* A turn ends after this many backward branches.  */
  TURN = 8
};

static inline struct sim_path *
top_path (const struct sim_warp *warp)
{
  return &warp->paths.at[warp->paths.count - 1];
}

void
sim_push_path (struct sim_warp *warp, struct sim_path path)
{
  if (path.next != path.until)
    GX_PUSH (&sim_warp_arena, warp->paths, path);
}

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

/* Send the lanes TAKEN of the top path to the target of the branch.  */
static void
branch (struct sim_warp *warp, sim_mask taken)
{
  const struct sim_insn *insn = warp->insn;
  const struct sim_insn *insns = warp->frame->function->insns.at;
  struct sim_path *top = top_path (warp);
  sim_mask rest = top->lanes & ~taken;
  if (!rest)
    {
      top->next = &insns[insn->target];
      return;
    }
  if (insn->variant)
    sim_fault (warp, "lanes %#x take a uniform branch and lanes %#x do not",
               taken, rest);
  const struct sim_insn *until = top->next = &insns[insn->reconverge];
  if (top->until == until)
    warp->paths.count--;
  sim_push_path (warp,
                 (struct sim_path){ &insns[insn->target], until, taken });
  sim_push_path (warp, (struct sim_path){ insn + 1, until, rest });
}

/* End the lanes of MASK.  */
static void
retire (struct sim_warp *warp, sim_mask mask)
{
  warp->alive &= ~mask;
  for (gx_id i = 0; i < warp->paths.count; i++)
    {
      struct sim_path *path = &warp->paths.at[i];
      path->lanes &= ~mask;
      if (!path->lanes && path->until)
        path->next = path->until;
    }
  /* A frame with no lanes left must still be popped.  */
  for (gx_id i = 0, depth = 0; i < warp->paths.count; i++)
    if (!warp->paths.at[i].until)
      {
        const struct sim_function *function
            = warp->frames.at[depth++].function;
        if (!warp->paths.at[i].lanes)
          warp->paths.at[i].next
              = &function->insns.at[function->insns.count - 1];
      }
}

static void
count (const struct sim_frame *frame, const struct sim_insn *insn,
       sim_mask mask)
{
  const struct sim_function *function = frame->function;
  uint64_t *counts = function->counts[insn - function->insns.at];
  counts[SIM_INSTRUCTIONS]++;
  counts[SIM_ACTIVE_LANES] += (uint64_t) __builtin_popcount (mask);
}

/* Run the current instruction, if it leaves the flow of control alone.  */
static inline bool
run_simple (struct sim_warp *warp, sim_mask mask)
{
  switch (warp->insn->op)
    {
    case SIM_COMPUTE:
      compute (warp->frame, warp->insn, mask);
      return true;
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
    default:
      return false;
    }
}

/* Run the top path up to an instruction that changes the flow of control, and
   return the lanes that are to run that.  Return 0 if the path ends first.  */
static sim_mask
run_straight (struct sim_warp *warp)
{
  struct sim_path *path = top_path (warp);
  const struct sim_insn *until = path->until;
  const sim_mask lanes = path->lanes;
  const bool counting = warp->launch->counting;
  for (const struct sim_insn *insn = path->next; insn != until; insn++)
    {
      sim_mask mask = lanes;
      if (insn->guard != GX_NONE)
        mask = apply_guard (warp->frame, insn, lanes);
      if (counting && !insn->continued)
        count (warp->frame, insn, insn->op == SIM_BRANCH ? lanes : mask);
      warp->insn = insn;
      if (insn->op == SIM_LEAVE || (mask && !run_simple (warp, mask)))
        {
          path->next = insn + 1;
          return insn->op == SIM_LEAVE ? UINT32_MAX : mask;
        }
    }
  return 0;
}

void
sim_take_turn (struct sim_warp *warp)
{
  for (int left = TURN; left > 0 && warp->alive && !warp->waiting;)
    {
      sim_mask mask = run_straight (warp);
      if (!mask)
        {
          warp->paths.count--;
          continue;
        }
      const struct sim_insn *insn = warp->insn;
      switch (insn->op)
        {
        case SIM_BRANCH:
          left -= insn->target <= insn - warp->frame->function->insns.at;
          branch (warp, mask);
          break;
        case SIM_CALL:
          sim_call (warp, mask);
          break;
        case SIM_LEAVE:
          sim_leave (warp);
          break;
        case SIM_BARRIER:
          sim_arrive (warp, mask);
          break;
        case SIM_EXIT:
          retire (warp, mask);
          break;
        default:
          warp->launch->trapped = true;
          return;
        }
    }
}
