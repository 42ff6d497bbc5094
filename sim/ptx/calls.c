/* Calls and returns.  All the lanes that make a call share a frame, whose end
   is a join for them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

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
  struct sim_register *registers = frame->registers;
  for (gx_id i = 0; i < count; i++)
    registers[i] = (struct sim_register){ SIM_POISON, 0 };
  registers[SIM_CALL_REGISTER].common = 0;
}

/* Return a frame of FUNCTION for LANES of WARP.  OUTER is the join that they
   were making for in the caller, or NULL if FUNCTION is the kernel.  */
static struct sim_frame *
enter (struct sim_warp *warp, struct sim_function *function, sim_mask lanes,
       struct sim_join *outer)
{
  struct sim_frame *frame = warp->spare_frames;
  if (frame)
    warp->spare_frames = frame->caller;
  else
    frame = GX_NEW (&sim_warp_arena, struct sim_frame, 1);
  frame->function = function;
  frame->lanes = lanes;
  frame->caller = outer ? outer->frame : NULL;
  frame->call = warp->insn;
  frame->end
      = (struct sim_join){ &function->insns.at[function->insns.count - 1],
                           frame, outer, lanes, 0 };
  if (!outer)
    warp->frame = frame;
  reserve_registers (frame, function->n_registers);
  sim_reserve_frame (warp, frame);
  if (function->module->has_claims)
    sim_pass_context (frame->caller, frame);
  return frame;
}

void
sim_free_frame (struct sim_warp *warp, struct sim_frame *frame)
{
  if (frame->depth == 1)
    warp->lasting = frame->soft;
  frame->caller = warp->spare_frames;
  warp->spare_frames = frame;
}

void
sim_start_warp (struct sim_warp *warp, sim_mask lanes)
{
  struct sim_function *kernel = warp->launch->kernel;
  warp->alive = lanes;
  warp->waiting = warp->repeating = false;
  warp->n_paths = warp->favourite = 0;
  warp->lasting = (struct sim_soft_frame){ 0 };
  warp->insn = kernel->insns.at;
  struct sim_frame *frame = enter (warp, kernel, lanes, NULL);
  sim_add_path (warp, kernel->insns.at, &frame->end, lanes);
  for (gx_id i = 0; i < kernel->parameters.count; i++)
    frame->registers[kernel->first_parameter + i].common
        = warp->launch->arguments[i];
}

void
sim_call (struct sim_warp *warp, struct sim_path *path, sim_mask mask)
{
  const struct sim_insn *call = warp->insn;
  struct sim_values targets = sim_read (warp->frame, &call->operands[1]);
  uint64_t address = sim_lane (targets, sim_first_lane (mask));
  struct sim_function *callee
      = sim_function_at (warp->frame->function->module, address);

  /* Lanes with another target make their calls afterwards.  */
  sim_mask others = 0;
  SIM_FOR_LANES (lane, targets.spread ? mask : 0)
    others |= (sim_mask) (targets.at[lane] != address) << lane;
  if (others)
    {
      path->next = call;
      sim_part (warp, path, path->lanes & ~others, call + 1, call + 1);
      path = &warp->paths[warp->n_paths - 1];
      mask &= ~others;
    }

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

  if (mask != path->lanes)
    {
      sim_part (warp, path, mask, call + 1, call + 1);
      path = &warp->paths[warp->n_paths - 1];
    }
  struct sim_frame *frame = enter (warp, callee, mask, path->join);
  path->next = callee->insns.at;
  path->frame = frame;
  path->join = &frame->end;
  for (gx_id i = 0; i < call->arguments.count; i++)
    {
      struct sim_operand argument = { call->arguments.at[i], 0 };
      sim_write (frame, callee->first_parameter + i, mask,
                 sim_read (frame->caller, &argument));
    }
}

void
sim_return (struct sim_warp *warp, const struct sim_frame *frame,
            sim_mask lanes)
{
  if (!frame->caller)
    {
      warp->alive &= ~lanes;
      return;
    }
  struct sim_operand result = { frame->function->result, 0 };
  sim_write (frame->caller, frame->call->operands[0].reg, lanes,
             sim_read (frame, &result));
  sim_add_path (warp, frame->call + 1, frame->end.outer, lanes);
}
