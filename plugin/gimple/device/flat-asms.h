/* The statements and variables by which flat kernels and block kernels use the
   hardware.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_FLAT_ASMS_H
#define GX_GIMPLE_DEVICE_FLAT_ASMS_H

#include "gimple/common/flat.h"

/* Return an asm statement with TEXT, whose OUTPUTS and INPUTS are registers.
   The second is also volatile, and may access any memory.  */
gasm *gx_register_asm (const char *text, std::initializer_list<tree> outputs,
                       std::initializer_list<tree> inputs);
gasm *gx_ordered_asm (const char *text, std::initializer_list<tree> outputs,
                      std::initializer_list<tree> inputs);

/* Return the special register NAME, as read by a statement added to SEQ.  */
tree gx_read_register (gimple_seq *seq, const char *name);

/* Return the lane's index, as computed by SEQ.  WARP is that of its warp.  */
tree gx_lane_index (gimple_seq *seq, tree warp);

/* Return a statement that does nothing, and must end its block.  GCC does not
   copy that block, so all lanes meet at the same instructions there.  */
gcall *gx_build_pin ();

/* Return a new static variable of TYPE, whose symbol has WHAT.  It is in
   shared memory if SHARED_P, and otherwise starts as zero.  */
tree gx_new_static (const char *what, tree type, bool shared_p);

/* The operator of the reduction that the marker CALL stands for, and the kind
   of its numbers, as PTX names that.  */
gx_flat_operator gx_marker_operator (const gcall *call);
char gx_number_kind (tree type);

/* Return the result of such a marker, as computed by SEQ.  TOTAL is valid in
   the lane where the number CHOSEN is not zero.  */
tree gx_reduction_result (gimple_seq *seq, tree total, tree chosen);

#endif
