/* Solve linear constraints in the integers.

   This is the part of the Omega test that needs no search (William Pugh, "A
   practical algorithm for exact array dependence analysis", 1992):

   1. Divide each constraint by the greatest common divisor of its factors.  An
      inequality is rounded and so gets tighter; an equation may have no
      solution, which is the GCD test.
   2. Remove an equation by changes of variable, as in Euclid's algorithm.
   3. Otherwise remove a variable by Fourier-Motzkin elimination.
   4. When nothing is left, undo the steps, and give each variable the value
      nearest to zero that its bounds allow.

   Step 3 keeps every solution but may admit new ones.  Step 4 then finds no
   integer between two bounds, and the answer is "unknown".  So is it if the
   system outgrows a fixed size.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried/algebra.h"

#define MAX_CONSTRAINTS 200
#define MAX_STEPS 200

/* The removal of VARIABLE.  Either it was replaced by VALUE, which may hold a
   new variable of the same name; or it had the inequalities BOUNDS.  */
struct step
{
  gx_monomial variable;
  gx_poly value;
  gx_constraint_vec bounds;
};

struct solver
{
  struct gx_algebra *a;
  gx_constraint_vec system;
  GX_VEC (struct step) steps;
};

/* Return the number of the terms of P that are not constant.  */

static int
width_of (gx_poly p)
{
  return p->count - (p->count && !p->terms[p->count - 1].monomial);
}

/* Return P with each factor divided by DIVISOR, and rounded down.  */

static gx_poly
floor_quotient (struct gx_algebra *a, gx_poly p, mpz_srcptr divisor)
{
  gx_poly quotient = gx_term_poly (a, a->zero, 0);
  for (int i = 0; i < p->count; i++)
    quotient = gx_add_multiple (
        a, quotient, gx_compute (a, mpz_fdiv_q, p->terms[i].factor, divisor),
        gx_term_poly (a, a->one, p->terms[i].monomial));
  return quotient;
}

/* Whether P and Q differ in their constants at most.  */

static bool
parallel_p (gx_poly p, gx_poly q)
{
  int width = width_of (p);
  bool same = width == width_of (q);
  for (int i = 0; same && i < width; i++)
    same = p->terms[i].monomial == q->terms[i].monomial
           && mpz_cmp (p->terms[i].factor, q->terms[i].factor) == 0;
  return same;
}

/* Add C to the system of S, in its lowest terms.  Return false if it can be
   seen to have no solution.  */

static bool
add_constraint (struct solver *s, struct gx_constraint c)
{
  struct gx_algebra *a = s->a;
  int width = width_of (c.poly);
  mpz_srcptr constant = gx_factor_of (a, c.poly, 0);
  if (!width)
    return c.equation ? !mpz_sgn (constant) : mpz_sgn (constant) >= 0;
  mpz_set_ui (a->scratch, 0);
  for (int i = 0; i < width; i++)
    mpz_gcd (a->scratch, a->scratch, c.poly->terms[i].factor);
  if (c.equation && !mpz_divisible_p (constant, a->scratch))
    return false;
  if (mpz_cmp_ui (a->scratch, 1) != 0)
    c.poly = floor_quotient (a, c.poly,
                             gx_compute (a, mpz_add, a->scratch, a->zero));

  for (gx_id i = 0; !c.equation && i < s->system.count; i++)
    {
      struct gx_constraint *old = &s->system.at[i];
      if (old->equation || !parallel_p (old->poly, c.poly))
        continue;
      if (mpz_cmp (gx_factor_of (a, c.poly, 0), gx_factor_of (a, old->poly, 0))
          < 0)
        *old = c;
      return true;
    }
  GX_PUSH (&a->arena, s->system, c);
  return true;
}

/* Reduce the factors of EQUATION by the least of them.  If that is 1 or -1,
   its variable and the equation vanish.  Return as for add_constraint.  */

static bool
reduce_equation (struct solver *s, gx_poly equation)
{
  struct gx_algebra *a = s->a;
  struct gx_term least = equation->terms[0];
  for (int i = 1; i < width_of (equation); i++)
    if (mpz_cmpabs (equation->terms[i].factor, least.factor) < 0)
      least = equation->terms[i];
  gx_poly variable = gx_term_poly (a, a->one, least.monomial);
  gx_poly change = gx_difference (
      a,
      mpz_cmpabs_ui (least.factor, 1) ? variable
                                      : gx_term_poly (a, a->zero, 0),
      floor_quotient (a, equation, least.factor), 0);
  GX_PUSH (&a->arena, s->steps,
           ((struct step){ .variable = least.monomial,
                           .value
                           = gx_add_multiple (a, variable, a->one, change) }));

  gx_constraint_vec old = s->system;
  s->system = (gx_constraint_vec){ 0 };
  for (gx_id i = 0; i < old.count; i++)
    {
      struct gx_constraint c = old.at[i];
      mpz_srcptr factor = gx_factor_of (a, c.poly, least.monomial);
      if (mpz_sgn (factor))
        c.poly = gx_add_multiple (a, c.poly, factor, change);
      if (!add_constraint (s, c))
        return false;
    }
  return true;
}

/* Return what it costs to eliminate VARIABLE: the number of new constraints,
   and much more if they may admit new solutions.  */

static int
elimination_cost (const struct solver *s, gx_monomial variable)
{
  int count[2] = { 0, 0 };
  bool units[2] = { true, true };
  for (gx_id i = 0; i < s->system.count; i++)
    {
      mpz_srcptr factor = gx_factor_of (s->a, s->system.at[i].poly, variable);
      bool upper = mpz_sgn (factor) < 0;
      count[upper] += mpz_sgn (factor) != 0;
      units[upper] &= mpz_cmpabs_ui (factor, 1) <= 0;
    }
  return count[0] * count[1] + (units[0] || units[1] ? 0 : MAX_CONSTRAINTS);
}

/* Eliminate the cheapest variable.  Return as for add_constraint.  */

static bool
eliminate_variable (struct solver *s)
{
  struct gx_algebra *a = s->a;
  gx_constraint_vec old = s->system;
  struct step step = { 0 };
  int least = INT32_MAX;
  for (gx_id i = 0; i < old.count && least; i++)
    for (int j = 0; j < width_of (old.at[i].poly); j++)
      {
        gx_monomial variable = old.at[i].poly->terms[j].monomial;
        int cost = elimination_cost (s, variable);
        step.variable = cost < least ? variable : step.variable;
        least = cost < least ? cost : least;
      }

  s->system = (gx_constraint_vec){ 0 };
  for (gx_id i = 0; i < old.count; i++)
    if (mpz_sgn (gx_factor_of (a, old.at[i].poly, step.variable)))
      GX_PUSH (&a->arena, step.bounds, old.at[i]);
    else
      GX_PUSH (&a->arena, s->system, old.at[i]);
  GX_PUSH (&a->arena, s->steps, step);

  gx_poly zero = gx_term_poly (a, a->zero, 0);
  for (gx_id i = 0; i < step.bounds.count; i++)
    for (gx_id j = 0;
         j < step.bounds.count && s->system.count <= MAX_CONSTRAINTS; j++)
      {
        gx_poly lower = step.bounds.at[i].poly, upper = step.bounds.at[j].poly;
        mpz_srcptr up = gx_factor_of (a, lower, step.variable);
        mpz_srcptr down = gx_factor_of (a, upper, step.variable);
        if (mpz_sgn (up) < 0 || mpz_sgn (down) > 0)
          continue;
        gx_poly sum
            = gx_difference (a, gx_add_multiple (a, zero, up, upper),
                             gx_add_multiple (a, zero, down, lower), 0);
        if (!add_constraint (s, (struct gx_constraint){ sum, false }))
          return false;
      }
  return true;
}

/* Return the value of P at POINT, which has the value of each variable as its
   factor.  */

static mpz_srcptr
value_at (struct gx_algebra *a, gx_poly p, gx_poly point)
{
  mpz_set (a->scratch, gx_factor_of (a, p, 0));
  for (int i = 0; i < width_of (p); i++)
    mpz_addmul (a->scratch, p->terms[i].factor,
                gx_factor_of (a, point, p->terms[i].monomial));
  return gx_compute (a, mpz_add, a->scratch, a->zero);
}

/* Return a value for the variable of STEP within its bounds at POINT, where it
   is still zero; or null.  */

static mpz_srcptr
choose_value (struct gx_algebra *a, const struct step *step, gx_poly point)
{
  mpz_srcptr low = NULL, high = NULL;
  for (gx_id i = 0; i < step->bounds.count; i++)
    {
      gx_poly p = step->bounds.at[i].poly;
      mpz_srcptr factor = gx_factor_of (a, p, step->variable);
      bool lower = mpz_sgn (factor) > 0;
      mpz_srcptr bound = gx_compute (
          a, lower ? mpz_cdiv_q : mpz_fdiv_q,
          gx_compute (a, mpz_sub, a->zero, value_at (a, p, point)), factor);
      if (lower && (!low || mpz_cmp (bound, low) > 0))
        low = bound;
      if (!lower && (!high || mpz_cmp (bound, high) < 0))
        high = bound;
    }
  return low && high && mpz_cmp (low, high) > 0 ? NULL
         : low && mpz_sgn (low) > 0             ? low
         : high && mpz_sgn (high) < 0           ? high
                                                : a->zero;
}

/* Undo the steps of S, and set VALUES as gx_solve_system does.  */

static enum gx_solutions
find_solution (struct solver *s, mpz_srcptr *values)
{
  struct gx_algebra *a = s->a;
  gx_poly point = gx_term_poly (a, a->zero, 0);
  for (gx_id i = s->steps.count - 1; i >= 0; i--)
    {
      const struct step *step = &s->steps.at[i];
      mpz_srcptr value = step->value ? value_at (a, step->value, point)
                                     : choose_value (a, step, point);
      if (!value)
        return GX_SOLUTION_UNKNOWN;
      point = gx_add_multiple (
          a, point,
          gx_compute (a, mpz_sub, value,
                      gx_factor_of (a, point, step->variable)),
          gx_term_poly (a, a->one, step->variable));
    }
  for (gx_monomial v = 1; v <= GX_MAX_VARIABLE; v++)
    values[v] = gx_factor_of (a, point, v);
  return GX_SOME_SOLUTION;
}

enum gx_solutions
gx_solve_system (struct gx_algebra *a, gx_constraint_vec system,
                 mpz_srcptr *values)
{
  struct solver s = { .a = a };
  for (gx_id i = 0; i < system.count; i++)
    if (!add_constraint (&s, system.at[i]))
      return GX_NO_SOLUTION;
  while (s.system.count)
    {
      if (s.system.count > MAX_CONSTRAINTS || s.steps.count > MAX_STEPS)
        return GX_SOLUTION_UNKNOWN;
      gx_id i = 0;
      while (i < s.system.count && !s.system.at[i].equation)
        i++;
      if (!(i < s.system.count ? reduce_equation (&s, s.system.at[i].poly)
                               : eliminate_variable (&s)))
        return GX_NO_SOLUTION;
    }
  return values ? find_solution (&s, values) : GX_SOLUTION_UNKNOWN;
}
