/* The lattice of the uniformity analysis, and arithmetic on it.

   The lattice is a product of sets of axes and a chain of lane strides:

       a constant (0 is uniform)  <  symbolic  <  unknown

   Sums and products propagate strides as they do the steps of affine induction
   variables.  An extension keeps a stride only if it is exact.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/fact.h"

static bool
same_on_lanes_p (struct gx_fact fact)
{
  return !(fact.axes & GX_LANE);
}

/* Return FACT with STRIDE, STEP and the flags EXACT, in canonical form.  */

static struct gx_fact
with_stride (struct gx_fact fact, enum gx_stride stride, int64_t step,
             unsigned exact)
{
  bool uniform = stride == GX_STRIDE_CONSTANT && step == 0;
  fact.stride = (uint8_t) stride;
  fact.step = stride == GX_STRIDE_CONSTANT ? step : 0;
  fact.exact = (uint8_t) (uniform                       ? GX_EXACT
                          : stride == GX_STRIDE_UNKNOWN ? 0
                                                        : exact);
  fact.axes = (gx_axes) (uniform ? fact.axes & ~GX_LANE : fact.axes | GX_LANE);
  return fact;
}

struct gx_fact
gx_varying (gx_axes axes)
{
  return gx_fact_add ((struct gx_fact){ .known = true, .exact = GX_EXACT },
                      axes);
}

struct gx_fact
gx_fact_add (struct gx_fact fact, gx_axes axes)
{
  fact.axes |= axes;
  return axes & GX_LANE ? with_stride (fact, GX_STRIDE_UNKNOWN, 0, 0) : fact;
}

struct gx_fact
gx_fact_drop (struct gx_fact fact, gx_axes axes)
{
  fact.axes &= (gx_axes) ~axes;
  return axes & GX_LANE ? with_stride (fact, GX_STRIDE_CONSTANT, 0, 0) : fact;
}

struct gx_fact
gx_fact_mix (struct gx_fact a, struct gx_fact b)
{
  struct gx_fact fact = gx_varying (a.axes | b.axes);
  fact.own = a.own | b.own;
  fact.own_in_own = a.own_in_own | b.own_in_own;
  return fact;
}

static enum gx_stride
weaker (struct gx_fact a, struct gx_fact b)
{
  return (enum gx_stride) (a.stride > b.stride ? a.stride : b.stride);
}

struct gx_fact
gx_fact_join (struct gx_fact a, struct gx_fact b)
{
  if (!a.known || !b.known)
    return a.known ? a : b;
  enum gx_stride stride = weaker (a, b);
  if (stride == GX_STRIDE_CONSTANT && a.step != b.step)
    stride = GX_STRIDE_SYMBOLIC;
  return with_stride (gx_fact_mix (a, b), stride, a.step, a.exact & b.exact);
}

bool
gx_fact_equal_p (struct gx_fact a, struct gx_fact b)
{
  return a.known == b.known && a.axes == b.axes && a.own == b.own
         && a.own_in_own == b.own_in_own && a.stride == b.stride
         && a.step == b.step && a.exact == b.exact;
}

/* Give FACT the stride of INSN's result.  STEP is the true one unless it
   OVERFLOWED 64 bits, and EXACT is what the operands have in common.  */

static struct gx_fact
with_result_stride (const struct gx_insn *insn, struct gx_fact fact,
                    enum gx_stride stride, int64_t step, bool overflowed,
                    unsigned exact)
{
  int64_t wrapped = gx_wrap ((uint64_t) step, insn->bits);
  bool fits = stride != GX_STRIDE_CONSTANT || (!overflowed && wrapped == step);
  bool no_wrap = fits && (insn->flags & GX_INSN_NO_WRAP);
  return with_stride (fact, stride, wrapped,
                      no_wrap ? exact & GX_EXACT_SIGNED : 0);
}

struct gx_fact
gx_fact_sum (const struct gx_insn *insn, struct gx_fact a, struct gx_fact b)
{
  int64_t step;
  bool overflowed = insn->op == GX_OP_ADD
                        ? __builtin_add_overflow (a.step, b.step, &step)
                        : __builtin_sub_overflow (a.step, b.step, &step);
  return with_result_stride (insn, gx_fact_mix (a, b), weaker (a, b), step,
                             overflowed, a.exact & b.exact);
}

struct gx_fact
gx_fact_product (const struct gx_insn *insn, struct gx_fact a,
                 struct gx_fact b, const int64_t *factor)
{
  struct gx_fact fact = gx_fact_mix (a, b);
  if (same_on_lanes_p (a) == same_on_lanes_p (b))
    return fact;

  enum gx_stride stride = weaker (a, b);
  int64_t step = 0;
  bool overflowed = factor && __builtin_mul_overflow (a.step, *factor, &step);
  if (!factor && stride == GX_STRIDE_CONSTANT)
    stride = GX_STRIDE_SYMBOLIC;
  return with_result_stride (insn, fact, stride, step, overflowed,
                             a.exact & b.exact);
}

struct gx_fact
gx_fact_convert (const struct gx_insn *insn, struct gx_fact a)
{
  enum gx_stride stride = (enum gx_stride) a.stride;
  if (insn->op == GX_OP_TRUNCATE)
    return with_stride (a, stride, gx_wrap ((uint64_t) a.step, insn->bits), 0);

  bool sign = insn->op == GX_OP_SIGN_EXTEND;
  if (!(a.exact & (sign ? GX_EXACT_SIGNED : GX_EXACT_UNSIGNED)))
    return gx_fact_add (a, GX_LANE);
  return with_stride (a, stride, a.step, sign ? GX_EXACT_SIGNED : GX_EXACT);
}

/* Two values with the same constant stride have a uniform difference.  So
   their equality is uniform, and so is their order if neither wraps.  */

struct gx_fact
gx_fact_compare (const struct gx_insn *insn, struct gx_fact a,
                 struct gx_fact b)
{
  unsigned reading
      = insn->flags & GX_INSN_SIGNED ? GX_EXACT_SIGNED : GX_EXACT_UNSIGNED;
  bool parallel = weaker (a, b) == GX_STRIDE_CONSTANT && a.step == b.step;
  bool same = insn->op == GX_OP_EQUAL || (a.exact & b.exact & reading);
  return gx_fact_drop (gx_fact_mix (a, b), parallel && same ? GX_LANE : 0);
}

/* The signed and unsigned readings of such a value agree.  Two of them differ
   by less than 2^(BITS - 1), so a small constant stride is exact.  */

struct gx_fact
gx_fact_non_negative (struct gx_fact fact, unsigned bits)
{
  if (bits == 0)
    return fact;
  int64_t limit = (int64_t) ((UINT64_C (1) << (bits - 1)) / GX_MAX_LANES);
  if (fact.exact
      || (fact.stride == GX_STRIDE_CONSTANT && -limit <= fact.step
          && fact.step <= limit))
    fact.exact = GX_EXACT;
  return fact;
}
