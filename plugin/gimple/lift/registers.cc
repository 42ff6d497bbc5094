/* What register pressure needs of a function: its SSA names with their sizes
   and uses, the calls that stay calls, and the variables that stay in memory.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

#include "gimple/common/flat.h"

extern "C"
{
#include "core/moves.h"
#include "target/nvptx-math.h"
}

static int64_t
size_of (tree type)
{
  return MAX (int_size_in_bytes (type), 0);
}

static const char *
label_of (gx_lifter &l, tree name)
{
  if (!l.keep_text)
    return NULL;
  char *text = print_generic_expr_to_str (name);
  const char *label = gx_copy_string (&l.fn->arena, text, strlen (text));
  free (text);
  return label;
}

/* Note how many lanes the SSA name NAME puts to work.  A few scalars that are
   packed, to be stored as one, do not count.  */

static void
note_lanes_in_use (gx_lifter &l, tree name)
{
  unsigned lanes = gx_lanes_of (l, TREE_TYPE (name));
  gassign *def = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (name));
  if (lanes == l.target->vector_lanes || !def
      || gimple_assign_rhs_code (def) != CONSTRUCTOR)
    l.fn->intent.simd_lanes = std::max (l.fn->intent.simd_lanes, (int) lanes);
}

/* Record the SSA name NAME, which STATEMENT defines.  A mask of lanes is one
   truth value in each.  */

static void
record_value (gx_lifter &l, tree name, gx_id statement)
{
  gx_ssa_info &info = l.names[SSA_NAME_VERSION (name)];
  tree type = TREE_TYPE (name);
  gx_value value = {};
  value.label = label_of (l, name);
  value.name = gx_user_name (l, name);
  value.statement = statement;
  value.insn = info.value != GX_NONE ? info.value : gx_undefined (l);
  value.lanes = gx_lanes_type_p (l, type);
  note_lanes_in_use (l, name);
  if (value.lanes)
    type = TREE_TYPE (type);
  value.bytes = MIN (size_of (type), INT32_MAX);
  value.kind = TREE_CODE (type) == BOOLEAN_TYPE ? GX_VALUE_TRUTH
               : FLOAT_TYPE_P (type)            ? GX_VALUE_FLOAT
                                                : GX_VALUE_INTEGER;
  info.holder = gx_add_value (l.fn, value);
}

/* Record a use of OPERAND by STATEMENT in BLOCK.  An undefined name takes no
   register.  */

static void
record_use (gx_lifter &l, tree operand, gx_id block, gx_id statement)
{
  if (TREE_CODE (operand) == SSA_NAME)
    if (gx_id value = l.names[SSA_NAME_VERSION (operand)].holder;
        value != GX_NONE)
      gx_add_use (l.fn, { value, block, statement });
}

/* Functions fit a call if they take as many arguments, of the same sizes, and
   like it return a value or none.  Types that differ are common through casts
   and virtual calls.  */

static void
add_to_signature (inchash::hash &signature, tree type)
{
  signature.add_hwi (MAX (size_of (type), 4));
}

static uint32_t
signature_of (const gcall *call)
{
  inchash::hash signature (VOID_TYPE_P (gimple_call_return_type (call)));
  for (unsigned i = 0; i < gimple_call_num_args (call); i++)
    add_to_signature (signature, TREE_TYPE (gimple_call_arg (call, i)));
  return signature.end ();
}

static uint32_t
signature_of (tree decl)
{
  inchash::hash signature (VOID_TYPE_P (TREE_TYPE (TREE_TYPE (decl))));
  for (tree parameter = DECL_ARGUMENTS (decl); parameter;
       parameter = DECL_CHAIN (parameter))
    add_to_signature (signature, TREE_TYPE (parameter));
  return signature.end ();
}

/* Whether GCC will turn CALL, of a function with no body, into instructions.
 */

static bool
expanded_p (const gx_lifter &l, gcall *call)
{
  const unsigned longest_inline_move = 64;
  tree decl = gimple_call_fndecl (call);
  if (!fndecl_built_in_p (decl))
    return !DECL_EXTERNAL (decl); /* The plugin's own, which is as cheap.  */
  if (!fndecl_built_in_p (decl, BUILT_IN_NORMAL)
      || is_inexpensive_builtin (decl)
      || (gimple_call_lhs (call)
          && replacement_internal_fn (call) != IFN_LAST))
    return true;
  const gx_call_model *model = gx_model_of_call (l.target, call);
  if (model
      && (model->kind == GX_CALL_COPY_MEMORY
          || model->kind == GX_CALL_SET_MEMORY))
    {
      tree size = gimple_call_arg (call, gimple_call_num_args (call) - 1);
      return tree_fits_uhwi_p (size)
             && tree_to_uhwi (size) <= longest_inline_move;
    }
  return model && (model->acquires || model->kind == GX_CALL_POSITION_ON);
}

/* The symbol that a call of DECL, which has no body, goes to.  Identifiers
   last as long as the compiler.  */

static const char *
library_symbol (tree decl)
{
  if (fndecl_built_in_p (decl, BUILT_IN_CEXPIF))
    return "sincosf";
  if (fndecl_built_in_p (decl, BUILT_IN_CEXPI)
      || fndecl_built_in_p (decl, BUILT_IN_CEXPIL))
    return "sincos";
  const char *symbol = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  return symbol + (*symbol == '*');
}

/* Record the site of CALL, which is STATEMENT and has become the instructions
   from FIRST on.  One that never returns has nothing live across it, and is
   mostly abort, so it is left out.  */

static void
record_site (gx_lifter &l, gcall *call, gx_id statement, gx_id first)
{
  if (gimple_call_internal_p (call))
    return;
  gx_call_site site
      = { NULL, statement, GX_SITE_EXTERNAL, GX_NONE, 0, NULL, false };
  for (gx_id id = first; id < l.fn->insns.count; id++)
    if (l.insn (id).op == GX_OP_CALL || l.insn (id).op == GX_OP_SPAWN)
      {
        site.kind
            = l.insn (id).op == GX_OP_CALL ? GX_SITE_DIRECT : GX_SITE_SPAWN;
        site.callee = l.insn (id).imm;
      }

  tree decl = gimple_call_fndecl (call);
  if (!decl)
    {
      site.kind = GX_SITE_INDIRECT;
      site.signature = signature_of (call);
    }
  else if (site.kind == GX_SITE_EXTERNAL)
    {
      if (expanded_p (l, call) || gimple_call_noreturn_p (call))
        return;
      site.name = gx_user_name (l, decl);
      site.symbol = library_symbol (decl);
      site.built_in = fndecl_built_in_p (decl);
      if (gx_library_call_kind (decl) == GX_SITE_TASK)
        if (tree body = gimple_call_addr_fndecl (gimple_call_arg (call, 0)))
          {
            site.kind = GX_SITE_TASK;
            site.callee = gx_function_id (l.unit, body);
          }
    }
  gx_add_site (l.fn, site);
}

/* A const internal function, such as .FMA, is a call only in GIMPLE's syntax.
 */

static gx_statement_kind
kind_of (gimple *stmt)
{
  if (gcall *call = dyn_cast<gcall *> (stmt))
    {
      if (gimple_call_internal_p (call))
        return gimple_call_flags (call) & ECF_CONST ? GX_STATEMENT_PLAIN
                                                    : GX_STATEMENT_CALL;
      return gimple_call_fndecl (call) ? GX_STATEMENT_CALL
                                       : GX_STATEMENT_INDIRECT;
    }
  if (gasm *assembly = dyn_cast<gasm *> (stmt))
    return !gx_math_asm_p (stmt) ? GX_STATEMENT_CALL
           : gx_math_routine_p (gimple_asm_string (assembly))
               ? GX_STATEMENT_ROUTINE
               : GX_STATEMENT_PLAIN;
  if (is_gimple_assign (stmt) && gimple_assign_rhs_code (stmt) == RDIV_EXPR)
    return GX_STATEMENT_ROUTINE;
  if (is_ctrl_stmt (stmt))
    return GX_STATEMENT_JUMP;
  if (!is_gimple_assign (stmt)
      || gimple_assign_rhs_code (stmt) != BIT_FIELD_REF)
    return GX_STATEMENT_PLAIN;
  tree whole = TREE_OPERAND (gimple_assign_rhs1 (stmt), 0);
  return TREE_CODE (whole) == SSA_NAME && VECTOR_TYPE_P (TREE_TYPE (whole))
             ? GX_STATEMENT_EXTRACT
             : GX_STATEMENT_PLAIN;
}

static int
element_bits_of (const gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  return result && is_gimple_reg_type (TREE_TYPE (result))
             ? element_precision (TREE_TYPE (result))
             : 0;
}

void
gx_record_statement (gx_lifter &l, gimple *stmt, gx_id first)
{
  if (l.draft_p && !is_gimple_call (stmt))
    return;
  gx_id statement = gx_add_statement (l.fn, l.block, l.note);
  l.fn->statements.at[statement].kind = kind_of (stmt);
  l.fn->statements.at[statement].element_bits = element_bits_of (stmt);
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    return record_value (l, gimple_phi_result (phi), statement);
  if (gimple_clobber_p (stmt))
    return;

  /* The markers of OpenACC's loops pass a token that never becomes code.  */
  if (gimple_call_internal_p (stmt, IFN_UNIQUE))
    return;
  tree operand;
  ssa_op_iter iterator;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, iterator, SSA_OP_USE)
    record_use (l, operand, l.block, statement);
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, iterator, SSA_OP_DEF)
    record_value (l, operand, statement);
  if (gcall *call = dyn_cast<gcall *> (stmt))
    record_site (l, call, statement, first);
}

void
gx_record_parameter (gx_lifter &l, tree name)
{
  gx_id statement = gx_add_statement (l.fn, GX_ENTRY_BLOCK, l.note);
  if (name && !has_zero_uses (name))
    record_value (l, name, statement);
}

void
gx_record_phi_uses (gx_lifter &l, gphi *phi)
{
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    record_use (l, gimple_phi_arg_def (phi, i),
                gimple_phi_arg_edge (phi, i)->src->index, GX_NONE);
}

void
gx_record_variable (gx_lifter &l, tree decl, gx_storage storage)
{
  if (storage == GX_STORAGE_SHARED || TREE_ADDRESSABLE (decl)
      || DECL_MODE (decl) == BLKmode)
    gx_add_variable_in_memory (
        l.fn, { gx_user_name (l, decl), storage, size_of (TREE_TYPE (decl)) });
}

/* Each field of the storage is a variable, if it has a constant size.  */

void
gx_record_lane_storage (gx_lifter &l, gcall *call)
{
  tree size = gimple_call_arg (call, 0), pointer = gimple_call_lhs (call);
  if (!tree_fits_shwi_p (size) || integer_zerop (size))
    return;
  l.lane_storage_bytes = MAX (l.lane_storage_bytes, tree_to_shwi (size));
  tree type = pointer ? TREE_TYPE (TREE_TYPE (pointer)) : void_type_node;
  if (TREE_CODE (type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      gx_add_variable_in_memory (l.fn,
                                 { gx_user_name (l, field), GX_STORAGE_FRAME,
                                   size_of (TREE_TYPE (field)) });
}

void
gx_record_function (gx_lifter &l)
{
  tree decl = l.fun->decl;
  l.fn->signature = signature_of (decl);
  l.fn->frame_bytes = l.fn->lane_storage_bytes = l.lane_storage_bytes;
  l.fn->frame_grows = l.fun->calls_alloca;
  if (l.fn->kind == GX_KERNEL && oacc_get_fn_attrib (decl))
    for (int axis = 0; axis < GX_N_AXES; axis++)
      l.fn->launch[axis] = oacc_get_fn_dim_size (decl, axis);
  l.fn->team_threads = gx_block_threads (decl);
  if (l.fn->team_threads)
    l.fn->launch[GX_AXIS_WORKER] = CEIL (l.fn->team_threads, GX_FLAT_WARP);
}
