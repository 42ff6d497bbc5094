/* The statements and variables by which flat kernels and block kernels use the
   hardware.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/flat-asms.h"

/* Do as gx_register_asm, with the CLOBBERS.  */

static gasm *
build_register_asm (const char *text, std::initializer_list<tree> outputs,
                    std::initializer_list<tree> inputs,
                    vec<tree, va_gc> *clobbers)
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

gasm *
gx_register_asm (const char *text, std::initializer_list<tree> outputs,
                 std::initializer_list<tree> inputs)
{
  return build_register_asm (text, outputs, inputs, NULL);
}

gasm *
gx_ordered_asm (const char *text, std::initializer_list<tree> outputs,
                std::initializer_list<tree> inputs)
{
  vec<tree, va_gc> *clobbers = NULL;
  vec_safe_push (
      clobbers,
      build_tree_list (NULL_TREE, build_string (sizeof "memory", "memory")));
  gasm *stmt = build_register_asm (text, outputs, inputs, clobbers);
  gimple_asm_set_volatile (stmt, true);
  return stmt;
}

tree
gx_read_register (gimple_seq *seq, const char *name)
{
  tree value = make_ssa_name (unsigned_type_node);
  char *text = concat ("mov.u32 %0, %%", name, ";", NULL);
  gimple_seq_add_stmt (seq, gx_register_asm (text, { value }, {}));
  free (text);
  return value;
}

tree
gx_lane_index (gimple_seq *seq, tree warp)
{
  tree lane = gx_read_register (seq, "tid.x");
  tree index = make_ssa_name (unsigned_type_node);
  gimple_seq_add_stmt (
      seq, gx_register_asm (gx_flat_lane_template, { index }, { warp, lane }));
  return index;
}

gcall *
gx_build_pin ()
{
  gcall *pin = gimple_build_call_internal (
      IFN_UNIQUE, 1, build_int_cst (integer_type_node, IFN_UNIQUE_UNSPEC));
  gimple_call_set_ctrl_altering (pin, true);
  return pin;
}

tree
gx_new_static (const char *what, tree type, bool shared_p)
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
  return var;
}

gx_flat_operator
gx_marker_operator (const gcall *call)
{
  return gx_flat_operator (tree_to_uhwi (gimple_call_arg (call, 2)));
}

char
gx_number_kind (tree type)
{
  return SCALAR_FLOAT_TYPE_P (type) ? 'f' : TYPE_UNSIGNED (type) ? 'u' : 's';
}

tree
gx_reduction_result (gimple_seq *seq, tree total, tree chosen)
{
  tree type = TREE_TYPE (total);
  chosen = gimple_convert (seq, unsigned_type_node, chosen);
  chosen = gimple_build (
      seq, SCALAR_FLOAT_TYPE_P (type) ? FLOAT_EXPR : NOP_EXPR, type, chosen);
  return gimple_build (seq, COMPLEX_EXPR, build_complex_type (type), total,
                       chosen);
}
