/* The lattice of the uniformity analysis, and arithmetic on it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_UNIFORMITY_FACT_H
#define GX_CORE_UNIFORMITY_FACT_H

#include "core/uniformity.h"

/* A stride always holds modulo 2^bits.  These flags say that it also holds
   without wrapping, when the value is read as signed or as unsigned.  */
enum
{
  GX_EXACT_SIGNED = 1,
  GX_EXACT_UNSIGNED = 2,
  GX_EXACT = GX_EXACT_SIGNED | GX_EXACT_UNSIGNED
};

/* A lattice value.  AXES are those on which the value may vary; they include
   the lane unless the stride is the constant 0.  A zeroed fact is the bottom
   of the lattice, GCC's UNDEFINED.

   OWN is for addresses of thread-private storage.  On nvptx the address of a
   local is the same number in every thread, yet names a different copy in
   each.  OWN has the axes on which that may be so.  A broadcast clears AXES
   but not OWN.

   For the state of memory (see model.h), AXES says where loads of one address
   may differ, OWN covers the addresses that may have been stored anywhere, and
   OWN_IN_OWN those stored only into storage that is itself a thread's own.  */
struct gx_fact
{
  int64_t step;
  bool known;
  uint8_t stride;
  uint8_t exact;
  gx_axes axes, own, own_in_own;
};

/* A value of which only AXES is known.  */
struct gx_fact gx_varying (gx_axes axes);

/* The least upper bound of A and B.  */
struct gx_fact gx_fact_join (struct gx_fact a, struct gx_fact b);
bool gx_fact_equal_p (struct gx_fact a, struct gx_fact b);

/* FACT, made to vary in an unknown way on AXES, or not at all there.  */
struct gx_fact gx_fact_add (struct gx_fact fact, gx_axes axes);
struct gx_fact gx_fact_drop (struct gx_fact fact, gx_axes axes);

/* The fact of an arbitrary function of A and B: it has no stride.  */
struct gx_fact gx_fact_mix (struct gx_fact a, struct gx_fact b);

/* The result of INSN, an integer operation on A, or on A and B.  FACTOR is the
   value of B if that is a constant, else null.  */
struct gx_fact gx_fact_sum (const struct gx_insn *insn, struct gx_fact a,
                            struct gx_fact b);
struct gx_fact gx_fact_product (const struct gx_insn *insn, struct gx_fact a,
                                struct gx_fact b, const int64_t *factor);
struct gx_fact gx_fact_convert (const struct gx_insn *insn, struct gx_fact a);
struct gx_fact gx_fact_compare (const struct gx_insn *insn, struct gx_fact a,
                                struct gx_fact b);

/* FACT, given that the top one of the value's BITS bits is zero.  */
struct gx_fact gx_fact_non_negative (struct gx_fact fact, unsigned bits);

#endif
