/* Plan the decomposition of one web, and decide whether to apply it.

   The web is first planned in scalars, which shows how many elements matter.
   On a device with vector registers a dense web is then planned again, in
   parts of a whole register, or left alone if it consists of such already.

   A plan is applied if it saves frame bytes, registers, predicates or work, or
   keeps the lanes of a simd loop from sharing a frame slot; and only if its
   registers fit the function's budget.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/planner.h"

enum
{
  /* A scalar instruction costs as much as one on all lanes, but a few scalars
     save the moves between lanes.  A web is dense if it needs more than one
     element in this many.  */
  SPARSE = 16,

  /* A byte of the frame is worse than one of a register, by this factor.  */
  FRAME_WEIGHT = 2
};

static void
make_steps (struct gx_planner *p, int32_t grain)
{
  p->grain = grain;
  gx_partition (p);
  gx_lower (p);
  gx_find_needs (p);
}

static bool
long_p (const struct gx_planner *p, gx_id value)
{
  return p->fn->lanes && gx_vector_at (p, value)->shape.count >= p->fn->lanes;
}

/* The vector that OP loads, stores or computes, or GX_NONE.  */

static gx_id
worked_on (const struct gx_vector_op *op)
{
  if (op->code == GX_VECTOR_STORE)
    return op->operands[0].value;
  return op->code == GX_VECTOR_LOAD || op->code >= GX_VECTOR_MAP ? op->result
                                                                 : GX_NONE;
}

static bool
dense_p (const struct gx_planner *p)
{
  int64_t parts = 0, live = 0;
  GX_FOR_WEB_OPS (op, p)
    {
      gx_id value = worked_on (op);
      if (value == GX_NONE || !long_p (p, value))
        continue;
      parts += p->values[value].n_parts;
      for (gx_id k = 0; k < p->values[value].n_parts; k++)
        live += p->plan->parts.at[p->values[value].first_part + k].live;
    }
  return live * SPARSE > parts;
}

/* Whether OP moves only whole elements, of one size that a lane can hold.  */

static bool
regular_p (const struct gx_planner *p, const struct gx_vector_op *op)
{
  gx_id value = op->result != GX_NONE ? op->result : op->operands[0].value;
  int32_t bits = gx_vector_at (p, value)->shape.bits;
  if (bits > GX_MAX_PART_BITS || op->offset % bits
      || op->code == GX_VECTOR_PICK || op->code == GX_VECTOR_PLACE)
    return false;
  for (gx_id k = 0; k < op->n_operands && op->code == GX_VECTOR_GATHER; k++)
    if (gx_vector_at (p, op->operands[k].value)->shape.bits != bits
        || op->operands[k].offset % bits || op->operands[k].bits % bits)
      return false;
  return true;
}

/* Plan a dense web again in vector registers, if it has a vector in memory and
   only regular operations.  Otherwise decline if it is in vector registers
   already, and keep the scalar plan if not.  */

static void
plan_dense (struct gx_planner *p)
{
  bool regular = true, in_memory = false, in_registers = false;
  GX_FOR_WEB_OPS (op, p)
    regular &= regular_p (p, op);
  for (gx_id i = 0; i < p->plan->n_values; i++)
    {
      const struct gx_vector *value = gx_vector_at (p, p->plan->values[i]);
      if (long_p (p, p->plan->values[i]) && value->shape.element != GX_TRUTH)
        *(value->in_memory ? &in_memory : &in_registers) = true;
    }
  if (regular && in_memory)
    make_steps (p, p->fn->lanes);
  else if (in_registers)
    p->plan->record.refusal = GX_REFUSED_DENSE;
}

/* Whether the web computes or holds anything, rather than only copying.  */

static bool
busy_p (const struct gx_planner *p)
{
  GX_FOR_WEB_OPS (op, p)
    if (op->code == GX_VECTOR_PHI || op->code >= GX_VECTOR_PICK
        || (op->result != GX_NONE
            && gx_vector_at (p, op->result)->kind == GX_VECTOR_LOCAL))
      return true;
  return false;
}

/* Whether the web is one load and one store, which GCC expands as a block move
   with no frame slot.  */

static bool
plain_copy_p (const struct gx_planner *p)
{
  if (p->plan->n_ops != 2)
    return false;
  const struct gx_vector_op *first = &p->fn->ops.at[p->plan->ops[0]];
  const struct gx_vector_op *second = &p->fn->ops.at[p->plan->ops[1]];
  return first->code == GX_VECTOR_LOAD && second->code == GX_VECTOR_STORE
         && first->epoch == second->epoch;
}

/* Whether a vector that is written in a SIMT region is in the frame: one that
   stays whole in any case if WHOLE, else one that the plan would split.  */

static bool
shares_frame_p (const struct gx_planner *p, bool whole)
{
  for (gx_id i = 0; i < p->plan->n_values; i++)
    {
      const struct gx_vector *value = gx_vector_at (p, p->plan->values[i]);
      if (value->in_simt && p->values[p->plan->values[i]].framed
          && (value->kind > GX_VECTOR_LOCAL) == whole)
        return true;
    }
  return false;
}

/* Whether a SIMT region writes a vector that could be split.  Which vectors
   get a frame slot is only estimated, and there a slot would be wrong code, so
   all such vectors are split.  */

static bool
might_race_p (const struct gx_planner *p)
{
  for (gx_id i = 0; i < p->plan->n_values; i++)
    {
      const struct gx_vector *value = gx_vector_at (p, p->plan->values[i]);
      if (value->in_simt && value->kind <= GX_VECTOR_LOCAL)
        return true;
    }
  return false;
}

/* Whether the web has a short vector that GCC keeps in one wide or paired
   register, but packs and unpacks through the frame.  That happens on a device
   without vector registers.  */

static bool
packs_p (const struct gx_planner *p)
{
  bool packed = false;
  for (gx_id i = 0; i < p->plan->n_values; i++)
    {
      const struct gx_vector *value = gx_vector_at (p, p->plan->values[i]);
      if (value->kind == GX_VECTOR_KEPT && value->shape.count)
        return false;
      packed |= value->kind <= GX_VECTOR_LOCAL && !value->in_memory;
    }
  return packed && !p->fn->lanes;
}

static bool
drops_work_p (const struct gx_web_plan *plan)
{
  for (gx_id id = 0; id < plan->steps.count; id++)
    if (!plan->steps.at[id].needed
        && (plan->steps.at[id].code == GX_STEP_MAP
            || plan->steps.at[id].code == GX_STEP_LOAD))
      return true;
  return false;
}

static int64_t
weighted_cost (struct gx_web_cost cost)
{
  return cost.frame_bytes * FRAME_WEIGHT + cost.register_bytes;
}

static bool
profitable_p (const struct gx_planner *p)
{
  const struct gx_web_record *record = &p->plan->record;
  if (might_race_p (p) || drops_work_p (p->plan)
      || record->after.predicates < record->before.predicates)
    return true;
  if (plain_copy_p (p))
    return false;
  return packs_p (p) || record->after.frame_bytes < record->before.frame_bytes
         || (busy_p (p)
             && (p->grain
                 || weighted_cost (record->after)
                        < weighted_cost (record->before)));
}

/* The longest vector; of several, a local, else one that a PHI defines.  */

static gx_id
find_principal (const struct gx_planner *p)
{
  gx_id best = GX_NONE;
  int64_t best_score = -1;
  GX_FOR_WEB_OPS (op, p)
    for (gx_id k = -1; k < op->n_operands; k++)
      {
        gx_id id = k < 0 ? op->result : op->operands[k].value;
        if (id == GX_NONE)
          continue;
        const struct gx_vector *value = gx_vector_at (p, id);
        int64_t score = (int64_t) value->shape.count * 4
                        + (value->kind == GX_VECTOR_LOCAL ? 3
                           : k < 0 && op->code == GX_VECTOR_PHI
                               ? 2
                               : value->kind == GX_VECTOR_NAME);
        if (score > best_score)
          best = id, best_score = score;
      }
  return best;
}

static void
count_results (struct gx_planner *p)
{
  struct gx_web_plan *plan = p->plan;
  const struct gx_vector_state *principal = &p->values[plan->principal];
  plan->record.parts = principal->n_parts;
  for (gx_id k = 0; k < principal->n_parts; k++)
    plan->record.dead_parts += !plan->parts.at[principal->first_part + k].live;
  for (gx_id i = 0; i < plan->order.count; i++)
    {
      const struct gx_web_step *step = gx_step_at (p, plan->order.at[i]);
      plan->record.selects += step->code == GX_STEP_SELECT;
      plan->record.rebuilds
          += step->code == GX_STEP_DELIVER && step->shape.count;
    }
}

/* The most registers that are held at the operations from FIRST to LAST.  */

static int64_t
most_held (const struct gx_planner *p, gx_id first, gx_id last)
{
  int64_t most = 0;
  for (gx_id op = first; op <= last; op++)
    most = p->held[op] > most ? p->held[op] : most;
  return most;
}

int64_t
gx_registers_held (const struct gx_planner *p)
{
  return most_held (p, 0, p->fn->ops.count - 1);
}

/* Take the web's registers out of the function's budget, or return the reason
   to decline.  A web always fits if it needs no more registers than before and
   takes nothing out of the frame.  */

static enum gx_refusal
claim_registers (struct gx_planner *p)
{
  const struct gx_web_plan *plan = p->plan;
  const struct gx_web_record *record = &plan->record;
  gx_id first = plan->ops[0], last = plan->ops[plan->n_ops - 1];
  int64_t wanted = record->after.register_bytes / GX_REGISTER_BYTES;
  if (p->fn->budget.refusal
      && (record->after.register_bytes > record->before.register_bytes
          || record->after.frame_bytes < record->before.frame_bytes)
      && most_held (p, first, last) + wanted > p->fn->budget.registers)
    return p->fn->budget.refusal;
  for (gx_id op = first; op <= last; op++)
    p->held[op] += wanted;
  return GX_NOT_REFUSED;
}

/* Run the phases on the current web, and record any reason to decline.  VETO
   is as for gx_plan_web.  */

static void
decide (struct gx_planner *p, enum gx_refusal veto)
{
  struct gx_web_record *record = &p->plan->record;
  gx_check_web (p);
  if (record->refusal)
    return;
  make_steps (p, 0);
  if (dense_p (p))
    plan_dense (p);
  if (record->refusal)
    return;
  gx_schedule (p);
  gx_measure_after (p);
  record->refusal = profitable_p (p) ? veto : GX_REFUSED_NO_GAIN;
  if (!record->refusal)
    record->refusal = claim_registers (p);
}

void
gx_plan_web (struct gx_planner *p, gx_id web, enum gx_refusal veto,
             struct gx_web_plan *plan)
{
  *plan = (struct gx_web_plan){ .culprit = GX_NONE };
  plan->values = p->web_values.items + p->web_values.start[web];
  plan->n_values = gx_group_size (&p->web_values, web);
  plan->ops = p->web_ops.items + p->web_ops.start[web];
  plan->n_ops = gx_group_size (&p->web_ops, web);
  struct gx_web_record *record = &plan->record;
  p->plan = plan;
  p->ranks = p->follows = (gx_id_vec){ 0 };
  plan->principal = find_principal (p);
  record->elements = gx_vector_at (p, plan->principal)->shape.count;
  gx_measure_before (p);
  decide (p, veto);

  bool at_risk = shares_frame_p (p, false) && !plain_copy_p (p);
  record->races = shares_frame_p (p, true) || (record->refusal && at_risk);
  record->repaired = at_risk && !record->races;
  plan->idle = gx_harmless_refusal_p (record->refusal) && !busy_p (p);
  if (record->refusal)
    record->after = record->before;
  else
    count_results (p);
}

/* SRA gives up on a local structure once some accesses to its members are in
   pieces, so a web that touches one waits for the last instance.  The second
   instance does not report again what the first declined harmlessly.  */

struct gx_web_verdict
gx_judge_web (const struct gx_web_plan *plan, struct gx_web_setting setting)
{
  enum gx_refusal refusal = plan->record.refusal;
  bool due = setting.reached && (setting.last || !setting.meets_aggregate);
  bool worth_reporting
      = !plan->idle && !(setting.second && gx_harmless_refusal_p (refusal));
  return (struct gx_web_verdict){
    .record = due && (worth_reporting || plan->record.races),
    .rewrite = due && !refusal
  };
}

/* The lanes of a simd loop may share a vector on purpose:

       v64 s;
       #pragma omp simd
       for (k = 0; k < 64; k++)
         s[k] = a[k];             <- each lane writes its own element
       use (s);  */

bool
gx_local_splits_p (const struct gx_vector_uses *uses)
{
  return !uses->escapes
         && !(uses->written_in_simt && uses->crosses_regions
              && !uses->dies_in_simt);
}
