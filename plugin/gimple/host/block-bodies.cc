/* Let a block version call the bodies of its parallel constructs directly.

   GCC passes a body all its data in one structure.  In a block kernel that
   must lie in shared memory, and nothing is known of what is loaded from it.
   So each member becomes a parameter: its value if the body only reads that,
   and otherwise the address of a variable that takes its place.

       .omp_data_o.tile = &tile;                     fork;
       .omp_data_o.n = n;                        =>  body (0, &tile, n,
   &found); .omp_data_o.found = found;                    join; GOMP_parallel
   (body, &.omp_data_o, 0, 0);

   The link inlines the body.  The host must not, as GCC takes the routines for
   a thread's number to be constant in each function.

   Both functions have a flow graph, and neither is in SSA form yet.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/flatten.h"

/* The operands of a function that are members of one structure.  */
struct member_uses
{
  member_uses (tree function, tree data, const gimple *except);

  auto_vec<tree *> operands;
  bool escapes_p = false; /* The structure is used as a whole.  */

  /* The offsets of the members that are not just loaded, and of those that are
     not just loaded or stored.  */
  hash_set<int_hash<int64_t, -1, -2>> written, addressed;

private:
  static tree note_use (tree *operand, int *walk_subtrees, void *self);
  tree m_data;
  gimple *m_stmt = nullptr;
};

/* Return the offset of the member that REFERENCE selects.  */

static int64_t
offset_of (tree reference)
{
  return int_byte_position (TREE_OPERAND (reference, 1));
}

tree
member_uses::note_use (tree *operand, int *walk_subtrees, void *self)
{
  member_uses &found = *static_cast<member_uses *> (self);
  found.escapes_p |= *operand == found.m_data;
  if (TREE_CODE (*operand) != COMPONENT_REF)
    return NULL_TREE;
  tree base = TREE_OPERAND (*operand, 0);
  if ((TREE_CODE (base) == MEM_REF ? TREE_OPERAND (base, 0) : base)
      != found.m_data)
    return NULL_TREE;

  bool move_p = gimple_assign_single_p (found.m_stmt)
                && is_gimple_reg_type (TREE_TYPE (*operand))
                && !TREE_THIS_VOLATILE (*operand);
  if (!move_p || operand != gimple_assign_rhs1_ptr (found.m_stmt))
    {
      found.written.add (offset_of (*operand));
      if (!move_p || operand != gimple_assign_lhs_ptr (found.m_stmt))
        found.addressed.add (offset_of (*operand));
    }
  found.operands.safe_push (operand);
  *walk_subtrees = false;
  return NULL_TREE;
}

/* Find in FUNCTION the uses of DATA, which is the structure or points to it,
   but for those in the statement EXCEPT.  */

member_uses::member_uses (tree function, tree data, const gimple *except)
    : m_data (data)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, DECL_STRUCT_FUNCTION (function))
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (m_stmt = gsi_stmt (i); m_stmt != except && !is_gimple_debug (m_stmt)
                                 && !gimple_clobber_p (m_stmt))
        for (unsigned k = 0; k < gimple_num_ops (m_stmt); k++)
          walk_tree (gimple_op_ptr (m_stmt, k), note_use, this, NULL);
}

/* Return the type of a parameter for a member of TYPE.  A reference would
   promise not to be null, which an absent optional argument is.  */

static tree
parameter_type (tree type)
{
  return POINTER_TYPE_P (type) && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type))
             ? ptr_type_node
             : TYPE_MAIN_VARIANT (type);
}

/* Add to the function BODY a last parameter of TYPE, and return it.  */

static tree
add_parameter (tree body, tree type)
{
  tree parameter
      = build_decl (DECL_SOURCE_LOCATION (body), PARM_DECL, NULL_TREE, type);
  DECL_ARG_TYPE (parameter) = type;
  DECL_CONTEXT (parameter) = body;
  DECL_ARTIFICIAL (parameter) = DECL_IGNORED_P (parameter) = true;
  TREE_USED (parameter) = true;
  DECL_ARGUMENTS (body) = chainon (DECL_ARGUMENTS (body), parameter);
  return parameter;
}

/* Turn into parameters of BODY the members of the structure that SPAWN passes
   to it, and add what they get to ARGUMENTS.  Return false if that cannot be.
 */

static bool
pass_members (gcall *spawn, tree body, vec<tree> &arguments)
{
  tree data = TREE_OPERAND (gimple_call_arg (spawn, 1), 0);
  member_uses outer (current_function_decl, data, spawn);
  member_uses inner (body, DECL_ARGUMENTS (body), NULL);
  if (outer.escapes_p || inner.escapes_p)
    return false;

  /* By offset: the variable in the caller, and the parameter.  */
  hash_map<int_hash<int64_t, -1, -2>, std::pair<tree, tree>> passed;
  for (const member_uses *side : { &outer, &inner })
    for (tree *operand : side->operands)
      {
        int64_t offset = offset_of (*operand);
        bool shared_p = inner.written.contains (offset)
                        || outer.addressed.contains (offset);
        tree type = TREE_TYPE (*operand);
        auto &[variable, parameter] = passed.get_or_insert (offset);
        if (!variable)
          {
            variable
                = create_tmp_var_raw (shared_p ? type : parameter_type (type));
            gimple_add_tmp_var (variable);
            DECL_NAME (variable) = DECL_NAME (TREE_OPERAND (*operand, 1));
            DECL_ARTIFICIAL (variable) = DECL_IGNORED_P (variable) = !shared_p;
            TREE_ADDRESSABLE (variable) = shared_p;
            arguments.safe_push (shared_p ? build_fold_addr_expr (variable)
                                          : variable);
            parameter = add_parameter (body, shared_p ? ptr_type_node
                                                      : TREE_TYPE (variable));
          }
        *operand = side == &outer ? variable
                   : shared_p
                       ? build2 (MEM_REF, type, parameter,
                                 build_int_cst (build_pointer_type (type), 0))
                       : parameter;
        if (shared_p && side == &inner)
          TREE_THIS_VOLATILE (*operand) = TREE_SIDE_EFFECTS (*operand)
              = TYPE_VOLATILE (type);
      }
  return true;
}

/* Rewrite SPAWN, which starts BODY.  */

static void
call_body (gcall *spawn, tree body)
{
  auto_vec<tree> arguments;
  arguments.safe_push (gimple_call_arg (spawn, 1));
  if (TREE_CODE (arguments[0]) == ADDR_EXPR
      && pass_members (spawn, body, arguments))
    arguments[0] = null_pointer_node;

  auto_vec<tree> types;
  types.safe_push (ptr_type_node);
  for (tree p = DECL_CHAIN (DECL_ARGUMENTS (body)); p; p = DECL_CHAIN (p))
    types.safe_push (TREE_TYPE (p));
  TREE_TYPE (body) = build_function_type_array (
      void_type_node, types.length (), types.address ());
  cgraph_node::get (body)->parallelized_function = false;
  gx_open_parallel (spawn, body, arguments);
}

void
gx_call_parallel_bodies ()
{
  auto_vec<gcall *> spawns;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gx_routine_called (gsi_stmt (i)) == GX_ROUTINE_PARALLEL)
        spawns.safe_push (as_a<gcall *> (gsi_stmt (i)));
  for (gcall *spawn : spawns)
    call_body (spawn, TREE_OPERAND (gimple_call_arg (spawn, 0), 0));
}
