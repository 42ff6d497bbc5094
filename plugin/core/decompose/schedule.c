/* Order the steps so that one part is finished before the next begins.

   In the order of the operations, all conditions of a select would be live at
   once, and all elements of every temporary:

       p0 = a0 < b0                      p0 = a0 < b0
       p1 = a1 < b1                      r0 = p0 ? x0 : y0
       r0 = p0 ? x0 : y0         =>      p1 = a1 < b1
       r1 = p1 ? x1 : y1                 r1 = p1 ? x1 : y1

   So a step is emitted only when another demands it, in a depth-first walk of
   its operands.  Stores and kept results demand theirs at their own position.
   Other steps that must precede the end of an epoch are deferred until then,
   and go part by part: writes to variables, values for other blocks, and loads
   that nothing has demanded yet.

   Of two conditions, the one that needs more predicates is computed first, as
   in Sethi and Ullman, "The Generation of Optimal Code for Arithmetic
   Expressions" (JACM 1970).  Once a condition exists, all its users that are
   ready in the block follow at once, which keeps its live range short.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

#include <stdlib.h>

struct deferred_step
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
  GX_VEC (struct deferred_step) deferred;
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

/* Compute the earliest position and the Sethi-Ullman number of step ID.  */

static void
label_step (struct scheduler *s, gx_id id)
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

/* Push STEP, unless it is dead, a leaf or already scheduled.  */

static void
push (struct scheduler *s, gx_id step)
{
  if (step != GX_NONE && gx_step_at (s->p, step)->needed
      && !gx_leaf_p (gx_step_at (s->p, step))
      && gx_step_at (s->p, step)->at == GX_NONE)
    GX_PUSH (&s->p->plan->arena, s->stack, step);
}

/* Push the operands of step ID.  The first pushed is computed last: the
   condition of a select, or the shallower of two conditions.  */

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

/* Schedule the step ROOT at the current position, after its operands.  */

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
compare_deferred (const void *a, const void *b)
{
  const struct deferred_step *x = a, *y = b;
  if (x->load != y->load)
    return x->load - y->load;
  return x->rank != y->rank ? x->rank - y->rank : x->step - y->step;
}

static void
emit_deferred (struct scheduler *s)
{
  if (s->deferred.count)
    qsort (s->deferred.at, (size_t) s->deferred.count, sizeof *s->deferred.at,
           compare_deferred);
  for (gx_id i = 0; i < s->deferred.count; i++)
    demand (s, s->deferred.at[i].step);
  s->deferred.count = 0;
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

/* Schedule step ID now, defer it, or leave it until a user demands it.  */

static void
consider (struct scheduler *s, gx_id id)
{
  const struct gx_web_step *step = gx_step_at (s->p, id);
  bool load = step->code == GX_STEP_LOAD;
  if (step->code == GX_STEP_PHI || step->code == GX_STEP_STORE
      || step->code == GX_STEP_DELIVER)
    demand (s, id);
  else if (step->code == GX_STEP_SET || load || leaves_block_p (s->p, id))
    GX_PUSH (&s->p->plan->arena, s->deferred,
             ((struct deferred_step){ load, s->p->ranks.at[id], id }));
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
    label_step (&s, id);
  for (gx_id i = 0, id = 0; i < plan->n_ops; i++)
    {
      s.op = plan->ops[i];
      if (ops[s.op].code == GX_VECTOR_STORE)
        emit_deferred (&s);
      for (; id < plan->steps.count && plan->steps.at[id].origin == s.op; id++)
        if (plan->steps.at[id].needed && !gx_leaf_p (&plan->steps.at[id]))
          consider (&s, id);
      if (i + 1 == plan->n_ops
          || ops[plan->ops[i + 1]].epoch != ops[s.op].epoch)
        emit_deferred (&s);
    }
}
