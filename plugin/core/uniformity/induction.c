/* Recognise loop tests that are uniform though both operands vary.

   ivopts often replaces a loop's counter by a test on an address:

       for (k = 0; k < m; k++)          p = a + x;  end = a + (x + m);
         s += a[x + k];                 do s += *p++; while (p != end);

   If X varies then P and END do, but their difference does not.  So the
   difference of the operands of each equality test in a loop is expanded to a
   polynomial, with an induction variable read as START + STEP * ITERATION.  If
   terms cancel, the test depends only on the values in those that remain.
   ITERATION is uniform, as converged threads are in the same iteration.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

#include <string.h>

enum
{
  MAX_DEGREE = 5,
  MAX_TERMS = 32,
  MAX_STEPS = 512
};

/* How a factor reads its ID: as a value, as that value converted to the width
   of the test, or as the iteration count of the loop with that header.  */
enum reading
{
  PLAIN,
  SIGN_EXTENDED,
  ZERO_EXTENDED,
  TRUNCATED,
  ITERATION
};

struct factor
{
  gx_id id;
  enum reading reading;
};

/* The first FINAL factors cannot be multiplied out any further.  */
struct term
{
  uint64_t coefficient;
  int degree, final;
  struct factor factors[MAX_DEGREE];
};

struct expander
{
  struct gx_model *model;
  gx_id block;
  unsigned bits;
  struct term open[MAX_TERMS], done[MAX_TERMS];
  int n_open, n_done;
  bool cancelled, failed;
};

static bool
before_p (struct factor a, struct factor b)
{
  return a.id != b.id ? a.id < b.id : a.reading < b.reading;
}

/* Make FACTOR one of TERM's final factors, which are kept sorted.  */

static void
add_final_factor (struct expander *e, struct term *term, struct factor factor)
{
  if (term->degree == MAX_DEGREE)
    {
      e->failed = true;
      return;
    }
  int at = term->final++;
  term->factors[term->degree++] = term->factors[at];
  for (; at > 0 && before_p (factor, term->factors[at - 1]); at--)
    term->factors[at] = term->factors[at - 1];
  term->factors[at] = factor;
}

/* Queue for expansion TERM times COEFFICIENT times the values A and B, either
   of which may be GX_NONE.  */

static void
push (struct expander *e, struct term term, uint64_t coefficient, gx_id a,
      gx_id b)
{
  e->failed |= e->n_open == MAX_TERMS
               || term.degree + (a != GX_NONE) + (b != GX_NONE) > MAX_DEGREE;
  if (e->failed)
    return;
  term.coefficient *= coefficient;
  if (a != GX_NONE)
    term.factors[term.degree++] = (struct factor){ a, PLAIN };
  if (b != GX_NONE)
    term.factors[term.degree++] = (struct factor){ b, PLAIN };
  e->open[e->n_open++] = term;
}

/* Add TERM, which is fully expanded, to the polynomial.  */

static void
finish_term (struct expander *e, const struct term *term)
{
  int i = 0;
  while (i < e->n_done
         && (e->done[i].degree != term->degree
             || memcmp (e->done[i].factors, term->factors,
                        (size_t) term->degree * sizeof *term->factors)
                    != 0))
    i++;
  if (i < e->n_done)
    {
      e->done[i].coefficient += term->coefficient;
      e->cancelled
          |= term->degree && !gx_wrap (e->done[i].coefficient, e->bits);
    }
  else if (i < MAX_TERMS)
    e->done[e->n_done++] = *term;
  else
    e->failed = true;
}

/* Return the argument of PHI on the edges from inside CYCLE if INSIDE, else on
   those from outside; or GX_NONE if there are several.  */

static gx_id
unique_argument (const struct gx_model *model, const struct gx_insn *phi,
                 gx_id cycle, bool inside)
{
  gx_id found = GX_NONE;
  GX_FOR_GROUP (e, model->flow.graph.in, phi->block)
    {
      const struct gx_edge *edge = &model->fn.edges.at[e];
      if (gx_cycle_contains_p (&model->flow.cycles, cycle, edge->from)
          != inside)
        continue;
      gx_id value = gx_original (model, phi->operands[edge->slot]);
      if (found != GX_NONE && found != value)
        return GX_NONE;
      found = value;
    }
  return found;
}

/* If ID is an induction variable of a loop around the test, queue TERM times
   its closed form, and return true.  */

static bool
expand_induction (struct expander *e, struct term term, gx_id id)
{
  const struct gx_model *model = e->model;
  const struct gx_cycles *cycles = &model->flow.cycles;
  const struct gx_insn *phi = gx_insn (model, id);
  gx_id cycle = cycles->innermost[phi->block];
  if (cycles->header[cycle] != phi->block || cycles->irreducible[cycle]
      || !gx_cycle_contains_p (cycles, cycle, e->block)
      || !gx_afford_p (e->model, phi->n_operands))
    return false;
  gx_id start = unique_argument (model, phi, cycle, false);
  gx_id next = unique_argument (model, phi, cycle, true);
  const struct gx_insn *sum = next == GX_NONE ? NULL : gx_insn (model, next);
  if (start == GX_NONE || !sum || sum->op != GX_OP_ADD || sum->adds
      || sum->drops != phi->drops)
    return false;

  int own = gx_original (model, sum->operands[0]) != id;
  gx_id step = gx_original (model, sum->operands[1 - own]);
  if (gx_original (model, sum->operands[own]) != id
      || (gx_insn (model, step)->op != GX_OP_CONST
          && gx_cycle_contains_p (cycles, cycle,
                                  gx_insn (model, step)->block)))
    return false;
  push (e, term, 1, start, GX_NONE);
  add_final_factor (e, &term, (struct factor){ phi->block, ITERATION });
  push (e, term, 1, step, GX_NONE);
  return true;
}

static enum reading
reading_of (const struct gx_insn *insn)
{
  return insn->op == GX_OP_SIGN_EXTEND   ? SIGN_EXTENDED
         : insn->op == GX_OP_ZERO_EXTEND ? ZERO_EXTENDED
         : insn->op == GX_OP_TRUNCATE    ? TRUNCATED
                                         : PLAIN;
}

/* Queue TERM times the definition of ID, which has the width of the test.
   Return false if ID cannot be expanded.  */

static bool
expand_value (struct expander *e, struct term term, gx_id id)
{
  const struct gx_insn *insn = gx_insn (e->model, id);
  const gx_id *operands = insn->operands;
  if (insn->op == GX_OP_CONST)
    push (e, term, (uint64_t) insn->imm, GX_NONE, GX_NONE);
  else if (insn->op == GX_OP_ADD || insn->op == GX_OP_SUB)
    {
      push (e, term, 1, operands[0], GX_NONE);
      push (e, term, insn->op == GX_OP_ADD ? 1 : UINT64_MAX, operands[1],
            GX_NONE);
    }
  else if (insn->op == GX_OP_MUL)
    push (e, term, 1, operands[0], operands[1]);
  else if (insn->op == GX_OP_UNWRAPPED)
    push (e, term, 1, operands[0], GX_NONE);
  else if (reading_of (insn) != PLAIN)
    {
      add_final_factor (e, &term,
                        (struct factor){ gx_original (e->model, operands[0]),
                                         reading_of (insn) });
      push (e, term, 1, GX_NONE, GX_NONE);
    }
  else
    return insn->op == GX_OP_PHI && expand_induction (e, term, id);
  return true;
}

/* Expand one factor of the last open term of TEST.  An operation that adds
   axes, or drops more than TEST does, is not looked through.  */

static void
expand_last (struct expander *e, const struct gx_insn *test)
{
  struct term term = e->open[--e->n_open];
  if (term.final == term.degree)
    {
      finish_term (e, &term);
      return;
    }
  gx_id id = gx_original (e->model, term.factors[--term.degree].id);
  const struct gx_insn *insn = gx_insn (e->model, id);
  if (insn->bits == e->bits && !insn->adds && !(insn->drops & ~test->drops)
      && expand_value (e, term, id))
    return;
  add_final_factor (e, &term, (struct factor){ id, PLAIN });
  push (e, term, 1, GX_NONE, GX_NONE);
}

/* Insert after AFTER a value that depends on the factors that remain, and make
   it a bound on the variation of TEST.  It is an EXTERN, so that it counts as
   changing in each iteration.  */

static void
attach (const struct expander *e, gx_id test, gx_id after)
{
  gx_id values[MAX_TERMS * MAX_DEGREE], count = 0;
  for (int i = 0; i < e->n_done; i++)
    for (int k = 0; k < e->done[i].degree; k++)
      if (gx_wrap (e->done[i].coefficient, e->bits)
          && e->done[i].factors[k].reading != ITERATION)
        values[count++] = e->done[i].factors[k].id;
  gx_derive (e->model, e->block, &after, GX_OP_EXTERN, count, values);
  gx_add_operand (&e->model->fn, test, after);
  gx_insn (e->model, test)->flags |= GX_INSN_BOUNDED;
}

/* Expand the difference of the operands of the test ID, which follows PREVIOUS
   in its block, and bound the test if terms cancel.  */

static void
simplify_test (struct expander *e, gx_id id, gx_id previous)
{
  const struct gx_insn *test = gx_insn (e->model, id);
  e->block = test->block;
  e->bits = gx_insn (e->model, test->operands[0])->bits;
  e->n_open = e->n_done = 0;
  e->cancelled = false;
  e->failed = e->bits == 0;
  push (e, (struct term){ .coefficient = 1 }, 1, test->operands[0], GX_NONE);
  push (e, (struct term){ .coefficient = 1 }, UINT64_MAX, test->operands[1],
        GX_NONE);
  for (int steps = 0; e->n_open && !e->failed;
       e->failed |= ++steps > MAX_STEPS)
    expand_last (e, test);
  if (e->cancelled && !e->failed)
    attach (e, id, previous);
}

void
gx_simplify_loop_tests (struct gx_model *model)
{
  struct expander e;
  e.model = model;
  GX_FOR_BLOCKS (block, &model->flow)
    if (model->flow.cycles.innermost[block] != 0)
      {
        gx_id previous = GX_NONE;
        GX_FOR_INSNS (id, &model->fn, block)
          {
            if (gx_insn (model, id)->op == GX_OP_EQUAL)
              simplify_test (&e, id, previous);
            previous = id;
          }
      }
}
