/* Align the variables in the buffers for OpenACC's reductions.

   On nvptx, workers and the warps of a long vector reduce through shared
   memory.  A call of a built-in function gives the address of a variable
   there, from its offset, size and alignment.

   A complex number of up to 8 bytes is updated by one atomic operation, but is
   aligned only for its parts.  If that shows, all offsets are doubled.

   For vectors each worker has a part of the buffer.  The back end rounds the
   part's size up only to the alignment of its last variable.  With a long and
   then an int that makes 12 bytes, and the second worker's long is misaligned.
   So all calls are given the function's largest alignment:

       _1 = vector_addr (0, 8, 8);        _1 = vector_addr (0, 8, 8);
       _2 = vector_addr (8, 4, 4);   =>   _2 = vector_addr (8, 4, 8);

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"

/* The arguments of __builtin_nvptx_worker_addr and vector_addr.  */
enum buffer_argument
{
  BUFFER_OFFSET,
  BUFFER_SIZE,
  BUFFER_ALIGNMENT
};

static auto_vec<gimple *>
buffer_calls (function *fun, const char *name)
{
  auto_vec<gimple *> calls;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i);
          gimple_call_builtin_p (stmt, BUILT_IN_MD)
          && !strcmp (fndecl_name (gimple_call_fndecl (stmt)), name))
        calls.safe_push (stmt);
  return calls;
}

static unsigned
buffer_value (const gimple *call, buffer_argument which)
{
  return TREE_INT_CST_LOW (gimple_call_arg (call, which));
}

static void
set_buffer_value (gimple *call, buffer_argument which, unsigned value)
{
  gimple_call_set_arg (call, which, build_int_cst (unsigned_type_node, value));
  update_stmt (call);
}

/* Return the alignment that the atomic update of CALL's variable needs.  */

static unsigned
update_alignment (const gimple *call)
{
  unsigned size = buffer_value (call, BUFFER_SIZE);
  return size <= 8 ? size : buffer_value (call, BUFFER_ALIGNMENT);
}

static void
align_complex_numbers (function *fun, const vec<gimple *> &calls)
{
  if (std::none_of (calls.begin (), calls.end (), [] (const gimple *call) {
        return buffer_value (call, BUFFER_ALIGNMENT) < update_alignment (call);
      }))
    return;
  for (gimple *call : calls)
    {
      set_buffer_value (call, BUFFER_OFFSET,
                        2 * buffer_value (call, BUFFER_OFFSET));
      set_buffer_value (call, BUFFER_ALIGNMENT, update_alignment (call));
    }
  gx_remark (fun->decl, gimple_location (calls[0]), "repair", true,
             "aligned a complex number for the atomic update of its"
             " reduction");
}

static void
pad_worker_parts (function *fun, const vec<gimple *> &calls)
{
  unsigned part = 0, largest = 1;
  for (gimple *call : calls)
    {
      unsigned end = buffer_value (call, BUFFER_OFFSET)
                     + buffer_value (call, BUFFER_SIZE);
      unsigned alignment = buffer_value (call, BUFFER_ALIGNMENT);
      part = MAX (part, ROUND_UP (end, alignment));
      largest = MAX (largest, alignment);
    }
  if (part % largest == 0)
    return;
  for (gimple *call : calls)
    set_buffer_value (call, BUFFER_ALIGNMENT, largest);
  gx_remark (fun->decl, gimple_location (calls[0]), "repair", true,
             "padded each worker's buffer for vector reductions from %u to %u"
             " bytes, as GCC would misalign it",
             part, ROUND_UP (part, largest));
}

static void
align_reduction_buffers (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl)
      || !gx_function_changes (fun->decl).repair)
    return;
  align_complex_numbers (fun,
                         buffer_calls (fun, "__builtin_nvptx_worker_addr"));
  auto_vec<gimple *> calls = buffer_calls (fun, "__builtin_nvptx_vector_addr");
  align_complex_numbers (fun, calls);
  if (!calls.is_empty ()
      && oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) != 1)
    pad_worker_parts (fun, calls);
}

GX_DEFINE_PASS (reduction_buffers) = { .run = align_reduction_buffers };
