/* Choose the threads that run each part of a team's serial code.

   Only the leader need run that code, but all threads must find their way to
   the parallel regions, with the values that those use.  So the others run a
   backward slice (Weiser, "Program slicing", 1981), which is cut where a value
   is not uniform by construction:

       i = team;                        all threads
     loop:
       if (i >= n) goto done;           all threads
       sum = 0;                         the leader: it is a store
       first = rows[i];                 the leader, with a broadcast
       parallel (i, first, &sum);
       y[i] = sum;                      the leader
       i += teams; goto loop;           all threads

   1. The branches that decide whether a collective statement runs are
      collective too.  So all threads reach each barrier.
   2. Whatever depends on an effect is the leader's, up to those.
   3. Of the rest, all threads run what a collective statement depends on.

   A load counts as an effect.  Another team may be writing there, and threads
   that saw different values would then wait at different barriers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/blocks.h"

/* Extend MARKS along the edges of GRAPH.  Do not leave a node in ENDS, and do
   not enter one in BARRED; either may be null.  */

static void
spread (struct gx_arena *arena, const struct gx_graph *graph, bool *marks,
        const bool *ends, const bool *barred)
{
  struct gx_queue queue = gx_make_queue (arena, graph->n_nodes);
  for (gx_id node = 0; node < graph->n_nodes; node++)
    if (marks[node])
      gx_enqueue (&queue, node);
  while (queue.count)
    {
      gx_id node = gx_dequeue (&queue);
      if (ends && ends[node])
        continue;
      GX_FOR_GROUP (edge, graph->out, node)
        {
          gx_id next = graph->to[edge];
          if (marks[next] || (barred && barred[next]))
            continue;
          marks[next] = true;
          gx_enqueue (&queue, next);
        }
    }
}

bool *
gx_plan_serial_code (struct gx_arena *arena, const struct gx_serial_code *code)
{
  gx_id n_nodes = code->all.n_nodes;
  bool *all = GX_NEW (arena, bool, n_nodes);
  bool *leader = GX_NEW (arena, bool, n_nodes);
  for (gx_id node = 0; node < n_nodes; node++)
    {
      all[node] = code->kinds[node] == GX_SERIAL_COLLECTIVE;
      leader[node] = code->kinds[node] == GX_SERIAL_EFFECT;
    }
  struct gx_graph controllers = gx_reverse_graph (&code->control);
  struct gx_graph inputs = gx_reverse_graph (&code->all);
  spread (arena, &controllers, all, NULL, NULL);
  spread (arena, &code->all, leader, NULL, all);
  spread (arena, &inputs, all, NULL, leader);
  return all;
}

void
gx_find_unordered (struct gx_arena *arena, const struct gx_graph *flow,
                   const bool *forks, bool *touches)
{
  spread (arena, flow, touches, forks, NULL);
}
