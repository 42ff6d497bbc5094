/* The PTX that combines a reduction over all lanes of a flat kernel.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TARGET_NVPTX_REDUCTION_H
#define GX_TARGET_NVPTX_REDUCTION_H

#include "core/flatten.h"

/* The bytes of a partial result in memory.  */
#define GX_PARTIAL_BYTES 8

/* Return the template of an asm statement that combines with OP the numbers of
   KIND, which is 's', 'u' or 'f', and of BITS.  Its operands are:

     %0  out: the total, in the lane where %1 is 1
     %1  out: a 32-bit flag, which is 1 in one lane of the grid
     %2  the lane's number
     %3  the identity of OP
     %4  the address of a partial result for each warp, in shared memory
     %5  that of one for each block, in global memory
     %6  that of a 32-bit counter in global memory, which is 0 before and after
 */
const char *gx_reduction_template (struct gx_arena *arena,
                                   enum gx_flat_operator op, char kind,
                                   int bits);

/* Return PATTERN as a template for OP, KIND and BITS.  In it these stand for:

     ^T  the type
     ^C  the instruction that combines two numbers
     ^B  a butterfly, which combines %v over a whole warp
     ^F  the same into the first lane, over the lanes up to %last, which are
         those of %mask; %lanes says how many there are from this one on  */
const char *gx_fill_reduction (struct gx_arena *arena, const char *pattern,
                               enum gx_flat_operator op, char kind, int bits);

/* Whether TEXT is such a template.  */
bool gx_reduction_template_p (const char *text);

#endif
