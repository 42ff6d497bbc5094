/* Name the address space of the accesses that are proved global, on nvptx.

   GCC leaves every pointer generic, so the device decides for each access
   which memory it is in, and an atomic addition comes with code for each:

       ld.f64 %r1, [%r2];    =>    ld.global.f64 %r1, [%r2];

   The address needs no conversion.  PTX defines windows for constant, local
   and shared memory among the generic addresses, and takes all others to be
   global.

   core/provenance.h finds the pointers that reach no frame, no shared memory
   and nothing that a caller passed.  It does not know of constant memory,
   where GCC puts strings and read-only variables.  So a function's own
   constants are shown to it as a buffer.  And if any code or data of the link
   lets the address of one escape, a pointer that has been loaded may be that,
   and only stores are changed.

   1. After the last GIMPLE pass, note the SSA names through which only global
      memory is accessed.
   2. Before "final", find the MEMs whose attributes have such a base.
   3. Print their space where the back end prints that of a variable.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/device-math.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"
#include "gimple/device/fences.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "core/provenance.h"
#include "core/whole-pointers.h"
}

/* What the link may have put into memory, or may return from a library: the
   address of a constant, and one in shared memory.  */
static bool constants_escape_p, shared_allocator_p;

/* For the current function: by SSA version, whether it is a global pointer;
   and the MEMs to print as global.  */
static auto_vec<bool> *global_pointers;
static hash_set<const_rtx> *global_mems;

static void (*usual_print_operand) (FILE *, rtx, int);

/* Whether the variable or literal OBJECT may be in constant memory.  */

static bool
constant_object_p (tree object)
{
  return CONSTANT_CLASS_P (object) || TREE_CODE (object) == CONST_DECL
         || TREE_CODE (object) == CONSTRUCTOR
         || (VAR_P (object) && is_global_var (object)
             && (TREE_READONLY (object) || TREE_CONSTANT (object)));
}

/* For walk_tree: return OPERAND if it is the address of a constant.  */

static tree
find_address_of_constant (tree *operand, int *, void *)
{
  return TREE_CODE (*operand) == ADDR_EXPR
                 && constant_object_p (
                     get_base_address (TREE_OPERAND (*operand, 0)))
             ? *operand
             : NULL_TREE;
}

/* Whether the variable NODE holds the address of a constant from the start, or
   is a constant that the host may pass to a kernel.  */

static bool
spreads_constant_p (varpool_node *node)
{
  if (constant_object_p (node->decl) && node->force_output)
    return true;
  if (!node->definition || node->alias || !DECL_INITIAL (node->decl)
      || FLOAT_TYPE_P (strip_array_types (TREE_TYPE (node->decl))))
    return false;
  tree initial = node->get_constructor ();
  return initial == error_mark_node
         || walk_tree_without_duplicates (&initial, find_address_of_constant,
                                          NULL);
}

/* Look at the whole link, before any function is compiled.  A library
   function may return a constant, and from GCC 14 on OpenMP's allocators may
   return shared memory.  */

GX_DEFINE_CALLBACK (survey_address_spaces) (void *, void *)
{
  if (!gx_nvptx_p ())
    return;
  gx_link_graph &graph = gx_link_calls ();
  for (cgraph_node *node : graph.nodes)
    {
      gx_traits own = graph.summary (node).own;
      constants_escape_p |= gx_trait_p (own, GX_TRAIT_CONSTANT_ADDRESS)
                            || gx_trait_p (own, GX_TRAIT_NO_SUMMARY);
      if (!node->definition
          && POINTER_TYPE_P (TREE_TYPE (TREE_TYPE (node->decl))))
        {
          constants_escape_p |= !fndecl_built_in_p (node->decl);
          shared_allocator_p
              |= startswith (node->name (), "omp_")
                 || fndecl_built_in_p (node->decl, BUILT_IN_GOMP_ALLOC);
        }
    }
  varpool_node *variable;
  FOR_EACH_VARIABLE (variable)
  constants_escape_p = constants_escape_p || spreads_constant_p (variable);
}

/* Return the SSA name that the memory REFERENCE is based on, or null.  */

static tree
base_pointer (tree reference)
{
  tree base = reference ? get_base_address (reference) : NULL_TREE;
  return base
                 && (TREE_CODE (base) == MEM_REF
                     || TREE_CODE (base) == TARGET_MEM_REF)
                 && TREE_CODE (TREE_OPERAND (base, 0)) == SSA_NAME
             ? TREE_OPERAND (base, 0)
             : NULL_TREE;
}

/* Whether STMT is a call that becomes the pattern atomic_fetch_add.  */

static bool
atomic_addition_call_p (gimple *stmt)
{
  for (built_in_function code :
       { BUILT_IN_ATOMIC_FETCH_ADD_4, BUILT_IN_ATOMIC_FETCH_ADD_8,
         BUILT_IN_ATOMIC_ADD_FETCH_4, BUILT_IN_ATOMIC_ADD_FETCH_8 })
    if (gimple_call_builtin_p (stmt, code))
      return flag_inline_atomics
             && TREE_CODE (gimple_call_arg (stmt, 2)) == INTEGER_CST
             && !integer_onep (gimple_call_arg (stmt, 2));
  return false;
}

/* Make the addresses of constants in DRAFT those of a buffer.  */

static void
show_constants (gx_draft &draft)
{
  gx_id buffer = gx_add_object (&draft.fn,
                                { NULL, GX_GANG, false, 0, GX_SPACE_BUFFER });
  for (auto [object, id] : draft.addresses)
    if (constant_object_p (object))
      {
        draft.fn.insns.at[id].op = GX_OP_ADDRESS;
        draft.fn.insns.at[id].imm = buffer;
      }
}

/* Whether FUN may run code that makes addresses in ways unknown.  */

static bool
unknown_addresses_p (function *fun)
{
  gx_link_graph &graph = gx_link_calls ();
  cgraph_node *node = cgraph_node::get (fun->decl);
  if (shared_allocator_p || graph.id_of (node) == GX_NONE)
    return true;
  gx_traits all = graph.summary (node).all;
  return gx_trait_p (all, GX_TRAIT_ASM)
         || gx_trait_p (all, GX_TRAIT_NO_SUMMARY);
}

/* Step 1.  An atomic addition has no attributes to carry the answer, so it
   goes into its memory model.  */

static void
find_global_pointers (function *fun)
{
  if (!optimize || !gx_function_changes (fun->decl).device_math
      || unknown_addresses_p (fun))
    return;
  gx_draft draft (gx_current_unit (), fun, false);
  show_constants (draft);
  gx_provenance provenance = gx_find_provenance (&draft.fn.arena, &draft.fn,
                                                 gx_summaries_so_far ());
  const bool *whole = gx_find_whole_pointers (&draft.fn.arena, &draft.fn);

  global_pointers = new auto_vec<bool>;
  global_pointers->safe_grow_cleared (num_ssa_names);
  auto_vec<tree> others;
  for (gx_id id = 0; id < draft.fn.insns.count; id++)
    {
      const gx_insn &insn = draft.fn.insns.at[id];
      gimple *stmt = draft.statement (insn.note);
      if (!stmt
          || (insn.op != GX_OP_LOAD && insn.op != GX_OP_STORE
              && insn.op != GX_OP_ATOMIC))
        continue;
      bool global_p = whole[insn.operands[0]]
                      && gx_points_into (&provenance, insn.operands[0])
                             == GX_MEMORY_GLOBAL;
      if (global_p && atomic_addition_call_p (stmt))
        gimple_call_set_arg (stmt, 2,
                             gx_extend_memory_model (gimple_call_arg (stmt, 2),
                                                     GX_MEMMODEL_GLOBAL));
      else if (tree pointer
               = !gimple_assign_single_p (stmt)
                     ? NULL_TREE
                     : base_pointer (insn.op == GX_OP_LOAD
                                         ? gimple_assign_rhs1 (stmt)
                                         : gimple_assign_lhs (stmt)))
        {
          (*global_pointers)[SSA_NAME_VERSION (pointer)] = true;
          if (!global_p)
            others.safe_push (pointer);
        }
    }
  for (tree pointer : others)
    (*global_pointers)[SSA_NAME_VERSION (pointer)] = false;
}

/* Step 3: the hook print_operand, where CODE 'A' asks for the space of X.  */

static void
print_operand_with_space (FILE *file, rtx x, int code)
{
  if (code == 'A' && global_mems && global_mems->contains (x))
    fputs (".global", file);
  else
    usual_print_operand (file, x, code);
}

void
gx_print_as_global (rtx mem)
{
  if (!usual_print_operand)
    usual_print_operand = std::exchange (targetm.asm_out.print_operand,
                                         print_operand_with_space);
  if (!global_mems)
    global_mems = new hash_set<const_rtx>;
  if (!contains_symbol_ref_p (XEXP (mem, 0)))
    global_mems->add (mem);
}

/* Whether step 1 has found the base of MEM to be global.  A volatile access
   stays as GCC has it.  */

static bool
global_mem_p (rtx mem)
{
  tree pointer = MEM_P (mem) && !MEM_VOLATILE_P (mem)
                     ? base_pointer (MEM_EXPR (mem))
                     : NULL_TREE;
  return pointer && SSA_NAME_VERSION (pointer) < global_pointers->length ()
         && (*global_pointers)[SSA_NAME_VERSION (pointer)];
}

/* Step 2.  */

static void
mark_global_mems (function *)
{
  if (!global_pointers)
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && GET_CODE (PATTERN (insn)) == SET)
      {
        rtx to = SET_DEST (PATTERN (insn)), from = SET_SRC (PATTERN (insn));
        if (UNARY_P (from))
          from = XEXP (from, 0);
        if (global_mem_p (to))
          gx_print_as_global (to);
        else if (global_mem_p (from) && !constants_escape_p)
          gx_print_as_global (from);
      }
}

static void
forget_global_mems (function *)
{
  delete std::exchange (global_pointers, nullptr);
  delete std::exchange (global_mems, nullptr);
}

GX_DEFINE_PASS (global_pointers)
    = { .gate = gx_nvptx_p, .run = find_global_pointers };
GX_DEFINE_PASS (global_mems) = { .gate = gx_nvptx_p, .run = mark_global_mems };
GX_DEFINE_PASS (forget_global_mems)
    = { .gate = gx_nvptx_p, .run = forget_global_mems };
