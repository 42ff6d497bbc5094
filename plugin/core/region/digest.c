/* Digest a region of the host's model into the facts that the link needs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/region/facts.h"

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

/* Describe in FACT the CONSTRUCT of ITEMS.  Its loops are the first that it
   reaches through the other parts of a combined construct.  */

static void
describe_directive (struct gx_source_fact *fact, const struct gx_item *items,
                    gx_id construct)
{
  int loops = 0;
  bool simd = false;
  for (gx_id id = construct;
       id != GX_NONE && (!loops || items[id].loop.directed);
       id = only_part (items, id))
    if (items[id].loop.directed)
      {
        loops++;
        fact->index = index_name (&items[id]);
      }
    else
      simd = strcmp (items[id].name, "omp simd") == 0;
  fact->flags = (simd && loops > 1 ? GX_FACT_COLLAPSED_SIMD : 0)
                | (items[construct].combined ? GX_FACT_LATER_PART : 0);
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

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

/* Describe in FACT the access ID of REGION.  */

static void
describe_access (struct gx_arena *arena, struct gx_source_fact *fact,
                 const struct gx_host_region *region, gx_id id)
{
  const struct gx_item *items = region->items.at;
  const struct gx_expr *expr = items[id].expr;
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

  for (; expr->kind >= GX_EXPR_CONVERT && expr->kind != GX_EXPR_CALL;
       expr = expr->operands[0])
    {
      if (expr->kind == GX_EXPR_ELEMENT || expr->kind == GX_EXPR_OFFSET)
        fact->array
            = gx_spell_expr (arena, expr->operands[0], region->fortran);
      if (expr->n_operands <= 2 || fact->across)
        continue;
      fact->leading
          = gx_spell_expr (arena, expr->operands[1], region->fortran);
      const char *own = list_variables (arena, " ", expr->operands[1], "");
      fact->across = " ";
      for (int i = 2; i < expr->n_operands; i++)
        fact->across
            = list_variables (arena, fact->across, expr->operands[i], own);
    }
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
