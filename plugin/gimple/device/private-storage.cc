/* The code that takes OpenACC's private variables out of the frame.

   A function allocates its storage on entry.  Each variable has a part of it,
   with a copy for each thread of its scope:

                                      base = take ();
       fork worker                    fork worker
         fork vector                    p = base + worker * sizeof row;
           row[i] = ...        =>       fork vector
         ...                              (*p)[i] = ...
       return                         give (base);

   A scalar that is merged has a slot there:

       fork vector                    slot = old = x;
         if (...)                     fork vector
           x = ...             =>       ...
       join vector                      if (x != old)
                                          slot = x;
                                      join vector
                                      x = slot;

   The storage is global memory to GCC, which therefore moves no access to it
   past a fork or a join.  The fences order those accesses.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/privates.h"

#include "gimple/common/pass.h"
#include "gimple/device/assembly.h"
#include "gimple/lift/locals.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "results/words.h"
#include "target/nvptx-storage.h"
}

/* Start on the storage of FN.  It is allocated once for each call, and a gang
   or worker routine is called by a whole gang.  */

gx_storage_builder::gx_storage_builder (gx_function *fn) : m_fn (fn)
{
  tree attribute = oacc_get_fn_attrib (current_function_decl);
  int level = attribute ? oacc_fn_attrib_level (attribute) : GOMP_DIM_MAX;
  m_taker = level == GOMP_DIM_MAX      ? GX_AXIS_LANE
            : level == GOMP_DIM_VECTOR ? GX_AXIS_WORKER
                                       : GX_AXIS_GANG;
}

gx_axis
gx_storage_builder::owner (const gx_fork *scope) const
{
  return scope ? scope->axis : m_taker;
}

/* A function NAME of TYPE that is defined at the end of the unit.  */

static tree
declare (const char *name, tree type)
{
  tree decl = build_fn_decl (name, type);
  DECL_EXTERNAL (decl) = TREE_PUBLIC (decl) = false;
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  return decl;
}

/* The edge on which the threads of SCOPE start.  */

edge
gx_storage_builder::start_of (const gx_fork *scope) const
{
  return single_succ_edge (
      gimple_bb (scope ? scope->fork : SSA_NAME_DEF_STMT (m_base)));
}

/* SEQ gets a block of its own, so that addresses which are computed later come
   before it.  */

void
gx_storage_builder::insert_on_entry (gimple_seq seq)
{
  gimple_stmt_iterator at = gsi_start_bb (
      split_edge (m_base ? start_of (NULL)
                         : single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun))));
  gsi_insert_seq_after (&at, seq, GSI_NEW_STMT);
}

/* Insert SEQ before STMT.  */

static void
insert_before (gimple *stmt, gimple_seq seq)
{
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_seq_before (&at, seq, GSI_SAME_STMT);
}

/* The statements at which SCOPE ends.  */

static auto_vec<gimple *>
ends_of (const gx_fork *scope)
{
  auto_vec<gimple *> ends;
  if (!scope)
    for (edge e : EXIT_BLOCK_PTR_FOR_FN (cfun)->preds)
      ends.safe_push (gx_last_statement (e->src));
  else if (scope->join)
    ends.safe_push (scope->join);
  return ends;
}

/* Add the call that allocates the storage, on entry.  Its name tells the
   analyses which threads have a copy; see target/nvptx.c.  */

void
gx_storage_builder::take ()
{
  static unsigned count;
  gx_private_storage *storage = m_fn->storage
      = GX_NEW (&m_fn->arena, gx_private_storage, 1);
  storage->take = gx_format (&m_fn->arena, "__gpuxform_take_%s_%u",
                             gx_axis_name (m_taker), count);
  storage->give = gx_format (&m_fn->arena, "__gpuxform_give_%u", count++);
  storage->taker = m_taker;
  storage->alignment = UNITS_PER_WORD;

  gcall *call = gimple_build_call (
      declare (storage->take, build_function_type_list (ptr_type_node, NULL)),
      0);
  m_base = make_ssa_name (ptr_type_node);
  gimple_call_set_lhs (call, m_base);
  gimple_stmt_iterator entry = gsi_start_bb (
      split_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun))));
  gsi_insert_after (&entry, call, GSI_NEW_STMT);
}

/* Add to SEQ a call of the internal FUNCTION for AXIS, and return its result
   as a size.  */

static tree
ask_dimension (gimple_seq *seq, internal_fn function, gx_axis axis)
{
  gcall *call = gimple_build_call_internal (
      function, 1, build_int_cst (unsigned_type_node, axis));
  gimple_call_set_lhs (call, make_ssa_name (integer_type_node));
  gimple_seq_add_stmt (seq, call);
  return gimple_convert (seq, sizetype, gimple_call_lhs (call));
}

/* Set BYTES aside with ALIGNMENT for each thread of SCOPE.  Return the address
   of a thread's own, which is computed at the start of SCOPE.  */

tree
gx_storage_builder::allocate (const gx_fork *scope, int64_t bytes,
                              int64_t alignment)
{
  if (!m_base)
    take ();
  gx_private_storage *storage = m_fn->storage;
  int64_t start = ROUND_UP (storage->bytes, alignment);
  int64_t size = ROUND_UP (MAX (bytes, 1), alignment);
  gimple_seq seq = NULL;
  tree offset = size_int (start);
  int launch[GX_N_AXES] = {};
  auto multiply = [&] (gx_axis axis, int copies) {
    tree position = ask_dimension (&seq, IFN_GOACC_DIM_POS, axis);
    offset = gimple_build (
        &seq, PLUS_EXPR, sizetype, offset,
        gimple_build (&seq, MULT_EXPR, sizetype, position, size_int (size)));
    size *= copies;
  };
  for (int axis = GX_AXIS_WORKER; scope && axis < GX_N_AXES; axis++)
    launch[axis] = oacc_get_fn_dim_size (current_function_decl, axis);
  if (scope && scope->axis == GX_AXIS_LANE)
    multiply (GX_AXIS_LANE, launch[GX_AXIS_LANE]);
  if (scope && scope->under_workers_p)
    multiply (GX_AXIS_WORKER, gx_most_workers (launch));

  storage->bytes = start + size;
  storage->alignment = MAX (storage->alignment, alignment);
  tree address
      = gimple_build (&seq, POINTER_PLUS_EXPR, ptr_type_node, m_base, offset);
  gsi_insert_seq_on_edge (start_of (scope), seq);
  return address;
}

/* The copy of DECL at ADDRESS.  */

static tree
copy_at (tree address, tree decl)
{
  tree type = TREE_TYPE (decl);
  tree copy = build2 (MEM_REF, type, address,
                      build_int_cst (build_pointer_type (type), 0));
  TREE_THIS_VOLATILE (copy) = TREE_SIDE_EFFECTS (copy)
      = TREE_THIS_VOLATILE (decl);
  return copy;
}

/* Add to SEQ a read of PLACE, and return its result.  */

static tree
load (gimple_seq *seq, tree place)
{
  tree value = make_ssa_name (TYPE_MAIN_VARIANT (TREE_TYPE (place)));
  gimple_seq_add_stmt (seq, gimple_build_assign (value, place));
  return value;
}

/* The statements that copy FROM to TO, which are both in memory.  */

static gimple_seq
build_copy (tree to, tree from)
{
  gimple_seq seq = NULL;
  if (is_gimple_reg_type (TREE_TYPE (from)))
    from = load (&seq, from);
  gimple_seq_add_stmt (&seq, gimple_build_assign (to, from));
  return seq;
}

namespace
{

/* The replacement of DECL by its copy at ADDRESS, in one statement.  */
struct redirection
{
  tree decl, address;
  gimple_seq before; /* What the new operands need.  */
};

}

/* A callback of walk_tree that makes OPERAND name the copy in the redirection
   DATA.  An address in the copy is no constant, and gets a statement.  */

static tree
redirect (tree *operand, int *walk_subtrees, void *data)
{
  redirection &r = *static_cast<redirection *> (data);
  if (*operand == r.decl)
    *operand = copy_at (r.address, r.decl);
  else if (TREE_CODE (*operand) == ADDR_EXPR
           && get_base_address (TREE_OPERAND (*operand, 0)) == r.decl)
    {
      tree address = unshare_expr (*operand);
      walk_tree (&TREE_OPERAND (address, 0), redirect, data, NULL);
      recompute_tree_invariant_for_addr_expr (address);
      *operand = load (&r.before, address);
    }
  else
    return NULL_TREE;
  *walk_subtrees = false;
  return NULL_TREE;
}

void
gx_redirect_statement (gimple *stmt, tree decl, tree address)
{
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
      {
        redirection r = { decl, address, NULL };
        tree argument = gimple_phi_arg_def (phi, i);
        walk_tree (&argument, redirect, &r, NULL);
        SET_PHI_ARG_DEF (phi, i, argument);
        gsi_insert_seq_on_edge (gimple_phi_arg_edge (phi, i), r.before);
      }
  else if (gimple_debug_bind_p (stmt))
    {
      gimple_debug_bind_reset_value (stmt);
      update_stmt (stmt);
    }
  else if (!is_gimple_debug (stmt) && !gimple_clobber_p (stmt)
           && !is_a<greturn *> (stmt))
    {
      redirection r = { decl, address, NULL };
      gx_walk_operands (stmt, redirect, &r);
      if (gimple_assign_single_p (stmt))
        gimple_assign_set_rhs_code (stmt,
                                    TREE_CODE (gimple_assign_rhs1 (stmt)));
      gimple_seq_set_location (r.before, gimple_location (stmt));
      insert_before (stmt, r.before);
      update_stmt (stmt);
    }
}

/* A return must name a declaration, so the value goes back there.  */

void
gx_storage_builder::move (tree decl, const gx_fork *scope,
                          const vec<gimple *> &inside, bool keep_p)
{
  tree address = allocate (scope, int_size_in_bytes (TREE_TYPE (decl)),
                           DECL_ALIGN_UNIT (decl));
  if (keep_p || TREE_CODE (decl) == PARM_DECL)
    gsi_insert_seq_on_edge (start_of (scope),
                            build_copy (copy_at (address, decl), decl));
  for (gimple *stmt : inside)
    if (is_a<greturn *> (stmt))
      insert_before (stmt, build_copy (decl, copy_at (address, decl)));
    else
      gx_redirect_statement (stmt, decl, address);
  if (keep_p)
    for (gimple *end : ends_of (scope))
      insert_before (end, build_copy (decl, copy_at (address, decl)));
}

/* The part of TYPE that is at OFFSET in the slot at ADDRESS.  */

static tree
slot_at (tree address, tree type, int64_t offset = 0)
{
  tree slot = build2 (MEM_REF, build_qualified_type (type, TYPE_QUAL_VOLATILE),
                      address, build_int_cst (ptr_type_node, offset));
  TREE_THIS_VOLATILE (slot) = TREE_SIDE_EFFECTS (slot) = true;
  return slot;
}

/* Return the address of a slot that gets VALUE before FORK.
   OUTER is the fork around that.  */

tree
gx_storage_builder::open_slot (tree value, const gx_fork &fork,
                               const gx_fork *outer)
{
  tree type = TREE_TYPE (value);
  tree slot = allocate (outer, int_size_in_bytes (type),
                        MAX (TYPE_ALIGN_UNIT (type), UNITS_PER_WORD));
  insert_before (fork.fork, gimple_build_assign (slot_at (slot, type), value));
  return slot;
}

/* Add to SEQ what takes element INDEX of VALUE, of the type ELEMENT, and
   return that as an integer or a pointer.  A scalar is its own only element.
 */

static tree
bits_of (gimple_seq *seq, tree value, tree element, unsigned index)
{
  if (VECTOR_TYPE_P (TREE_TYPE (value)))
    value = gimple_build (
        seq, BIT_FIELD_REF, element, value, TYPE_SIZE (element),
        bitsize_int (index * tree_to_uhwi (TYPE_SIZE (element))));
  else if (TREE_CODE (TREE_TYPE (value)) == COMPLEX_TYPE)
    value = gimple_build (seq, index ? IMAGPART_EXPR : REALPART_EXPR, element,
                          value);
  if (!FLOAT_TYPE_P (element))
    return value;
  return gimple_build (
      seq, VIEW_CONVERT_EXPR,
      build_nonstandard_integer_type (tree_to_uhwi (TYPE_SIZE (element)), 1),
      value);
}

/* Add to SEQ the operands of a statement that stores VALUE at OFFSET in SLOT,
   and return it.  Several threads may do so at once, so it is atomic where the
   device allows.  If ALONE_P, the rest of the slot's word is unused.  */

static gimple *
build_slot_store (gimple_seq *seq, tree slot, int64_t offset, tree value,
                  bool alone_p)
{
  int64_t bytes = int_size_in_bytes (TREE_TYPE (value));
  if (bytes > 8 || (bytes < 4 && !alone_p))
    return gimple_build_assign (slot_at (slot, TREE_TYPE (value), offset),
                                value);
  tree exchange = builtin_decl_explicit (
      bytes == 8 ? BUILT_IN_ATOMIC_EXCHANGE_8 : BUILT_IN_ATOMIC_EXCHANGE_4);
  tree address = gimple_build (seq, POINTER_PLUS_EXPR, ptr_type_node, slot,
                               size_int (offset));
  return gimple_build_call (
      exchange, 3, address,
      gimple_convert (seq, TREE_TYPE (TREE_TYPE (exchange)), value),
      build_int_cst (integer_type_node, MEMMODEL_RELAXED));
}

/* Before the join of FORK, store in SLOT each element of AFTER that is not as
   in BEFORE.  Return the slot's value after the join.  */

tree
gx_storage_builder::close_slot (tree slot, tree before, tree after,
                                const gx_fork &fork)
{
  tree type = TREE_TYPE (after);
  tree element = VECTOR_TYPE_P (type) || TREE_CODE (type) == COMPLEX_TYPE
                     ? TREE_TYPE (type)
                     : type;
  int64_t bytes = int_size_in_bytes (type), step = int_size_in_bytes (element);
  gimple_seq seq = NULL;
  for (int64_t at = 0; at < bytes; at += step)
    {
      tree now = bits_of (&seq, after, element, at / step);
      tree old = bits_of (&seq, before, element, at / step);
      gimple *test = gimple_build_assign (make_ssa_name (boolean_type_node),
                                          NE_EXPR, now, old);
      gimple *store = build_slot_store (&seq, slot, at, now, step == bytes);
      gimple_seq_add_stmt (&seq, test);
      gimple_seq_add_stmt (&seq, store);
      m_tests.safe_push (test);
    }
  insert_before (fork.join, seq);

  seq = NULL;
  tree merged = load (&seq, slot_at (slot, type));
  gsi_insert_seq_on_edge (single_succ_edge (gimple_bb (fork.join)), seq);
  return merged;
}

tree
gx_storage_builder::merge_value (tree before, tree after, const gx_fork &fork,
                                 const gx_fork *outer)
{
  return close_slot (open_slot (before, fork, outer), before, after, fork);
}

/* The old value is read back from the slot.  DECL may not have been set, and
   then GCC could take it for a different value at each use.  */

void
gx_storage_builder::merge_variable (tree decl, const gx_fork &fork,
                                    const gx_fork *outer)
{
  gimple_seq seq = NULL;
  tree value = load (&seq, decl);
  insert_before (fork.fork, seq);
  tree slot = open_slot (value, fork, outer);

  seq = NULL;
  tree before = load (&seq, slot_at (slot, TREE_TYPE (value)));
  gimple_seq_add_stmt (&seq, gimple_build_assign (decl, before));
  insert_before (fork.fork, seq);

  seq = NULL;
  tree after = load (&seq, decl);
  insert_before (fork.join, seq);
  gsi_insert_on_edge (
      single_succ_edge (gimple_bb (fork.join)),
      gimple_build_assign (decl, close_slot (slot, before, after, fork)));
}

/* Let the statement after TEST run only if the result of that is true.  */

static void
guard_next (gimple *test)
{
  gimple_stmt_iterator next = gsi_for_stmt (test);
  gsi_next (&next);
  gimple *guarded = gsi_stmt (next);
  basic_block bb = insert_cond_bb (
      gimple_bb (test), test,
      gimple_build_cond (NE_EXPR, gimple_assign_lhs (test), boolean_false_node,
                         NULL_TREE, NULL_TREE),
      profile_probability::unlikely ());
  next = gsi_for_stmt (guarded);
  gsi_move_to_bb_end (&next, bb);
}

bool
gx_storage_builder::finish ()
{
  if (!m_base)
    return false;
  gx_private_storage *storage = m_fn->storage;
  storage->bytes = ROUND_UP (storage->bytes, storage->alignment);
  tree give = declare (
      storage->give,
      build_function_type_list (void_type_node, ptr_type_node, NULL));
  for (gimple *end : ends_of (NULL))
    insert_before (end, gimple_build_call (give, 1, m_base));
  gsi_commit_edge_inserts ();
  for (gimple *test : m_tests)
    guard_next (test);
  return true;
}

/* The sizes of GCC's own buffers in shared memory are known only from their
   declarations, which the hook TARGET_ASM_FILE_END prints.  It prints nothing
   else, so it is run early and its output is read.  */

void
gx_finish_private_storage (gx_unit *unit)
{
  if (std::none_of (unit->functions.at,
                    unit->functions.at + unit->functions.count,
                    [] (const gx_function *fn) { return fn->storage; }))
    return;
  gx_captured_assembly declarations;
  targetm.asm_out.file_end ();
  targetm.asm_out.file_end = [] {};
  const char *text = declarations.finish ();
  fputs (text, asm_out_file);
  gx_place_storage (unit, gx_current_target ()->most_shared_bytes
                              - gx_shared_bytes_in_ptx (text));
  gx_write_ptx_storage (asm_out_file, unit);
}
