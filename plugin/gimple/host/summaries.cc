/* Store a summary of each offloaded function in the object.

   The link decides some things before it has read any body, and core/traits.h
   says what it needs to know.  This pass finds that for each function by
   itself, when early inlining and SRA have removed what locals they can:

       void f (int *p) {
         int a[8];
         g (a);                      =>   "gpuxform summary" ("1", "32",
         #pragma omp atomic                 "escape", "atomic", "local-atomic")
         ++*p;
       }

   1. Find where each SSA name may point, by a flow-insensitive propagation.
   2. Scan the statements for locals, asms, escapes and calls.
   3. Judge the addresses of the atomic operations.

   Memory is not tracked: an address that is stored has escaped, and a pointer
   that is loaded may be any that has.  Sizes are those before inlining and
   scalar replacement at the link, and leave out spills.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/annotations.h"
#include "gimple/common/atomic-loops.h"
#include "gimple/common/pass.h"
#include "gimple/common/stored-traits.h"
#include "gimple/host/flatten.h"
#include "gimple/host/waits.h"

namespace
{

/* Where a value may point, besides global memory.  */
enum
{
  INTO_FRAME = 1 << 0,  /* At a local of this function.  */
  INTO_ESCAPED = 1 << 1 /* At any local whose address has escaped.  */
};

class summariser
{
public:
  explicit summariser (function *fun);
  gx_traits traits = {};

private:
  void
  add (gx_trait trait, bool holds_p = true)
  {
    traits.set |= holds_p << trait;
  }

  bool local_p (tree t) const;
  unsigned target_of (tree value) const;
  unsigned target_of_result (gimple *stmt) const;
  void find_targets ();
  static tree count_local (tree *operand, int *, void *self);
  void scan_call (gcall *call);
  void scan (gimple *stmt);

  function *m_fun;
  bool m_kernel_p;
  auto_vec<unsigned char> m_targets; /* By SSA version.  */
  hash_set<tree> m_counted;          /* The locals in TRAITS.FRAME_BYTES.  */
  unsigned m_atomic_targets = 0;
};

bool
summariser::local_p (tree t) const
{
  return (VAR_P (t) || TREE_CODE (t) == PARM_DECL
          || TREE_CODE (t) == RESULT_DECL)
         && !is_global_var (t);
}

/* Return where the operand VALUE may point.  A kernel's argument, and what it
   points at, come from the host.  */

unsigned
summariser::target_of (tree value) const
{
  while (TREE_CODE (value) == ADDR_EXPR)
    {
      tree object = get_base_address (TREE_OPERAND (value, 0));
      if (!object || TREE_CODE (object) != MEM_REF)
        return local_p (object) ? INTO_FRAME : 0;
      value = TREE_OPERAND (object, 0);
    }
  if (TREE_CODE (value) == SSA_NAME)
    return m_targets[SSA_NAME_VERSION (value)];
  if (CONSTANT_CLASS_P (value))
    return 0;
  tree base = get_base_address (value);
  tree pointer = base && TREE_CODE (base) == MEM_REF ? TREE_OPERAND (base, 0)
                                                     : NULL_TREE;
  bool from_host_p = m_kernel_p && pointer && TREE_CODE (pointer) == SSA_NAME
                     && SSA_NAME_IS_DEFAULT_DEF (pointer);
  return from_host_p ? 0 : INTO_ESCAPED;
}

/* Return where the result of STMT may point.  An offset does not take a
   pointer out of its object.  */

unsigned
summariser::target_of_result (gimple *stmt) const
{
  unsigned target = 0;
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
      target |= target_of (gimple_phi_arg_def (phi, i));
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    {
      target = gimple_alloca_call_p (call) ? INTO_FRAME : INTO_ESCAPED;
      for (unsigned i = 0; i < gimple_call_num_args (call); i++)
        target |= target_of (gimple_call_arg (call, i));
    }
  else if (!is_gimple_assign (stmt))
    target = INTO_ESCAPED;
  else if (tree_code code = gimple_assign_rhs_code (stmt);
           TREE_CODE_CLASS (code) != tcc_comparison
           && code != POINTER_DIFF_EXPR)
    {
      unsigned count = code == POINTER_PLUS_EXPR ? 2 : gimple_num_ops (stmt);
      for (unsigned i = 1; i < count; i++)
        target |= target_of (gimple_op (stmt, i));

      /* Also through vectors, and parts of them.  */
      ssa_op_iter iterator;
      tree used;
      if (!gimple_vuse (stmt) && code != ADDR_EXPR)
        FOR_EACH_SSA_TREE_OPERAND (used, stmt, iterator, SSA_OP_USE)
          target |= target_of (used) & INTO_FRAME;
    }
  return target;
}

void
summariser::find_targets ()
{
  m_targets.safe_grow_cleared (vec_safe_length (SSANAMES (m_fun)));
  auto_vec<tree> pending;
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, m_fun)
    {
      if (SSA_NAME_IS_DEFAULT_DEF (name))
        m_targets[version] = m_kernel_p ? 0 : INTO_ESCAPED;
      else
        pending.safe_push (name);
    }
  while (!pending.is_empty ())
    {
      name = pending.pop ();
      if (virtual_operand_p (name))
        continue;
      unsigned char &known = m_targets[SSA_NAME_VERSION (name)];
      unsigned found = target_of_result (SSA_NAME_DEF_STMT (name));
      if (!(found & ~known))
        continue;
      known |= found;
      imm_use_iterator iterator;
      use_operand_p use;
      FOR_EACH_IMM_USE_FAST (use, iterator, name)
        if (gimple *user = USE_STMT (use);
            tree result = is_a<gphi *> (user) ? gimple_phi_result (user)
                                              : gimple_get_lhs (user))
          if (TREE_CODE (result) == SSA_NAME)
            pending.safe_push (result);
    }
}

/* For walk_tree: add OPERAND to the frame of the summariser SELF, if it is a
   local in memory.  Without optimisation all the user's variables are.  */

tree
summariser::count_local (tree *operand, int *, void *self)
{
  summariser &s = *static_cast<summariser *> (self);
  tree decl = *operand;
  if (TREE_CODE (decl) == SSA_NAME)
    {
      decl = SSA_NAME_VAR (decl);
      if (!decl || DECL_IGNORED_P (decl)
          || opt_for_fn (s.m_fun->decl, optimize))
        return NULL_TREE;
    }
  if (s.local_p (decl) && !s.m_counted.add (decl))
    {
      HOST_WIDE_INT bytes = int_size_in_bytes (TREE_TYPE (decl));
      bytes = bytes < 0 || bytes > GX_ENDLESS ? +GX_ENDLESS : bytes;
      HOST_WIDE_INT align = DECL_ALIGN_UNIT (decl);
      s.traits.frame_bytes = ROUND_UP (s.traits.frame_bytes, align);
      s.traits = gx_merge_traits (s.traits, { 0, bytes });
    }
  return NULL_TREE;
}

/* Whether the atomic operation CALL, which is the built-in NAME or an internal
   function, has a size for which the devices have no instruction.  */

bool
library_atomic_p (gcall *call, const char *name)
{
  int bytes = gimple_call_internal_p (call)
                  ? tree_to_shwi (gimple_call_arg (call, 3)) & 0xff
                  : strtol (strrchr (name, '_') + 1, NULL, 10);
  bool move_p
      = strstr (name, "__atomic_load_") || strstr (name, "__atomic_store_");
  return bytes > 8 || bytes < (move_p ? 1 : 4);
}

/* Return the trait for SWAP, a compare-and-swap at one address.  */

gx_trait
contention_of (gcall *swap)
{
  gx_addition_loop loop;
  if (!gx_match_addition_loop (swap, &loop))
    return GX_TRAIT_CONTENDS;
  return SCALAR_FLOAT_TYPE_P (TREE_TYPE (loop.addend))
                 && int_size_in_bytes (TREE_TYPE (loop.addend)) == 8
             ? GX_TRAIT_SUMS_DOUBLES
             : GX_TRAIT_SUMS_FLOATS;
}

/* For walk_tree: return OPERAND if it is the address of a string or of a
   constant variable, and is not simply dereferenced.  */

tree
find_constant_address (tree *operand, int *descend_p, void *)
{
  *descend_p = TREE_CODE (*operand) != MEM_REF;
  if (TREE_CODE (*operand) != ADDR_EXPR)
    return NULL_TREE;
  tree object = get_base_address (TREE_OPERAND (*operand, 0));
  return CONSTANT_CLASS_P (object) || TREE_CODE (object) == CONST_DECL
                 || (VAR_P (object) && is_global_var (object)
                     && TREE_READONLY (object))
             ? *operand
             : NULL_TREE;
}

/* Whether STMT may hand on the address of a constant.  The library's functions
   that print, copy or end the program do not.  */

bool
takes_constant_address_p (gimple *stmt)
{
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
      if (walk_tree (gimple_phi_arg_def_ptr (phi, i), find_constant_address,
                     NULL, NULL))
        return true;
  if (is_a<gphi *> (stmt) || is_gimple_debug (stmt))
    return false;
  if (tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL;
      callee
      && (gimple_call_builtin_p (stmt, BUILT_IN_PRINTF)
          || gimple_call_builtin_p (stmt, BUILT_IN_PUTS)
          || (gimple_call_builtin_p (stmt, BUILT_IN_MEMCPY)
              && !gimple_call_lhs (stmt))
          || (DECL_EXTERNAL (callee) && gimple_call_noreturn_p (stmt))))
    return false;
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    if (walk_tree (gimple_op_ptr (stmt, i), find_constant_address, NULL, NULL))
      return true;
  return false;
}

void
summariser::scan_call (gcall *call)
{
  tree decl = gimple_call_fndecl (call), type = gimple_call_fntype (call);
  bool internal_p = gimple_call_internal_p (call);
  bool built_in_p = decl && fndecl_built_in_p (decl, BUILT_IN_NORMAL);
  const char *name = built_in_p ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
  bool swap_p = gimple_call_internal_p (call, IFN_ATOMIC_COMPARE_EXCHANGE)
                || strstr (name, "_compare_");
  bool atomic_p
      = (swap_p || strstr (name, "__atomic_") || strstr (name, "__sync_"))
        && gimple_call_num_args (call)
        && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, 0)));
  if (atomic_p)
    m_atomic_targets |= target_of (gimple_call_arg (call, 0));
  add (GX_TRAIT_ATOMIC, atomic_p);
  add (GX_TRAIT_WAITS, atomic_p && gx_may_wait_p (m_fun, call));
  add (GX_TRAIT_COMPARE_AND_SWAP, atomic_p && swap_p);
  if (atomic_p && swap_p
      && gx_fixed_address_p (m_fun, gimple_call_arg (call, 0)))
    add (contention_of (call));
  add (GX_TRAIT_LIBRARY_ATOMIC, atomic_p && library_atomic_p (call, name));
  add (GX_TRAIT_ALLOCA, gimple_alloca_call_p (call));
  add (GX_TRAIT_VARIADIC_CALL,
       type && stdarg_p (type)
           && !lookup_attribute ("type generic", TYPE_ATTRIBUTES (type)));

  /* The second argument of a compare-and-swap is only read and written.  */
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    if (atomic_p ? !swap_p || i != 1
                 : !internal_p
                       && !(built_in_p
                            && gimple_call_arg_flags (call, i)
                                   & EAF_NO_DIRECT_ESCAPE))
      add (GX_TRAIT_ESCAPE,
           target_of (gimple_call_arg (call, i)) & INTO_FRAME);
  if (tree chain = gimple_call_chain (call))
    add (GX_TRAIT_ESCAPE, target_of (chain) & INTO_FRAME);

  /* The callee sees the address of a result that it builds in place.  */
  if (tree lhs = gimple_call_lhs (call);
      lhs && TREE_CODE (lhs) != SSA_NAME && !internal_p)
    add (GX_TRAIT_ESCAPE, gimple_call_return_slot_opt_p (call)
                              && TREE_ADDRESSABLE (TREE_TYPE (lhs)));
}

void
summariser::scan (gimple *stmt)
{
  add (GX_TRAIT_CONSTANT_ADDRESS, takes_constant_address_p (stmt));
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        walk_tree (gimple_phi_arg_def_ptr (phi, i), count_local, this, NULL);
      return;
    }
  if (is_gimple_debug (stmt) || gimple_clobber_p (stmt))
    return;
  for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
    walk_tree (gimple_op_ptr (stmt, i), count_local, this, NULL);

  if (gcall *call = dyn_cast<gcall *> (stmt))
    scan_call (call);
  else if (gasm *assembly = dyn_cast<gasm *> (stmt))
    {
      add (GX_TRAIT_ASM, !gx_annotation_tag (assembly));
      for (unsigned i = 0; i < gimple_asm_ninputs (assembly); i++)
        add (GX_TRAIT_ESCAPE,
             target_of (TREE_VALUE (gimple_asm_input_op (assembly, i)))
                 & INTO_FRAME);
    }
  else if (greturn *ret = dyn_cast<greturn *> (stmt);
           ret && gimple_return_retval (ret))
    add (GX_TRAIT_ESCAPE, target_of (gimple_return_retval (ret)) & INTO_FRAME);
  if (gimple_assign_load_p (stmt) && gimple_has_volatile_ops (stmt)
      && !local_p (get_base_address (gimple_assign_rhs1 (stmt))))
    add (GX_TRAIT_WAITS, gx_may_wait_p (m_fun, stmt));
  if (gimple_store_p (stmt))
    add (GX_TRAIT_ESCAPE, target_of_result (stmt) & INTO_FRAME);
}

/* Sum up FUN.  A kernel has no callers, so only its own locals can have
   escaped while it is running its own code.  */

summariser::summariser (function *fun)
    : m_fun (fun), m_kernel_p (lookup_attribute ("omp target entrypoint",
                                                 DECL_ATTRIBUTES (fun->decl))
                               || gx_flat_p (fun->decl))
{
  find_targets ();
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i :
         { gimple_stmt_iterator (gsi_start_phis (bb)), gsi_start_bb (bb) })
      for (; !gsi_end_p (i); gsi_next (&i))
        scan (gsi_stmt (i));
  traits.set |= gx_source_traits (fun->decl);
  add (GX_TRAIT_VARIADIC, stdarg_p (TREE_TYPE (fun->decl)));
  add (GX_TRAIT_SIMD_LOOP,
       fun->has_simduid_loops || fun->has_force_vectorize_loops
           || !(fun->curr_properties & PROP_gimple_lomp_dev));
  add (GX_TRAIT_LOCAL_ATOMIC,
       m_atomic_targets
           && (!m_kernel_p || gx_trait_p (traits, GX_TRAIT_ESCAPE)));
}

}

/* The whole unit has one pass, since the parts that GCC splits from a function
   do not go through the early passes themselves.  */

static void
store_summaries (function *)
{
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (node->offloadable && gimple_in_ssa_p (node->get_fun ()))
      {
        gx_traits traits = summariser (node->get_fun ()).traits;
        char bytes[sizeof "-2147483648"];
        snprintf (bytes, sizeof bytes, "%d", (int) traits.frame_bytes);
        auto_vec<const char *> words;
        words.safe_push (bytes);
        for (int trait = 0; trait < GX_N_TRAITS; trait++)
          if (gx_trait_p (traits, gx_trait (trait)))
            words.safe_push (gx_trait_word (gx_trait (trait)));
        gx_store (node->decl, gx_traits_format, words);
      }
}

GX_DEFINE_PASS (summaries) = { .run = store_summaries };
