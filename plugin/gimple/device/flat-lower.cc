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
   blocks of 32 by N lanes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/flat.h"
#include "gimple/common/pass.h"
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

/* Return an asm statement with TEXT, whose OUTPUTS and INPUTS are registers.
 */

static gasm *
build_register_asm (const char *text, std::initializer_list<tree> outputs,
                    std::initializer_list<tree> inputs,
                    vec<tree, va_gc> *clobbers = NULL)
{
  auto operands = [] (const char *constraint,
                      std::initializer_list<tree> values) {
    vec<tree, va_gc> *list = NULL;
    for (tree value : values)
      vec_safe_push (
          list, build_tree_list (
                    build_tree_list (
                        NULL_TREE,
                        build_string (strlen (constraint) + 1, constraint)),
                    value));
    return list;
  };
  gasm *stmt = gimple_build_asm_vec (text, operands ("r", inputs),
                                     operands ("=r", outputs), clobbers, NULL);
  for (tree output : outputs)
    SSA_NAME_DEF_STMT (output) = stmt;
  return stmt;
}

/* Return the special register NAME, as read by a statement added to SEQ.  */

static tree
read_register (gimple_seq *seq, const char *name)
{
  tree value = make_ssa_name (unsigned_type_node);
  char *text = concat ("mov.u32 %0, %%", name, ";", NULL);
  gimple_seq_add_stmt (seq, build_register_asm (text, { value }, {}));
  free (text);
  return value;
}

/* Return the index of the lane in the grid, or the number of lanes if COUNT_P,
   as computed by SEQ.  */

static tree
build_lane (gimple_seq *seq, bool count_p)
{
  tree type = unsigned_type_node;
  tree value = read_register (seq, count_p ? "nctaid.x" : "ctaid.x");
  value = gimple_build (seq, MULT_EXPR, type, value,
                        read_register (seq, "ntid.y"));
  if (count_p)
    return gimple_build (seq, MULT_EXPR, type, value,
                         build_int_cst (type, GX_FLAT_WARP));
  tree warp = gimple_build (seq, PLUS_EXPR, type, value,
                            read_register (seq, "tid.y"));
  tree lane = read_register (seq, "tid.x");
  value = make_ssa_name (type);
  gimple_seq_add_stmt (seq, build_register_asm (gx_flat_lane_template,
                                                { value }, { warp, lane }));
  return value;
}

/* Return the address of a new static variable of TYPE, whose name has WHAT. It
   is in shared memory if SHARED_P, and otherwise starts as zero.  */

static tree
new_static (const char *what, tree type, bool shared_p)
{
  tree var
      = build_decl (UNKNOWN_LOCATION, VAR_DECL,
                    clone_function_name_numbered ("__gpuxform", what), type);
  SET_DECL_ASSEMBLER_NAME (var, DECL_NAME (var));
  TREE_STATIC (var) = TREE_USED (var) = TREE_ADDRESSABLE (var) = true;
  DECL_ARTIFICIAL (var) = DECL_IGNORED_P (var) = true;
  if (shared_p)
    DECL_ATTRIBUTES (var)
        = build_tree_list (get_identifier ("shared"), NULL_TREE);
  varpool_node::add (var);
  return build_fold_addr_expr (var);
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
      seq, MULT_EXPR, unsigned_type_node, read_register (seq, "nctaid.x"),
      build_int_cst (unsigned_type_node, number * GX_PARTIAL_BYTES));
  tree blocks = gimple_build (seq, POINTER_PLUS_EXPR, ptr_type_node,
                              get_or_create_ssa_default_def (cfun, stacks),
                              gimple_convert (seq, sizetype, offset));
  tree warps = new_static (
      "warps", build_array_type_nelts (uint64_type_node, GX_FLAT_WARP), true);
  tree counter = new_static ("blocks", unsigned_type_node, false);

  gx_arena arena = {};
  tree total = make_ssa_name (type), last = make_ssa_name (unsigned_type_node);
  vec<tree, va_gc> *clobbers = NULL;
  vec_safe_push (
      clobbers,
      build_tree_list (NULL_TREE, build_string (sizeof "memory", "memory")));
  gasm *stmt = build_register_asm (
      gx_reduction_template (
          &arena, gx_flat_operator (tree_to_uhwi (gimple_call_arg (call, 2))),
          SCALAR_FLOAT_TYPE_P (type) ? 'f'
          : TYPE_UNSIGNED (type)     ? 'u'
                                     : 's',
          TYPE_PRECISION (type)),
      { total, last },
      { value, gimple_call_arg (call, 3), warps, blocks, counter }, clobbers);
  gimple_asm_set_volatile (stmt, true);
  gx_arena_release (&arena);
  gimple_seq_add_stmt (seq, stmt);
  return gimple_build (
      seq, COMPLEX_EXPR, TREE_TYPE (gimple_call_lhs (call)), total,
      gimple_build (seq, SCALAR_FLOAT_TYPE_P (type) ? FLOAT_EXPR : NOP_EXPR,
                    type, last));
}

/* Replace the markers of the kernel FUN.  That of a reduction stays behind its
   asm, without a result, so that GCC does not copy the block: all lanes must
   meet at the same instructions.  */

static void
lower_markers (function *fun)
{
  tree stacks = add_stack_parameters (fun->decl);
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
          {
            gcall *fence = gimple_build_call_internal (
                IFN_UNIQUE, 1, gimple_call_arg (call, 0));
            gimple_call_set_ctrl_altering (fence, true);
            gimple_seq_add_stmt (&seq, fence);
          }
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
  if (tree kernel = lookup_attribute ("kernel", DECL_ATTRIBUTES (fun->decl)))
    {
      symtab->change_decl_assembler_name (fun->decl,
                                          TREE_VALUE (TREE_VALUE (kernel)));
      lower_markers (fun);
    }
  drop_simd_lanes (fun);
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
