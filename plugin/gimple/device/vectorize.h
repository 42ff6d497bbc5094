/* Fill amdgcn's lanes, by giving GCC's vectoriser the parallel loops.

   A thread or worker there is one wavefront of scalar code, and its 64 lanes
   are used only by vectors.  At -O2 the vectoriser takes hardly any loop, for
   reasons that have nothing to do with the loop.  These files remove them:

   1. host/simd-width.cc gives the reductions of simd loops room for 64 lanes.

   2. vectorize-mark.cc finds the loops that threads share, sets
      force_vectorize on them, and gives OpenACC's workers adjacent iterations.

   3. vectorize-segments.cc gives each an inner loop with a short counter,
      which partial vectors need.  A collapsed nest so gets its innermost loop
      back, and vectorize-indices.cc makes the indices in it linear.

   4. vectorize.cc takes back what would be wrong, sets the vectoriser's
      parameters while it runs, and turns what it says into remarks.

   5. vectorize-divisions.cc supplies the divisions that GCC has only as calls.

   Only a simd loop or an OpenACC vector loop is taken to be independent.  In
   any other, the iterations of one thread follow each other and may share its
   scratch space.  There the vectoriser makes its own test, at run time if need
   be.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_VECTORIZE_H
#define GX_GIMPLE_DEVICE_VECTORIZE_H

#include "gimple/common/compat.h"

/* The most iterations of a loop with partial vectors.  GCC makes the mask by
   comparing signed numbers of 32 bits.  */
const unsigned gx_most_masked_trips = 1U << 30;

/* Fewer adjacent iterations than this are not worth a vector.  */
const int gx_least_vector_trips = 8;

/* Whether this compiler's lanes are the elements of vectors.  */
bool gx_lanes_are_elements_p ();

/* Return the mode of a vector with an ELEMENT in each lane.  */
machine_mode gx_wavefront_mode (tree element);

/* Whether the parallel loops of FUN are to be vectorised.  */
bool gx_vectorize_p (function *fun);

/* Return the statement that tests the end of LOOP after each iteration, or
   null.  Dominators must be known.  */
gcond *gx_bottom_test (class loop *loop);

/* Return the constant that NEXT adds to a PHI of the header of LOOP, and set
 *PHI to that.  Return null if NEXT is no such sum.  */
tree gx_constant_step (class loop *loop, tree next, gphi **phi);

/* Remark that LOOP of FUN stays scalar because of WHY, and unmark it.  */
void gx_leave_scalar (function *fun, class loop *loop, const char *why);

/* Let FUN's vectors be divided, and give its integer divisions a form that
   vectors have.  */
void gx_enable_divisions (function *fun);

/* Add VALUE, under CONSTRAINT, to the *OPERANDS of an asm.  */

inline void
gx_add_asm_operand (vec<tree, va_gc> **operands, const char *constraint,
                    tree value)
{
  tree text = build_string (strlen (constraint) + 1, constraint);
  vec_safe_push (*operands,
                 build_tree_list (build_tree_list (NULL_TREE, text), value));
}

/* The size of a VGPR.  */
const int gx_vector_register_bytes = 256;

/* In wavefront-stack.cc.  Return the bytes of vectors that FUN can hold in
   registers and on the stack, or INT64_MAX if the stack will be made to fit.
 */
int64_t gx_room_for_spills (function *fun);

#endif
