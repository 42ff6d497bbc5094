/* Measure the errors of the device's libm against MPFR.

   Usage: math-errors COUNT [FUNCTION...]

   This is an offload program.  Each function is evaluated on the device for
   special values, for the arguments that are hardest to reduce, and for COUNT
   seeded ones.  It prints the largest error of each in units in the last place
   (ulp), and fails if that is 1 or more, or if a NaN, an infinity, a zero's
   sign or a result that a number can hold exactly is wrong.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How the seeded arguments of a function are chosen.  */
enum domain
{
  ANY,
  EXPONENT,
  LOGARITHM,
  POWER,
  ANGLE
};

/* NAME, the expression in X and Y, MPFR's call for it, and the domain.  */
#define FUNCTIONS(F, S)                                                       \
  F (exp##S, exp##S (x), mpfr_exp (r, x, MPFR_RNDN), EXPONENT)                \
  F (exp2##S, exp2##S (x), mpfr_exp2 (r, x, MPFR_RNDN), EXPONENT)             \
  F (log##S, log##S (x), mpfr_log (r, x, MPFR_RNDN), LOGARITHM)               \
  F (log2##S, log2##S (x), mpfr_log2 (r, x, MPFR_RNDN), LOGARITHM)            \
  F (log10##S, log10##S (x), mpfr_log10 (r, x, MPFR_RNDN), LOGARITHM)         \
  F (pow##S, pow##S (x, y), mpfr_pow (r, x, y, MPFR_RNDN), POWER)             \
  F (sin##S, sin##S (x), mpfr_sin (r, x, MPFR_RNDN), ANGLE)                   \
  F (cos##S, cos##S (x), mpfr_cos (r, x, MPFR_RNDN), ANGLE)                   \
  F (sqrt##S, sqrt##S (x), mpfr_sqrt (r, x, MPFR_RNDN), ANY)                  \
  F (fmin##S, fmin##S (x, y), mpfr_min (r, x, y, MPFR_RNDN), ANY)             \
  F (fmax##S, fmax##S (x, y), mpfr_max (r, x, y, MPFR_RNDN), ANY)             \
  F (fdim##S, fdim##S (x, y), mpfr_dim (r, x, y, MPFR_RNDN), ANY)             \
  F (rint##S, rint##S (x), mpfr_rint (r, x, MPFR_RNDN), ANY)                  \
  F (round##S, round##S (x), mpfr_round (r, x), ANY)

#define DEFINE(TYPE, NAME, EXPRESSION, REFERENCE)                             \
  static void device_##NAME (const double *xs, const double *ys, double *out, \
                             int n)                                           \
  {                                                                           \
    _Pragma ("omp target teams distribute parallel for \
              map (to : xs[:n], ys[:n]) map (from : out[:n])") for (int i     \
                                                                    = 0;      \
                                                                    i < n;    \
                                                                    i++)      \
    {                                                                         \
      TYPE x = (TYPE) xs[i], y = (TYPE) ys[i];                                \
      (void) y;                                                               \
      out[i] = EXPRESSION;                                                    \
    }                                                                         \
  }                                                                           \
  static int exact_##NAME (mpfr_t r, mpfr_t x, mpfr_t y)                      \
  {                                                                           \
    (void) y;                                                                 \
    return REFERENCE;                                                         \
  }
#define DEFINE_DOUBLE(N, E, R, D) DEFINE (double, N, E, R)
#define DEFINE_FLOAT(N, E, R, D) DEFINE (float, N, E, R)
FUNCTIONS (DEFINE_DOUBLE, )
FUNCTIONS (DEFINE_FLOAT, f)

static const struct function
{
  const char *name;
  void (*device) (const double *, const double *, double *, int);
  int (*exact) (mpfr_t, mpfr_t, mpfr_t);
  enum domain domain;
  bool wide;
} functions[] = {
#define DOUBLE_ROW(N, E, R, D) { #N, device_##N, exact_##N, D, true },
#define FLOAT_ROW(N, E, R, D) { #N, device_##N, exact_##N, D, false },
  FUNCTIONS (DOUBLE_ROW, ) FUNCTIONS (FLOAT_ROW, f)
};

/* Each is tried with both signs, and with each other as the second argument.
   The last are the double and the floats nearest to multiples of pi/2.  */
static const double specials[] = { 0,
                                   0.5,
                                   1,
                                   1.5,
                                   2,
                                   2.5,
                                   3,
                                   10,
                                   1000,
                                   INFINITY,
                                   NAN,
                                   DBL_TRUE_MIN,
                                   DBL_MIN,
                                   DBL_MAX,
                                   FLT_TRUE_MIN,
                                   FLT_MIN,
                                   FLT_MAX,
                                   1 - 0x1p-53,
                                   1 + 0x1p-52,
                                   1 - 0x1p-24,
                                   1 + 0x1p-23,
                                   0.5 - 0x1p-54,
                                   0.5 - 0x1p-25,
                                   0x1p23 + 1,
                                   0x1p24,
                                   0x1p52 + 1,
                                   0x1p53,
                                   127,
                                   128,
                                   149,
                                   150,
                                   1023,
                                   1024,
                                   1074,
                                   1075,
                                   0x1.62e42fefa39efp9,
                                   0x1.62e42fefa39fp9,
                                   0x1.74910d52d3051p9,
                                   0x1.62e42ep6,
                                   0x1.62e43p6,
                                   0x1.9fe368p6,
                                   0x1p16,
                                   0x1p40,
                                   1e22,
                                   0x1.6ac5b262ca1ffp849,
                                   0x1.6c6cbc45dc8dep5,
                                   0x1.f37c8ap95,
                                   0x1.47d0fep34,
                                   0x1.f9cbe2p7 };

#define COUNT(ARRAY) ((int) (sizeof (ARRAY) / sizeof *(ARRAY)))

static unsigned short seed[3];

static double
between (double low, double high)
{
  double fraction = erand48 (seed);
  return low + (high - low) * (fraction + erand48 (seed) * 0x1p-48);
}

/* A positive number with any exponent, subnormal ones included.  */

static double
any_size (bool wide)
{
  double fraction = between (1, 2);
  return ldexp (fraction, (int) floor (wide ? between (-1074, 1024)
                                            : between (-149, 128)));
}

/* Set *X and *Y to the seeded arguments number I of F.  Three quarters are
   where the result is finite and the error is largest.  */

static void
choose_arguments (const struct function *f, int i, double *x, double *y)
{
  double range = f->wide ? 746 : 104, sign = i & 4 ? -1 : 1;
  int kind = i & 3;
  *x = any_size (f->wide) * (i & 12 ? 1 : -1);
  *y = any_size (f->wide) * (i & 16 ? 1 : -1);
  if (kind == 0)
    return;
  switch (f->domain)
    {
    case ANY:
      *x = kind == 1 ? round (between (-99, 99)) / 2 : between (-9, 9);
      *y = between (-9, 9);
      break;
    case EXPONENT:
      *x = sign
           * between (0, kind == 1   ? range * M_LOG2E
                         : kind == 2 ? 20
                                     : 1);
      break;
    case LOGARITHM:
      *x = kind == 1 ? 1 + sign * exp (between (-36, -1)) : between (0.5, 2);
      break;
    case POWER:
      *x = kind == 1 ? 1 + sign * exp (between (-16, -1)) : between (0.5, 2);
      *y = between (-range, range) / log (*x);
      if (kind == 3 && i & 8)
        *x = round (between (-20, 20)), *y = round (between (-12, 12));
      break;
    case ANGLE:
      *x = sign * (kind == 1 ? between (0, 7) : exp2 (between (0, 42)));
      if (kind == 3)
        *x = (double) (roundl (*x) * acosl (0));
      break;
    }
}

/* Return the error of GOT, which is F's result for X and Y.  It is infinite if
   GOT is not the very result, and should be.  */

static double
error_of (const struct function *f, double x, double y, double got)
{
  MPFR_DECL_INIT (a, DBL_MANT_DIG);
  MPFR_DECL_INIT (b, DBL_MANT_DIG);
  MPFR_DECL_INIT (r, 63);
  mpfr_set_d (a, x, MPFR_RNDN);
  mpfr_set_d (b, y, MPFR_RNDN);
  bool exact = f->exact (r, a, b) == 0;
  double nearest
      = f->wide ? mpfr_get_d (r, MPFR_RNDN) : mpfr_get_flt (r, MPFR_RNDN);
  if (isnan (nearest) || isnan (got))
    return isnan (nearest) && isnan (got) ? 0 : INFINITY;
  if (!signbit (got) != !signbit (nearest))
    return INFINITY;
  if (isinf (nearest) || isinf (got)
      || (exact && mpfr_cmp_d (r, nearest) == 0))
    return got == nearest ? 0 : INFINITY;
  long least = f->wide ? DBL_MIN_EXP : FLT_MIN_EXP;
  long exponent
      = mpfr_zero_p (r) || mpfr_get_exp (r) < least ? least : mpfr_get_exp (r);
  mpfr_sub_d (r, r, got, MPFR_RNDN);
  mpfr_mul_2si (r, r, (f->wide ? DBL_MANT_DIG : FLT_MANT_DIG) - exponent,
                MPFR_RNDN);
  return fabs (mpfr_get_d (r, MPFR_RNDN));
}

/* Test F on the special arguments and COUNT others.  Return true if it passes.
 */

static bool
measure (const struct function *f, int count)
{
  const int values = 2 * COUNT (specials), pairs = values * values;
  int n = pairs + count;
  double *x = calloc (3 * (size_t) n, sizeof *x), *y = x + n, *got = y + n;
  if (!x)
    abort ();
  memcpy (seed, "seeded", sizeof seed);
  for (int i = 0; i < n; i++)
    {
      if (i >= pairs)
        choose_arguments (f, i, &x[i], &y[i]);
      else
        {
          x[i] = specials[i / values / 2] * (i / values % 2 ? -1 : 1);
          y[i] = specials[i % values / 2] * (i % 2 ? -1 : 1);
        }
      if (!f->wide)
        x[i] = (float) x[i], y[i] = (float) y[i];
    }
  f->device (x, y, got, n);

  double most = 0;
  int worst = 0;
  for (int i = 0; i < n; i++)
    {
      double error = error_of (f, x[i], y[i], got[i]);
      if (error > most)
        most = error, worst = i;
    }
  printf ("%-7s %.3f ulp: %a for %a, %a\n", f->name, most, got[worst],
          x[worst], y[worst]);
  free (x);
  return most < 1;
}

int
main (int argc, char **argv)
{
  char *end = NULL;
  long count = argc > 1 ? strtol (argv[1], &end, 10) : -1;
  if (count < 0 || count > 50000000 || end == argv[1] || *end)
    {
      fputs ("usage: math-errors COUNT [FUNCTION...]\n", stderr);
      return 2;
    }
  int passed = 0;
  for (int i = 0; i < COUNT (functions); i++)
    {
      bool wanted = argc == 2;
      for (int k = 2; k < argc; k++)
        wanted |= strcmp (argv[k], functions[i].name) == 0;
      passed += wanted && measure (&functions[i], (int) count);
    }
  return passed != (argc == 2 ? COUNT (functions) : argc - 2);
}
