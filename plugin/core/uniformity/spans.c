/* Find the partitioned regions, or "spans", of a function.

   On each axis, a span is a connected piece of the code that can be reached
   from a fork without passing a join.  These are OpenACC's fork and join
   markers, not the joins of joins.c.  Outside the spans the code is in single
   mode: one thread stands for all on that axis.  So a value that is used
   outside its span has been broadcast from that thread, and is uniform.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

/* A span is named by one of its forks.  */
struct spanner
{
  struct gx_model *model;
  enum gx_axis axis;
  gx_id *links;    /* Union-find on the forks.  */
  gx_id *on_entry; /* By block.  */
  struct gx_queue queue;
};

/* Record the span of each instruction of BLOCK, and pass the last one on to
   its successors, merging spans where they meet.  */

static void
walk_block (struct spanner *s, gx_id block)
{
  struct gx_model *model = s->model;
  gx_id span = s->on_entry[block];
  GX_FOR_INSNS (id, &model->fn, block)
    {
      const struct gx_insn *insn = gx_insn (model, id);
      model->spans[s->axis][id] = span;
      if (insn->op == GX_OP_FORK && insn->imm == s->axis)
        {
          if (span != GX_NONE
              && gx_find (s->links, span) != gx_find (s->links, id))
            s->links[gx_find (s->links, span)] = gx_find (s->links, id);
          span = id;
        }
      else if (insn->op == GX_OP_JOIN && insn->imm == s->axis)
        span = GX_NONE;
    }
  if (span == GX_NONE)
    return;

  GX_FOR_GROUP (edge, model->flow.graph.out, block)
    {
      gx_id to = model->flow.graph.to[edge];
      if (s->on_entry[to] == GX_NONE)
        {
          s->on_entry[to] = span;
          gx_enqueue (&s->queue, to);
        }
      else if (gx_find (s->links, s->on_entry[to]) != gx_find (s->links, span))
        s->links[gx_find (s->links, span)]
            = gx_find (s->links, s->on_entry[to]);
    }
}

static void
find_on_axis (struct gx_model *model, enum gx_axis axis)
{
  struct gx_arena scratch = { 0 };
  gx_id n_insns = model->fn.insns.count, n_blocks = model->fn.blocks.count;
  struct spanner s = { model, axis, gx_new_ids (&scratch, n_insns),
                       gx_new_ids (&scratch, n_blocks),
                       gx_make_queue (&scratch, n_blocks) };
  gx_id *spans = model->spans[axis] = gx_new_ids (&model->fn.arena, n_insns);
  GX_FOR_BLOCKS (block, &model->flow)
    gx_enqueue (&s.queue, block);
  while (s.queue.count)
    walk_block (&s, gx_dequeue (&s.queue));

  for (gx_id block = 0; block < n_blocks; block++)
    if (s.on_entry[block] != GX_NONE)
      model->block_forked[block] |= (gx_axes) (1 << axis);
  for (gx_id id = 0; id < n_insns; id++)
    {
      const struct gx_insn *insn = gx_insn (model, id);
      if (insn->op == GX_OP_LEAVE)
        spans[id] = spans[insn->operands[0]];
      if (spans[id] == GX_NONE)
        continue;
      spans[id] = gx_find (s.links, spans[id]);
      model->forked[id] |= (gx_axes) (1 << axis);
      model->block_forked[insn->block] |= (gx_axes) (1 << axis);
    }
  gx_arena_release (&scratch);
}

void
gx_find_spans (struct gx_model *model)
{
  struct gx_function *fn = &model->fn;
  model->forked = GX_NEW (&fn->arena, gx_axes, fn->insns.count);
  model->block_forked = GX_NEW (&fn->arena, gx_axes, fn->blocks.count);
  unsigned axes = 0;
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (gx_insn (model, id)->op == GX_OP_FORK)
      axes |= 1U << gx_insn (model, id)->imm;
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (axes >> axis & 1)
      find_on_axis (model, (enum gx_axis) axis);
}
