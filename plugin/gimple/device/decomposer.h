/* What the files of vector decomposition share:

     decompose-locals.cc   which local vectors only plain accesses touch
     decompose-read.cc     GIMPLE to the core's description
     decompose-write.cc    the core's steps to GIMPLE
     decompose.cc          the passes, and their records

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_DECOMPOSER_H
#define GX_GIMPLE_DEVICE_DECOMPOSER_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/decompose.h"
}

/* A statement or PHI, and the call that starts its SIMT region, if any.  */
struct gx_placed_statement
{
  gimple *stmt;
  const gcall *region;
};

struct gx_local_vector : gx_vector_uses
{
  gx_local_vector () : gx_vector_uses () {}

  gx_id value = GX_NONE;
  const gcall *region = NULL; /* Of the latest mention.  */
  bool mentioned = false, in_asm = false, indexed = false;
};

/* BITS bits of DECL from OFFSET on, or one element of them if INDEX.  */
struct gx_local_access
{
  tree decl, index;
  int64_t offset, bits;
};

struct gx_decomposer
{
  gx_vector_function fn = {};
  auto_vec<gx_placed_statement> body; /* In reverse postorder.  */
  auto_bitmap reached;                /* The blocks that can run.  */
  hash_map<tree, gx_local_vector> locals;
  auto_vec<tree> trees;          /* By value; null if GIMPLE has none.  */
  auto_vec<gimple *> statements; /* By operation.  */
  auto_vec<tree> elements;       /* By gx_shape.element.  */
};

/* decompose-locals.cc.  Whether TYPE is a vector that can be split, and
   whether it is that or a scalar whose bits can be part of one.  */
bool gx_splittable_p (tree type);
bool gx_plain_bits_p (tree type);

/* Fill in the body and the locals of D.  */
void gx_find_local_vectors (gx_decomposer &d, function *fun);

/* Null unless DECL is a local whose parts can become registers.  */
gx_local_vector *gx_splittable_local (gx_decomposer &d, tree decl);

/* Whether REFERENCE is a plain access to a local vector.  */
bool gx_parse_local_access (tree reference, gx_local_access *access);

/* decompose-read.cc.  It changes nothing in GCC's IR.  */
void gx_read_vectors (gx_decomposer &d, function *fun);

/* decompose-write.cc.  Insertions on edges are left to be committed.  */
void gx_write_web (gx_decomposer &d, const gx_web_plan &plan);

#endif
