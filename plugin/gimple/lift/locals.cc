/* The locals that are still in memory, for the passes that move them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/locals.h"

#include "gimple/lift/lift.h"

extern "C"
{
#include "results/names.h"
}

void
gx_walk_operands (gimple *stmt, walk_tree_fn visit, void *data)
{
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
      walk_tree (gimple_phi_arg_def_ptr (phi, i), visit, data, NULL);
  else
    for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
      walk_tree (gimple_op_ptr (stmt, i), visit, data, NULL);
}

struct search
{
  bool (*wanted_p) (tree decl);
  gx_locals *locals;
  hash_map<tree, gx_local *> found;
  gimple *stmt;
  bool adding_p; /* Or only noting the uses of those found.  */
};

static bool
real_use_p (const gimple *stmt)
{
  return !is_gimple_debug (stmt) && !gimple_clobber_p (stmt);
}

static tree
visit (tree *operand, int *, void *data)
{
  search &s = *static_cast<search *> (data);
  if (!VAR_P (*operand) || !s.wanted_p (*operand))
    return NULL_TREE;
  if (s.adding_p && !s.found.get (*operand))
    s.found.put (*operand,
                 *s.locals->safe_push (new gx_local{ *operand, {}, {}, {} }));
  if (gx_local **local = s.found.get (*operand))
    {
      vec<gimple *> &list = real_use_p (s.stmt)         ? (*local)->uses
                            : gimple_clobber_p (s.stmt) ? (*local)->clobbers
                                                        : (*local)->debug_uses;
      if (list.is_empty () || list.last () != s.stmt)
        list.safe_push (s.stmt);
    }
  return NULL_TREE;
}

static void
search_from (search &s, gimple_stmt_iterator i)
{
  for (; !gsi_end_p (i); gsi_next (&i))
    if (real_use_p (s.stmt = gsi_stmt (i)) == s.adding_p)
      gx_walk_operands (s.stmt, visit, &s);
}

/* Debug statements come second, so that -g changes nothing.  */

gx_locals::gx_locals (function *fun, bool (*wanted_p) (tree decl))
{
  search s;
  s.wanted_p = wanted_p;
  s.locals = this;
  for (bool adding_p : { true, false })
    {
      s.adding_p = adding_p;
      basic_block bb;
      if (adding_p || !is_empty ())
        FOR_EACH_BB_FN (bb, fun)
          {
            search_from (s, gsi_start_phis (bb));
            search_from (s, gsi_start_bb (bb));
          }
    }
}

static tree
find_variable_index (tree *operand, int *, void *decl)
{
  return TREE_CODE (*operand) == ARRAY_REF
                 && !is_gimple_min_invariant (TREE_OPERAND (*operand, 1))
                 && get_base_address (*operand) == decl
             ? *operand
             : NULL_TREE;
}

bool
gx_in_frame_p (const gx_local &local)
{
  for (gimple *stmt : local.uses)
    for (unsigned i = 0; i < gimple_num_ops (stmt); i++)
      if (walk_tree (gimple_op_ptr (stmt, i), find_variable_index, local.decl,
                     NULL))
        return true;
  return !use_register_for_decl (local.decl);
}

void
gx_remove_clobbers (const gx_local &local)
{
  for (gimple *clobber : local.clobbers)
    {
      gimple_stmt_iterator at = gsi_for_stmt (clobber);
      unlink_stmt_vdef (clobber);
      gsi_remove (&at, true);
      release_defs (clobber);
    }
}

const char *
gx_variable_name (function *fun, tree variable)
{
  tree name = NULL_TREE;
  if (TREE_CODE (variable) == SSA_NAME && !SSA_NAME_VAR (variable))
    name = SSA_NAME_IDENTIFIER (variable);
  else if (tree decl = DECL_P (variable) ? variable : SSA_NAME_VAR (variable);
           !DECL_ARTIFICIAL (decl))
    name = DECL_NAME (decl);
  return name ? gx_readable_variable_name (
             &gx_function_of (gx_current_unit (), fun->decl)->arena,
             IDENTIFIER_POINTER (name))
              : NULL;
}

const char *
gx_quoted_name (function *fun, tree variable)
{
  const char *name = gx_variable_name (fun, variable);
  if (!name)
    return "a temporary";
  char *text = concat ("'", name, "'", NULL);
  const char *quoted = ggc_strdup (text);
  free (text);
  return quoted;
}

void
gx_record_move (function *fun, tree decl, gx_move_kind kind,
                const char *refusal)
{
  gx_function *fn = gx_function_of (gx_current_unit (), fun->decl);
  location_t location = LOCATION_LOCUS (DECL_SOURCE_LOCATION (decl));
  gx_move move = {};
  move.place.handle = location > BUILTINS_LOCATION
                          ? location
                          : LOCATION_LOCUS (DECL_SOURCE_LOCATION (fun->decl));
  move.name = gx_variable_name (fun, decl);
  move.kind = kind;
  move.bytes = int_size_in_bytes (TREE_TYPE (decl));
  move.refusal = refusal;
  gx_add_move (fn, move);
}
