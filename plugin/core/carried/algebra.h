/* Polynomials over the integers, and systems of constraints on them.

   Numbers are GMP's, so nothing overflows.  Numbers and polynomials never
   change, and live in an arena.  A null polynomial is an unknown value, and
   every operation passes it on.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_CARRIED_ALGEBRA_H
#define GX_CORE_CARRIED_ALGEBRA_H

#include "core/arena.h"

#include <gmp.h>

/* A product of variables, which are numbered from 1.  It has a byte for each
   factor, the least in the lowest.  So 0 is the empty product, a variable is
   its own number, and the order of the numbers is a monomial order.  */
typedef uint64_t gx_monomial;
#define GX_MAX_VARIABLE 255

struct gx_term
{
  gx_monomial monomial;
  mpz_srcptr factor; /* Not zero.  */
};

/* The terms descend, so a constant is last.  */
struct gx_polynomial
{
  int count;
  struct gx_term terms[];
};

typedef const struct gx_polynomial *gx_poly;

struct gx_algebra
{
  struct gx_arena arena;
  mpz_t scratch;
  mpz_srcptr zero, one, minus_one;
};

/* algebra.c.  */

void gx_start_algebra (struct gx_algebra *a);
void gx_finish_algebra (struct gx_algebra *a);

mpz_srcptr gx_number (struct gx_algebra *a, int64_t value);
mpz_srcptr gx_power_of_two (struct gx_algebra *a, int exponent);

/* Return the result of OPERATION, such as mpz_add, on X and Y.  */
mpz_srcptr gx_compute (struct gx_algebra *a,
                       void (*operation) (mpz_ptr, mpz_srcptr, mpz_srcptr),
                       mpz_srcptr x, mpz_srcptr y);

/* Return FACTOR * MONOMIAL; the constant VALUE; and the variable V.  */
gx_poly gx_term_poly (struct gx_algebra *a, mpz_srcptr factor, gx_monomial m);
gx_poly gx_constant_poly (struct gx_algebra *a, int64_t value);
gx_poly gx_variable_poly (struct gx_algebra *a, int v);

/* Return P + FACTOR * Q; P - Q + CONSTANT; and P * Q.  */
gx_poly gx_add_multiple (struct gx_algebra *a, gx_poly p, mpz_srcptr factor,
                         gx_poly q);
gx_poly gx_difference (struct gx_algebra *a, gx_poly p, gx_poly q,
                       int64_t constant);
gx_poly gx_product (struct gx_algebra *a, gx_poly p, gx_poly q);

/* Return the factor of the monomial M in P, which may be zero.  */
mpz_srcptr gx_factor_of (const struct gx_algebra *a, gx_poly p, gx_monomial m);

/* Return the value of P if that is a constant, and otherwise null.  */
mpz_srcptr gx_constant_of (const struct gx_algebra *a, gx_poly p);
bool gx_same_poly_p (gx_poly p, gx_poly q);

/* Return a quotient of P by DIVISOR, and set *REMAINDER to what is left: the
   terms that are no multiples of the divisor's first.  */
gx_poly gx_divide_poly (struct gx_algebra *a, gx_poly p, gx_poly divisor,
                        gx_poly *remainder);

/* Return P with each variable V replaced by VALUES[V], unless that is null. */
gx_poly gx_substitute (struct gx_algebra *a, gx_poly p,
                       const mpz_srcptr *values);

/* solve.c.  */

/* POLY = 0, or POLY >= 0.  */
struct gx_constraint
{
  gx_poly poly;
  bool equation;
};

typedef GX_VEC (struct gx_constraint) gx_constraint_vec;

enum gx_solutions
{
  GX_NO_SOLUTION,
  GX_SOME_SOLUTION,
  GX_SOLUTION_UNKNOWN
};

/* Solve SYSTEM in the integers, taking each monomial for a variable of its
   own.  If there is a solution and VALUES is not null, set VALUES[V] for each
   variable V up to GX_MAX_VARIABLE.  */
enum gx_solutions gx_solve_system (struct gx_algebra *a,
                                   gx_constraint_vec system,
                                   mpz_srcptr *values);

#endif
