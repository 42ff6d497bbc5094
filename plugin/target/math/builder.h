/* A notation for floating-point code in PTX, the same for floats and doubles.

   A value is the text of an operand.  Each function here writes one or two
   instructions into a new register, and returns its name:

       value r = fused (p, k, number (p, -ln2), x);
   =>
       .reg.f64 %libm7;
       fma.rn.f64 %libm7, %libm6, 0dBFE62E42FEFA39EF, %1;

   "Word" is the 32 bits of a number that hold its sign and its exponent.

   The polynomials in these files are weighted minimax approximations, whose
   coefficients were rounded one at a time, with the rest fitted again.  The
   comment on each gives its relative error in the function's result.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_MATH_BUILDER_H
#define GX_TARGET_MATH_BUILDER_H

#include "target/nvptx-math.h"

typedef const char *value;

/* A number as the unevaluated sum of two, of which LOW is much the smaller. */
struct pair
{
  value high, low;
};

/* A template that is being written.  */
struct gx_ptx
{
  struct gx_arena *arena;
  bool wide;         /* It is for doubles.  */
  const char *type;  /* "f32" or "f64".  */
  int word_fraction; /* The bits of a word that are below the exponent.  */
  int result_bits;
  GX_VEC (const char *) lines;
};

/* Write an instruction or a label, as printf would.  */
__attribute__ ((format (printf, 2, 3))) void
gx_ptx_line (struct gx_ptx *p, const char *format, ...);

/* Return a new register of TYPE, set by OPCODE from the OPERANDS, which a null
   pointer ends.  */
value gx_ptx_compute (struct gx_ptx *p, const char *type, const char *opcode,
                      const value *operands);
#define COMPUTE(p, type, opcode, ...)                                         \
  gx_ptx_compute (p, type, opcode, (const value[]){ __VA_ARGS__, NULL })

/* The same for a number, where OPCODE lacks the type.  */
#define REAL(p, opcode, ...)                                                  \
  COMPUTE (p, (p)->type, gx_format ((p)->arena, "%s.%s", opcode, (p)->type),  \
           __VA_ARGS__)

value gx_ptx_number (struct gx_ptx *p, double x);

/* Return the word of X, and X with WORD in its place.  A null X stands for one
   whose other bits are zero.  */
value gx_ptx_word (struct gx_ptx *p, value x);
value gx_ptx_with_word (struct gx_ptx *p, value x, value word);

/* Return C[0] + C[1] * X + ..., by Horner's rule.  A zero ends C.  */
value gx_ptx_polynomial (struct gx_ptx *p, const double *c, value x);

/* Return the integer nearest to X * FACTOR as a number, and set *INTEGER to
   its low 32 bits.  It must be less than 2^22 for floats, and 2^51 for
   doubles.  */
value gx_ptx_nearest (struct gx_ptx *p, value x, double factor,
                      value *integer);

/* Return X * Y exactly, but for the rounding of the terms with low parts.  A
   low part may be null.  */
struct pair gx_ptx_product (struct gx_ptx *p, struct pair x, struct pair y);

/* Return X + Y exactly, by Dekker's Fast2Sum.  The exponent of X must be at
   least that of Y, or X be zero.  */
struct pair gx_ptx_sum (struct gx_ptx *p, value x, value y);

/* Return the constant HIGH + LOW, which are doubles, in P's precision.  */
struct pair gx_ptx_constant (struct gx_ptx *p, double high, double low);

/* Make X the template's result NUMBER.  */
void gx_ptx_result (struct gx_ptx *p, int number, value x);

#define GX_LN2 0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56

static inline value
number (struct gx_ptx *p, double x)
{
  return gx_ptx_number (p, x);
}

static inline value
integer (struct gx_ptx *p, int x)
{
  return gx_format (p->arena, "%d", x);
}

static inline value
plus (struct gx_ptx *p, value x, value y)
{
  return REAL (p, "add.rn", x, y);
}

static inline value
minus (struct gx_ptx *p, value x, value y)
{
  return REAL (p, "sub.rn", x, y);
}

static inline value
times (struct gx_ptx *p, value x, value y)
{
  return REAL (p, "mul.rn", x, y);
}

/* X * Y + Z, rounded once.  */
static inline value
fused (struct gx_ptx *p, value x, value y, value z)
{
  return REAL (p, "fma.rn", x, y, z);
}

/* ptxas folds this into the instruction that uses it.  */
static inline value
negated (struct gx_ptx *p, value x)
{
  return REAL (p, "neg", x);
}

/* The predicate X RELATION Y, for a relation such as "lt".  */
static inline value
compare (struct gx_ptx *p, value x, const char *relation, value y)
{
  return COMPUTE (p, "pred",
                  gx_format (p->arena, "setp.%s.%s", relation, p->type), x, y);
}

/* CONDITION ? X : Y.  */
static inline value
choose (struct gx_ptx *p, value condition, value x, value y)
{
  return REAL (p, "selp", x, y, condition);
}

/* The functions that functions.c lists, and what pow takes from exp.  */
void gx_build_exp (struct gx_ptx *), gx_build_exp2 (struct gx_ptx *);
void gx_build_log (struct gx_ptx *), gx_build_log2 (struct gx_ptx *);
void gx_build_log10 (struct gx_ptx *), gx_build_pow (struct gx_ptx *);
void gx_build_sin (struct gx_ptx *), gx_build_cos (struct gx_ptx *);
void gx_build_cexpi (struct gx_ptx *);
value gx_ptx_exp_of_pair (struct gx_ptx *p, struct pair x);

#endif
