/* Align each worker's part of the buffer for OpenACC's vector reductions.

   On nvptx a vector of several warps reduces through shared memory, of which
   each worker has a part.  A call of a built-in function gives the address of
   a variable in that part, from its offset, size and alignment.  The back end
   rounds the part's size up only to the alignment of its last variable.  With
   a long and then an int that makes 12 bytes, and the second worker's long is
   misaligned.  So all calls are given the function's largest alignment:

       _1 = vector_addr (0, 8, 8);        _1 = vector_addr (0, 8, 8);
       _2 = vector_addr (8, 4, 4);   =>   _2 = vector_addr (8, 4, 8);

   The offsets do not change.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* The arguments of __builtin_nvptx_vector_addr.  */
enum vector_addr_argument
{
  VECTOR_ADDR_OFFSET,
  VECTOR_ADDR_SIZE,
  VECTOR_ADDR_ALIGNMENT
};

static bool
vector_addr_p (const gimple *stmt)
{
  return gimple_call_builtin_p (stmt, BUILT_IN_MD)
         && !strcmp (fndecl_name (gimple_call_fndecl (stmt)),
                     "__builtin_nvptx_vector_addr");
}

static unsigned
vector_addr_value (const gimple *call, vector_addr_argument which)
{
  return TREE_INT_CST_LOW (gimple_call_arg (call, which));
}

static void
align_reduction_buffer (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl)
      || oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) == 1)
    return;
  auto_vec<gimple *> calls;
  unsigned part = 0, largest = 1;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i); vector_addr_p (stmt))
        {
          unsigned end = vector_addr_value (stmt, VECTOR_ADDR_OFFSET)
                         + vector_addr_value (stmt, VECTOR_ADDR_SIZE);
          unsigned alignment = vector_addr_value (stmt, VECTOR_ADDR_ALIGNMENT);
          part = MAX (part, ROUND_UP (end, alignment));
          largest = MAX (largest, alignment);
          calls.safe_push (stmt);
        }
  if (part % largest == 0 || !gx_function_changes (fun->decl).repair)
    return;

  for (gimple *call : calls)
    {
      gimple_call_set_arg (call, VECTOR_ADDR_ALIGNMENT,
                           build_int_cst (unsigned_type_node, largest));
      update_stmt (call);
    }
  gx_remark (fun->decl, gimple_location (calls[0]), "repair", true,
             "padded each worker's buffer for vector reductions from %u to %u"
             " bytes, as GCC would misalign it",
             part, ROUND_UP (part, largest));
}

GX_DEFINE_PASS (reduction_buffers) = { .run = align_reduction_buffer };
