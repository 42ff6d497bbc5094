/* Drop the dead frame slots of gang-private variables on nvptx.

   GCC puts such a variable in shared memory only when it expands a reference.
   By then the variable has a slot in the frame as well, and every fork copies
   the whole frame to all lanes.  A static variable with the attribute "shared"
   is the same storage without the slot:

       float tile[32]                   static float tile[32]
         [[oacc gang-private]];    =>     [[shared]];

   The pass runs after the optimisers, and so moves just the variables that GCC
   would have put in shared memory.  No kernel needs more of that than before.
   Most need less, as GCC gives each kernel the room for all in the link.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"
#include "gimple/device/fences.h"
#include "gimple/lift/locals.h"
#include "gimple/lift/lift.h"

static const char gang_private[] = "oacc gang-private";

bool
gx_gang_private_p (tree decl)
{
  return VAR_P (decl) && !is_global_var (decl)
         && lookup_attribute (gang_private, DECL_ATTRIBUTES (decl));
}

/* Turn DECL into a static variable in shared memory.  It gets a new symbol, as
   the user's name need not be valid in PTX.  */

static void
make_static (tree decl)
{
  static unsigned count;
  char symbol[sizeof "__gpuxform_shared_4294967295"];
  snprintf (symbol, sizeof symbol, "__gpuxform_shared_%u", count++);
  DECL_ATTRIBUTES (decl) = tree_cons (
      get_identifier ("shared"), NULL_TREE,
      remove_attribute (gang_private, copy_list (DECL_ATTRIBUTES (decl))));
  TREE_STATIC (decl) = TREE_USED (decl) = true;
  TREE_READONLY (decl) = TREE_CONSTANT (decl) = false;
  DECL_INITIAL (decl) = NULL_TREE;
  SET_DECL_ASSEMBLER_NAME (decl, get_identifier (symbol));
  varpool_node::add (decl);
}

/* A callback of walk_tree.  If *OPERAND is an address, recompute whether it is
   constant, as that of a static variable is.  */

static tree
refresh_address (tree *operand, int *, void *)
{
  if (TREE_CODE (*operand) == ADDR_EXPR)
    {
      walk_tree (&TREE_OPERAND (*operand, 0), refresh_address, NULL, NULL);
      recompute_tree_invariant_for_addr_expr (*operand);
    }
  return NULL_TREE;
}

/* Make LOCAL static, and update the statements that use it.  */

static void
promote (const gx_local &local)
{
  make_static (local.decl);
  for (gimple *stmt : local.uses)
    gx_walk_operands (stmt, refresh_address, NULL);
  for (gimple *stmt : local.debug_uses)
    gx_walk_operands (stmt, refresh_address, NULL);
  gx_remove_clobbers (local);
}

/* Promote all the gang-private variables of FUN, or none.  */

static unsigned
promote_shared (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl)
      || !gx_function_changes (fun->decl).promote_shared)
    return 0;
  gx_locals locals (fun, gx_gang_private_p);
  if (locals.is_empty ())
    return 0;

  gx_lifted_unit *unit = gx_current_unit ();
  int64_t bytes = 0;
  for (const gx_local *local : locals)
    bytes += int_size_in_bytes (TREE_TYPE (local->decl));
  gx_link_graph &graph = gx_link_calls ();
  gx_id id = graph.id_of (fun->decl);
  bool recursive = !gx_kernel_p (fun->decl)
                   && (id == GX_NONE || gx_recursive_p (&graph.calls, id));
  const char *refusal = gx_promotion_refusal (recursive, bytes,
                                              unit->target->most_shared_bytes);
  for (const gx_local *local : locals)
    {
      gx_record_move (fun, local->decl, GX_MOVE_TO_SHARED, refusal);
      location_t where = DECL_SOURCE_LOCATION (local->decl);
      const char *name = gx_quoted_name (fun, local->decl);
      if (refusal)
        gx_remark (fun->decl, where, "promote-shared", false,
                   "did not remove the frame slot of %s: %s", name, refusal);
      else
        {
          gx_remark (fun->decl, where, "promote-shared", true,
                     "removed the frame slot of %s, which is in shared memory",
                     name);
          promote (*local);
        }
    }
  return 0;
}

GX_DEFINE_PASS (promote_shared) = { .transform = promote_shared };
