/* Build the test that a loop's arrays do not overlap.

   core/carried.h has shown that each address is linear in the indices.  So its
   least and greatest values are at corners of the iteration space.  The code
   of each access is copied for each corner, with the indices replaced, and the
   scalars that are computed from them:

       for (i = 0; i < n; i++)          low = min (&a[0], &a[(n - 1) * 2]);
         {                              high = max (...) + sizeof *a;
           k = i * 2;                   ...
           a[k] = b[i];                 apart = high <= b_low || b_high <= low;
         }

   For the rows of one array, as in a[i * n + j], the ranges are those of the
   first iteration and of the second.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

namespace
{

/* The state for the addresses of one access at the corners of its loops.  */
struct corner_finder
{
  gx_split_function &function;
  gx_id top;                    /* The outermost loop.  */
  hash_map<tree, tree> indices; /* Their values at the current corner.  */
  gx_id at;                     /* The item whose tree is being copied.  */
};

/* NOLINTBEGIN(misc-no-recursion): the dependence test has followed the same
   assignments and loops, with a limit.  */

tree value_at_corner (corner_finder &f, tree t, gx_id at);

tree
substitute_corner (tree *at, int *walk_subtrees, void *data)
{
  corner_finder &f = *static_cast<corner_finder *> (data);
  tree t = *at;
  *walk_subtrees = false;
  if (TREE_CODE (t) == SAVE_EXPR)
    {
      if (!f.function.saved_sizes.contains (t))
        *at = value_at_corner (f, TREE_OPERAND (t, 0), f.at);
      return NULL_TREE;
    }
  tree decl = EXPR_P (t) || DECL_P (t) ? gx_variable_of (t) : NULL_TREE;
  gx_symbol **symbol = decl ? f.function.exprs.symbols.get (decl) : nullptr;
  if (!decl)
    *walk_subtrees = EXPR_P (t);
  if (!symbol)
    return NULL_TREE;
  gx_id write = gx_write_before (f.function.uses, *symbol, f.at);
  tree value = write > f.top ? f.function.sources.items[write].value : NULL;
  if (value)
    value = value_at_corner (f, value, write);
  else if (tree *index = f.indices.get (decl))
    value = *index;
  if (value)
    *at = fold_convert (TREE_TYPE (t), value);
  return NULL_TREE;
}

/* Return a copy of T, which is at the item AT, for the current corner.  */

tree
value_at_corner (corner_finder &f, tree t, gx_id at)
{
  gx_id outer = std::exchange (f.at, at);
  t = unshare_expr (t);
  walk_tree (&t, substitute_corner, &f, NULL);
  f.at = outer;
  return t;
}

/* Add to SCOPE the code that widens RANGE by the ACCESS at each corner of the
   first COUNT of LOOPS, which run from the inside out.  */

void
visit_corners (corner_finder &f, gx_scope &scope, gx_id access,
               const gx_id *loops, int count, const tree range[2])
{
  if (!count)
    {
      tree object
          = value_at_corner (f, f.function.sources.items[access].t, access);
      mark_addressable (object);
      tree start = scope.hold (
          fold_convert (sizetype, build_fold_addr_expr (object)));
      scope.assign (range[0], gx_binary (MIN_EXPR, range[0], start));
      scope.assign (range[1],
                    gx_binary (MAX_EXPR, range[1],
                               gx_binary (PLUS_EXPR, start,
                                          unshare_expr (TYPE_SIZE_UNIT (
                                              TREE_TYPE (object))))));
      return;
    }
  gx_id loop = loops[count - 1];
  const gx_loop_head &head = f.function.loop (loop).head;
  tree index = gx_variable_of (head.index);
  tree first = scope.hold (fold_convert (
      TREE_TYPE (head.index), value_at_corner (f, head.first, loop)));
  tree bound = scope.hold (value_at_corner (f, head.bound, loop + 1));
  bool up = gx_counts_up_p (head);
  tree last = bound;
  if (head.test != LE_EXPR && head.test != GE_EXPR)
    last = POINTER_TYPE_P (TREE_TYPE (bound))
               ? fold_build_pointer_plus_hwi (bound, up ? -1 : 1)
               : gx_binary (up ? MINUS_EXPR : PLUS_EXPR, bound,
                            integer_one_node);
  gx_scope inner (scope.location);
  for (tree value : { first, last })
    {
      f.indices.put (index, inner.hold (value));
      visit_corners (f, inner, access, loops, count - 1, range);
    }
  f.indices.remove (index);

  /* A triangular loop that is empty at one corner is not so at all.  */
  tree code = inner.finish ();
  scope.add (
      loop == f.top || gx_rectangular_p (f.function.uses, f.top, loop)
          ? gx_only_if (gx_binary (head.test,
                                   fold_convert (TREE_TYPE (bound), first),
                                   bound),
                        code)
          : code);
}

/* NOLINTEND(misc-no-recursion) */

/* The least address of some accesses, and the end of the greatest.  */
typedef std::pair<tree, tree> address_range;

/* Add to SCOPE the code that finds the range of FOOTPRINT.  Unless INDEX is
   null, that is for the iteration of the outermost loop in which its index has
   this value.  */

address_range
measure_footprint (corner_finder &f, gx_scope &scope,
                   const gx_footprint &footprint, tree index)
{
  const gx_item *items = f.function.uses->items;
  tree range[] = { scope.variable (sizetype), scope.variable (sizetype) };
  scope.assign (range[0], TYPE_MAX_VALUE (sizetype));
  scope.assign (range[1], size_zero_node);
  if (index)
    f.indices.put (gx_variable_of (f.function.loop (f.top).head.index), index);
  for (gx_id k = 0; k < footprint.accesses.count; k++)
    {
      gx_id access = footprint.accesses.at[k];
      auto_vec<gx_id, GX_MAX_FOOTPRINT_DEPTH> loops;
      for (gx_id up = access; up >= f.top; up = items[up].parent)
        if (items[up].kind == GX_ITEM_LOOP && (up > f.top || !index))
          loops.safe_push (up);
      visit_corners (f, scope, access, loops.address (), loops.length (),
                     range);
    }
  return { range[0], range[1] };
}

} // namespace

gx_overlap_test
gx_build_overlap_test (gx_split_region &region, const gx_band &band)
{
  if (!band.test)
    return {};
  const gx_carried &test = *band.test;
  gx_id loop = region.plan.statements.at[band.loops.at[0]].loop;
  corner_finder f
      = { region.function, loop, hash_map<tree, tree> (), GX_NONE };
  gx_scope code (region.function.uses->items[loop].place.handle), outer = code;
  tree type = TREE_TYPE (region.function.loop (loop).head.index);
  tree first = outer.variable (type), second = outer.variable (type);
  tree apart = outer.variable (boolean_type_node);
  auto compare = [&] (address_range a, address_range b) {
    code.assign (
        apart, gx_binary (TRUTH_AND_EXPR, apart,
                          gx_binary (TRUTH_OR_EXPR,
                                     gx_binary (LE_EXPR, a.second, b.first),
                                     gx_binary (LE_EXPR, b.second, a.first))));
  };
  auto_vec<address_range> ranges;
  for (gx_id i = 0; i < test.footprints.count; i++)
    ranges.safe_push (
        measure_footprint (f, code, test.footprints.at[i], NULL_TREE));
  for (gx_id i = 0; i < test.overlaps.count; i++)
    compare (ranges[test.overlaps.at[i].written],
             ranges[test.overlaps.at[i].other]);
  for (gx_id i = 0; i < test.conflicts.count; i++)
    if (const gx_footprint *rows = test.conflicts.at[i].rows)
      {
        address_range row = measure_footprint (f, code, *rows, first);
        compare (row, measure_footprint (f, code, *rows, second));
      }
  return { code.finish (), apart, first, second, outer.variables };
}
