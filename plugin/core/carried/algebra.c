/* Sparse polynomials in several variables, with integers of any size.

   GCC uses GMP too, so its memory functions must stay as they are.  Each
   result is computed in one scratch number, and its limbs are copied to the
   arena as a read-only number that needs no release.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/carried/algebra.h"

#include <string.h>

/* A product with more terms is unknown.  */
#define MAX_TERMS 64

/* Return a copy of the scratch number of A.  */

static mpz_srcptr
keep (struct gx_algebra *a)
{
  size_t size = mpz_size (a->scratch);
  mp_limb_t *limbs = GX_NEW (&a->arena, mp_limb_t, size + 1);
  memcpy (limbs, mpz_limbs_read (a->scratch), size * sizeof *limbs);
  return mpz_roinit_n (gx_take (&a->arena, 1, sizeof (mpz_t)), limbs,
                       mpz_sgn (a->scratch) * (mp_size_t) size);
}

void
gx_start_algebra (struct gx_algebra *a)
{
  a->arena = (struct gx_arena){ 0 };
  mpz_init (a->scratch);
  a->zero = gx_number (a, 0);
  a->one = gx_number (a, 1);
  a->minus_one = gx_number (a, -1);
}

void
gx_finish_algebra (struct gx_algebra *a)
{
  mpz_clear (a->scratch);
  gx_arena_release (&a->arena);
}

mpz_srcptr
gx_number (struct gx_algebra *a, int64_t value)
{
  _Static_assert(sizeof (long) == sizeof value, "GMP takes a long");
  mpz_set_si (a->scratch, value);
  return keep (a);
}

mpz_srcptr
gx_power_of_two (struct gx_algebra *a, int exponent)
{
  mpz_mul_2exp (a->scratch, a->one, (mp_bitcnt_t) exponent);
  return keep (a);
}

mpz_srcptr
gx_compute (struct gx_algebra *a,
            void (*operation) (mpz_ptr, mpz_srcptr, mpz_srcptr), mpz_srcptr x,
            mpz_srcptr y)
{
  operation (a->scratch, x, y);
  return keep (a);
}

static struct gx_polynomial *
new_poly (struct gx_algebra *a, int room)
{
  struct gx_polynomial *p
      = gx_take (&a->arena, 1, sizeof *p + (size_t) room * sizeof *p->terms);
  p->count = 0;
  return p;
}

gx_poly
gx_term_poly (struct gx_algebra *a, mpz_srcptr factor, gx_monomial m)
{
  struct gx_polynomial *p = new_poly (a, 1);
  if (mpz_sgn (factor))
    p->terms[p->count++] = (struct gx_term){ m, factor };
  return p;
}

gx_poly
gx_constant_poly (struct gx_algebra *a, int64_t value)
{
  return gx_term_poly (a, gx_number (a, value), 0);
}

gx_poly
gx_variable_poly (struct gx_algebra *a, int v)
{
  return v ? gx_term_poly (a, a->one, (gx_monomial) v) : NULL;
}

gx_poly
gx_add_multiple (struct gx_algebra *a, gx_poly p, mpz_srcptr factor, gx_poly q)
{
  if (!p || !q)
    return NULL;
  struct gx_polynomial *sum = new_poly (a, p->count + q->count);
  for (int i = 0, j = 0; i < p->count || j < q->count;)
    {
      if (j == q->count
          || (i < p->count && p->terms[i].monomial > q->terms[j].monomial))
        {
          sum->terms[sum->count++] = p->terms[i++];
          continue;
        }
      struct gx_term term = q->terms[j++];
      mpz_mul (a->scratch, factor, term.factor);
      if (i < p->count && p->terms[i].monomial == term.monomial)
        mpz_add (a->scratch, a->scratch, p->terms[i++].factor);
      if (mpz_sgn (a->scratch))
        sum->terms[sum->count++] = (struct gx_term){ term.monomial, keep (a) };
    }
  return sum;
}

gx_poly
gx_difference (struct gx_algebra *a, gx_poly p, gx_poly q, int64_t constant)
{
  p = gx_add_multiple (a, p, a->minus_one, q);
  return constant
             ? gx_add_multiple (a, p, a->one, gx_constant_poly (a, constant))
             : p;
}

/* Multiply *M by N.  Return false if there are too many factors.  */

static bool
multiply_monomial (gx_monomial *m, gx_monomial n)
{
  gx_monomial rest = *m;
  *m = 0;
  for (int shift = 0; (rest || n) && shift < 64; shift += 8)
    {
      gx_monomial *from
          = !n || (rest && (rest & 255) < (n & 255)) ? &rest : &n;
      *m |= (*from & 255) << shift;
      *from >>= 8;
    }
  return !rest && !n;
}

/* Divide *M by N.  Return false if N is no factor of it.  */

static bool
divide_monomial (gx_monomial *m, gx_monomial n)
{
  gx_monomial rest = *m;
  *m = 0;
  for (int shift = 0; rest; rest >>= 8)
    if ((rest & 255) == (n & 255))
      n >>= 8;
    else
      {
        *m |= (rest & 255) << shift;
        shift += 8;
      }
  return !n;
}

gx_poly
gx_product (struct gx_algebra *a, gx_poly p, gx_poly q)
{
  if (!p || !q || p->count * q->count > MAX_TERMS)
    return NULL;
  gx_poly sum = new_poly (a, 0);
  for (int i = 0; i < p->count; i++)
    {
      struct gx_polynomial *shifted = new_poly (a, q->count);
      for (int j = 0; j < q->count; j++)
        {
          shifted->terms[shifted->count++] = q->terms[j];
          if (!multiply_monomial (&shifted->terms[j].monomial,
                                  p->terms[i].monomial))
            return NULL;
        }
      sum = gx_add_multiple (a, sum, p->terms[i].factor, shifted);
    }
  return sum;
}

mpz_srcptr
gx_factor_of (const struct gx_algebra *a, gx_poly p, gx_monomial m)
{
  for (int i = 0; i < p->count; i++)
    if (p->terms[i].monomial == m)
      return p->terms[i].factor;
  return a->zero;
}

mpz_srcptr
gx_constant_of (const struct gx_algebra *a, gx_poly p)
{
  return p && (!p->count || !p->terms[0].monomial) ? gx_factor_of (a, p, 0)
                                                   : NULL;
}

bool
gx_same_poly_p (gx_poly p, gx_poly q)
{
  if (!p || !q || p->count != q->count)
    return false;
  for (int i = 0; i < p->count; i++)
    if (p->terms[i].monomial != q->terms[i].monomial
        || mpz_cmp (p->terms[i].factor, q->terms[i].factor) != 0)
      return false;
  return true;
}

gx_poly
gx_divide_poly (struct gx_algebra *a, gx_poly p, gx_poly divisor,
                gx_poly *remainder)
{
  gx_poly quotient = new_poly (a, 0);
  struct gx_term first = divisor->terms[0];

  /* A step leaves the terms before I alone, and cancels term I.  */
  for (int i = 0, steps = 0; p && i < p->count && steps < MAX_TERMS;)
    {
      struct gx_term term = p->terms[i];
      if (!divide_monomial (&term.monomial, first.monomial)
          || !mpz_divisible_p (term.factor, first.factor))
        {
          i++;
          continue;
        }
      gx_poly part = gx_term_poly (
          a, gx_compute (a, mpz_divexact, term.factor, first.factor),
          term.monomial);
      quotient = gx_add_multiple (a, quotient, a->one, part);
      p = gx_difference (a, p, gx_product (a, part, divisor), 0);
      steps++;
    }
  *remainder = p;
  return p ? quotient : NULL;
}

gx_poly
gx_substitute (struct gx_algebra *a, gx_poly p, const mpz_srcptr *values)
{
  gx_poly sum = p ? new_poly (a, 0) : NULL;
  for (int i = 0; p && i < p->count; i++)
    {
      mpz_srcptr factor = p->terms[i].factor;
      gx_monomial kept = 0;
      for (gx_monomial m = p->terms[i].monomial; m; m >>= 8)
        if (values[m & 255])
          factor = gx_compute (a, mpz_mul, factor, values[m & 255]);
        else
          multiply_monomial (&kept, m & 255);
      sum = gx_add_multiple (a, sum, factor, gx_term_poly (a, a->one, kept));
    }
  return sum;
}
