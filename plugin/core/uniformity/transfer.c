/* The transfer functions: the fact of an instruction, from those of its
   operands.  All are monotonic.  PHIs are handled in solve.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

/* The instruction being evaluated.  */
struct step
{
  const struct gx_model *model;
  gx_axes active; /* The axes on which the callers differ.  */
  gx_id id;
  const struct gx_insn *insn;
};

struct gx_fact
gx_read (const struct gx_model *model, gx_axes active, gx_id user, gx_id value)
{
  struct gx_fact fact = model->facts[value];
  gx_axes broadcast = fact.axes & model->forked[value] & (gx_axes) ~active;
  if (!broadcast || gx_insn (model, value)->flags & GX_INSN_STATE)
    return fact;
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (broadcast >> axis & 1 && model->spans[axis][user] != GX_NONE
        && (model->spans[axis][user] == model->spans[axis][value]
            || model->fn.joins_keep_values))
      broadcast &= (gx_axes) ~(1 << axis);
  return gx_fact_drop (fact, broadcast);
}

static struct gx_fact
operand (const struct step *s, gx_id number)
{
  return gx_read (s->model, s->active, s->id, s->insn->operands[number]);
}

/* Return FACT for an address that is used as an integer.  It then varies on
   the axes on which it names private storage.  */

static struct gx_fact
as_number (struct gx_fact fact)
{
  fact = gx_fact_add (fact, fact.own);
  fact.own = 0;
  return fact;
}

static struct gx_fact
without_own (struct gx_fact fact)
{
  fact.own = 0;
  return fact;
}

static gx_id
n_data_operands (const struct gx_insn *insn)
{
  return insn->n_operands - !!(insn->flags & GX_INSN_READS_STATE);
}

static struct gx_fact
state_of (const struct step *s)
{
  return s->insn->flags & GX_INSN_READS_STATE
             ? operand (s, s->insn->n_operands - 1)
             : gx_varying (0);
}

static struct gx_fact
mix_operands (const struct step *s)
{
  struct gx_fact fact = gx_varying (0);
  for (gx_id i = 0; i < n_data_operands (s->insn); i++)
    fact = gx_fact_mix (fact, operand (s, i));
  return fact;
}

static const int64_t *
constant_operand (const struct step *s, gx_id number)
{
  const struct gx_insn *insn
      = gx_insn (s->model, gx_original (s->model, s->insn->operands[number]));
  return insn->op == GX_OP_CONST ? &insn->imm : NULL;
}

/* Return the fact of a sum, a difference, a product or a comparison.  */

static struct gx_fact
binary (const struct step *s)
{
  const struct gx_insn *insn = s->insn;
  struct gx_fact a = operand (s, 0), b = operand (s, 1);
  if (insn->flags & GX_INSN_ONE_OBJECT)
    a = without_own (a), b = without_own (b);
  else if (insn->flags & GX_INSN_OFFSET)
    {
      /* An offset that is made from an address varies only as a number.  */
      struct gx_fact *offset = insn->imm ? &a : &b;
      *offset = as_number (*offset);
    }

  if (insn->op == GX_OP_ADD || insn->op == GX_OP_SUB)
    return gx_fact_sum (insn, a, b);
  if (insn->flags & GX_INSN_BOUNDED)
    return gx_fact_drop (as_number (gx_fact_compare (insn, a, b)),
                         GX_ALL_AXES & ~as_number (operand (s, 2)).axes);
  if (insn->op != GX_OP_MUL)
    return gx_fact_compare (insn, a, b);
  return constant_operand (s, 0)
             ? gx_fact_product (insn, b, a, constant_operand (s, 0))
             : gx_fact_product (insn, a, b, constant_operand (s, 1));
}

static struct gx_fact
conversion (const struct step *s)
{
  struct gx_fact fact = operand (s, 0);
  if (!gx_rule_p (s->model, GX_RULE_WRAP) && fact.stride != GX_STRIDE_UNKNOWN)
    fact.exact = GX_EXACT;
  return gx_fact_convert (s->insn, fact);
}

static struct gx_fact
unwrapped (const struct step *s)
{
  struct gx_fact fact = operand (s, 0);
  unsigned exact = fact.stride == GX_STRIDE_UNKNOWN ? 0 : GX_EXACT_SIGNED;
  for (gx_id i = 1; i < s->insn->n_operands; i++)
    exact &= operand (s, i).exact;
  fact.exact |= exact;
  return fact;
}

/* Return the fact of a value read from memory.  SOURCE is that of the address
   or, for a promoted load, of the callers' value.  KEEP_OWN says that the
   result may point into the same storage as SOURCE.  */

static struct gx_fact
from_memory (const struct step *s, struct gx_fact source, bool keep_own)
{
  struct gx_fact state = state_of (s);
  gx_axes own = gx_rule_p (s->model, GX_RULE_OWN_MEMORY) ? source.own : 0;
  struct gx_fact fact = gx_fact_add (source, own | state.axes);
  fact.own = 0;
  if (s->insn->flags & GX_INSN_WIDE)
    fact.own = state.own | (own ? state.own_in_own : 0) | (keep_own ? own : 0);
  return fact;
}

static struct gx_fact
load (const struct step *s)
{
  unsigned flags = s->insn->flags;
  if (flags & GX_INSN_TRACED)
    return gx_fact_add (operand (s, 1), operand (s, 0).axes);
  if (!(flags & GX_INSN_PROMOTED))
    return from_memory (s, mix_operands (s), false);

  /* A promoted load of an address keeps the OWN axes of the callers' value,
     rather than varying on them.  */
  struct gx_fact value = operand (s, 1);
  if (flags & GX_INSN_HOISTED || !(flags & GX_INSN_WIDE))
    return flags & GX_INSN_HOISTED ? value : from_memory (s, value, false);
  struct gx_fact fact = from_memory (s, without_own (value), false);
  fact.own |= value.own | (value.own ? state_of (s).own_in_own : 0);
  return fact;
}

static struct gx_fact
effect (const struct step *s)
{
  struct gx_fact state = state_of (s), values = mix_operands (s);
  if (s->insn->imm == GX_EFFECT_TEAM_SIZE)
    return gx_fact_add (state, values.axes & (GX_GANG | GX_WORKER));
  *(s->insn->imm == GX_EFFECT_STORE ? &state.own : &state.own_in_own)
      |= values.own;
  return state;
}

/* Apply OUTCOME, a summary of the callee: its result on uniform arguments,
   plus the variation of each argument that reaches the result.  The callee may
   load through any of those.  */

static struct gx_fact
apply_outcome (const struct step *s, const struct gx_outcome *outcome)
{
  const struct gx_model *callee = gx_callee (s->model, s->insn);
  const struct gx_inputs *inputs = &outcome->inputs;
  struct gx_fact state = state_of (s);
  struct gx_fact fact = gx_fact_mix (outcome->fact, gx_varying (0));
  gx_axes axes = 0, own = 0;
  for (gx_id i = 0, last = gx_n_inputs (callee) - 1; i <= last; i++)
    {
      gx_axes reaching
          = (inputs->on_lanes & gx_input_bit (i) ? GX_LANE : 0)
            | (inputs->elsewhere & gx_input_bit (i) ? GX_GANG | GX_WORKER : 0);
      struct gx_fact argument = operand (s, gx_argument (s->insn, callee, i));
      if (i == last)
        argument.own = 0;
      axes |= (argument.axes | argument.own) & reaching;
      own |= reaching ? argument.own : 0;
    }
  gx_axes loaded = inputs->loads_address
                       ? state.own | (own || fact.axes ? state.own_in_own : 0)
                       : 0;

  if (s->insn->flags & GX_INSN_STATE)
    {
      fact = gx_fact_mix (fact, state);
      fact.own |= own | loaded;
      return fact;
    }
  if (s->insn->flags & GX_INSN_WIDE)
    fact.own |= own | loaded;
  return gx_rule_p (s->model, GX_RULE_RESULT)
             ? gx_fact_add (fact, axes | loaded)
             : fact;
}

static struct gx_fact
position (const struct gx_insn *insn)
{
  struct gx_fact fact = gx_varying (insn->adds);
  if (insn->adds & GX_LANE)
    {
      fact.stride = GX_STRIDE_CONSTANT;
      fact.step = 1;
      fact.exact = GX_EXACT;
    }
  return fact;
}

/* Return the fact, as a number, of the leaf TERM in the formula of the callee.
   An argument keeps its stride, also if it is a narrow one by reference.  */

static struct gx_fact
leaf (const struct step *s, const struct gx_term *term)
{
  const struct gx_model *callee = gx_callee (s->model, s->insn);
  const struct gx_insn *insn = gx_insn (callee, term->value);
  if (insn->drops & GX_LANE)
    return gx_varying (insn->flags & GX_INSN_WIDE ? GX_LANE : 0);
  if (insn->op == GX_OP_POSITION)
    return position (insn);
  if (insn->flags & GX_INSN_PROMOTED && !(insn->flags & GX_INSN_WIDE)
      && !insn->adds && !(s->model->unit->lock_axes & GX_LANE))
    insn = gx_insn (callee, insn->operands[1]);
  if (insn->op == GX_OP_PARAM)
    return as_number (
        operand (s, gx_argument (s->insn, callee, (gx_id) insn->imm)));
  return gx_rule_p (s->model, GX_RULE_LEAF)
             ? as_number (apply_outcome (s, &term->outcome))
             : gx_varying (0);
}

/* The summary gives the axes of a call, and the formula its stride.  */

static struct gx_fact
call (const struct step *s)
{
  const struct gx_model *callee = gx_callee (s->model, s->insn);
  struct gx_fact fact = apply_outcome (s, gx_outcome_of (s->model, s->insn));
  if (s->insn->flags & (GX_INSN_STATE | GX_INSN_OUTPUT)
      || !callee->formula.count || !(fact.axes & GX_LANE)
      || s->insn->bits
             != gx_insn (callee,
                         callee->formula.at[callee->formula.count - 1].value)
                    ->bits)
    return fact;
  struct gx_fact facts[GX_MAX_TERMS];
  for (gx_id i = 0; i < callee->formula.count; i++)
    if (callee->formula.at[i].operands[0] == GX_NONE)
      facts[i] = leaf (s, &callee->formula.at[i]);
  struct gx_fact result = gx_apply_formula (callee, facts);
  result.axes = (gx_axes) ((result.axes & GX_LANE) | (fact.axes & ~GX_LANE));
  result.own = fact.own;
  return result;
}

static struct gx_fact
evaluate (const struct step *s, const struct gx_context *context)
{
  const struct gx_insn *insn = s->insn;
  if (insn->flags & GX_INSN_SIMPLIFIED)
    return operand (s, insn->n_operands - 1);
  switch (insn->op)
    {
    case GX_OP_PARAM:
      return context->params[insn->imm];
    case GX_OP_ADDRESS:
      {
        struct gx_fact fact = gx_varying (0);
        fact.own = s->model->fn.objects.at[insn->imm].copies;
        return fact;
      }
    case GX_OP_POSITION:
      return position (insn);
    case GX_OP_COPY:
    case GX_OP_LEAVE:
      return operand (s, 0);
    case GX_OP_ADD:
    case GX_OP_SUB:
    case GX_OP_MUL:
    case GX_OP_EQUAL:
    case GX_OP_ORDER:
      return binary (s);
    case GX_OP_SIGN_EXTEND:
    case GX_OP_ZERO_EXTEND:
    case GX_OP_TRUNCATE:
      return conversion (s);
    case GX_OP_UNWRAPPED:
      return unwrapped (s);
    case GX_OP_SELECT:
      return gx_fact_add (gx_fact_join (operand (s, 1), operand (s, 2)),
                          as_number (operand (s, 0)).axes);
    case GX_OP_LOAD:
      return load (s);
    case GX_OP_ATOMIC:
    case GX_OP_EXTERN:
      return from_memory (s, mix_operands (s), true);
    case GX_OP_EFFECT:
      return effect (s);
    case GX_OP_CALL:
      return call (s);
    default:
      return mix_operands (s);
    }
}

struct gx_fact
gx_finish_fact (const struct gx_model *model, gx_axes active, gx_id id,
                struct gx_fact fact)
{
  const struct gx_insn *insn = gx_insn (model, id);
  if (insn->flags & GX_INSN_SETTLED)
    return gx_varying (0);
  active |= model->forked[id];
  if (insn->op != GX_OP_POSITION)
    fact = gx_fact_add (fact, insn->adds & active);
  if (insn->flags & GX_INSN_STATE)
    return fact;
  if (!(insn->flags & GX_INSN_WIDE))
    fact = as_number (fact);
  fact = gx_fact_drop (fact, insn->drops | (GX_ALL_AXES & ~active));
  if (insn->flags & GX_INSN_ALIGNED && fact.stride == GX_STRIDE_CONSTANT
      && fact.step == 1)
    fact.exact = GX_EXACT;
  return insn->flags & GX_INSN_NON_NEGATIVE
             ? gx_fact_non_negative (fact, insn->bits)
             : fact;
}

struct gx_fact
gx_transfer (const struct gx_model *model, const struct gx_context *context,
             gx_id id)
{
  struct step s = { model, context->active, id, gx_insn (model, id) };
  for (gx_id i = 0; i < s.insn->n_operands; i++)
    if (!model->facts[s.insn->operands[i]].known)
      return (struct gx_fact){ 0 };
  return gx_finish_fact (model, s.active, id, evaluate (&s, context));
}

bool
gx_depends_p (const struct gx_model *model, const struct gx_insn *insn,
              gx_id number)
{
  if (insn->flags & GX_INSN_SIMPLIFIED)
    return number == insn->n_operands - 1;
  if (insn->flags & GX_INSN_PROMOTED)
    return number > 0;
  if (insn->op != GX_OP_CALL)
    return insn->op != GX_OP_UNWRAPPED || number == 0;

  const struct gx_model *callee = gx_callee (model, insn);
  const struct gx_inputs *inputs = &gx_outcome_of (model, insn)->inputs;
  if (insn->flags & GX_INSN_STATE && number == insn->n_operands - 1)
    return true;
  gx_id hidden = number + gx_n_inputs (callee) - insn->n_operands;
  gx_id input = number < callee->fn.n_params ? number : hidden;
  return (inputs->on_lanes | inputs->elsewhere) & gx_input_bit (input);
}
