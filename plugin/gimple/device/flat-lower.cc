/* Compile the flat kernels and their callees, for lanes that are threads.

   GCC compiles all OpenMP code for nvptx with -msoft-stack and -muniform-simt,
   which make one thread of each warp.  The functions that flat-choose.cc has
   marked are compiled without, as OpenACC's are:

   - Their frames are in local memory, and each lane does its own atomics.
   - Their simd loops run on the one lane.
   - They call the copies of library functions that leave the soft stack alone.

   A flat kernel is also its own entry point, where GCC would write one that
   starts libgomp.  It gets the symbol of GCC's kernel, and the parameters that
   libgomp passes after the data, and its markers become PTX.  libgomp launches
   blocks of 32 by N lanes.  All of this holds for a block kernel too, of which
   block-lower.cc does the rest.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/device/blocks.h"
#include "gimple/device/simd-loops.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "target/nvptx-library.h"
#include "target/nvptx-reduction.h"
}

/* Give the kernel DECL libgomp's other two parameters: the address of the soft
   stacks, and the size of each.  Return the first.  */

static tree
add_stack_parameters (tree decl)
{
  tree data = DECL_ARGUMENTS (decl), last = data;
  for (const char *name : { ".omp_stacks", ".omp_stack_size" })
    {
      tree parameter = build_decl (DECL_SOURCE_LOCATION (decl), PARM_DECL,
                                   get_identifier (name), ptr_type_node);
      DECL_ARG_TYPE (parameter) = ptr_type_node;
      DECL_CONTEXT (parameter) = decl;
      DECL_ARTIFICIAL (parameter) = DECL_IGNORED_P (parameter) = true;
      last = DECL_CHAIN (last) = parameter;
    }
  TREE_TYPE (decl) = build_function_type_list (
      void_type_node, ptr_type_node, ptr_type_node, ptr_type_node, NULL_TREE);
  return DECL_CHAIN (data);
}

/* Return the index of the lane in the grid, or the number of lanes if COUNT_P,
   as computed by SEQ.  */

static tree
build_lane (gimple_seq *seq, bool count_p)
{
  tree type = unsigned_type_node;
  tree value = gx_read_register (seq, count_p ? "nctaid.x" : "ctaid.x");
  value = gimple_build (seq, MULT_EXPR, type, value,
                        gx_read_register (seq, "ntid.y"));
  if (count_p)
    return gimple_build (seq, MULT_EXPR, type, value,
                         build_int_cst (type, GX_FLAT_WARP));
  return gx_lane_index (seq, gimple_build (seq, PLUS_EXPR, type, value,
                                           gx_read_register (seq, "tid.y")));
}

/* Return the result of the marker CALL, which is the kernel's reduction number
   NUMBER, as computed by SEQ.  The blocks' results go to STACKS, the memory
   that libgomp lends to one kernel at a time, and of which each block has 128
   KiB or more.  */

static tree
build_reduction (gimple_seq *seq, gcall *call, unsigned number, tree stacks)
{
  tree value = gimple_call_arg (call, 4), type = TREE_TYPE (value);
  tree offset = gimple_build (
      seq, MULT_EXPR, unsigned_type_node, gx_read_register (seq, "nctaid.x"),
      build_int_cst (unsigned_type_node, number * GX_PARTIAL_BYTES));
  tree blocks = gimple_build (seq, POINTER_PLUS_EXPR, ptr_type_node,
                              get_or_create_ssa_default_def (cfun, stacks),
                              gimple_convert (seq, sizetype, offset));
  tree warps = gx_new_static (
      "warps", build_array_type_nelts (uint64_type_node, GX_FLAT_WARP), true);
  tree counter = gx_new_static ("blocks", unsigned_type_node, false);

  gx_arena arena = {};
  tree total = make_ssa_name (type), last = make_ssa_name (unsigned_type_node);
  gimple_seq_add_stmt (
      seq,
      gx_ordered_asm (
          gx_reduction_template (&arena, gx_marker_operator (call),
                                 gx_number_kind (type), TYPE_PRECISION (type)),
          { total, last },
          { value, gimple_call_arg (call, 3), build_fold_addr_expr (warps),
            blocks, build_fold_addr_expr (counter) }));
  gx_arena_release (&arena);
  return gx_reduction_result (seq, total, last);
}

/* Replace the markers of the flat kernel FUN.  STACKS is as above.  */

static void
lower_markers (function *fun, tree stacks)
{
  unsigned reductions = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    if (gcall *call = safe_dyn_cast<gcall *> (gx_last_statement (bb));
        call && gimple_call_internal_p (call, IFN_UNIQUE))
      {
        unsigned kind = tree_to_uhwi (gimple_call_arg (call, 1));
        gimple_seq seq = NULL;
        if (tree result = gimple_call_lhs (call))
          {
            tree value
                = kind == GX_FLAT_REDUCE
                      ? build_reduction (&seq, call, reductions++, stacks)
                      : build_lane (&seq, kind == GX_FLAT_LANES);
            gimple_call_set_lhs (call, NULL_TREE);
            gimple_seq_add_stmt (&seq, gimple_build_assign (result, value));
          }
        if (kind == GX_FLAT_REDUCE)
          gimple_seq_add_stmt (&seq, gx_build_pin ());
        annotate_all_with_location (seq, gimple_location (call));
        gimple_stmt_iterator at = gsi_for_stmt (call);
        gsi_insert_seq_before (&at, seq, GSI_SAME_STMT);
        unlink_stmt_vdef (call);
        gsi_remove (&at, true);
        release_defs (call);
      }
  mark_virtual_operands_for_renaming (fun);
  update_ssa (TODO_update_ssa_only_virtuals);
}

/* Let the simd loops of FUN take their versions without lanes.  */

static void
drop_simd_lanes (function *fun)
{
  for (const gx_simd_versions &versions : gx_find_simd_versions (fun))
    {
      gimple_stmt_iterator at = gsi_for_stmt (versions.test);
      tree result = gimple_call_lhs (versions.test);
      replace_uses_by (result, build_zero_cst (TREE_TYPE (result)));
      unlink_stmt_vdef (versions.test);
      gsi_remove (&at, true);
      release_defs (versions.test);
    }
  cleanup_tree_cfg ();
  gx_serialize_outside_regions ();
}

/* This is the first pass that sees FUN.  The back end reads its flags until it
   has printed FUN, and before the next function gets here.  */

static unsigned
lower_flat_function (function *fun)
{
  static const int usual = target_flags & gx_warp_thread_flags;
  target_flags |= usual;
  if (!gx_flat_p (fun->decl))
    return 0;
  target_flags &= ~usual;
  tree stacks = NULL_TREE;
  if (tree kernel = lookup_attribute ("kernel", DECL_ATTRIBUTES (fun->decl)))
    {
      symtab->change_decl_assembler_name (fun->decl,
                                          TREE_VALUE (TREE_VALUE (kernel)));
      stacks = add_stack_parameters (fun->decl);
      if (!gx_team_function_p (fun->decl))
        lower_markers (fun, stacks);
    }
  drop_simd_lanes (fun);
  gx_lower_block_function (stacks);
  return TODO_cleanup_cfg;
}

/* GCC makes some calls of its libraries only after flat-choose.cc has judged
   the others.  None is known to be unfit for lanes.  If CALL is, fail the link
   rather than the run.  */

static void
check_library_call (rtx_insn *call)
{
  rtx callee = XEXP (XEXP (get_call_rtx_from (call), 0), 0);
  if (!SYMBOL_REF_P (callee)
      || (SYMBOL_REF_DECL (callee)
          && !DECL_EXTERNAL (SYMBOL_REF_DECL (callee))))
    return;
  const char *symbol = targetm.strip_name_encoding (XSTR (callee, 0));
  gx_arena arena = {};
  if (const char *reason
      = gx_judge_flat_call (&arena, &gx_nvptx_library, symbol, symbol, false))
    sorry_at (INSN_LOCATION (call),
              "gpuxform: this code cannot be in a flat kernel, as %s; use "
              "%<flatten=no%>",
              reason);
  gx_arena_release (&arena);
}

/* Redirect the calls of FUN, if it is flat, to the library's copies.  */

static void
call_copies (function *fun)
{
  if (!gx_flat_p (fun->decl))
    return;
  gx_function_of (gx_current_unit (), fun->decl)->stack.calls_copies = true;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (CALL_P (insn))
      {
        check_library_call (insn);
        gx_call_library_copy (insn);
      }
}

GX_DEFINE_PASS (flat_lower)
    = { .gate = gx_simd_lanes_p,
        .transform = lower_flat_function,
        .skip = [] (function *fun) { lower_flat_function (fun); } };
GX_DEFINE_PASS (flat_calls) = { .gate = gx_simd_lanes_p, .run = call_copies };
