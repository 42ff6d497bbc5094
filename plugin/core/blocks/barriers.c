/* Find the code in which the next barrier is not yet decided.

   The lanes of a warp must come to a barrier together.  Those that a branch
   has parted meet again at its post-dominator, so that must not lie past a
   barrier. An optimiser that copies a join can move it there, if paths from
   the join lead to different barriers:

       loop:                           loop:
         barrier;                        barrier;
         if (lane < k) A;        =>      if (lane < k) { A; if (k--) goto loop;
   } if (k--) goto loop;             else if (k--) goto loop; barrier; barrier;

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/blocks.h"

bool *
gx_find_undecided (struct gx_arena *arena, const struct gx_graph *flow,
                   const bool *barriers)
{
  bool *undecided = GX_NEW (arena, bool, flow->n_nodes);
  gx_id *next = gx_new_ids (arena, flow->n_nodes);
  struct gx_queue queue = gx_make_queue (arena, flow->n_nodes);
  for (gx_id block = 0; block < flow->n_nodes; block++)
    if (barriers[block])
      {
        next[block] = block;
        gx_enqueue (&queue, block);
      }
  while (queue.count)
    {
      gx_id block = gx_dequeue (&queue);
      GX_FOR_GROUP (edge, flow->in, block)
        {
          gx_id before = flow->from[edge];
          if (barriers[before] || undecided[before]
              || (next[before] == next[block] && !undecided[block]))
            continue;
          undecided[before] = next[before] != GX_NONE || undecided[block];
          next[before] = next[block];
          gx_enqueue (&queue, before);
        }
    }
  return undecided;
}
