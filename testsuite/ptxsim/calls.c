/* Calls and returns.  All the lanes that make a call share a frame, and they
   return together.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

enum
{
  MAX_DEPTH = 4096,
  MAX_LOCAL_SIZE = 512 * 1024 /* For a lane, as on a GPU.  */
};

struct gx_arena sim_warp_arena;

static void
reserve_registers (struct sim_frame *frame, gx_id count)
{
  if (frame->capacity < count)
    {
      frame->capacity = 2 * count;
      frame->registers = gx_take (&sim_warp_arena, (size_t) frame->capacity,
                                  sizeof *frame->registers);
      frame->rows = gx_take (&sim_warp_arena, (size_t) frame->capacity,
                             sizeof *frame->rows);
    }
  memset (frame->registers, 0, (size_t) count * sizeof *frame->registers);
}

/* Return the local address of a new frame for FUNCTION.  */
static uint64_t
reserve_local (struct sim_warp *warp, const struct sim_function *function)
{
  uint64_t base = sim_align (warp->local_top, function->local_alignment);
  uint64_t top = sim_align (base + function->local_size, SIM_LOCAL_PIECE);
  if (top > MAX_LOCAL_SIZE)
    sim_stop ("stack overflow: %.*s needs more than %d bytes of local memory",
              SIM_TEXT (function->name), MAX_LOCAL_SIZE);
  if (top > warp->local_capacity)
    {
      char *local = gx_alloc (&sim_warp_arena, 2 * top, SIM_LANES);
      if (warp->local)
        memcpy (local, warp->local, (size_t) warp->local_top * SIM_LANES);
      warp->local = local;
      warp->local_capacity = (uint32_t) (2 * top);
    }
  warp->local_top = (uint32_t) top;
  return base;
}

static struct sim_frame *
enter (struct sim_warp *warp, struct sim_function *function, sim_mask lanes)
{
  if (!function->counts)
    sim_decode (function);
  if (warp->depth == MAX_DEPTH)
    sim_fault (warp, "stack overflow: calls are %d deep", MAX_DEPTH);
  if (warp->depth == warp->frames.count)
    GX_PUSH (&sim_warp_arena, warp->frames, (struct sim_frame){ 0 });
  struct sim_frame *frame = warp->frame = &warp->frames.at[warp->depth++];
  frame->function = function;
  frame->lanes = lanes;
  frame->caller_local_top = warp->local_top;
  reserve_registers (frame, function->n_registers);
  frame->registers[SIM_FRAME_REGISTER].common = reserve_local (warp, function);
  if (function->module->has_claims)
    sim_pass_context (warp->depth > 1 ? frame - 1 : NULL, frame);
  sim_push_path (warp, (struct sim_path){ function->insns.at, NULL, lanes });
  return frame;
}

void
sim_start_warp (struct sim_warp *warp, sim_mask lanes)
{
  struct sim_function *kernel = warp->launch->kernel;
  warp->alive = lanes;
  warp->waiting = false;
  warp->depth = warp->paths.count = 0;
  warp->local_top = 0;
  struct sim_frame *frame = enter (warp, kernel, lanes);
  warp->insn = kernel->insns.at;
  for (gx_id i = 0; i < kernel->parameters.count; i++)
    frame->registers[kernel->first_parameter + i].common
        = warp->launch->arguments[i];
}

/* Return the lanes of MASK that call the same function as the first.  Leave
   the others a path on which they make their calls afterwards.  */
static sim_mask
split_callers (struct sim_warp *warp, struct sim_values targets, sim_mask mask)
{
  uint64_t first = sim_lane (targets, sim_first_lane (mask));
  sim_mask others = 0;
  SIM_FOR_LANES (lane, targets.spread ? mask : 0)
    others |= (sim_mask) (targets.at[lane] != first) << lane;
  if (others)
    sim_push_path (warp,
                   (struct sim_path){ warp->insn, warp->insn + 1, others });
  return mask & ~others;
}

void
sim_call (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *call = warp->insn;
  struct sim_values targets = sim_read (warp->frame, &call->operands[1]);
  uint64_t address = sim_lane (targets, sim_first_lane (mask));
  struct sim_function *callee
      = sim_function_at (warp->frame->function->module, address);
  mask = split_callers (warp, targets, mask);
  if (!callee || callee->kernel)
    sim_fault (warp, "wild call: no function is at %#lx", address);
  if (!callee->text)
    {
      if (!sim_call_service (warp, mask, callee->name))
        sim_fault (warp, "%.*s is undefined", SIM_TEXT (callee->name));
      return;
    }
  if (!callee->counts)
    sim_decode (callee);
  if (call->arguments.count != callee->parameters.count
      || (call->operands[0].reg != GX_NONE && callee->result == GX_NONE))
    sim_fault (warp, "the call does not fit %.*s", SIM_TEXT (callee->name));

  warp->frame->call = call;
  struct sim_frame *frame = enter (warp, callee, mask);
  for (gx_id i = 0; i < call->arguments.count; i++)
    {
      struct sim_operand argument = { call->arguments.at[i], 0 };
      sim_write (frame, callee->first_parameter + i, mask,
                 sim_read (frame - 1, &argument));
    }
}

void
sim_leave (struct sim_warp *warp)
{
  const struct sim_frame *frame = warp->frame;
  sim_mask lanes = warp->paths.at[--warp->paths.count].lanes;
  warp->local_top = frame->caller_local_top;
  if (--warp->depth == 0)
    {
      warp->alive = 0;
      return;
    }
  struct sim_frame *caller = --warp->frame;
  struct sim_operand result = { frame->function->result, 0 };
  warp->insn = caller->call;
  if (lanes)
    sim_write (caller, caller->call->operands[0].reg, lanes,
               sim_read (frame, &result));
}
