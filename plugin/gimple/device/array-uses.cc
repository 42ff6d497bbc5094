/* Find how a small local array is used; see array-uses.h.

   The answers only steer inlining and unrolling, which GCC does itself and
   which are always valid.  So they need not be exact.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/array-uses.h"

#include "gimple/common/unit.h"

/* 64 registers, a quarter of what a thread can have.  */
constexpr int most_array_bytes = 256;

/* GCC unrolls before its scalar replacement only from -O2 on.  */

bool
gx_promotes_arrays_p (tree decl)
{
  return opt_for_fn (decl, optimize) >= 2 && !opt_for_fn (decl, optimize_size)
         && opt_for_fn (decl, flag_tree_sra)
         && gx_function_changes (decl).promote_arrays;
}

bool
gx_small_array_p (tree decl)
{
  if (!VAR_P (decl) || is_global_var (decl) || TREE_THIS_VOLATILE (decl)
      || lookup_attribute ("oacc gang-private", DECL_ATTRIBUTES (decl))
      || !IN_RANGE (int_size_in_bytes (TREE_TYPE (decl)), 1, most_array_bytes))
    return false;
  auto_vec<tree, 8> types;
  for (types.quick_push (TREE_TYPE (decl)); !types.is_empty ();)
    if (tree type = types.pop (); TREE_CODE (type) == ARRAY_TYPE)
      return true;
    else if (TREE_CODE (type) == RECORD_TYPE)
      for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
        if (TREE_CODE (field) == FIELD_DECL)
          types.safe_push (TREE_TYPE (field));
  return false;
}

/* Whether REFERENCE is to the array or a part of it.  */

bool
gx_array_uses::inside_p (tree reference)
{
  tree base = get_base_address (reference);
  if (!base)
    return false;
  return base == m_decl
         || (TREE_CODE (base) == MEM_REF
             && m_pointers.contains (TREE_OPERAND (base, 0)));
}

/* Whether VALUE is an address in the array.  */

bool
gx_array_uses::address_p (tree value)
{
  return TREE_CODE (value) == ADDR_EXPR ? inside_p (TREE_OPERAND (value, 0))
                                        : m_pointers.contains (value);
}

/* If REFERENCE, in STMT, is into the array, add its subscripts.  */

void
gx_array_uses::add_offsets (tree reference, gimple *stmt)
{
  if (TREE_CODE (reference) == ADDR_EXPR)
    reference = TREE_OPERAND (reference, 0);
  if (inside_p (reference))
    for (; handled_component_p (reference);
         reference = TREE_OPERAND (reference, 0))
      if (TREE_CODE (reference) == ARRAY_REF
          && TREE_CODE (TREE_OPERAND (reference, 1)) == SSA_NAME)
        offsets.safe_push ({ TREE_OPERAND (reference, 1), stmt });
}

void
gx_array_uses::add_pointer (tree name)
{
  if (TREE_CODE (name) != SSA_NAME || !POINTER_TYPE_P (TREE_TYPE (name)))
    escapes_p = true;
  else if (!m_pointers.add (name))
    m_pending.safe_push (name);
}

void
gx_array_uses::visit_assignment (gassign *assign)
{
  tree_code code = gimple_assign_rhs_code (assign);
  tree first = gimple_assign_rhs1 (assign);
  if (TREE_CODE_CLASS (code) == tcc_comparison || code == POINTER_DIFF_EXPR)
    return;
  add_offsets (gimple_assign_lhs (assign), assign);
  add_offsets (first, assign);
  if (gimple_assign_single_p (assign) || CONVERT_EXPR_CODE_P (code)
      || code == POINTER_PLUS_EXPR)
    {
      if (address_p (first))
        add_pointer (gimple_assign_lhs (assign));
    }
  else
    escapes_p = true;
  if (code == POINTER_PLUS_EXPR
      && TREE_CODE (gimple_assign_rhs2 (assign)) == SSA_NAME)
    offsets.safe_push ({ gimple_assign_rhs2 (assign), assign });
}

/* STMT names the array, or uses a pointer into it.  */

void
gx_array_uses::visit (gimple *stmt)
{
  /* OpenACC's marker of private variables only names them.  */
  if (gimple_call_internal_p (stmt, IFN_UNIQUE))
    return;
  if (gassign *assign = dyn_cast<gassign *> (stmt))
    visit_assignment (assign);
  else if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      offsets.safe_push ({ gimple_phi_result (phi), phi });
      add_pointer (gimple_phi_result (phi));
    }
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    {
      if (gimple_call_lhs (call))
        add_offsets (gimple_call_lhs (call), call);
      for (unsigned i = 0; i < gimple_call_num_args (call); i++)
        if (address_p (gimple_call_arg (call, i)))
          calls.safe_push ({ call, i });
        else
          add_offsets (gimple_call_arg (call, i), call);
    }
  else if (greturn *ret = dyn_cast<greturn *> (stmt))
    escapes_p |= address_p (gimple_return_retval (ret));
  else
    escapes_p |= !is_a<gcond *> (stmt) && !is_gimple_debug (stmt);
}

void
gx_array_uses::follow_pointers ()
{
  imm_use_iterator iterator;
  use_operand_p use;
  while (!m_pending.is_empty () && !escapes_p)
    {
      tree pointer = m_pending.pop ();
      FOR_EACH_IMM_USE_FAST (use, iterator, pointer)
        visit (USE_STMT (use));
    }
}

gx_array_uses::gx_array_uses (const gx_local &local) : m_decl (local.decl)
{
  for (gimple *stmt : local.uses)
    visit (stmt);
  follow_pointers ();
}

gx_array_uses::gx_array_uses (tree pointer)
{
  add_pointer (pointer);
  follow_pointers ();
}

/* Whether the assignment LOAD reads a table whose content GCC knows.  */

static bool
reads_constant_table_p (gimple *load)
{
  tree base = get_base_address (gimple_assign_rhs1 (load));
  return VAR_P (base) && ctor_for_folding (base) != error_mark_node;
}

bool
gx_trace_offset (tree value, hash_set<tree> &seen, vec<gphi *> &counters,
                 vec<tree> &inputs)
{
  /* A longer computation is no subscript, and tracing it for each of many
     arrays would take quadratic time.  */
  const unsigned most_names = 500;
  auto_vec<tree, 16> pending;
  for (pending.quick_push (value); !pending.is_empty ();)
    {
      value = pending.pop ();
      if (TREE_CODE (value) != SSA_NAME || seen.add (value))
        continue;
      gimple *def = SSA_NAME_DEF_STMT (value);
      if (SSA_NAME_IS_DEFAULT_DEF (value)
          || (gimple_assign_load_p (def) && !reads_constant_table_p (def)))
        {
          inputs.safe_push (value);
          continue;
        }
      if (is_a<gphi *> (def)
          && gimple_bb (def)->loop_father->header == gimple_bb (def))
        counters.safe_push (as_a<gphi *> (def));
      else if (!is_gimple_assign (def) || seen.elements () > most_names)
        return false;
      use_operand_p use;
      ssa_op_iter iterator;
      FOR_EACH_PHI_OR_STMT_USE (use, def, iterator, SSA_OP_USE)
        pending.safe_push (USE_FROM_PTR (use));
    }
  return true;
}
