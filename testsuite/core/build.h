/* Shorthand for writing functions of the core IR.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_BUILD_H
#define GX_TESTSUITE_BUILD_H

#include "core/ir.h"

/* A function of UNIT with N_BLOCKS empty blocks.  The first is the kernel.  */
static inline struct gx_function *
new_function (struct gx_unit *unit, int n_params, int n_blocks)
{
  gx_id id = gx_add_function (unit, unit->functions.count ? "f" : "kernel");
  struct gx_function *fn = unit->functions.at[id];
  fn->kind = id ? GX_FUNCTION : GX_KERNEL;
  fn->n_params = n_params;
  for (int block = 0; block < n_blocks; block++)
    gx_add_block (fn);
  return fn;
}

/* An instruction on A and B, as far as those are not GX_NONE.  */
static inline gx_id
put (struct gx_function *fn, gx_id block, enum gx_op op, unsigned bits,
     int64_t imm, gx_id a, gx_id b)
{
  gx_id count = (a != GX_NONE) + (b != GX_NONE);
  gx_id id = gx_append (fn, block, op, count, (gx_id[]){ a, b });
  fn->insns.at[id].bits = (uint8_t) bits;
  fn->insns.at[id].imm = imm;
  fn->insns.at[id].flags = bits == 64 ? GX_INSN_WIDE : 0;
  return id;
}

static inline gx_id
flagged (struct gx_function *fn, gx_id insn, unsigned flags)
{
  fn->insns.at[insn].flags |= flags;
  return insn;
}

/* These three go into the entry block.  */
static inline gx_id
constant (struct gx_function *fn, unsigned bits, int64_t value)
{
  return put (fn, GX_ENTRY_BLOCK, GX_OP_CONST, bits, value, GX_NONE, GX_NONE);
}

static inline gx_id
parameter (struct gx_function *fn, unsigned bits, int number)
{
  return put (fn, GX_ENTRY_BLOCK, GX_OP_PARAM, bits, number, GX_NONE, GX_NONE);
}

static inline gx_id
position (struct gx_function *fn, gx_axes axis)
{
  gx_id id = put (fn, GX_ENTRY_BLOCK, GX_OP_POSITION, 32, 0, GX_NONE, GX_NONE);
  fn->insns.at[id].adds = axis;
  return id;
}

static inline gx_id
binary (struct gx_function *fn, gx_id block, enum gx_op op, gx_id a, gx_id b)
{
  return put (fn, block, op, fn->insns.at[a].bits, 0, a, b);
}

/* A 32-bit PHI.  Its operands are set by "bring".  */
static inline gx_id
new_phi (struct gx_function *fn, gx_id block, gx_id n_operands)
{
  gx_id id = gx_insert (fn, block, GX_NONE, GX_OP_PHI, n_operands, NULL);
  fn->insns.at[id].bits = 32;
  return id;
}

static inline void
bring (struct gx_function *fn, gx_id edge, gx_id phi, gx_id value)
{
  fn->insns.at[phi].operands[fn->edges.at[edge].slot] = value;
}

/* End BLOCK with a test of A < B.  Return the edge to YES; that to NO is the
   next.  */
static inline gx_id
branch (struct gx_function *fn, gx_id block, gx_id a, gx_id b, gx_id yes,
        gx_id no)
{
  gx_id less = put (fn, block, GX_OP_ORDER, 8, 0, a, b);
  put (fn, block, GX_OP_BRANCH, 0, GX_ORIGIN_USER, less, GX_NONE);
  gx_id edge = gx_add_edge (fn, block, yes);
  gx_add_edge (fn, block, no);
  return edge;
}

static inline void
finish (struct gx_function *fn, gx_id result)
{
  put (fn, GX_EXIT_BLOCK, GX_OP_RETURN, 0, 0, result, GX_NONE);
}

#endif
