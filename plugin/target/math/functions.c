/* The list of the functions that have templates, and the short ones.

   PTX's min and max return the operand that is no NaN, as C's do, and take -0
   to be less than +0, as C would like.  GCC has instructions of its own for
   fabs, copysign, fma, floor, ceil, trunc and nearbyint.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/math/builder.h"

#include <string.h>

static void
build_fmin (struct gx_ptx *p)
{
  gx_ptx_result (p, 0, REAL (p, "min", "%1", "%2"));
}

static void
build_fmax (struct gx_ptx *p)
{
  gx_ptx_result (p, 0, REAL (p, "max", "%1", "%2"));
}

static void
build_fdim (struct gx_ptx *p)
{
  value difference = minus (p, "%1", "%2");
  gx_ptx_result (
      p, 0,
      choose (p, compare (p, "%1", "le", "%2"), number (p, 0), difference));
}

static void
build_sqrt (struct gx_ptx *p)
{
  gx_ptx_result (p, 0, REAL (p, "sqrt.rn", "%1"));
}

/* Make the result X, rounded to an integer as ROUNDING says.  KIND is 'f' for
   a floating-point result, and 's' for an integer.  */

static void
finish_rounding (struct gx_ptx *p, value x, const char *rounding, char kind)
{
  const char *type = gx_format (p->arena, "%c%d", kind, p->result_bits);
  const char *opcode
      = gx_format (p->arena, "cvt.%s.%s.%s", rounding, type, p->type);
  gx_ptx_result (p, 0, COMPUTE (p, type, opcode, x));
}

static void
build_rint (struct gx_ptx *p)
{
  finish_rounding (p, "%1", "rni", 'f');
}

static void
build_lrint (struct gx_ptx *p)
{
  finish_rounding (p, "%1", "rni", 's');
}

/* Return the argument, moved away from zero by the greatest number below 1/2.
   The sum reaches the next integer just if the fraction is 1/2 or more.  */

static value
nudge_argument (struct gx_ptx *p)
{
  value almost_half = number (p, 0.5 - (p->wide ? 0x1p-54 : 0x1p-25));
  return plus (p, "%1", REAL (p, "copysign", "%1", almost_half));
}

static void
build_round (struct gx_ptx *p)
{
  finish_rounding (p, nudge_argument (p), "rzi", 'f');
}

static void
build_lround (struct gx_ptx *p)
{
  finish_rounding (p, nudge_argument (p), "rzi", 's');
}

static const struct gx_math_function math_functions[] = {
  { "fmin", build_fmin, false },      { "fmax", build_fmax, false },
  { "fdim", build_fdim, false },      { "sqrt", build_sqrt, false },
  { "rint", build_rint, false },      { "round", build_round, false },
  { "irint", build_lrint, false },    { "iround", build_lround, false },
  { "lrint", build_lrint, false },    { "lround", build_lround, false },
  { "llrint", build_lrint, false },   { "llround", build_lround, false },
  { "exp", gx_build_exp, false },     { "exp2", gx_build_exp2, false },
  { "log", gx_build_log, false },     { "log2", gx_build_log2, false },
  { "log10", gx_build_log10, false }, { "pow", gx_build_pow, false },
  { "sin", gx_build_sin, true },      { "cos", gx_build_cos, true },
  { "cexpi", gx_build_cexpi, true },
};

const struct gx_math_function *
gx_find_math_function (const char *name)
{
  for (size_t i = 0; i < sizeof math_functions / sizeof *math_functions; i++)
    {
      size_t length = strlen (math_functions[i].name);
      if (strncmp (name, math_functions[i].name, length) == 0
          && (!name[length] || strcmp (name + length, "f") == 0))
        return &math_functions[i];
    }
  return NULL;
}
