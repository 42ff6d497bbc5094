/* The compilation of block kernels; see core/blocks.h.

     block-lower.cc      does the work of libgomp's functions
     block-variables.cc  moves the variables that a team shares
     block-serial.cc     leaves the serial code to the leader
     block-barriers.cc   keeps the lanes together at barriers

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_BLOCKS_H
#define GX_GIMPLE_DEVICE_BLOCKS_H

#include "gimple/device/flat-asms.h"

/* Return the copy for lanes of BODY, which a team function starts.  */
tree gx_flat_body (tree body);

/* Return the calls of the current function, in reverse postorder.  */
auto_vec<gcall *> gx_all_calls ();

/* Return the function for lanes that STMT calls, or null.  */
cgraph_node *gx_defined_callee (const gimple *stmt);

/* Return, by block of the current function, the fork of the parallel region
   that it is in; null for serial code.  */
auto_vec<gcall *> gx_find_forks ();

/* Return whether the thread is among the first COUNT, as computed by SEQ.  */
tree gx_among_first (gimple_seq *seq, tree count);

/* Return the flow graph of the current function, by the indices of blocks.  */
gx_graph gx_flow_graph (gx_arena *arena);

/* Insert the result of gx_build_pin before AT, and end the block there.  */
void gx_insert_pin (gimple_stmt_iterator at);

/* Insert BARRIER, which is an asm, before STMT, with a pin.  */
void gx_insert_barrier (gimple *stmt, gasm *barrier);

/* Pin the joins of the current function at which lanes must meet before one of
   its barriers.  */
void gx_pin_joins ();

/* Move the variables that the threads of the current function share.  Those
   that do not fit shared memory go to the team's stack, at an address that the
   result must be defined as; it is null if there are none.  */
tree gx_move_team_variables ();

/* Return the bytes that a value of TYPE takes in a buffer for broadcasts.  */
inline int64_t
gx_broadcast_bytes (tree type)
{
  return ROUND_UP (int_size_in_bytes (type), 8);
}

/* Return the current function's buffer for broadcasts, of BYTES.  */
tree gx_new_broadcast_buffer (int64_t bytes);

/* Have the leader alone run the serial code of the current function, as far as
   the others can do without it, and add the barriers around its parallel
   regions.  */
void gx_guard_serial_code ();

/* Compile the current function for a block kernel, if it needs anything of
   that.  STACKS is null unless it is a kernel, and then is its parameter for
   libgomp's stacks.  */
void gx_lower_block_function (tree stacks);

#endif
