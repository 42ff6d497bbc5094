/* Write the integers of a loop as polynomials, with constraints on their
   variables.

   A variable is an index, an invariant, or the result of an operation that is
   no polynomial.  The indices of the tested loop and of those within it exist
   twice, once for each access.  A scalar is replaced by the value of the write
   that reaches it.

       for (i = 1; i < n; i += 2)        1 <= i <= n - 1,  i = 1 + 2 * t
         {
           k = i / 4;                    0 <= i - 4 * q <= 3
           a[k * m + 1] = 0;             q * m + 1
         }

   Arithmetic that wraps below 64 bits is a remainder like any other.  Every
   constraint is true of every execution, so to leave one out is always safe.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried/tester.h"

#include <stdlib.h>

#define MAX_UNKNOWNS 48
#define FUEL 2000

/* Larger factors are not trusted where 64 bits may wrap.  */
#define MAX_FACTOR_BITS 48

void
gx_start_problem (struct gx_problem *p, struct gx_tester *t)
{
  *p = (struct gx_problem){ .t = t, .fuel = FUEL };
  gx_start_algebra (&p->a);
  GX_RESERVE (&p->a.arena, p->unknowns, MAX_UNKNOWNS + 1);
  p->unknowns.at[p->unknowns.count++] = (struct gx_unknown){ .loop = GX_NONE };
}

void
gx_finish_problem (struct gx_problem *p)
{
  gx_finish_algebra (&p->a);
}

/* Return the number of the new variable U, or 0 if there are too many.  */

static int
add_unknown (struct gx_problem *p, struct gx_unknown u)
{
  return p->unknowns.count > MAX_UNKNOWNS
             ? 0
             : GX_PUSH (&p->a.arena, p->unknowns, u);
}

/* Add HIGH - LOW + SLACK >= 0 to P, if both are known.  */

static void
require_order (struct gx_problem *p, gx_poly low, gx_poly high, int64_t slack)
{
  gx_poly poly = gx_difference (&p->a, high, low, slack);
  if (poly)
    GX_PUSH (&p->a.arena, p->system, ((struct gx_constraint){ poly, false }));
}

/* Whether the constraints so far show that LOW <= HIGH.  */

static bool
proved_order_p (struct gx_problem *p, gx_poly low, gx_poly high)
{
  gx_id count = p->system.count;
  require_order (p, high, low, -1);
  p->t->budget -= 20;
  bool proved = gx_solve_system (&p->a, p->system, NULL) == GX_NO_SOLUTION;
  p->system.count = count;
  return proved;
}

int
gx_varying_degree (const struct gx_problem *p, gx_poly poly)
{
  int most = poly ? 0 : 2;
  for (int i = 0; poly && i < poly->count; i++)
    {
      int degree = 0;
      for (gx_monomial m = poly->terms[i].monomial; m; m >>= 8)
        if (p->unknowns.at[m & 255].varies)
          degree += p->unknowns.at[m & 255].expr ? 1 : 2;
      most = degree > most ? degree : most;
    }
  return most;
}

/* Return the variable for X OPERATION Y, or null.  Set *NEW_P to whether this
   is its first use.  */

static gx_poly
result_variable (struct gx_problem *p, enum gx_expr_kind operation, gx_poly x,
                 gx_poly y, bool *new_p)
{
  *new_p = false;
  if (!x || !y)
    return NULL;
  for (int v = 1; v < p->unknowns.count; v++)
    if (p->unknowns.at[v].operation == operation
        && gx_same_poly_p (p->unknowns.at[v].operands[0], x)
        && gx_same_poly_p (p->unknowns.at[v].operands[1], y))
      return gx_variable_poly (&p->a, v);
  *new_p = true;
  return gx_variable_poly (
      &p->a, add_unknown (
                 p, (struct gx_unknown){ .loop = GX_NONE,
                                         .varies = gx_varying_degree (p, x)
                                                   || gx_varying_degree (p, y),
                                         .operation = operation,
                                         .operands = { x, y } }));
}

/* Return X divided by the positive DIVISOR: rounded down if FLOOR_P, and
   otherwise towards zero.  */

static gx_poly
quotient_of (struct gx_problem *p, gx_poly x, mpz_srcptr divisor, bool floor_p)
{
  struct gx_algebra *a = &p->a;
  mpz_srcptr constant = gx_constant_of (a, x);
  if (constant)
    return gx_term_poly (
        a,
        gx_compute (a, floor_p ? mpz_fdiv_q : mpz_tdiv_q, constant, divisor),
        0);
  bool new_p;
  gx_poly y = gx_term_poly (a, divisor, 0), zero = gx_constant_poly (a, 0);
  gx_poly q
      = result_variable (p, floor_p ? GX_EXPR_SHR : GX_EXPR_DIV, x, y, &new_p);
  gx_poly rest = gx_difference (a, x, gx_product (a, q, y), 0);
  if (new_p)
    {
      require_order (p, rest, y, -1);
      require_order (p, floor_p ? zero : gx_difference (a, zero, y, 1), rest,
                     0);
    }
  return q;
}

/* Return what is left of X after that division.  */

static gx_poly
remainder_of (struct gx_problem *p, gx_poly x, mpz_srcptr divisor,
              bool floor_p)
{
  return gx_add_multiple (&p->a, x,
                          gx_compute (&p->a, mpz_sub, p->a.zero, divisor),
                          quotient_of (p, x, divisor, floor_p));
}

/* Set RANGE to the least value of a type of BITS, and to the greatest.  */

static void
type_range (struct gx_algebra *a, int bits, bool is_unsigned, gx_poly range[2])
{
  gx_poly end = gx_term_poly (a, gx_power_of_two (a, bits - !is_unsigned), 0);
  gx_poly zero = gx_constant_poly (a, 0);
  range[0] = is_unsigned ? zero : gx_difference (a, zero, end, 0);
  range[1] = gx_difference (a, end, zero, -1);
}

/* Add the limits of the type of the variable V, if they are narrow.  */

static void
add_type_range (struct gx_problem *p, int v)
{
  struct gx_unknown *u = &p->unknowns.at[v];
  const struct gx_symbol *symbol = u->expr ? u->expr->symbol : NULL;
  if (u->ranged || !symbol || !symbol->bits || symbol->bits >= 64)
    return;
  u->ranged = true;
  gx_poly range[2];
  type_range (&p->a, symbol->bits, symbol->is_unsigned, range);
  require_order (p, range[0], gx_variable_poly (&p->a, v), 0);
  require_order (p, gx_variable_poly (&p->a, v), range[1], 0);
}

/* Return X, brought into the range of the type of EXPR.  */

static gx_poly
wrap (struct gx_problem *p, gx_poly x, const struct gx_expr *expr)
{
  struct gx_algebra *a = &p->a;
  if (!x)
    return NULL;
  for (int v = 1; v < p->unknowns.count; v++)
    add_type_range (p, v);
  gx_poly range[2];
  type_range (a, expr->bits, expr->is_unsigned, range);
  if (proved_order_p (p, range[0], x) && proved_order_p (p, x, range[1]))
    return x;
  return gx_add_multiple (a, range[0], a->one,
                          remainder_of (p, gx_difference (a, x, range[0], 0),
                                        gx_power_of_two (a, expr->bits),
                                        true));
}

/* Return X, or null if a factor of it is so large that it is meant to wrap. */

static gx_poly
unless_huge (gx_poly x)
{
  for (int i = 0; x && i < x->count; i++)
    if (mpz_sizeinbase (x->terms[i].factor, 2) > MAX_FACTOR_BITS)
      return NULL;
  return x;
}

/* Return the value of EXPR, which is no polynomial of its operands X and Y. */

static gx_poly
operation_value (struct gx_problem *p, const struct gx_expr *expr, gx_poly x,
                 gx_poly y)
{
  struct gx_algebra *a = &p->a;
  enum gx_expr_kind kind = expr->kind;
  bool division = kind == GX_EXPR_DIV || kind == GX_EXPR_MOD;
  if (!x || !y)
    return NULL;
  mpz_srcptr constant = gx_constant_of (a, y);
  constant = constant && mpz_sgn (constant) > 0 ? constant : NULL;
  p->divisions |= division && !constant;
  if (kind == GX_EXPR_AND && constant
      && mpz_popcount (constant) == mpz_sizeinbase (constant, 2))
    return remainder_of (p, x, gx_compute (a, mpz_add, constant, a->one),
                         true);

  /* A negative number may stand for an unsigned one of 64 bits.  */
  gx_poly zero = gx_constant_poly (a, 0);
  bool wide = expr->is_unsigned && expr->bits >= 64;
  bool natural = (division || wide) && proved_order_p (p, zero, x);
  bool faithful = !wide || (natural && proved_order_p (p, zero, y));
  if (faithful && constant && division)
    return (kind == GX_EXPR_DIV ? quotient_of : remainder_of) (p, x, constant,
                                                               natural);
  if (faithful && constant && kind == GX_EXPR_SHR
      && mpz_cmp_ui (constant, 64) < 0)
    return quotient_of (p, x, gx_power_of_two (a, (int) mpz_get_si (constant)),
                        true);

  /* Any other is known by its operands alone.  As a call, it cannot be taken
     for one that has constraints.  */
  bool new_p, extreme = kind == GX_EXPR_MIN || kind == GX_EXPR_MAX;
  if (!faithful || !extreme)
    {
      gx_poly tag = gx_constant_poly (
          a, kind + GX_EXPR_CALL * expr->bits * (1 + 64 * expr->is_unsigned));
      return result_variable (p, GX_EXPR_CALL, tag,
                              result_variable (p, GX_EXPR_CALL, x, y, &new_p),
                              &new_p);
    }
  gx_poly result = result_variable (p, kind, x, y, &new_p);
  for (int i = 0; new_p && i < 2; i++)
    if (kind == GX_EXPR_MIN)
      require_order (p, result, i ? x : y, 0);
    else
      require_order (p, i ? x : y, result, 0);
  return result;
}

/* Return the variable for the invariant EXPR, or null.  */

static gx_poly
invariant_value (struct gx_problem *p, const struct gx_expr *expr)
{
  p->loads |= !expr->symbol || expr->symbol->reference
              || expr->symbol->aliases != GX_ALIASES_NONE;
  gx_id known = 0;
  while (known < p->t->loads.count
         && !gx_same_expr_p (p->t->loads.at[known], expr))
    known++;
  p->t->budget -= known;
  if (!expr->symbol && known == p->t->loads.count)
    GX_PUSH (&p->t->arena, p->t->loads, expr);

  int v = 1;
  while (v < p->unknowns.count
         && (!p->unknowns.at[v].expr || p->unknowns.at[v].loop != GX_NONE
             || !gx_same_expr_p (p->unknowns.at[v].expr, expr)))
    v++;
  if (v == p->unknowns.count)
    v = add_unknown (p, (struct gx_unknown){ .expr = expr, .loop = GX_NONE });
  if (v && expr->symbol
      && (expr->symbol->is_unsigned || expr->symbol->bits < 32))
    add_type_range (p, v);
  return gx_variable_poly (&p->a, v);
}

int64_t
gx_constant_step (const struct gx_item *loop)
{
  const struct gx_expr *step = loop->loop.step;
  return step && step->kind == GX_EXPR_CONSTANT && step->value != INT64_MIN
             ? step->value
             : 0;
}

/* Whether only the head of LOOP writes its index.  Fortran forbids a callee to
   change one.  */

static bool
steady_index_p (const struct gx_tester *t, gx_id loop)
{
  const struct gx_item *item = &t->items[loop];
  const struct gx_symbol *index = item->loop.index;
  if (!index || item->loop.step->kind == GX_EXPR_UNKNOWN)
    return false;
  if (!item->loop.directed || t->uses->region->fortran)
    return true;
  gx_id head = gx_first_write (t->uses, index, loop, item->end);
  return gx_first_write (t->uses, index, head + 1, item->end) == GX_NONE;
}

bool
gx_monotonic_p (const struct gx_tester *t, gx_id loop)
{
  if (!steady_index_p (t, loop))
    return false;
  const struct gx_iterations *it = &t->items[loop].loop;
  int64_t step = gx_constant_step (&t->items[loop]);
  bool up = it->test == GX_CODE_LT || it->test == GX_CODE_LE;
  bool down = it->test == GX_CODE_GT || it->test == GX_CODE_GE;
  int bits = it->index->bits ? it->index->bits : 64;
  bool fixed = it->bound->kind == GX_EXPR_CONSTANT;

  /* GCC turns u > 0 into u != 0, and c < 200 into c <= 199.  */
  if (it->test == GX_CODE_NE)
    return (it->directed || llabs (step) == 1)
           && (bits == 64 || (bits == 32 && !it->index->is_unsigned)
               || (step == -1 && it->index->is_unsigned && fixed
                   && !it->bound->value));
  if (it->step->kind == GX_EXPR_CONSTANT ? !(step > 0 ? up : step && down)
                                         : !(up || down))
    return false;

  /* In "i < n; i -= k", an unsigned index ends the loop by wrapping.  */
  if (!step
      && (it->index->is_unsigned || it->bound->is_unsigned
          || (it->bound->symbol && it->bound->symbol->is_unsigned))
      && down != (it->step->kind == GX_EXPR_NEGATE))
    return false;
  if (bits >= 32
      || (llabs (step) == 1 && !fixed
          && (it->test == GX_CODE_LT || it->test == GX_CODE_GT)))
    return true;
  int64_t end = INT64_C (1) << (bits - !it->index->is_unsigned);
  int64_t start = it->index->is_unsigned ? 0 : -end;
  return fixed && step && llabs (step) < end
         && it->bound->value >= start - (down ? step : 0)
         && it->bound->value < end - (up ? step : 0);
}

gx_id
gx_entry_of (const struct gx_tester *t, gx_id loop)
{
  const struct gx_iterations *it = &t->items[loop].loop;
  return it->directed || !it->index || it->first->kind == GX_EXPR_UNKNOWN
             ? loop
             : gx_write_before (t->uses, it->index, loop);
}

static void
mark_bounding (struct gx_problem *p, gx_poly poly)
{
  for (int i = 0; poly && i < poly->count; i++)
    for (gx_monomial m = poly->terms[i].monomial; m; m >>= 8)
      p->unknowns.at[m & 255].bounding = true;
}

/* NOLINTBEGIN(misc-no-recursion): the problem's fuel bounds the depth.  */

/* Add the constraints on V, the index of LOOP for the access SIDE.  */

static void
constrain_index (struct gx_problem *p, int v, gx_id loop, int side)
{
  struct gx_algebra *a = &p->a;
  const struct gx_iterations *it = &p->t->items[loop].loop;
  if (!gx_monotonic_p (p->t, loop))
    return;
  int64_t step = gx_constant_step (&p->t->items[loop]);
  gx_poly index = gx_variable_poly (a, v);
  gx_poly first = gx_value_of (p, it->first, gx_entry_of (p->t, loop), side);
  gx_poly bound = gx_value_of (p, it->bound, loop + 1, side);
  mpz_srcptr constant = gx_constant_of (a, bound);
  if (constant && mpz_sgn (constant) < 0 && it->test != GX_CODE_NE
      && (it->index->is_unsigned || it->bound->is_unsigned))
    bound = NULL;
  if (it->test == GX_CODE_NE && !step)
    return;

  int strict = it->test != GX_CODE_LE && it->test != GX_CODE_GE;
  if (step > 0 || it->test == GX_CODE_LT || it->test == GX_CODE_LE)
    {
      require_order (p, first, index, 0);
      require_order (p, index, bound, -strict);
    }
  else
    {
      require_order (p, index, first, 0);
      require_order (p, bound, index, -strict);
    }
  gx_poly rest = llabs (step) > 1
                     ? remainder_of (p, gx_difference (a, index, first, 0),
                                     gx_number (a, llabs (step)), true)
                     : gx_constant_poly (a, 0);
  if (rest)
    GX_PUSH (&a->arena, p->system, ((struct gx_constraint){ rest, true }));
  mark_bounding (p, first);
  mark_bounding (p, bound);

  int degrees[]
      = { gx_varying_degree (p, first), gx_varying_degree (p, bound) };
  struct gx_unknown *u = &p->unknowns.at[v];
  u->exact = first && bound && step && rest && it->index->bits;
  u->linear = degrees[0] < 2 && degrees[1] < 2;
  u->rectangular = !degrees[0] && !degrees[1];
}

int
gx_index_variable (struct gx_problem *p, gx_id loop, int side)
{
  const struct gx_symbol *index = p->t->items[loop].loop.index;
  side = loop < p->t->loop ? 0 : side;
  for (int v = 1; v < p->unknowns.count; v++)
    if (p->unknowns.at[v].loop == loop && p->unknowns.at[v].side == side)
      return v;
  if (!steady_index_p (p->t, loop))
    return 0;
  const struct gx_expr *expr
      = gx_make_expr (&p->a.arena, (struct gx_expr){ .kind = GX_EXPR_SYMBOL,
                                                     .symbol = index });
  int v = add_unknown (
      p, (struct gx_unknown){
             .expr = expr, .loop = loop, .side = side, .varies = side != 0 });
  if (v && (index->is_unsigned || index->bits < 32))
    add_type_range (p, v);
  if (v)
    constrain_index (p, v, loop, side);
  return v;
}

/* Whether SYMBOL has the same value at the item AT, which is before the tested
   loop, as all through that loop.  */

static bool
kept_until_loop_p (const struct gx_tester *t, const struct gx_symbol *symbol,
                   gx_id at)
{
  gx_id around = gx_loop_between (t->items, at, t->loop);
  return !t->uses->backward_jumps && around != GX_NONE
         && gx_first_write (t->uses, symbol, at, t->items[around].end)
                == GX_NONE;
}

static gx_poly
symbol_value (struct gx_problem *p, const struct gx_expr *expr, gx_id at,
              int side)
{
  struct gx_tester *t = p->t;
  const struct gx_symbol *symbol = expr->symbol;
  for (gx_id up = t->items[at].parent; up > t->scope; up = t->items[up].parent)
    if (t->items[up].loop.index == symbol)
      {
        int v = gx_index_variable (p, up, side);
        if (v)
          return gx_variable_poly (&p->a, v);
      }

  /* Within the loop, a write through another name is found as an overlap.  */
  bool unaliased = symbol->aliases == GX_ALIASES_NONE
                   || symbol->aliases == GX_ALIASES_FORBIDDEN;
  gx_id write = gx_reaching_write (t->uses, symbol, at);
  if (write > t->scope && t->items[write].value
      && (unaliased || (write > t->loop && t->call == GX_NONE)))
    {
      gx_poly value = gx_value_of (p, t->items[write].value, write, side);
      if (value)
        return value;
    }
  return (at >= gx_entry_of (t, t->loop)
              ? gx_invariant_p (t, expr)
              : unaliased && kept_until_loop_p (t, symbol, at))
             ? invariant_value (p, expr)
             : NULL;
}

/* Whether EXPR is a polynomial of its operands, but for wrapping.  */

static bool
ring_operation_p (const struct gx_expr *expr)
{
  enum gx_expr_kind kind = expr->kind;
  return kind == GX_EXPR_ADD || kind == GX_EXPR_SUB || kind == GX_EXPR_MUL
         || kind == GX_EXPR_NEGATE
         || (kind == GX_EXPR_CONVERT && !expr->value && expr->bits)
         || (kind == GX_EXPR_SHL && expr->operands[1]->kind == GX_EXPR_CONSTANT
             && expr->operands[1]->value >= 0
             && expr->operands[1]->value < 64);
}

/* Return the value of the ring operation EXPR before it is wrapped.  Unless
   BITS is 0, it need only be right modulo 2 to the BITS.  AT and SIDE are as
   for gx_value_of.  */

static gx_poly
ring_value (struct gx_problem *p, const struct gx_expr *expr, int bits,
            gx_id at, int side)
{
  struct gx_algebra *a = &p->a;
  gx_poly x[2] = { NULL, NULL };
  for (int i = 0; i < expr->n_operands; i++)
    {
      const struct gx_expr *operand = expr->operands[i];
      x[i] = bits && operand->bits >= bits && ring_operation_p (operand)
                 ? ring_value (p, operand, bits, at, side)
                 : gx_value_of (p, operand, at, side);
    }
  switch (expr->kind)
    {
    case GX_EXPR_ADD:
      return gx_add_multiple (a, x[0], a->one, x[1]);
    case GX_EXPR_SUB:
      return gx_difference (a, x[0], x[1], 0);
    case GX_EXPR_MUL:
      return gx_product (a, x[0], x[1]);
    case GX_EXPR_NEGATE:
      return gx_difference (a, gx_constant_poly (a, 0), x[0], 0);
    case GX_EXPR_SHL:
      return gx_add_multiple (
          a, gx_constant_poly (a, 0),
          gx_power_of_two (a, (int) expr->operands[1]->value), x[0]);
    default:
      return x[0];
    }
}

/* Whether the ring operation EXPR may have a result that its type wraps.  */

static bool
may_wrap_p (const struct gx_expr *expr)
{
  if (!expr->bits || expr->bits >= 64)
    return false;
  if (expr->kind != GX_EXPR_CONVERT)
    return expr->wraps || expr->kind == GX_EXPR_SHL || expr->bits < 32;
  const struct gx_expr *from = expr->operands[0];
  int bits = from->symbol ? from->symbol->bits : from->bits;
  bool is_unsigned
      = from->symbol ? from->symbol->is_unsigned : from->is_unsigned;
  return expr->name || !bits
         || (is_unsigned != expr->is_unsigned
             && (expr->is_unsigned || bits == expr->bits));
}

gx_poly
gx_value_of (struct gx_problem *p, const struct gx_expr *expr, gx_id at,
             int side)
{
  if (p->fuel-- <= 0)
    return NULL;
  if (expr->kind == GX_EXPR_CONSTANT)
    return gx_constant_poly (&p->a, expr->value);
  if (expr->symbol)
    return symbol_value (p, expr, at, side);
  if (ring_operation_p (expr))
    return may_wrap_p (expr)
               ? wrap (p, ring_value (p, expr, expr->bits, at, side), expr)
               : unless_huge (ring_value (p, expr, 0, at, side));
  if (expr->kind >= GX_EXPR_DIV && expr->kind <= GX_EXPR_MAX)
    {
      gx_poly x = gx_value_of (p, expr->operands[0], at, side);
      return operation_value (p, expr, x,
                              gx_value_of (p, expr->operands[1], at, side));
    }
  return (at >= gx_entry_of (p->t, p->t->loop)
              ? gx_invariant_p (p->t, expr)
              : gx_kept_load_p (p->t, expr, at))
             ? invariant_value (p, expr)
             : NULL;
}

/* NOLINTEND(misc-no-recursion) */
