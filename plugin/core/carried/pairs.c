/* Test two accesses to one base, in two iterations of a loop.

   They touch the same memory only if each subscript of one equals that of the
   other.  These equations, the bounds of the loops and i < i' or i > i' make
   a system for solve.c.

   An equation may multiply an index by an invariant, where the user has
   linearised an array by hand.  It is then divided by that factor D:

       i * n + j = i' * n + j'     is     Q * D + R = 0
                                          D = n,  Q = i - i',  R = j - j'

   Either Q = 0 and R = 0; or D = 0 and R = 0; or R is at least as large as D,
   with the sign that Q and D give it.  Here 0 <= j < n rules out all cases but
   the first, which is divided again if it needs to be.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried/tester.h"

#include <stdlib.h>

/* The systems that one pair may have solved.  */
#define MAX_CASES 120

/* A witness with larger values would be of no use to a reader.  */
#define MAX_WITNESS_BITS 21

struct pair
{
  struct gx_problem p;
  GX_VEC (gx_poly) equations;
  bool exact; /* A solution is an execution.  */
  int cases;
  int sample_size; /* What a witness takes for sizes.  */
};

static void
add_case (struct pair *pair, gx_poly poly, bool equation)
{
  GX_PUSH (&pair->p.a.arena, pair->p.system,
           ((struct gx_constraint){ poly, equation }));
}

/* Whether the system of PAIR has no solution in which the COUNT polynomials
   MORE are not negative.  */

static bool
refuted_with_p (struct pair *pair, const gx_poly *more, int count)
{
  struct gx_problem *p = &pair->p;
  gx_id size = p->system.count;
  for (int i = 0; i < count; i++)
    add_case (pair, more[i], false);
  p->t->budget -= 50;
  bool refuted = pair->cases++ < MAX_CASES
                 && gx_solve_system (&p->a, p->system, NULL) == GX_NO_SOLUTION;
  p->system.count = size;
  return refuted;
}

/* Whether Q * D + R = 0 has no solution with Q other than 0.  */

static bool
only_zero_quotient_p (struct pair *pair, gx_poly q, gx_poly d, gx_poly r)
{
  struct gx_algebra *a = &pair->p.a;
  gx_poly zero = gx_constant_poly (a, 0);
  gx_poly qs[] = { q, gx_difference (a, zero, q, 0) };
  gx_poly ds[] = { d, gx_difference (a, zero, d, 0) };
  gx_poly rs[] = { r, gx_difference (a, zero, r, 0) };
  if (!refuted_with_p (pair, (gx_poly[]){ ds[0], ds[1], rs[0], rs[1] }, 4))
    return false;
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      if (!refuted_with_p (
              pair,
              (gx_poly[]){ gx_difference (a, qs[i], zero, -1),
                           gx_difference (a, ds[j], zero, -1),
                           gx_difference (a, rs[i == j], ds[j], 0) },
              3))
        return false;
  return true;
}

/* NOLINTBEGIN(misc-no-recursion): MAX_CASES bounds the depth.  */

/* Whether the system of PAIR has no solution.  Its equations from number FROM
   on may be split.  */

static bool
refuted_p (struct pair *pair, gx_id from)
{
  struct gx_problem *p = &pair->p;
  if (refuted_with_p (pair, NULL, 0))
    return true;
  for (gx_id i = from, size = p->system.count; i < size; i++)
    for (int v = 1; v < p->unknowns.count && p->system.at[i].equation; v++)
      {
        gx_poly equation = p->system.at[i].poly, r;
        gx_poly d = gx_divide_poly (&p->a, equation,
                                    gx_variable_poly (&p->a, v), &r);
        if (!p->unknowns.at[v].varies || !d || gx_constant_of (&p->a, d)
            || pair->cases > MAX_CASES)
          continue;
        gx_poly q = gx_divide_poly (&p->a, equation, d, &r);
        if (!q || !only_zero_quotient_p (pair, q, d, r))
          continue;
        add_case (pair, q, true);
        add_case (pair, r, true);
        bool refuted = refuted_p (pair, i + 1);
        p->system.count = size;
        return refuted;
      }
  return false;
}

/* NOLINTEND(misc-no-recursion) */

/* Return subscript K of the part EXPR, for the access SIDE at the item AT.  */

static gx_poly
subscript_of (struct gx_problem *p, const struct gx_expr *expr, int k,
              gx_id at, int side)
{
  return k < expr->n_operands ? gx_value_of (p, expr->operands[k], at, side)
                              : gx_constant_poly (&p->a, 0);
}

/* Equate the first LENGTH parts of the paths of A and B.  */

static void
equate_paths (struct pair *pair, const struct gx_reference *a,
              const struct gx_reference *b, int length)
{
  struct gx_problem *p = &pair->p;
  pair->exact &= length == a->length || length == b->length;
  for (int i = 0; i < length; i++)
    {
      const struct gx_expr *x = a->path[i], *y = b->path[i];
      int count
          = x->n_operands > y->n_operands ? x->n_operands : y->n_operands;
      bool alike = (x->kind == GX_EXPR_OFFSET) == (y->kind == GX_EXPR_OFFSET)
                   && (count == 2 || x->n_operands == y->n_operands);
      pair->exact &= alike;
      for (int k = 1; alike && k < count; k++)
        {
          gx_poly left = subscript_of (p, x, k, a->item, 1);
          gx_poly equation = gx_difference (
              &p->a, left, subscript_of (p, y, k, b->item, 2), 0);
          pair->exact &= equation != NULL;
          if (equation)
            GX_PUSH (&p->a.arena, pair->equations, equation);
        }
    }
}

/* Add the indices of all loops around the access AT, which is that of SIDE.
   Those of outer loops that have no exact bounds may be left out.  */

static void
add_loops (struct pair *pair, gx_id at, int side)
{
  struct gx_tester *t = pair->p.t;
  for (gx_id up = t->items[at].parent; up > t->scope; up = t->items[up].parent)
    if (t->items[up].kind == GX_ITEM_LOOP)
      {
        int v = gx_index_variable (&pair->p, up, side);
        pair->exact &= up < t->loop || pair->p.unknowns.at[v].exact;
      }
}

/* Whether the invariants of PAIR need values before its system is linear, or
   before a solution means much.  Clear its EXACT if none would.  */

static bool
needs_sizes_p (struct pair *pair)
{
  const struct gx_problem *p = &pair->p;
  bool needed = false;
  for (gx_id i = 0; i < pair->equations.count; i++)
    for (int j = 0; j < pair->equations.at[i]->count; j++)
      for (gx_monomial m = pair->equations.at[i]->terms[j].monomial; m;
           m >>= 8)
        {
          const struct gx_unknown *u = &p->unknowns.at[m & 255];
          bool size = !u->varies && u->loop == GX_NONE;
          needed |= size;
          pair->exact &= size ? u->bounding : u->loop == GX_NONE || u->exact;
        }
  for (int v = 1; v < p->unknowns.count; v++)
    if (p->unknowns.at[v].loop != GX_NONE && p->unknowns.at[v].bounding)
      pair->exact &= p->unknowns.at[v].exact;
  for (gx_id i = 0; i < p->system.count; i++)
    needed |= p->system.at[i].poly->count
              && p->system.at[i].poly->terms[0].monomial > GX_MAX_VARIABLE;
  return needed;
}

/* Whether VALUES gives the variable V of P the result of its operation.  */

static bool
true_result_p (struct gx_problem *p, int v, const mpz_srcptr *values)
{
  const struct gx_unknown *u = &p->unknowns.at[v];
  if (u->expr)
    return mpz_sizeinbase (values[v], 2) <= MAX_WITNESS_BITS;
  struct gx_algebra *a = &p->a;
  mpz_srcptr x = gx_constant_of (a, gx_substitute (a, u->operands[0], values));
  mpz_srcptr y = gx_constant_of (a, gx_substitute (a, u->operands[1], values));
  switch (u->operation)
    {
    case GX_EXPR_SHR:
      return mpz_cmp (values[v], gx_compute (a, mpz_fdiv_q, x, y)) == 0;
    case GX_EXPR_DIV:
      return mpz_cmp (values[v], gx_compute (a, mpz_tdiv_q, x, y)) == 0;
    case GX_EXPR_MIN:
    case GX_EXPR_MAX:
      return mpz_cmp (values[v], x) == 0 || mpz_cmp (values[v], y) == 0;
    default:
      return false;
    }
}

/* Find a solution of the system of PAIR, and check it.  Set VALUES to it.  */

static bool
find_execution (struct pair *pair, mpz_srcptr *values)
{
  struct gx_problem *p = &pair->p;
  struct gx_algebra *a = &p->a;
  mpz_srcptr sizes[GX_MAX_VARIABLE + 1] = { 0 };
  bool sized = needs_sizes_p (pair);
  for (int v = 1; sized && v < p->unknowns.count; v++)
    if (p->unknowns.at[v].expr && p->unknowns.at[v].loop == GX_NONE)
      sizes[v] = gx_number (a, pair->sample_size);
  gx_constraint_vec system = { 0 };
  for (gx_id i = 0; pair->exact && i < p->system.count; i++)
    {
      struct gx_constraint c = p->system.at[i];
      c.poly = sized ? gx_substitute (a, c.poly, sizes) : c.poly;
      GX_PUSH (&a->arena, system, c);
    }
  if (!pair->exact || gx_solve_system (a, system, values) != GX_SOME_SOLUTION)
    return false;

  for (int v = 1; v < p->unknowns.count; v++)
    values[v] = sizes[v] ? sizes[v] : values[v];
  for (int v = 1; v < p->unknowns.count; v++)
    if (!true_result_p (p, v, values))
      return false;
  for (gx_id i = 0; i < system.count; i++)
    {
      mpz_srcptr value
          = gx_constant_of (a, gx_substitute (a, system.at[i].poly, values));
      if (system.at[i].equation ? mpz_sgn (value) : mpz_sgn (value) < 0)
        return false;
    }
  return true;
}

/* Return in ARENA the witness for which the variables of P have VALUES.  */

static const struct gx_iteration_pair *
make_witness (struct gx_arena *arena, const struct gx_problem *p,
              const mpz_srcptr *values)
{
  struct gx_iteration_pair *w = GX_NEW (arena, struct gx_iteration_pair, 1);
  for (int v = 1; v < p->unknowns.count; v++)
    {
      const struct gx_unknown *u = &p->unknowns.at[v];
      gx_binding_vec *list = u->side == 1   ? &w->write
                             : u->side == 2 ? &w->other
                                            : &w->given;
      if (u->expr)
        GX_PUSH (arena, *list,
                 ((struct gx_binding){ gx_make_expr (arena, *u->expr),
                                       mpz_get_si (values[v]) }));
    }
  return w;
}

bool
gx_pair_conflicts_p (struct gx_tester *t, struct gx_arena *arena,
                     const struct gx_reference *write,
                     const struct gx_reference *other,
                     const struct gx_iteration_pair **witness)
{
  *witness = NULL;
  int length = gx_common_path (write, other);
  if (length < 0)
    return false;
  struct pair pair = { .exact = gx_certain_p (t, write->item)
                                && gx_certain_p (t, other->item),
                       .sample_size = GX_SAMPLE_SIZE };
  struct gx_problem *p = &pair.p;
  gx_start_problem (p, t);
  gx_poly first = gx_variable_poly (&p->a, gx_index_variable (p, t->loop, 1));
  gx_poly second = gx_variable_poly (&p->a, gx_index_variable (p, t->loop, 2));
  add_loops (&pair, write->item, 1);
  add_loops (&pair, other->item, 2);
  p->loads = false;
  equate_paths (&pair, write, other, length);
  pair.exact &= !p->loads || t->call == GX_NONE;

  gx_id from = p->system.count;
  for (gx_id i = 0; i < pair.equations.count; i++)
    add_case (&pair, pair.equations.at[i], true);
  bool conflicts = !first || !second;
  for (int order = 0; first && second && order < 2 && !*witness; order++)
    {
      add_case (&pair,
                order ? gx_difference (&p->a, first, second, -1)
                      : gx_difference (&p->a, second, first, -1),
                false);
      mpz_srcptr values[GX_MAX_VARIABLE + 1];
      if (!refuted_p (&pair, from))
        {
          conflicts = true;
          if (find_execution (&pair, values))
            *witness = make_witness (arena, p, values);
        }
      p->system.count--;
    }
  gx_finish_problem (p);
  return conflicts;
}

/* Return the distance of the index of LOOP from its first value, in the
   direction of its steps, for the access SIDE.  */

static gx_poly
progress_of (struct gx_problem *p, gx_id loop, int side)
{
  const struct gx_item *item = &p->t->items[loop];
  gx_poly index = gx_variable_poly (&p->a, gx_index_variable (p, loop, side));
  if (!index)
    return NULL;
  gx_poly first
      = gx_value_of (p, item->loop.first, gx_entry_of (p->t, loop), side);
  return gx_constant_step (item) > 0 ? gx_difference (&p->a, index, first, 0)
                                     : gx_difference (&p->a, first, index, 0);
}

/* Keep each loop of PAIR whose count is not constant to its first two
   iterations, or four if MEETING names it.  */

static void
keep_to_first_iterations (struct pair *pair, struct gx_meeting meeting)
{
  struct gx_problem *p = &pair->p;
  for (int v = 1; v < p->unknowns.count; v++)
    {
      gx_id loop = p->unknowns.at[v].loop;
      int side = p->unknowns.at[v].side;
      if (loop == GX_NONE || !p->unknowns.at[v].exact)
        continue;
      const struct gx_item *item = &p->t->items[loop];
      gx_poly bound = gx_value_of (p, item->loop.bound, loop + 1, side);
      gx_poly span = gx_difference (
          &p->a, bound,
          gx_value_of (p, item->loop.first, gx_entry_of (p->t, loop), side),
          0);
      bool named = loop == meeting.write_loop || loop == meeting.other_loop;
      gx_poly limit = gx_product (
          &p->a, gx_constant_poly (&p->a, llabs (gx_constant_step (item))),
          gx_constant_poly (&p->a, named ? 3 : 1));
      gx_poly room
          = gx_difference (&p->a, limit, progress_of (p, loop, side), 0);
      if (room && !gx_constant_of (&p->a, span))
        add_case (pair, room, false);
    }
}

/* Whether the iterations of PAIR exist when its sizes are SIZE, and if MEET_P
   also access one object.  If so, set VALUES.  */

static bool
executes_with_p (struct pair *pair, int size, bool meet_p, mpz_srcptr *values)
{
  gx_id count = pair->p.system.count;
  for (gx_id i = 0; meet_p && i < pair->equations.count; i++)
    add_case (pair, pair->equations.at[i], true);
  pair->sample_size = size;
  bool found = find_execution (pair, values);
  pair->p.system.count = count;
  return found;
}

/* Whether EQUATION of PAIR says that two subscripts differ only by a variable
   that is added to one.  Where that is 0, each iteration has its own element.
 */

static bool
shifted_p (struct pair *pair, gx_poly equation)
{
  struct gx_problem *p = &pair->p;
  mpz_srcptr balance = p->a.zero;
  bool shifted = false;
  for (int i = 0; i < equation->count; i++)
    {
      const struct gx_term *term = &equation->terms[i];
      if (!term->monomial || term->monomial > GX_MAX_VARIABLE)
        return false;
      const struct gx_unknown *u = &p->unknowns.at[term->monomial];
      if (u->varies)
        balance = gx_compute (&p->a, mpz_add, balance, term->factor);
      else if (u->expr && u->loop == GX_NONE)
        shifted = true;
      else
        return false;
    }
  return shifted && !mpz_sgn (balance);
}

/* Return a witness for PAIR in ARENA, or null.  A variable in the subscripts
   may be an offset that is 0 or 1, and no size.  So if the loops can run with
   those values, the accesses must meet then too.  */

static const struct gx_iteration_pair *
find_small_witness (struct pair *pair, struct gx_arena *arena)
{
  mpz_srcptr values[GX_MAX_VARIABLE + 1], unused[GX_MAX_VARIABLE + 1];
  bool sized = needs_sizes_p (pair);
  if (!executes_with_p (pair, GX_SAMPLE_SIZE / 2, true, values)
      && !(sized && executes_with_p (pair, GX_SAMPLE_SIZE, true, values)))
    return NULL;
  for (int size = 0; sized && size < 2; size++)
    if (executes_with_p (pair, size, false, unused)
        && !executes_with_p (pair, size, true, unused))
      return NULL;
  return make_witness (arena, &pair->p, values);
}

const struct gx_iteration_pair *
gx_find_meeting (struct gx_tester *t, struct gx_arena *arena,
                 const struct gx_reference *write,
                 const struct gx_reference *other, struct gx_meeting meeting)
{
  int length = gx_common_path (write, other);
  if (length < 0)
    return NULL;
  struct pair pair = { .exact = true };
  struct gx_problem *p = &pair.p;
  struct gx_algebra *a = &p->a;
  gx_start_problem (p, t);

  /* The indices of these loops come first in the witness.  */
  gx_id loops[] = { meeting.write_loop, meeting.other_loop };
  gx_poly progress[2] = { NULL, NULL };
  for (int i = 0; i < 2; i++)
    if (loops[i] != GX_NONE)
      progress[i] = progress_of (p, loops[i], i + 1);
  add_loops (&pair, write->item, 1);
  add_loops (&pair, other->item, 2);
  p->loads = false;
  equate_paths (&pair, write, other, length);
  pair.exact &= !p->loads || t->call == GX_NONE;
  for (gx_id i = 0; i < pair.equations.count; i++)
    pair.exact &= !shifted_p (&pair, pair.equations.at[i]);

  const struct gx_iteration_pair *witness = NULL;
  if (pair.exact)
    keep_to_first_iterations (&pair, meeting);
  if (loops[0] == GX_NONE || loops[1] == GX_NONE)
    witness = find_small_witness (&pair, arena);
  else
    for (int order = 0;
         order < 2 - meeting.write_first && pair.exact && !witness; order++)
      {
        /* The number of an iteration is its progress over its step.  */
        gx_poly scaled[2];
        for (int i = 0; i < 2; i++)
          scaled[i] = gx_product (
              a, progress[i],
              gx_constant_poly (
                  a, llabs (gx_constant_step (&t->items[loops[!i]]))));
        gx_poly gap = gx_difference (a, scaled[!order], scaled[order], -1);
        if (!gap)
          break;
        add_case (&pair, gap, false);
        witness = find_small_witness (&pair, arena);
        p->system.count--;
      }
  gx_finish_problem (p);
  return witness;
}

bool
gx_beyond_scalar_p (struct gx_tester *t, const struct gx_reference *r,
                    const struct gx_reference *walker)
{
  const struct gx_expr *scalar = t->items[r->item].expr;
  const struct gx_expr *element = t->items[walker->item].expr;
  int kind = t->items[r->item].type_class;
  if (!kind || kind != t->items[walker->item].type_class
      || t->uses->region->fortran || element->kind != GX_EXPR_ELEMENT
      || (scalar->symbol ? scalar->symbol->aliases == GX_ALIASES_ANY
                         : scalar->kind != GX_EXPR_MEMBER)
      || !gx_certain_p (t, walker->item))
    return false;
  struct gx_problem p;
  gx_start_problem (&p, t);
  t->budget -= 20;
  gx_poly rest,
      index = gx_variable_poly (&p.a, gx_index_variable (&p, t->loop, 1));
  gx_poly subscript = gx_value_of (&p, element->operands[1], walker->item, 1);
  bool walks = index && gx_varying_degree (&p, subscript) == 1
               && gx_divide_poly (&p.a, subscript, index, &rest)->count;
  gx_finish_problem (&p);
  return walks;
}
