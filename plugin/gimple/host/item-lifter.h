/* The state of the walk that makes the items of the host's model.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_ITEM_LIFTER_H
#define GX_GIMPLE_HOST_ITEM_LIFTER_H

#include "gimple/host/region-lifter.h"

struct gx_item_lifter
{
  gx_item_lifter (gx_expr_lifter &exprs, location_t location)
      : exprs (exprs), location (location)
  {
  }

  gx_expr_lifter &exprs;
  gx_host_region region = {};
  gx_id open = GX_NONE; /* The item that holds the next.  */
  location_t location;  /* Of the innermost tree that has one.  */

  /* Trees that are not to be walked: those that are evaluated only once, and
     the statements that the head of a loop accounts for.  */
  hash_set<tree> done;
  tree *accumulator = nullptr; /* The operand that an update has read.  */

  tree discarded = NULL_TREE; /* A statement, whose value is not used.  */

  hash_map<tree, gx_id> labels, first_jumps; /* By LABEL_DECL.  */
  auto_vec<std::pair<gx_id, tree>> jumps;    /* Each with its label.  */
  bool combining = false; /* The next construct is a part of the last.  */
  gx_id switch_start = 0; /* Where the innermost switch jumps from.  */

  gx_item_sources *sources = nullptr; /* Null unless they are wanted.  */

  gx_item &
  operator[] (gx_id id) const
  {
    return region.items.at[id];
  }

  void
  set_source (gx_id id, const gx_item_source &source) const
  {
    if (sources && id != GX_NONE)
      sources->items[id] = source;
  }

  void
  set_loop_source (gx_id id, const gx_loop_source &source) const
  {
    if (sources)
      sources->loops.put (id, source);
  }

  /* Note that the items from FIRST on are those of the statement T.  */
  void
  note_statement (tree t, gx_id first) const
  {
    if (sources && t && EXPR_P (t = gx_unwrap (t)))
      sources->statements.put (t, { first, region.items.count });
  }
};

using gx_statement_list = array_slice<const tree>;

/* Append an item of KIND, and return its id.  */
gx_id gx_add_item (gx_item_lifter &l, gx_item_kind kind);

/* While one lives, new items go into a new one of KIND.  */
struct gx_open_item
{
  gx_item_lifter &l;
  gx_id id;

  gx_open_item (gx_item_lifter &l, gx_item_kind kind)
      : l (l), id (l.open = gx_add_item (l, kind))
  {
  }

  ~gx_open_item ()
  {
    l[id].end = l.region.items.count;
    l.open = l[id].parent;
  }
};

/* While one lives, new items are at the location of T, if it has one.  */
struct gx_located_at
{
  gx_item_lifter &l;
  location_t outer;

  gx_located_at (gx_item_lifter &l, tree t) : l (l), outer (l.location)
  {
    if (t && EXPR_HAS_LOCATION (t))
      l.location = EXPR_LOCATION (t);
  }

  ~gx_located_at () { l.location = outer; }
};

inline bool
gx_step_p (tree t)
{
  return TREE_CODE (t) == PREINCREMENT_EXPR
         || TREE_CODE (t) == POSTINCREMENT_EXPR
         || TREE_CODE (t) == PREDECREMENT_EXPR
         || TREE_CODE (t) == POSTDECREMENT_EXPR;
}

/* Return the label that STMT jumps to, always or on its condition; or null. */

inline tree
gx_jump_target (tree stmt)
{
  if (TREE_CODE (stmt) == COND_EXPR && COND_EXPR_THEN (stmt))
    stmt = COND_EXPR_THEN (stmt);
  return TREE_CODE (stmt) == GOTO_EXPR ? GOTO_DESTINATION (stmt) : NULL_TREE;
}

inline tree
gx_defined_label (tree stmt)
{
  return TREE_CODE (stmt) == LABEL_EXPR ? LABEL_EXPR_LABEL (stmt) : NULL_TREE;
}

/* lift-items.cc.  */

/* Add the items of T, which may be null; where its value is used, and where it
   is not.  */
void gx_lift_code (gx_item_lifter &l, tree t);
void gx_lift_statement (gx_item_lifter &l, tree t);

/* Add an access of KIND to the reference T, after those that locate it.
   Return its id.  */
gx_id gx_add_access (gx_item_lifter &l, gx_item_kind kind, tree t);

/* Note that the variables of BIND are declared in the open item.  */
void gx_declare_variables (gx_item_lifter &l, tree bind);

/* lift-loops.cc.  */

/* Append the statements of T to LIST, without any lists around them.  */
void gx_flatten_statements (tree t, vec<tree> *list);
void gx_lift_statements (gx_item_lifter &l, gx_statement_list statements);

/* Add the loops of the directive T from number LEVEL inwards, around BODY.  */
void gx_lift_directed_loops (gx_item_lifter &l, tree t, int level,
                             gx_statement_list body);

/* lift-constructs.cc.  */

void gx_lift_construct (gx_item_lifter &l, tree t);

#endif
