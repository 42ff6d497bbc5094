/* Give the result of a call a stride.

       at (int i, int j, int n) { return i * n + j; }
       a[at (row, lane, n)]                              stride 1

   A summary says only on which arguments a result depends.  So the sums,
   products and conversions that lead to the result are kept as a *formula*,
   and each call evaluates that on the facts of its own arguments.  Any other
   value in it is a leaf, with a summary of its own.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

/* Whether INSN varies from lane to lane just as its operands make it.  */

static bool
plain_p (const struct gx_insn *insn)
{
  return !((insn->adds | insn->drops) & GX_LANE);
}

/* Return VALUE of MODEL without the steps that only pass it on.  */

static gx_id
source_of (const struct gx_model *model, gx_id value)
{
  for (;;)
    {
      const struct gx_insn *insn = gx_insn (model, value);
      if (!plain_p (insn))
        return value;
      if (insn->flags & GX_INSN_SIMPLIFIED)
        value = insn->operands[insn->n_operands - 1];
      else if (insn->op == GX_OP_COPY || insn->op == GX_OP_UNWRAPPED
               || (insn->op == GX_OP_PHI && insn->n_operands == 1))
        value = insn->operands[0];
      else
        return value;
    }
}

/* Return how many operands INSN has in a formula; a leaf has none.  */

static int
arity_of (const struct gx_insn *insn)
{
  if (!plain_p (insn) || !insn->bits)
    return 0;
  if (insn->op == GX_OP_ADD || insn->op == GX_OP_SUB || insn->op == GX_OP_MUL)
    return 2;
  return insn->op == GX_OP_SIGN_EXTEND || insn->op == GX_OP_ZERO_EXTEND
         || insn->op == GX_OP_TRUNCATE;
}

static gx_id
term_for (const struct gx_model *model, gx_id value)
{
  for (gx_id i = 0; i < model->formula.count; i++)
    if (model->formula.at[i].value == value)
      return i;
  return GX_NONE;
}

/* A value that a fork has broadcast is not that of the caller's thread, so a
   function with forks has no formula.  */

void
gx_find_formula (struct gx_model *model)
{
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (model->spans[axis])
      return;
  if (model->result == GX_NONE)
    return;
  gx_id open[GX_MAX_TERMS] = { source_of (model, model->result) }, depth = 1;
  while (depth)
    {
      const struct gx_insn *insn = gx_insn (model, open[depth - 1]);
      struct gx_term term
          = { .value = open[depth - 1], .operands = { GX_NONE, GX_NONE } };
      gx_id missing = GX_NONE;
      for (int k = 0; k < arity_of (insn); k++)
        {
          gx_id operand = source_of (model, insn->operands[k]);
          term.operands[k] = term_for (model, operand);
          missing = term.operands[k] == GX_NONE ? operand : missing;
        }
      if (missing == GX_NONE)
        {
          GX_PUSH (&model->fn.arena, model->formula, term);
          depth--;
        }
      else if (model->formula.count + depth < GX_MAX_TERMS)
        open[depth++] = missing;
      else
        model->formula.count = depth = 0;
    }
}

/* Return the fact of the product TERM of CALLEE, given the FACTS before it. */

static struct gx_fact
product (const struct gx_model *callee, const struct gx_term *term,
         const struct gx_fact *facts)
{
  const struct gx_term *terms = callee->formula.at;
  int first
      = gx_insn (callee, terms[term->operands[0]].value)->op == GX_OP_CONST;
  gx_id other = term->operands[1 - first];
  const struct gx_insn *factor = gx_insn (callee, terms[other].value);
  return gx_fact_product (gx_insn (callee, term->value),
                          facts[term->operands[first]], facts[other],
                          factor->op == GX_OP_CONST ? &factor->imm : NULL);
}

struct gx_fact
gx_apply_formula (const struct gx_model *callee, struct gx_fact *facts)
{
  for (gx_id i = 0; i < callee->formula.count; i++)
    {
      const struct gx_term *term = &callee->formula.at[i];
      const struct gx_insn *insn = gx_insn (callee, term->value);
      if (term->operands[0] == GX_NONE)
        continue;
      struct gx_fact first = facts[term->operands[0]];
      facts[i] = term->operands[1] == GX_NONE ? gx_fact_convert (insn, first)
                 : insn->op == GX_OP_MUL
                     ? product (callee, term, facts)
                     : gx_fact_sum (insn, first, facts[term->operands[1]]);
      if (insn->flags & GX_INSN_NON_NEGATIVE)
        facts[i] = gx_fact_non_negative (facts[i], insn->bits);
    }
  return facts[callee->formula.count - 1];
}
