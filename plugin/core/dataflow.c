/* An iterative solver for gen/kill data-flow problems on sets of 64 bits.

   The meet is union, and an instruction kills either every bit or none.  The
   transfer functions of a block are composed into one, a worklist finds the
   fixed point on blocks, and a last scan gives the set at each instruction.
   Sets only grow, so a block is revisited at most once for each bit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/dataflow.h"

static uint64_t
apply (struct gx_transfer step, uint64_t set)
{
  return (step.clears ? 0 : set) | step.adds;
}

/* Put BLOCK's instructions into INSNS in the order of the flow, and return how
   many there are.  */

static gx_id
list_block (const struct gx_function *fn, gx_id block,
            enum gx_direction direction, gx_id *insns)
{
  gx_id count = 0;
  GX_FOR_INSNS (id, fn, block)
    insns[count++] = id;
  if (direction == GX_BACKWARD)
    for (gx_id i = 0, k = count - 1; i < k; i++, k--)
      {
        gx_id first = insns[i];
        insns[i] = insns[k];
        insns[k] = first;
      }
  return count;
}

uint64_t *
gx_solve_dataflow (struct gx_arena *arena, const struct gx_function *fn,
                   const struct gx_flow *flow, enum gx_direction direction,
                   const struct gx_transfer *steps, uint64_t start)
{
  struct gx_arena scratch = { 0 };
  bool forward = direction == GX_FORWARD;
  struct gx_graph graph
      = forward ? flow->graph : gx_reverse_graph (&flow->graph);
  gx_id *insns = gx_spare_ids (&scratch, fn->insns.count);
  struct gx_transfer *whole
      = GX_NEW (&scratch, struct gx_transfer, graph.n_nodes);
  struct gx_queue queue = gx_make_queue (&scratch, graph.n_nodes);
  for (gx_id i = 0, n = flow->search.n_reached; i < n; i++)
    {
      gx_id block = flow->search.order[forward ? i : n - 1 - i];
      gx_id count = list_block (fn, block, direction, insns);
      for (gx_id k = 0; k < count; k++)
        {
          whole[block].adds = apply (steps[insns[k]], whole[block].adds);
          whole[block].clears |= steps[insns[k]].clears;
        }
      gx_enqueue (&queue, block);
    }

  uint64_t *entering = GX_NEW (&scratch, uint64_t, graph.n_nodes);
  entering[forward ? GX_ENTRY_BLOCK : GX_EXIT_BLOCK] = start;
  while (queue.count)
    {
      gx_id block = gx_dequeue (&queue);
      uint64_t leaving = apply (whole[block], entering[block]);
      GX_FOR_GROUP (edge, graph.out, block)
        if (leaving & ~entering[graph.to[edge]])
          {
            entering[graph.to[edge]] |= leaving;
            gx_enqueue (&queue, graph.to[edge]);
          }
    }

  uint64_t *arriving = GX_NEW (arena, uint64_t, fn->insns.count);
  GX_FOR_BLOCKS (block, flow)
    {
      uint64_t set = entering[block];
      gx_id count = list_block (fn, block, direction, insns);
      for (gx_id k = 0; k < count; k++)
        {
          arriving[insns[k]] = set;
          set = apply (steps[insns[k]], set);
        }
    }
  gx_arena_release (&scratch);
  return arriving;
}
