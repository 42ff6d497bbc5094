/* The order of the steps: one part is finished before the next begins.

   In the order of the operations, all conditions of a select would be live at
   once, and all elements of every temporary:

       p0 = a0 < b0                      p0 = a0 < b0
       p1 = a1 < b1                      r0 = p0 ? x0 : y0
       r0 = p0 ? x0 : y0         =>      p1 = a1 < b1
       r1 = p1 ? x1 : y1                 r1 = p1 ? x1 : y1

   So a step is emitted only when another demands it.  Stores and kept results
   demand theirs where they stand.  What else must be done by the end of an
   epoch waits until then, and goes part by part: writes to variables, values
   for other blocks, and loads that nothing has asked for yet.

   Once a condition exists, all its users in the block that can be computed
   there follow at once, so that it does not wait for a second select.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

#include <stdlib.h>

struct debt
{
  bool load;
  gx_id rank, step;
};

struct scheduler
{
  struct gx_planner *p;
  gx_id op;        /* Steps go before this one.  */
  gx_id *earliest; /* By step: the first operation before which it can go.  */
  gx_id *depth;    /* By step: the conditions live while it is computed.  */
  gx_id_vec stack;
  GX_VEC (struct debt) debts;
};

static bool
truth_p (const struct gx_web_step *step)
{
  return step->shape.element == GX_TRUTH;
}

static gx_id
block_of (const struct gx_planner *p, gx_id step)
{
  return p->fn->ops.at[gx_step_at (p, step)->origin].block;
}

static void
survey (struct scheduler *s, gx_id id)
{
  const struct gx_web_step *step = gx_step_at (s->p, id);
  s->depth[id] = truth_p (step);
  if (step->code == GX_STEP_GIVEN)
    s->earliest[id]
        = gx_vector_at (s->p, s->p->plan->parts.at[step->part].value)->since;
  else if (step->code == GX_STEP_LOAD)
    s->earliest[id] = step->origin;
  for (gx_id k = 0; k < step->n_operands && step->code != GX_STEP_PHI; k++)
    {
      gx_id operand = step->operands[k];
      if (s->earliest[id] < s->earliest[operand])
        s->earliest[id] = s->earliest[operand];
      if (s->depth[id] < s->depth[operand])
        s->depth[id] = s->depth[operand];
      else if (k && truth_p (step) && s->depth[id] == s->depth[operand])
        s->depth[id]++;
    }
}

/* Put STEP on the stack, unless it has its place or needs none.  */

static void
push (struct scheduler *s, gx_id step)
{
  if (step != GX_NONE && gx_step_at (s->p, step)->needed
      && !gx_leaf_p (gx_step_at (s->p, step))
      && gx_step_at (s->p, step)->at == GX_NONE)
    GX_PUSH (&s->p->plan->arena, s->stack, step);
}

/* What is pushed first is computed last: the condition of a select, and the
   shallower of two conditions.  */

static void
push_operands (struct scheduler *s, gx_id id)
{
  const struct gx_web_step *step = gx_step_at (s->p, id);
  if (step->code == GX_STEP_PHI)
    return;
  if (step->code == GX_STEP_SELECT
      || (truth_p (step) && step->n_operands == 2
          && s->depth[step->operands[0]] < s->depth[step->operands[1]]))
    for (gx_id k = 0; k < step->n_operands; k++)
      push (s, step->operands[k]);
  else
    for (gx_id k = step->n_operands; k--;)
      push (s, step->operands[k]);
  push (s, s->p->follows.at[id]);
}

static void
push_ready_users (struct scheduler *s, gx_id condition)
{
  const struct gx_planner *p = s->p;
  GX_FOR_GROUP (edge, p->uses.out, condition)
    {
      gx_id user = p->uses.to[edge];
      if (gx_step_at (p, user)->code < GX_STEP_PHI
          && block_of (p, user) == p->fn->ops.at[s->op].block
          && s->earliest[user] <= s->op)
        push (s, user);
    }
}

static void
demand (struct scheduler *s, gx_id root)
{
  struct gx_web_plan *plan = s->p->plan;
  for (push (s, root); s->stack.count;)
    {
      gx_id height = s->stack.count, id = s->stack.at[height - 1];
      struct gx_web_step *step = &plan->steps.at[id];
      if (step->at == GX_NONE)
        push_operands (s, id);
      if (s->stack.count > height)
        continue;
      s->stack.count--;
      if (step->at != GX_NONE)
        continue;
      step->at = s->op;
      GX_PUSH (&plan->arena, plan->order, id);
      if (truth_p (step) && step->code != GX_STEP_PHI)
        push_ready_users (s, id);
    }
}

static int
compare_debts (const void *a, const void *b)
{
  const struct debt *x = a, *y = b;
  if (x->load != y->load)
    return x->load - y->load;
  return x->rank != y->rank ? x->rank - y->rank : x->step - y->step;
}

static void
settle (struct scheduler *s)
{
  if (s->debts.count)
    qsort (s->debts.at, (size_t) s->debts.count, sizeof *s->debts.at,
           compare_debts);
  for (gx_id i = 0; i < s->debts.count; i++)
    demand (s, s->debts.at[i].step);
  s->debts.count = 0;
}

static bool
leaves_block_p (const struct gx_planner *p, gx_id step)
{
  GX_FOR_GROUP (edge, p->uses.out, step)
    {
      gx_id user = p->uses.to[edge];
      if (gx_step_at (p, user)->needed
          && (gx_step_at (p, user)->code == GX_STEP_PHI
              || block_of (p, user) != block_of (p, step)))
        return true;
    }
  return false;
}

static void
consider (struct scheduler *s, gx_id id)
{
  const struct gx_web_step *step = gx_step_at (s->p, id);
  bool load = step->code == GX_STEP_LOAD;
  if (step->code == GX_STEP_PHI || step->code == GX_STEP_STORE
      || step->code == GX_STEP_DELIVER)
    demand (s, id);
  else if (step->code == GX_STEP_SET || load || leaves_block_p (s->p, id))
    GX_PUSH (&s->p->plan->arena, s->debts,
             ((struct debt){ load, s->p->ranks.at[id], id }));
}

/* The steps of one operation are adjacent, and in the operations' order.  */

void
gx_schedule (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  const struct gx_vector_op *ops = p->fn->ops.at;
  struct scheduler s
      = { .p = p,
          .earliest = GX_NEW (&plan->arena, gx_id, plan->steps.count),
          .depth = GX_NEW (&plan->arena, gx_id, plan->steps.count) };
  for (gx_id id = 0; id < plan->steps.count; id++)
    survey (&s, id);
  for (gx_id i = 0, id = 0; i < plan->n_ops; i++)
    {
      s.op = plan->ops[i];
      if (ops[s.op].code == GX_VECTOR_STORE)
        settle (&s);
      for (; id < plan->steps.count && plan->steps.at[id].origin == s.op; id++)
        if (plan->steps.at[id].needed && !gx_leaf_p (&plan->steps.at[id]))
          consider (&s, id);
      if (i + 1 == plan->n_ops
          || ops[plan->ops[i + 1]].epoch != ops[s.op].epoch)
        settle (&s);
    }
}
