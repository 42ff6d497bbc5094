/* Split the exchanges between lanes for which the device has no instruction.

   A lastprivate clause or a reduction makes GCC send a value of any type to
   the other lanes.  The back end can do that only for a scalar, and crashes on
   an array, a structure, a vector or a wide integer.  These go word by word:

       t = .GOMP_SIMT_XCHG_IDX (t, lane);
   =>
       _1 = MEM[&t];
       _2 = .GOMP_SIMT_XCHG_IDX (_1, lane);
       MEM[&t] = _2;
       _3 = MEM[&t + 4];
       ...

   No loop is needed, since the value has had to fit a lane's stack.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/simd-loops.h"

/* An aggregate may own what its pointers point to, and each lane would then
   free the same memory.  */

bool
gx_exchangeable_p (tree type)
{
  auto_vec<tree, 16> open;
  if (AGGREGATE_TYPE_P (type))
    open.quick_push (type);
  while (!open.is_empty ())
    {
      type = strip_array_types (open.pop ());
      if (POINTER_TYPE_P (type) || TREE_ADDRESSABLE (type))
        return false;
      if (RECORD_OR_UNION_TYPE_P (type))
        for (tree field = TYPE_FIELDS (type); field;
             field = DECL_CHAIN (field))
          if (TREE_CODE (field) == FIELD_DECL)
            open.safe_push (TREE_TYPE (field));
    }
  return true;
}

/* Before AT, exchange the bytes of VARIABLE in place, as CALL would.  */

static void
exchange_words (gimple_stmt_iterator *at, const gcall *call, tree variable)
{
  tree any = build_pointer_type_for_mode (char_type_node, ptr_mode, true);
  int64_t size = int_size_in_bytes (TREE_TYPE (variable));
  SET_DECL_ALIGN (variable, MAX (DECL_ALIGN (variable), 4 * BITS_PER_UNIT));
  for (int64_t offset = 0; offset < size;)
    {
      tree type
          = size - offset >= 4 ? uint32_type_node : unsigned_char_type_node;
      tree word
          = build2 (MEM_REF, type, build1 (ADDR_EXPR, ptr_type_node, variable),
                    build_int_cst (any, offset));
      tree own = make_ssa_name (type), other = make_ssa_name (type);
      gcall *exchange = gimple_build_call_internal (
          gimple_call_internal_fn (call), 2, own, gimple_call_arg (call, 1));
      gimple_call_set_lhs (exchange, other);
      for (gimple *stmt : std::initializer_list<gimple *>{
               gimple_build_assign (own, word), exchange,
               gimple_build_assign (unshare_expr (word), other) })
        {
          gimple_set_location (stmt, gimple_location (call));
          gsi_insert_before (at, stmt, GSI_SAME_STMT);
        }
      offset += int_size_in_bytes (type);
    }
}

bool
gx_split_exchange (gimple *stmt)
{
  if (!gx_exchange_p (stmt))
    return false;
  tree sent = gimple_call_arg (stmt, 0), received = gimple_call_lhs (stmt);
  tree type = TREE_TYPE (sent);
  if (!received || !gx_may_need_slot_p (type) || TYPE_MODE (type) == DCmode)
    return false;

  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  tree variable = received;
  if (!VAR_P (received) || received != sent)
    {
      variable = create_tmp_var (TYPE_MAIN_VARIANT (type));
      DECL_NOT_GIMPLE_REG_P (variable) = is_gimple_reg_type (type);
      gsi_insert_before (&at, gimple_build_assign (variable, sent),
                         GSI_SAME_STMT);
    }
  exchange_words (&at, as_a<gcall *> (stmt), variable);
  unlink_stmt_vdef (stmt);
  gsi_replace (&at,
               variable == received ? gimple_build_nop ()
                                    : gimple_build_assign (received, variable),
               false);
  return true;
}
