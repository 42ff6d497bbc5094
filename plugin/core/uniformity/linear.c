/* Cancel terms in affine expressions, so that (t + n) - t is as uniform as N.

   Each sum, difference and constant multiple gets an affine form, like GCC's
   aff_tree: a constant plus a few multiples of other values.  Where a term
   cancels, the form is emitted as new instructions, and the original then
   depends on those alone.

   Both occurrences of the term have the same value, even in a loop: its
   definition dominates the first operation, and that dominates the second.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

enum
{
  MAX_TERMS = 4
};

struct form
{
  int count;
  bool exact; /* It holds between the true signed integers.  */
  int64_t constant;
  gx_id values[2 * MAX_TERMS];
  int64_t factors[2 * MAX_TERMS];
};

/* The compact version of a form.  Most have one term, so terms are pooled.  */
struct stored_form
{
  int64_t constant;
  gx_id first;
  uint8_t count;
  bool exact, present;
};

struct term
{
  gx_id value;
  int64_t factor;
};

struct simplifier
{
  struct gx_model *model;
  struct gx_arena scratch;
  struct stored_form *forms;
  GX_VEC (struct term) terms;
};

/* Return A + B * C in BITS bits.  Clear *EXACT if it wraps.  */

static int64_t
multiply_add (int64_t a, int64_t b, int64_t c, unsigned bits, bool *exact)
{
  int64_t product, sum;
  *exact &= !__builtin_mul_overflow (b, c, &product);
  *exact &= !__builtin_add_overflow (a, product, &sum);
  *exact &= gx_wrap ((uint64_t) sum, bits) == sum;
  return gx_wrap ((uint64_t) sum, bits);
}

/* Add FACTOR * SCALE * VALUE to FORM, in BITS bits.  Return whether a term
   cancelled.  */

static bool
add_term (struct form *form, gx_id value, int64_t factor, int64_t scale,
          unsigned bits)
{
  int i = 0;
  while (i < form->count && form->values[i] != value)
    i++;
  int64_t old = i < form->count ? form->factors[i] : 0;
  form->count += i == form->count;
  form->values[i] = value;
  form->factors[i] = multiply_add (old, factor, scale, bits, &form->exact);
  if (form->factors[i] != 0)
    return false;
  form->count--;
  form->values[i] = form->values[form->count];
  form->factors[i] = form->factors[form->count];
  return true;
}

/* Add SCALE times the form of VALUE to FORM, and answer as add_term does.  */

static bool
add_value (const struct simplifier *s, struct form *form, gx_id value,
           int64_t scale, unsigned bits)
{
  value = gx_original (s->model, value);
  const struct gx_insn *insn = gx_insn (s->model, value);
  const struct stored_form *stored = &s->forms[value];
  bool constant = insn->op == GX_OP_CONST;
  if (!constant && !stored->present)
    return add_term (form, value, 1, scale, bits);

  form->constant
      = multiply_add (form->constant, constant ? insn->imm : stored->constant,
                      scale, bits, &form->exact);
  form->exact &= constant || stored->exact;
  bool cancelled = false;
  for (gx_id i = stored->first; i < stored->first + stored->count; i++)
    cancelled |= add_term (form, s->terms.at[i].value, s->terms.at[i].factor,
                           scale, bits);
  return cancelled;
}

/* Insert A OP B after *AFTER, with the block, width and flags of LIKE.  */

static gx_id
emit (struct gx_model *model, const struct gx_insn *like, gx_id *after,
      enum gx_op op, gx_id a, gx_id b)
{
  gx_derive (model, like->block, after, op, op == GX_OP_CONST ? 0 : 2,
             (gx_id[]){ a, b });
  gx_insn (model, *after)->bits = like->bits;
  gx_insn (model, *after)->flags |= like->flags & GX_INSN_NO_WRAP;
  return *after;
}

static gx_id
emit_constant (struct gx_model *model, const struct gx_insn *like,
               gx_id *after, int64_t value)
{
  gx_id id = emit (model, like, after, GX_OP_CONST, GX_NONE, GX_NONE);
  gx_insn (model, id)->imm = value;
  return id;
}

/* Compute FORM after AFTER, and attach it to ID.  The partial sums are read as
   true integers, so it does not matter if they would overflow.  */

static void
attach (struct gx_model *model, gx_id id, gx_id after, const struct form *form)
{
  struct gx_insn like = *gx_insn (model, id);
  like.flags = form->exact ? GX_INSN_NO_WRAP : 0;
  gx_id sum = GX_NONE;
  if (form->constant || !form->count)
    sum = emit_constant (model, &like, &after, form->constant);
  for (int i = 0; i < form->count; i++)
    {
      gx_id term = form->values[i];
      if (form->factors[i] != 1)
        {
          gx_id factor
              = emit_constant (model, &like, &after, form->factors[i]);
          term = emit (model, &like, &after, GX_OP_MUL, term, factor);
        }
      sum = sum == GX_NONE ? term
                           : emit (model, &like, &after, GX_OP_ADD, sum, term);
    }
  gx_add_operand (&model->fn, id, sum);
  gx_insn (model, id)->flags |= GX_INSN_SIMPLIFIED;
}

static void
store_form (struct simplifier *s, gx_id id, const struct form *form)
{
  s->forms[id]
      = (struct stored_form){ form->constant, s->terms.count,
                              (uint8_t) form->count, form->exact, true };
  for (int i = 0; i < form->count; i++)
    {
      struct term term = { form->values[i], form->factors[i] };
      GX_PUSH (&s->scratch, s->terms, term);
    }
}

/* Compute the form of instruction ID, which follows PREVIOUS in its block.  */

static void
simplify (struct simplifier *s, gx_id id, gx_id previous)
{
  const struct gx_insn *insn = gx_insn (s->model, id);
  struct form form = { .exact = insn->flags & GX_INSN_NO_WRAP };
  bool cancelled = false;
  if (insn->op == GX_OP_MUL)
    {
      const struct gx_insn *factor
          = gx_insn (s->model, gx_original (s->model, insn->operands[1]));
      if (factor->op != GX_OP_CONST)
        return;
      cancelled
          = add_value (s, &form, insn->operands[0], factor->imm, insn->bits);
    }
  else
    {
      add_value (s, &form, insn->operands[0], 1, insn->bits);
      cancelled = add_value (s, &form, insn->operands[1],
                             insn->op == GX_OP_ADD ? 1 : -1, insn->bits);
    }

  if (form.count <= MAX_TERMS)
    store_form (s, id, &form);
  if (cancelled)
    attach (s->model, id, previous, &form);
}

void
gx_simplify_sums (struct gx_model *model)
{
  struct simplifier s = { .model = model };
  s.forms = GX_NEW (&s.scratch, struct stored_form, model->fn.insns.count);
  GX_RESERVE (&s.scratch, s.terms, model->fn.insns.count);
  GX_FOR_BLOCKS (block, &model->flow)
    {
      gx_id previous = GX_NONE;
      GX_FOR_INSNS (id, &model->fn, block)
        {
          const struct gx_insn *insn = gx_insn (model, id);
          if (insn->bits && !insn->adds
              && (insn->op == GX_OP_ADD || insn->op == GX_OP_SUB
                  || insn->op == GX_OP_MUL))
            simplify (&s, id, previous);
          previous = id;
        }
    }
  gx_arena_release (&s.scratch);
}
