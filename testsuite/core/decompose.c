/* Properties of the partition and of the plan, on seeded random functions.

   Usage: decompose [COUNT]

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "random/webs.h"

#include <inttypes.h>

enum property
{
  TILES,
  UNCROSSED,
  JUSTIFIED,
  PHIS_ALIKE,
  ALL_USED,
  SAME_RESULTS,
  N_PROPERTIES
};

static const char *const claims[N_PROPERTIES] = {
  [TILES] = "the parts of a value tile it, and each fits a register",
  [UNCROSSED] = "no aligned scalar access crosses a boundary",
  [JUSTIFIED] = "elements are merged only for an access of that very range",
  [PHIS_ALIKE] = "a PHI's operands have its shape",
  [ALL_USED] = "each step is an effect, or has a user",
  [SAME_RESULTS] = "the plans keep every bit of the results",
};

struct tally
{
  uint64_t seed;
  uint64_t failure[N_PROPERTIES]; /* The first seed that breaks it, or 0.  */
  long merged, in_vectors, dead, noticed_faults;
};

static void
expect (struct tally *t, enum property property, bool holds)
{
  if (!holds && !t->failure[property])
    t->failure[property] = t->seed;
}

/* The parts of VALUE that hold some of BITS bits from OFFSET on.  */

static int
parts_met (const struct gx_web_plan *plan, gx_id value, int64_t offset,
           int64_t bits)
{
  int count = 0;
  for (gx_id i = 0; i < plan->parts.count; i++)
    {
      const struct gx_part *part = &plan->parts.at[i];
      count += part->value == value && part->offset < offset + bits
               && offset < part->offset + gx_shape_bits (part->shape);
    }
  return count;
}

typedef GX_VEC (struct gx_span) accesses;

static accesses
scalar_accesses (const struct gx_vector_function *fn, struct gx_web_plan *plan)
{
  accesses all = { 0 };
  for (gx_id i = 0; i < plan->n_ops; i++)
    {
      const struct gx_vector_op *op = &fn->ops.at[plan->ops[i]];
      int64_t at = op->offset;
      for (gx_id k = 0; k < op->n_operands && op->code == GX_VECTOR_GATHER;
           at += op->operands[k++].bits)
        {
          struct gx_span read = op->operands[k];
          struct gx_span write = { op->result, GX_NONE, at, read.bits };
          if (!fn->values.at[op->result].shape.count)
            GX_PUSH (&plan->arena, all, read);
          else if (!fn->values.at[read.value].shape.count)
            GX_PUSH (&plan->arena, all, write);
        }
    }
  return all;
}

static bool
accessed_p (accesses all, const struct gx_part *part)
{
  for (gx_id i = 0; i < all.count; i++)
    if (all.at[i].offset == part->offset && all.at[i].bits == part->shape.bits)
      return true;
  return false;
}

static void
check_partition (struct tally *t, const struct gx_vector_function *fn,
                 struct gx_web_plan *plan)
{
  accesses all = scalar_accesses (fn, plan);
  for (gx_id i = 0; i < all.count; i++)
    if (all.at[i].offset % all.at[i].bits == 0)
      expect (
          t, UNCROSSED,
          parts_met (plan, all.at[i].value, all.at[i].offset, all.at[i].bits)
              == 1);
  gx_id id = 0;
  for (gx_id i = 0; i < plan->n_values; i++)
    {
      struct gx_shape whole = fn->values.at[plan->values[i]].shape;
      int64_t at = 0;
      for (; id < plan->parts.count
             && plan->parts.at[id].value == plan->values[i];
           at += gx_shape_bits (plan->parts.at[id++].shape))
        {
          const struct gx_part *part = &plan->parts.at[id];
          expect (
              t, TILES,
              part->offset == at && part->shape.bits <= GX_MAX_PART_BITS
                  && (!part->shape.count || part->shape.count == fn->lanes));
          expect (t, JUSTIFIED,
                  part->shape.bits == whole.bits || accessed_p (all, part));
          t->merged += part->shape.bits != whole.bits;
          t->in_vectors += part->shape.count != 0;
          t->dead += !part->live;
        }
      expect (t, TILES, at == gx_shape_bits (whole));
    }
}

static void
check_steps (struct tally *t, struct gx_web_plan *plan)
{
  bool *used = GX_NEW (&plan->arena, bool, plan->steps.count);
  for (gx_id i = 0; i < plan->order.count; i++)
    {
      const struct gx_web_step *step = &plan->steps.at[plan->order.at[i]];
      for (gx_id k = 0; k < step->n_operands; k++)
        {
          struct gx_shape shape = plan->steps.at[step->operands[k]].shape;
          used[step->operands[k]] = true;
          if (step->code == GX_STEP_PHI)
            expect (t, PHIS_ALIKE,
                    shape.element == step->shape.element
                        && shape.bits == step->shape.bits
                        && shape.count == step->shape.count);
        }
    }
  for (gx_id i = 0; i < plan->order.count; i++)
    {
      enum gx_step_code code = plan->steps.at[plan->order.at[i]].code;
      expect (t, ALL_USED,
              used[plan->order.at[i]] || code == GX_STEP_STORE
                  || code == GX_STEP_SET || code == GX_STEP_DELIVER);
    }
}

/* Drop a step from each plan, to see that the comparison can fail.  */

static void
spoil (struct gx_web_plan *plans, gx_id n_plans)
{
  for (gx_id p = 0; p < n_plans; p++)
    if (plans[p].order.count)
      plans[p].steps.at[plans[p].order.at[plans[p].order.count / 2]].at
          = GX_NONE;
}

static void
try_seed (struct tally *t)
{
  struct gx_vector_function fn = { 0 };
  make_vector_function (&fn, t->seed);
  struct gx_planner *planner = gx_find_webs (&fn);
  gx_id n_plans = gx_count_webs (planner);
  struct gx_web_plan *plans = GX_NEW (&fn.arena, struct gx_web_plan, n_plans);
  for (gx_id p = 0; p < n_plans; p++)
    {
      gx_plan_web (planner, p, GX_NOT_REFUSED, &plans[p]);
      if (plans[p].record.refusal)
        continue;
      check_partition (t, &fn, &plans[p]);
      check_steps (t, &plans[p]);
    }
  uint64_t expected = run_vector_function (&fn, NULL, 0);
  expect (t, SAME_RESULTS,
          run_vector_function (&fn, plans, n_plans) == expected);
  spoil (plans, n_plans);
  t->noticed_faults += run_vector_function (&fn, plans, n_plans) != expected;
  for (gx_id p = 0; p < n_plans; p++)
    gx_arena_release (&plans[p].arena);
  gx_arena_release (&fn.arena);
}

int
main (int argc, char **argv)
{
  long count = argc > 1 ? strtol (argv[1], NULL, 10) : 600;
  struct tally t = { 0 };
  for (t.seed = 1; t.seed <= (uint64_t) count; t.seed++)
    try_seed (&t);
  for (int i = 0; i < N_PROPERTIES; i++)
    if (!check (!t.failure[i], "%s", claims[i]))
      printf ("The first seed that fails is %" PRIu64 ".\n", t.failure[i]);
  check (t.merged > count && t.in_vectors > count && t.dead > count,
         "there are merged parts, vector parts and dead parts");
  check (t.noticed_faults * 2 > count, "a lost step mostly shows");
  return check_status ();
}
