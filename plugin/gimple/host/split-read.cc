/* Describe the statements of a kernels region to the planner.

   The host's model has accesses, but not the statements that a kernel is cut
   from.  This walks the region's GENERIC once more, finds each statement's
   items, and keeps the *slots* that hold its trees, so that the plan can be
   applied in place.  It looks into blocks, branches and loops.  Any other
   statement, such as a switch, is taken as a whole.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

namespace
{

struct statement_reader
{
  gx_split_region &region;
  gx_id open;
  gx_id next_item; /* Where a statement that has no items stands.  */

  /* Each mention of a label, with its statement; and the labels defined.  */
  auto_vec<std::pair<tree, gx_id>> mentions;
  hash_set<tree> labels;

  gx_split_statement &
  operator[] (gx_id id)
  {
    return region.plan.statements.at[id];
  }
};

/* Return the label that T defines or jumps to, or null.  */

tree
mentioned_label (tree t)
{
  return TREE_CODE (t) == LABEL_EXPR || TREE_CODE (t) == GOTO_EXPR
             ? TREE_OPERAND (t, 0)
             : NULL_TREE;
}

tree
note_mention (tree *at, int *walk_subtrees, void *data)
{
  auto &r = *static_cast<statement_reader *> (data);
  if (tree label = mentioned_label (*at))
    r.mentions.safe_push ({ label, r.open });
  if (TREE_CODE (*at) == LABEL_EXPR)
    r.labels.add (LABEL_EXPR_LABEL (*at));
  if (TREE_CODE (*at) == RETURN_EXPR)
    r.region.obstacle = "a jump leaves it";
  *walk_subtrees = !TYPE_P (*at);
  return NULL_TREE;
}

/* Note the labels in the slots from FIRST up to END as the open statement's.
 */

void
note_labels (statement_reader &r, unsigned first, unsigned end)
{
  for (unsigned i = first; i < end; i++)
    walk_tree_without_duplicates (r.region.slots[i], note_mention, &r);
}

/* While one lives, statements go into a new one of KIND.  It has the slots
   from FIRST up to END, and the items of the tree KEY.  */
struct open_statement
{
  statement_reader &r;
  gx_id id;

  open_statement (statement_reader &r, gx_split_kind kind, tree key,
                  unsigned first, unsigned end)
      : r (r)
  {
    auto *items = key && EXPR_P (key)
                      ? r.region.function.sources.statements.get (key)
                      : nullptr;
    gx_split_statement s = {};
    s.kind = kind;
    s.parent = r.open;
    s.first_item = r.next_item = items ? items->first : r.next_item;
    s.end_item = items ? items->second : GX_NONE;
    s.loop = s.band = GX_NONE;
    id = r.open = s.reach[0] = s.reach[1] = r.region.plan.statements.count;
    gx_push (&r.region.function.arena, r.region.plan.statements, s);
    r.region.places.safe_push ({ first, end, 0, 0 });
  }

  ~open_statement ()
  {
    r[id].end = r.region.plan.statements.count;
    r[id].end_item = r.next_item = MAX (r[id].end_item, r.next_item);
    r.open = r[id].parent;
  }
};

tree
find_uncopyable (tree *at, int *walk_subtrees, void *)
{
  *walk_subtrees = EXPR_P (*at);
  return EXPR_P (*at)
                 && (TREE_CODE (*at) == SAVE_EXPR
                     || TREE_CODE (*at) == TARGET_EXPR
                     || TREE_CODE (*at) == BIND_EXPR
                     || (TREE_SIDE_EFFECTS (*at)
                         && (TREE_OPERAND_LENGTH (*at) > 1
                             && TREE_CODE_CLASS (TREE_CODE (*at))
                                    == tcc_expression
                             && TREE_CODE (*at) != COND_EXPR)))
             ? *at
             : NULL_TREE;
}

/* Return the kind of the statement T, which holds no others.  */

gx_split_kind
leaf_kind (tree t)
{
  if (!EXPR_P (t) || TREE_CODE (t) == PREDICT_EXPR)
    return CONSTANT_CLASS_P (t) || TREE_CODE (t) == PREDICT_EXPR
               ? GX_SPLIT_EMPTY
               : GX_SPLIT_OTHER;
  if (mentioned_label (t))
    return GX_SPLIT_JUMP;
  tree target = NULL_TREE, value = NULL_TREE;
  if (TREE_CODE (t) == DECL_EXPR)
    {
      target = DECL_EXPR_DECL (t);
      if (variably_modified_type_p (TREE_TYPE (target), NULL_TREE))
        return GX_SPLIT_OTHER;
      if (!VAR_P (target) || TREE_STATIC (target) || !DECL_INITIAL (target))
        return GX_SPLIT_EMPTY;
      value = DECL_INITIAL (target);
    }
  else if (TREE_CODE (t) == MODIFY_EXPR || TREE_CODE (t) == INIT_EXPR)
    {
      target = TREE_OPERAND (t, 0);
      value = TREE_OPERAND (t, 1);
    }
  else if (TREE_CODE (t) == PREINCREMENT_EXPR
           || TREE_CODE (t) == POSTINCREMENT_EXPR
           || TREE_CODE (t) == PREDECREMENT_EXPR
           || TREE_CODE (t) == POSTDECREMENT_EXPR)
    target = TREE_OPERAND (t, 0);
  return target && gx_variable_of (target)
                 && is_gimple_reg_type (TREE_TYPE (target))
                 && TREE_CODE (TREE_TYPE (target)) != REFERENCE_TYPE
                 && !walk_tree (&value, find_uncopyable, NULL, NULL)
             ? GX_SPLIT_ASSIGNMENT
             : GX_SPLIT_OTHER;
}

/* Whether the variables of BIND need no code of their own.  Set *STORAGE if
   one is an array or a structure.  */

bool
plain_variables_p (tree bind, bool *storage)
{
  for (tree v = BIND_EXPR_VARS (bind); v; v = DECL_CHAIN (v))
    if (variably_modified_type_p (TREE_TYPE (v), NULL_TREE)
        && (!lang_GNU_Fortran () || !POINTER_TYPE_P (TREE_TYPE (v))))
      return false;
    else if (VAR_P (v))
      *storage |= AGGREGATE_TYPE_P (TREE_TYPE (v));
  return true;
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source.  */

/* Append to the slots those of the statements in *AT, as the lifter sees them.
 */

void
collect_slots (gx_split_region &region, tree *at)
{
  tree t = *at ? gx_unwrap (*at) : NULL_TREE;
  if (t && TREE_CODE (t) == STATEMENT_LIST)
    for (tree_stmt_iterator i = tsi_start (t); !tsi_end_p (i); tsi_next (&i))
      collect_slots (region, tsi_stmt_ptr (i));
  else if (t && TREE_CODE (t) != DEBUG_BEGIN_STMT)
    region.slots.safe_push (at);
}

void read_slots (statement_reader &r, unsigned first, unsigned end);

void
read_code (statement_reader &r, tree *at)
{
  unsigned first = r.region.slots.length ();
  collect_slots (r.region, at);
  read_slots (r, first, r.region.slots.length ());
}

/* Add a block for the code in *AT.  */

void
read_block (statement_reader &r, tree *at)
{
  unsigned slot = r.region.slots.length ();
  r.region.slots.safe_push (at);
  open_statement block (r, GX_SPLIT_BLOCK, *at ? gx_unwrap (*at) : NULL_TREE,
                        slot, slot + 1);
  read_code (r, at);
}

/* Add the loop ITEM, with the slots from FIRST up to END, whose items are
   those of KEY.  It takes over the statement before it if that sets its index.
   Its own statements start at the slot HEAD, or are in *INSIDE.  */

void
read_loop (statement_reader &r, gx_id item, tree key, unsigned first,
           unsigned end, unsigned head, tree *inside)
{
  gx_split_region &region = r.region;
  const gx_loop_source &source = region.function.loop (item);
  gx_id previous = region.plan.statements.count - 1, first_item = GX_NONE;
  if (TREE_CODE (key) != OACC_LOOP && source.head.first && source.head.bound
      && r[previous].parent == r.open && r[previous].end == previous + 1
      && region.places[previous].end == first)
    {
      first = region.places.pop ().first;
      first_item = r[previous].first_item;
      region.plan.statements.count--;
    }
  open_statement loop (r, GX_SPLIT_LOOP, key, first, end);
  r[loop.id].loop = item;
  if (first_item != GX_NONE)
    r[loop.id].first_item = first_item;
  if (TREE_CODE (key) == OACC_LOOP)
    for (tree c = OMP_FOR_CLAUSES (key); c; c = OMP_CLAUSE_CHAIN (c))
      if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_PRIVATE)
        r[loop.id].storage |= !gx_plain_scalar_p (OMP_CLAUSE_DECL (c));

  if (inside)
    {
      head = region.slots.length ();
      collect_slots (region, inside);
      end = region.slots.length ();
    }
  unsigned body = head + source.before, body_end = end - source.after;
  region.places[loop.id].body = body;
  region.places[loop.id].body_end = body_end;
  note_labels (r, inside ? head : first, body);
  note_labels (r, body_end, end);

  /* The items of the head end with the write of the index.  */
  const gx_item *items = region.function.uses->items;
  r.next_item
      = items[item].loop.index
            ? gx_first_write (region.function.uses, items[item].loop.index,
                              item, items[item].end)
                  + 1
            : item + 1;
  read_slots (r, body, body_end);
}

/* If a loop of the C family starts at slot I, before END, add it and return
   the slot after it.  Otherwise return I.  */

unsigned
read_c_loop (statement_reader &r, unsigned i, unsigned end)
{
  gx_split_region &region = r.region;
  unsigned top = i + (TREE_CODE (gx_unwrap (*region.slots[i])) == GOTO_EXPR);
  tree label = top < end ? gx_unwrap (*region.slots[top]) : error_mark_node;
  auto *items = TREE_CODE (label) == LABEL_EXPR
                    ? region.function.sources.statements.get (label)
                    : nullptr;
  if (!items || items->first == items->second
      || region.function.uses->items[items->first].kind != GX_ITEM_LOOP)
    return i;
  const gx_loop_source &source = region.function.loop (items->first);
  unsigned last = top;
  while (gx_unwrap (*region.slots[last]) != source.node)
    last++;

  /* A goto that is not the loop's way in is a statement of its own.  */
  if (top > i
      && mentioned_label (gx_unwrap (*region.slots[last - 1]))
             != mentioned_label (gx_unwrap (*region.slots[i])))
    return i;
  read_loop (r, items->first, label, i, last + 1, top, nullptr);
  return last + 1;
}

/* Return the loop item among those of the statement T, which is one.  */

gx_id
loop_item_of (statement_reader &r, tree t)
{
  gx_id id = r.region.function.sources.statements.get (t)->first;
  while (r.region.function.uses->items[id].kind != GX_ITEM_LOOP
         || r.region.function.loop (id).node != t)
    id++;
  return id;
}

/* Add the statement in slot I.  */

void
read_statement (statement_reader &r, unsigned i)
{
  tree t = gx_unwrap (*r.region.slots[i]);
  bool storage = false;
  if (TREE_CODE (t) == LOOP_EXPR)
    {
      tree *body = &LOOP_EXPR_BODY (t);
      read_loop (r, loop_item_of (r, t), t, i, i + 1, 0,
                 TREE_CODE (*body) == BIND_EXPR ? &BIND_EXPR_BODY (*body)
                                                : body);
    }
  else if (TREE_CODE (t) == OACC_LOOP && OMP_FOR_INIT (t)
           && TREE_VEC_LENGTH (OMP_FOR_INIT (t)) == 1)
    read_loop (r, loop_item_of (r, t), t, i, i + 1, 0, &OMP_FOR_BODY (t));
  else if (TREE_CODE (t) == BIND_EXPR && plain_variables_p (t, &storage))
    {
      open_statement block (r, GX_SPLIT_BLOCK, t, i, i + 1);
      r[block.id].storage = storage;
      read_code (r, &BIND_EXPR_BODY (t));
    }
  else if (TREE_CODE (t) == COND_EXPR
           && (!TREE_TYPE (t) || VOID_TYPE_P (TREE_TYPE (t))))
    {
      open_statement branch (r, GX_SPLIT_BRANCH, t, i, i + 1);
      walk_tree_without_duplicates (&COND_EXPR_COND (t), note_mention, &r);

      /* The condition's items end where the first arm that has any starts. */
      r.next_item = r[branch.id].end_item;
      for (int k = 2; k > 0; k--)
        if (tree arm = TREE_OPERAND (t, k); arm && EXPR_P (gx_unwrap (arm)))
          if (auto *items
              = r.region.function.sources.statements.get (gx_unwrap (arm)))
            r.next_item = items->first;
      read_block (r, &COND_EXPR_THEN (t));
      read_block (r, &COND_EXPR_ELSE (t));
    }
  else
    {
      open_statement leaf (r, leaf_kind (t), t, i, i + 1);
      note_labels (r, i, i + 1);
    }
}

void
read_slots (statement_reader &r, unsigned first, unsigned end)
{
  for (unsigned i = first; i < end;)
    if (unsigned next = read_c_loop (r, i, end); next > i)
      i = next;
    else
      read_statement (r, i++);
}

/* NOLINTEND(misc-no-recursion) */

/* Set the reach of each statement from the mentions of labels.  */

void
find_reaches (statement_reader &r)
{
  hash_map<tree, std::pair<gx_id, gx_id>> spans;
  for (auto [label, id] : r.mentions)
    {
      bool known_p;
      auto &span = spans.get_or_insert (label, &known_p);
      span = { known_p ? MIN (span.first, id) : id,
               known_p ? MAX (span.second, id) : id };
      if (!r.labels.contains (label) || FORCED_LABEL (label))
        r.region.obstacle = "a jump leaves it";
    }
  for (auto [label, id] : r.mentions)
    {
      r[id].reach[0] = MIN (r[id].reach[0], spans.get (label)->first);
      r[id].reach[1] = MAX (r[id].reach[1], spans.get (label)->second);
    }
  for (gx_id id = r.region.plan.statements.count - 1; id > 0; id--)
    {
      gx_split_statement &parent = r[r[id].parent];
      parent.reach[0] = MIN (parent.reach[0], r[id].reach[0]);
      parent.reach[1] = MAX (parent.reach[1], r[id].reach[1]);
    }
}

} // namespace

void
gx_read_statements (gx_split_region &region)
{
  gx_id item = region.plan.region;
  statement_reader r = { region, GX_NONE, item + 1, {}, hash_set<tree> () };
  read_block (r, &OMP_BODY (region.function.sources.items[item].t));
  find_reaches (r);
}

tree
gx_take_slots (gx_split_region &region, unsigned first, unsigned end)
{
  tree list = alloc_stmt_list ();
  for (unsigned i = first; i < end; i++)
    append_to_statement_list_force (
        std::exchange (*region.slots[i], build_empty_stmt (UNKNOWN_LOCATION)),
        &list);
  return list;
}
