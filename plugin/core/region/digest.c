/* Digest a region of the host's model into the facts that the link needs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/facts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A longer access would not help a message.  */
enum
{
  LONGEST_TEXT = 80
};

static const char *
index_name (const struct gx_item *loop)
{
  return loop->loop.index ? loop->loop.index->name : NULL;
}

/* Return the one construct or directed loop that ITEM of ITEMS holds, or
   GX_NONE if there are several or none.  */

static gx_id
only_part (const struct gx_item *items, gx_id item)
{
  gx_id part = GX_NONE;
  for (gx_id id = item + 1; id < items[item].end; id = items[id].end)
    if (items[id].kind == GX_ITEM_CONSTRUCT || items[id].loop.directed)
      {
        if (part != GX_NONE)
          return GX_NONE;
        part = id;
      }
  return part;
}

/* If EXPR, which may be null, is a constant of a moderate size, set *VALUE to
   it and return true.  */

static bool
small_constant_p (const struct gx_expr *expr, int64_t *value)
{
  while (expr
         && (expr->symbol || (expr->kind == GX_EXPR_CONVERT && !expr->name)))
    expr = expr->symbol ? expr->symbol->value : expr->operands[0];
  if (!expr || expr->kind != GX_EXPR_CONSTANT)
    return false;
  *value = expr->value;
  return *value >= -INT_MAX && *value <= INT_MAX;
}

/* Return the number of the iterations LOOP, up to INT_MAX; or 0.  */

static int64_t
count_trips (const struct gx_iterations *loop)
{
  int64_t first, bound, step;
  if (!small_constant_p (loop->first, &first)
      || !small_constant_p (loop->bound, &bound)
      || !small_constant_p (loop->step, &step) || !step
      || loop->test == GX_CODE_OTHER)
    return 0;
  bool inclusive = loop->test == GX_CODE_LE || loop->test == GX_CODE_GE;
  int64_t span = (step > 0 ? bound - first : first - bound) + inclusive;
  int64_t trips = span > 0 ? (span - 1) / llabs (step) + 1 : 0;
  return trips < INT_MAX ? trips : INT_MAX;
}

/* Note in FACT what CONSTRUCT, a part of its directive, says of its loops.
   Return false if their trips are not those of the partitioned loop.  */

static bool
describe_part (struct gx_source_fact *fact, const struct gx_item *construct)
{
  fact->flags |= !strcmp (construct->name, "omp simd")         ? GX_FACT_SIMD
                 : !strcmp (construct->name, "omp distribute") ? GX_FACT_TEAMS
                 : !strcmp (construct->name, "omp for") ? GX_FACT_THREADS
                                                        : 0;
  for (gx_id i = 0; i < construct->clauses.count; i++)
    {
      const struct gx_clause *clause = &construct->clauses.at[i];
      const char *kind = clause->modifier ? clause->modifier : "static";
      int64_t chunk = !clause->operand && !strcmp (kind, "dynamic");
      if (!strcmp (clause->name, "tile"))
        return false;
      if (strstr (clause->name, "schedule") && strcmp (kind, "other") != 0
          && (chunk || small_constant_p (clause->operand, &chunk)) && chunk > 0
          && (!fact->chunk || chunk < fact->chunk))
        fact->chunk = (int) chunk;
    }
  return true;
}

/* The loops of a directive.  */
struct bound_loops
{
  gx_id first, last;
  int count;
};

/* Return the loops of the CONSTRUCT of ITEMS: the first that it reaches
   through the other parts of a combined construct.  */

static struct bound_loops
find_bound_loops (const struct gx_item *items, gx_id construct)
{
  struct bound_loops loops = { GX_NONE, GX_NONE, 0 };
  for (gx_id id = construct;
       id != GX_NONE && (!loops.count || items[id].loop.directed);
       id = only_part (items, id))
    if (items[id].loop.directed)
      {
        loops.first = loops.count++ ? loops.first : id;
        loops.last = id;
      }
  return loops;
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

/* Whether EXPR may depend on SYMBOL.  */

static bool
may_use_p (const struct gx_expr *expr, const struct gx_symbol *symbol)
{
  if (!expr || expr->kind == GX_EXPR_UNKNOWN || expr->symbol == symbol)
    return true;
  if (expr->symbol && expr->symbol->value)
    return may_use_p (expr->symbol->value, symbol);
  for (int i = 0; i < expr->n_operands; i++)
    if (may_use_p (expr->operands[i], symbol))
      return true;
  return false;
}

/* Whether SYMBOL is a term of the sum EXPR.  */

static bool
term_p (const struct gx_expr *expr, const struct gx_symbol *symbol)
{
  if (expr->symbol)
    return expr->symbol == symbol
           || (expr->symbol->value && term_p (expr->symbol->value, symbol));
  bool sum = expr->kind == GX_EXPR_ADD || expr->kind == GX_EXPR_SUB
             || expr->kind == GX_EXPR_NEGATE || expr->kind == GX_EXPR_CONVERT;
  for (int i = 0; sum && i < expr->n_operands; i++)
    if (term_p (expr->operands[i], symbol))
      return true;
  return false;
}

/* Return LIST, which has a space around each name, with the variables of EXPR
   that are not in the list EXCEPT.  */

static const char *
list_variables (struct gx_arena *arena, const char *list,
                const struct gx_expr *expr, const char *except)
{
  if (expr->symbol && expr->symbol->value)
    return list_variables (arena, list, expr->symbol->value, except);
  if (expr->symbol && expr->symbol->name
      && !strstr (except, gx_format (arena, " %s ", expr->symbol->name)))
    return gx_format (arena, "%s%s ", list, expr->symbol->name);
  for (int i = 0; i < expr->n_operands; i++)
    list = list_variables (arena, list, expr->operands[i], except);
  return list;
}

/* NOLINTEND(misc-no-recursion) */

/* Whether SYMBOL is the index of one of the LOOPS of ITEMS.  */

static bool
bound_index_p (const struct gx_item *items, struct bound_loops loops,
               const struct gx_symbol *symbol)
{
  for (gx_id id = loops.last; id >= loops.first; id = items[id].parent)
    if (symbol == items[id].loop.index)
      return true;
  return false;
}

/* Whether CLAUSE keeps its meaning on a directive further out.  ITEMS has the
   LOOPS of its own, whose indices gfortran names in clauses.  */

static bool
movable_clause_p (const struct gx_clause *clause, const struct gx_item *items,
                  struct bound_loops loops)
{
  static const char *const names[]
      = { "gang", "worker", "vector", "collapse", "independent", "nowait" };
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (strcmp (clause->name, names[i]) == 0)
      return true;
  return strcmp (clause->name, "private") == 0 && clause->operand
         && bound_index_p (items, loops, clause->operand->symbol);
}

/* Whether the loops OUTER and INNER of ITEMS could be collapsed under one
   directive: nothing lies between them, and their bounds are independent.  */

static bool
mergeable_p (const struct gx_item *items, struct bound_loops outer,
             struct bound_loops inner)
{
  for (gx_id id = outer.last + 1; id < items[outer.last].end;
       id = id == inner.first ? items[id].end : id + 1)
    {
      const struct gx_item *item = &items[id];
      const struct gx_symbol *symbol = item->expr ? item->expr->symbol : NULL;
      if (item->kind == GX_ITEM_CONSTRUCT ? !strcmp (item->name, "omp simd")
          : item->kind == GX_ITEM_WRITE
              ? !symbol
                    || (symbol->name && !bound_index_p (items, inner, symbol)
                        && !bound_index_p (items, outer, symbol))
              : id != inner.first && item->kind != GX_ITEM_READ
                    && item->kind != GX_ITEM_LABEL)
        return false;
      for (gx_id i = 0; i < item->clauses.count; i++)
        if (!movable_clause_p (&item->clauses.at[i], items, inner))
          return false;
    }
  for (gx_id in = inner.last; in >= inner.first; in = items[in].parent)
    for (gx_id out = outer.last; out >= outer.first; out = items[out].parent)
      {
        const struct gx_iterations *loop = &items[in].loop;
        const struct gx_symbol *index = items[out].loop.index;
        if (may_use_p (loop->first, index) || may_use_p (loop->bound, index)
            || may_use_p (loop->step, index))
          return false;
      }
  return true;
}

/* Describe in FACT the CONSTRUCT of ITEMS.  */

static void
describe_directive (struct gx_source_fact *fact, const struct gx_item *items,
                    gx_id construct)
{
  struct bound_loops loops = find_bound_loops (items, construct);
  fact->flags = items[construct].combined ? GX_FACT_LATER_PART : 0;
  if (!loops.count)
    return;
  fact->index = index_name (&items[loops.last]);
  int64_t trips = 1;
  for (gx_id id = loops.last; id >= construct; id = items[id].parent)
    {
      trips *= items[id].loop.directed ? count_trips (&items[id].loop)
                                       : describe_part (fact, &items[id]);
      trips = trips < INT_MAX ? trips : INT_MAX;
    }
  fact->trips = (int) trips;
  if (fact->flags & GX_FACT_SIMD && loops.count > 1)
    fact->flags |= GX_FACT_COLLAPSED_SIMD;
  if (!fact->index)
    fact->flags &= GX_FACT_LATER_PART | GX_FACT_COLLAPSED_SIMD;

  gx_id part = only_part (items, loops.last);
  struct bound_loops inner = find_bound_loops (items, part);
  if (inner.count && items[part].place.line > fact->line)
    {
      fact->inner = items[part].place.line;
      if (mergeable_p (items, loops, inner))
        fact->nest = loops.count + inner.count;
    }
}

/* Return the index of the innermost loop around the item ID of ITEMS that is a
   term of SUBSCRIPT, or null.  */

static const char *
stepping_index (const struct gx_item *items, gx_id id,
                const struct gx_expr *subscript)
{
  for (; id != GX_NONE; id = items[id].parent)
    if (items[id].loop.index && term_p (subscript, items[id].loop.index))
      return index_name (&items[id]);
  return NULL;
}

/* Whether SUBSCRIPT is a variable plus or minus a small constant.  */

static bool
shifted_p (const struct gx_expr *subscript)
{
  const int64_t reach = 16;
  int64_t shift;
  while (subscript->symbol ? subscript->symbol->value != NULL
                           : subscript->kind == GX_EXPR_CONVERT)
    subscript = subscript->symbol ? subscript->symbol->value
                                  : subscript->operands[0];
  return (subscript->kind == GX_EXPR_ADD || subscript->kind == GX_EXPR_SUB)
         && small_constant_p (subscript->operands[1], &shift)
         && llabs (shift) <= reach;
}

/* Whether ACCESS uses the index of the loop ID of ITEMS, or of one around it,
   other than LEADING.  */

static bool
other_index_p (const struct gx_item *items, gx_id id,
               const struct gx_expr *access, const char *leading)
{
  for (; id != GX_NONE; id = items[id].parent)
    {
      const char *name = index_name (&items[id]);
      if (name && strcmp (name, leading) != 0
          && may_use_p (access, items[id].loop.index))
        return true;
    }
  return false;
}

/* Describe in FACT the access ID of REGION.  */

static void
describe_access (struct gx_arena *arena, struct gx_source_fact *fact,
                 const struct gx_host_region *region, gx_id id)
{
  const struct gx_item *items = region->items.at;
  const struct gx_expr *whole = items[id].expr, *expr = whole;
  const struct gx_symbol *root = gx_root_symbol (expr);
  fact->variable = root ? root->name : NULL;
  fact->text = gx_spell_expr (arena, expr, region->fortran);
  if (fact->text && strlen (fact->text) > LONGEST_TEXT)
    fact->text = NULL;
  if (items[id].pointer && expr->kind == GX_EXPR_MEMBER)
    fact->flags = GX_FACT_POINTER;
  while (id > 0 && items[id].kind != GX_ITEM_LOOP)
    id = items[id].parent;
  fact->index = index_name (&items[id]);

  for (bool fastest = true;
       expr->kind >= GX_EXPR_CONVERT && expr->kind != GX_EXPR_CALL;
       expr = expr->operands[0])
    {
      if (expr->kind == GX_EXPR_ELEMENT || expr->kind == GX_EXPR_OFFSET)
        {
          fact->array
              = gx_spell_expr (arena, expr->operands[0], region->fortran);
          if (fastest && expr->n_operands > 1)
            fact->leading = stepping_index (items, id, expr->operands[1]);
          if (fastest && fact->leading && shifted_p (expr->operands[1]))
            fact->flags |= GX_FACT_SHIFTED;
          fastest = false;
        }
      if (expr->n_operands <= 2 || fact->across)
        continue;
      const char *own = list_variables (arena, " ", expr->operands[1], "");
      fact->across = " ";
      for (int i = 2; i < expr->n_operands; i++)
        fact->across
            = list_variables (arena, fact->across, expr->operands[i], own);
    }
  if (fact->leading
      && ((fact->across && fact->across[1])
          || other_index_p (items, id, whole, fact->leading)))
    fact->flags |= GX_FACT_ROWS;
  if (expr->kind == GX_EXPR_CALL && expr->value)
    fact->array = gx_spell_expr (arena, expr->operands[0], region->fortran);
}

struct gx_source_facts
gx_digest_region (struct gx_arena *arena, const struct gx_host_region *region)
{
  struct gx_source_facts facts = { 0 };
  for (gx_id id = 0; id < region->items.count; id++)
    {
      const struct gx_item *item = &region->items.at[id];
      struct gx_source_fact fact = { .file = item->place.file,
                                     .line = item->place.line,
                                     .column = item->place.column };
      if (!fact.file)
        continue;
      if (item->kind == GX_ITEM_CONSTRUCT)
        {
          fact.kind = GX_FACT_DIRECTIVE;
          describe_directive (&fact, region->items.at, id);
        }
      else if (item->kind == GX_ITEM_LOOP)
        {
          fact.kind = GX_FACT_LOOP;
          fact.index = index_name (item);
          fact.trips = (int) count_trips (&item->loop);
        }
      else if (item->expr && !item->expr->symbol
               && item->kind != GX_ITEM_ADDRESS)
        {
          fact.kind
              = item->kind == GX_ITEM_READ ? GX_FACT_LOAD : GX_FACT_STORE;
          describe_access (arena, &fact, region, id);
        }
      else
        continue;
      gx_add_source_fact (arena, &facts, fact);
      if (item->kind == GX_ITEM_UPDATE)
        {
          fact.kind = GX_FACT_LOAD;
          gx_add_source_fact (arena, &facts, fact);
        }
    }
  gx_sort_facts (&facts);
  return facts;
}
