/* Find the loop index along which an access is contiguous.

   The address is expanded to a sum of values with constant factors.  An
   induction variable among them moves it by its factor times its step.  The
   variable's initial value is expanded in turn, since ivopts starts the
   pointer of an inner loop from that of the outer one.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/slopes.h"

enum
{
  MOST_TERMS = 64
};

struct term
{
  gx_id value;
  uint64_t factor;
};

struct search
{
  const struct gx_function *fn;
  const struct gx_flow *flow;
  gx_id block; /* Of the access.  */
  struct term terms[MOST_TERMS];
  int count;
  gx_id best;
  uint64_t best_bytes;
};

gx_id
gx_strip_conversions (const struct gx_function *fn, gx_id value)
{
  while (gx_conversion_p (&fn->insns.at[value]))
    value = fn->insns.at[value].operands[0];
  return value;
}

gx_id
gx_value_brought (const struct gx_function *fn, const struct gx_flow *flow,
                  gx_id phi, bool inside)
{
  const struct gx_insn *insn = &fn->insns.at[phi];
  gx_id cycle = flow->cycles.innermost[insn->block], value = GX_NONE;
  if (flow->cycles.header[cycle] != insn->block)
    return GX_NONE;
  GX_FOR_GROUP (edge, flow->graph.in, insn->block)
    if (gx_cycle_contains_p (&flow->cycles, cycle, flow->graph.from[edge])
        == inside)
      {
        gx_id operand = insn->operands[fn->edges.at[edge].slot];
        if (value != GX_NONE && value != operand)
          return GX_NONE;
        value = operand;
      }
  return value;
}

int64_t
gx_counter_step (const struct gx_function *fn, const struct gx_flow *flow,
                 gx_id phi)
{
  gx_id next = gx_value_brought (fn, flow, phi, true);
  if (next == GX_NONE)
    return 0;
  const struct gx_insn *sum = &fn->insns.at[gx_strip_conversions (fn, next)];
  if (sum->op != GX_OP_ADD
      || gx_strip_conversions (fn, sum->operands[0]) != phi)
    return 0;
  const struct gx_insn *step = &fn->insns.at[sum->operands[1]];
  return step->op == GX_OP_CONST ? step->imm : 0;
}

static void
add_term (struct search *s, gx_id value, uint64_t factor)
{
  if (value != GX_NONE && s->count < MOST_TERMS)
    s->terms[s->count++]
        = (struct term){ gx_strip_conversions (s->fn, value), factor };
}

/* Make INDEX the best so far if its stride of BYTES is the smallest.  */

static void
offer (struct search *s, gx_id index, uint64_t bytes)
{
  bytes = (int64_t) bytes < 0 ? -bytes : bytes;
  if (bytes && bytes < s->best_bytes)
    {
      s->best = index;
      s->best_bytes = bytes;
    }
}

/* If TERM is a sum or a constant multiple, add the terms of its operands and
   return true.  */

static bool
expand_sum (struct search *s, struct term term)
{
  const struct gx_insn *insns = s->fn->insns.at, *insn = &insns[term.value];
  if (insn->op == GX_OP_ADD || insn->op == GX_OP_SUB)
    {
      add_term (s, insn->operands[0], term.factor);
      add_term (s, insn->operands[1],
                insn->op == GX_OP_SUB ? -term.factor : term.factor);
    }
  else if (insn->op == GX_OP_MUL && insns[insn->operands[1]].op == GX_OP_CONST)
    add_term (s, insn->operands[0],
              term.factor * (uint64_t) insns[insn->operands[1]].imm);
  else
    return false;
  return true;
}

/* Replace TERM by the terms of its operands, or offer it as the index if it is
   an induction variable or an index of collapsed loops.  */

static void
expand_term (struct search *s, struct term term)
{
  const struct gx_insn *insn = &s->fn->insns.at[term.value];
  if (expand_sum (s, term))
    return;
  if (insn->op == GX_OP_PURE && insn->imm != GX_PURE_OTHER)
    offer (s, term.value, term.factor);
  else if (insn->op == GX_OP_PHI
           && gx_cycle_contains_p (&s->flow->cycles,
                                   s->flow->cycles.innermost[insn->block],
                                   s->block))
    {
      offer (s, term.value,
             term.factor
                 * (uint64_t) gx_counter_step (s->fn, s->flow, term.value));
      add_term (s, gx_value_brought (s->fn, s->flow, term.value, false),
                term.factor);
    }
}

gx_id
gx_contiguous_index (const struct gx_function *fn, const struct gx_flow *flow,
                     gx_id access, int64_t most_bytes)
{
  struct search s = { .fn = fn,
                      .flow = flow,
                      .block = fn->insns.at[access].block,
                      .best = GX_NONE,
                      .best_bytes = (uint64_t) most_bytes + 1 };
  add_term (&s, fn->insns.at[access].operands[0], 1);
  for (int i = 0; i < s.count; i++)
    expand_term (&s, s.terms[i]);
  return s.best;
}

struct gx_split_address
gx_split_address (const struct gx_function *fn, const struct gx_flow *flow,
                  gx_id access)
{
  struct search s = { .fn = fn };
  struct gx_split_address address = { 0, 0 };
  add_term (&s, fn->insns.at[access].operands[0], 1);
  for (int i = 0; i < s.count; i++)
    {
      struct term term = s.terms[i];
      const struct gx_insn *insn = &fn->insns.at[term.value];

      /* A counter is its first value, plus its step times the trips.  */
      int64_t step
          = insn->op == GX_OP_PHI ? gx_counter_step (fn, flow, term.value) : 0;
      gx_id first
          = step ? gx_value_brought (fn, flow, term.value, false) : GX_NONE;
      if (first != GX_NONE)
        {
          add_term (&s, first, term.factor);
          term = (struct term){ fn->insns.count + insn->block,
                                term.factor * (uint64_t) step };
        }
      uint64_t hash
          = ((uint64_t) term.value + 1) * UINT64_C (0x9e3779b97f4a7c15);
      if (insn->op == GX_OP_CONST)
        address.constant += term.factor * (uint64_t) insn->imm;
      else if (first != GX_NONE || !expand_sum (&s, term))
        address.variable += term.factor * (hash ^ hash >> 29);
    }
  return address;
}
