/* Replace the calls of libm on nvptx with the templates of target/math/.

   GCC calls newlib for what the device does in an instruction or in a short
   polynomial, and each call costs the registers that the ABI reserves.

       y = exp (x);    =>    asm ("{ ... fma.rn.f64 ... }" : "=r" (y) : "r"
   (x));

   1. Before the optimisers, make each such call const.  Device code cannot
   read errno, so the optimisers may move and share the calls, and sqrt needs
   no test of its argument.
   2. After them, when they have folded what they can and paired each sine with
      its cosine, replace the calls.  The analyses take such an asm for a
      function of its inputs.

   Where -funsafe-math-optimizations gives GCC an approximate instruction, the
   call is left to GCC.  So is one that fits a large block, in a kernel whose
   registers cannot be bounded: inline code might keep that from launching.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/device-math.h"

#include "gimple/common/flat.h"
#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/flat-asms.h"
#include "gimple/device/launch.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "target/nvptx-math.h"
}

/* Return the template for the function DECL, or null.  A program may define a
   function that has a built-in's name.  */

static const gx_math_function *
math_function_of (tree decl)
{
  tree usual = decl && fndecl_built_in_p (decl, BUILT_IN_NORMAL)
                   ? builtin_decl_explicit (DECL_FUNCTION_CODE (decl))
                   : NULL_TREE;
  const char *name = usual ? IDENTIFIER_POINTER (DECL_NAME (usual)) : "";
  if (startswith (name, "__builtin_"))
    name += strlen ("__builtin_");
  const gx_math_function *function = gx_find_math_function (name);
  if (function)
    for (symtab_node *node
         = symtab_node::get_for_asmname (DECL_ASSEMBLER_NAME (decl));
         node; node = node->next_sharing_asm_name)
      if (node->definition)
        return NULL;
  return function;
}

bool
gx_inlined_math_p (tree caller, tree callee)
{
  return gx_nvptx_p () && math_function_of (callee)
         && gx_function_changes (caller).device_math;
}

/* Return the calls in FUN that are to become templates.  */

static auto_vec<gcall *>
find_math_calls (function *fun)
{
  auto_vec<gcall *> calls;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i));
          call && gimple_call_builtin_p (call, BUILT_IN_NORMAL)
          && math_function_of (gimple_call_fndecl (call))
          && !stmt_ends_bb_p (call))
        calls.safe_push (call);
  if (!calls.is_empty () && !gx_function_changes (fun->decl).device_math)
    calls.truncate (0);
  return calls;
}

/* Remove what ties the call STMT to the state of memory.  */

static void
detach_from_memory (gimple *stmt)
{
  if (tree state = gimple_vdef (stmt))
    {
      unlink_stmt_vdef (stmt);
      release_ssa_name (state);
    }
}

/* Have CALL set an SSA name, which is then stored in its old destination.  */

static void
separate_store (gcall *call)
{
  tree destination = gimple_call_lhs (call);
  if (!destination || TREE_CODE (destination) == SSA_NAME)
    return;
  gimple_call_set_lhs (call, make_ssa_name (gimple_call_return_type (call)));
  gassign *store = gimple_build_assign (destination, gimple_call_lhs (call));
  gimple_set_location (store, gimple_location (call));
  gimple_move_vops (store, call);
  gimple_set_vdef (call, NULL_TREE);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_after (&at, store, GSI_SAME_STMT);
}

/* Step 1.  A call is const if its function's type is.  */

static void
make_math_const (function *fun)
{
  for (gcall *call : find_math_calls (fun))
    if (!(gimple_call_flags (call) & ECF_CONST))
      {
        separate_store (call);
        detach_from_memory (call);
        gimple_set_vdef (call, NULL_TREE);
        gimple_set_vuse (call, NULL_TREE);
        gimple_call_set_fntype (
            call,
            build_qualified_type (gimple_call_fntype (call), TYPE_QUAL_CONST));
        update_stmt (call);
      }
}

/* Whether GCC expands CALL to instructions that may be approximate.  */

static bool
approximated_p (gcall *call)
{
  return optimize && flag_unsafe_math_optimizations
         && ((gimple_call_lhs (call)
              && replacement_internal_fn (call) != IFN_LAST)
             || gimple_call_builtin_p (call, BUILT_IN_CEXPIF));
}

/* Return the statements that set the result of CALL by FUNCTION.  */

static gimple_seq
build_math (gcall *call, const gx_math_function *function)
{
  tree result = gimple_call_lhs (call), type = TREE_TYPE (result);
  bool complex_p = TREE_CODE (type) == COMPLEX_TYPE;
  if (complex_p)
    type = TREE_TYPE (type);
  tree x = gimple_call_arg (call, 0);
  gx_arena arena = {};
  const char *text = gx_math_template (
      &arena, function, TYPE_PRECISION (TREE_TYPE (x)), TYPE_PRECISION (type));
  gimple_seq seq = NULL;
  if (complex_p)
    {
      tree real = make_ssa_name (type), imaginary = make_ssa_name (type);
      gimple_seq_add_stmt (&seq,
                           gx_register_asm (text, { real, imaginary }, { x }));
      gimple_seq_add_stmt (
          &seq, gimple_build_assign (result, COMPLEX_EXPR, real, imaginary));
    }
  else
    gimple_seq_add_stmt (
        &seq, gimple_call_num_args (call) == 1
                  ? gx_register_asm (text, { result }, { x })
                  : gx_register_asm (text, { result },
                                     { x, gimple_call_arg (call, 1) }));
  gx_arena_release (&arena);
  annotate_all_with_location (seq, gimple_location (call));
  return seq;
}

/* Define the digits of 2/pi, the first time.  */

static void
write_digits ()
{
  static bool written_p;
  if (std::exchange (written_p, true))
    return;
  gx_arena arena = {};
  fputs (gx_two_over_pi (&arena), asm_out_file);
  gx_arena_release (&arena);
}

/* Whether FUNCTION needs many registers of its own.  */

static bool
routine_p (const gx_math_function *function)
{
  gx_arena arena = {};
  bool result
      = gx_math_routine_p (gx_math_template (&arena, function, 64, 64));
  gx_arena_release (&arena);
  return result;
}

/* Step 2.  */

static void
inline_math (function *fun)
{
  bool grown_p = false;
  for (gcall *call : find_math_calls (fun))
    {
      const gx_math_function *function
          = math_function_of (gimple_call_fndecl (call));
      if (approximated_p (call))
        continue;
      if (gx_in_unbounded_block_p (fun->decl) && routine_p (function)
          && gx_light_function_p (gx_current_target (), function->name))
        {
          gx_remark (fun->decl, gimple_location (call), "device-math", false,
                     "left a call of libm: the kernel's registers cannot be"
                     " bounded to fit its num_workers");
          continue;
        }
      grown_p = grown_p || routine_p (function);
      if (function->reduces_angle)
        write_digits ();
      gx_remark (fun->decl, gimple_location (call), "device-math", true,
                 "replaced a call of libm with inline code");
      separate_store (call);
      detach_from_memory (call);
      gimple_stmt_iterator at = gsi_for_stmt (call);
      gimple_seq seq
          = gimple_call_lhs (call) ? build_math (call, function) : NULL;
      gimple_call_set_lhs (call, NULL_TREE);
      gsi_insert_seq_before (&at, seq, GSI_SAME_STMT);
      gsi_remove (&at, true);
    }
  if (grown_p)
    gx_note_inline_code (fun);
}

/* GCC prints the name of an asm's source file in a comment, where ptxas
   refuses a byte that is not ASCII.  Take that location from the asms of FUN
   that the plugin may have made.  Debug information has its own.  */

static void
hide_asm_locations (function *fun)
{
  if (!gx_flat_p (fun->decl) && !gx_function_changes (fun->decl).device_math)
    return;
  subrtx_var_iterator::array_type array;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && asm_noperands (PATTERN (insn)) >= 0)
      FOR_EACH_SUBRTX_VAR (part, array, PATTERN (insn), NONCONST)
  if (GET_CODE (*part) == ASM_OPERANDS
      && (!MEM_VOLATILE_P (*part) || gx_flat_p (fun->decl)))
    ASM_OPERANDS_SOURCE_LOCATION (*part) = UNKNOWN_LOCATION;
}

GX_DEFINE_PASS (asm_locations)
    = { .gate = gx_nvptx_p, .run = hide_asm_locations };
GX_DEFINE_PASS (const_math) = { .gate = gx_nvptx_p, .run = make_math_const };
GX_DEFINE_PASS (inline_math) = { .gate = gx_nvptx_p, .run = inline_math };
