/* Find the races of asynchronous directives with what the host does next.

   From such a directive the host's code is followed forwards, until something
   may wait for it: a wait, a clause, any call of the user's, or a jump.  On
   the way these conflict with it:

       it copies a back                the host reads or writes a
       it writes a on the device       a directive on another queue, or on
   none, copies a back it reads or writes a[i]         such a region writes or
   reads a[j], and the two loops start at one element

   A clause counts only if it names all that the function ever maps of its
   variable, since a pipeline works on one section while it copies another.  A
   construct's "copy" counts only for a variable that no other code can have
   mapped, for otherwise it copies nothing.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/races/finder.h"

#include <string.h>

enum
{
  SYNCHRONOUS = -2, /* OpenACC's acc_async_sync.  */

  /* The items and clauses that are looked at for one directive.  */
  DIRECTIVE_BUDGET = 20000
};

struct queue_search
{
  struct gx_arena *arena;
  const struct gx_host_function *function;
  const struct gx_uses *uses;
  const struct gx_item *items;
  gx_id directive;
  int64_t queue;
  long budget;
};

static bool
device_directive_p (const struct gx_item *item)
{
  return item->kind == GX_ITEM_CONSTRUCT
         && (gx_openacc_p (item) || strstr (item->name, "target"));
}

/* Whether ITEM is a data construct with a body.  */

static bool
data_region_p (const struct gx_item *item)
{
  return gx_construct_p (item, "acc data")
         || gx_construct_p (item, "omp target data");
}

/* Return the variable or the member that the data clause CLAUSE names, or null
   if it is no such clause.  */

static const struct gx_expr *
named_object (const struct queue_search *s, const struct gx_clause *clause)
{
  bool map_p = strcmp (clause->name, "map") == 0;
  if (!clause->operand
      || (map_p ? strcmp (clause->modifier, "pointer") == 0
                      || strcmp (clause->modifier, "descriptor") == 0
                : strcmp (clause->name, "from") != 0))
    return NULL;
  const struct gx_expr *expr = clause->operand;
  while (expr->kind == GX_EXPR_ELEMENT || expr->kind == GX_EXPR_DEREF
         || expr->kind == GX_EXPR_TARGET
         || (s->uses->region->fortran && expr->kind == GX_EXPR_MEMBER
             && strcmp (expr->name, "data") == 0))
    expr = expr->operands[0];
  return expr;
}

/* Whether the access ID is to OBJECT, or to what that points at.  */

static bool
accesses_p (const struct queue_search *s, gx_id id,
            const struct gx_expr *object)
{
  const struct gx_item *item = &s->items[id];
  if (item->kind < GX_ITEM_READ || item->kind > GX_ITEM_UPDATE
      || item->pointer)
    return false;
  for (const struct gx_expr *expr = item->expr;; expr = expr->operands[0])
    if (gx_same_expr_p (expr, object))
      return true;
    else if (expr->kind < GX_EXPR_TARGET || expr->kind > GX_EXPR_OFFSET)
      return false;
}

/* Whether CLAUSE names all that the function of S ever maps of OBJECT.  */

static bool
whole_mapping_p (struct queue_search *s, const struct gx_clause *clause,
                 const struct gx_expr *object)
{
  const struct gx_expr *first = clause->operand;
  if (first == object || s->uses->region->fortran)
    return first->kind != GX_EXPR_ELEMENT;
  if (first->kind == GX_EXPR_ELEMENT
      && first->operands[1]->kind != GX_EXPR_CONSTANT)
    return false;
  for (gx_id id = 0; id < s->items[0].end && s->budget-- > 0; id++)
    for (gx_id i = 0; i < s->items[id].clauses.count; i++)
      {
        const struct gx_clause *other = &s->items[id].clauses.at[i];
        const struct gx_expr *named = named_object (s, other);
        if (other != clause && named && gx_same_expr_p (named, object)
            && !(gx_same_expr_p (other->operand, first) && other->bytes
                 && clause->bytes
                 && gx_same_expr_p (other->bytes, clause->bytes)))
          return false;
      }
  return s->budget > 0;
}

/* Whether CONSTRUCT is the only one that can have mapped OBJECT.  */

static bool
first_mapping_p (struct queue_search *s, gx_id construct,
                 const struct gx_expr *object)
{
  const struct gx_symbol *variable = gx_root_symbol (object);
  const struct gx_host_region *body = s->uses->region;
  bool local_p = false;
  for (gx_id i = 0; i < body->declarations.count && s->budget-- > 0; i++)
    local_p |= body->declarations.at[i].symbol == variable;
  if (!local_p && !s->function->is_main)
    return false;
  for (gx_id id = 0; id < construct && s->budget-- > 0; id++)
    {
      const struct gx_item *item = &s->items[id];
      const struct gx_call_effect *call = s->function->effects[id].call;
      if (item->kind == GX_ITEM_CALL && !item->pure
          && (!call || !call->name || strstr (call->name, "acc_")
              || strstr (call->name, "omp_target")
              || (!call->library
                  && (!call->callee || call->callee->reaches_directives))))
        return false;
      if (item->kind != GX_ITEM_CONSTRUCT
          || !(gx_holds_p (s->items, id, construct)
               || strstr (item->name, "enter")
               || strstr (item->name, "declare")))
        continue;
      for (gx_id i = 0; i < item->clauses.count; i++)
        if (item->clauses.at[i].operand
            && gx_root_symbol (item->clauses.at[i].operand) == variable)
          return false;
    }
  return s->budget > 0;
}

/* Whether the directive ID copies back all that is mapped of the object of the
   access ACCESS.  */

static bool
copies_back_p (struct queue_search *s, gx_id id, gx_id access)
{
  const struct gx_item *item = &s->items[id];
  bool structured_p = data_region_p (item) || gx_compute_construct_p (item);
  for (gx_id i = 0; i < item->clauses.count && s->budget-- > 0; i++)
    {
      const struct gx_clause *clause = &item->clauses.at[i];
      const struct gx_expr *object = named_object (s, clause);
      if (object && accesses_p (s, access, object)
          && strstr (clause->modifier ? clause->modifier : clause->name,
                     "from"))
        return whole_mapping_p (s, clause, object)
               && (!structured_p || first_mapping_p (s, id, object));
    }
  return false;
}

/* NOLINTBEGIN(misc-no-recursion): GX_MAX_EXPR_SIZE bounds the depth.  */

/* Return EXPR as it is in the first iteration of the loops around the item AT,
   which is in the compute construct REGION.  It is unknown if it has another
   variable that changes there.  */

static const struct gx_expr *
at_first_iteration (struct queue_search *s, const struct gx_expr *expr,
                    gx_id at, gx_id region)
{
  if (s->budget-- <= 0)
    return &gx_unknown_expr;
  if (expr->symbol)
    {
      for (; at > region; at = s->items[at].parent)
        if (s->items[at].loop.index == expr->symbol)
          return at_first_iteration (s, s->items[at].loop.first,
                                     s->items[at].parent, region);
      gx_id first = s->directive, end = s->items[region].end;
      return gx_first_write (s->uses, expr->symbol, first, end) == GX_NONE
                 ? expr
                 : &gx_unknown_expr;
    }
  if (expr->kind == GX_EXPR_CONVERT)
    return at_first_iteration (s, expr->operands[0], at, region);
  const struct gx_expr *operands[GX_MAX_RANK + 1];
  if (expr->kind == GX_EXPR_CALL || expr->n_operands > GX_MAX_RANK + 1)
    return &gx_unknown_expr;
  for (int i = 0; i < expr->n_operands; i++)
    operands[i] = at_first_iteration (s, expr->operands[i], at, region);
  if (expr->kind >= GX_EXPR_ADD && expr->kind <= GX_EXPR_MUL
      && expr->n_operands == 2)
    return gx_fold_expr (s->arena, expr->kind, operands[0], operands[1]);
  struct gx_expr shape = *expr;
  shape.operands = operands;
  return gx_make_expr (s->arena, shape);
}

/* NOLINTEND(misc-no-recursion) */

/* Whether the access ID of the compute construct REGION is sure to be made,
   and to an object that is in the device's memory.  */

static bool
device_access_p (const struct queue_search *s, gx_id id, gx_id region)
{
  const struct gx_item *item = &s->items[id];
  if (item->kind < GX_ITEM_READ || item->kind > GX_ITEM_UPDATE || item->pointer
      || !gx_root_symbol (item->expr))
    return false;
  for (gx_id up = item->parent; up > region; up = s->items[up].parent)
    if (s->items[up].kind == GX_ITEM_ARM
        || (s->items[up].kind == GX_ITEM_CONSTRUCT
            && strstr (s->items[up].name, "atomic")))
      return false;
  struct gx_race_finder f
      = { .uses = s->uses, .items = s->items, .region = region };
  return gx_copy_owner (&f, id) == GX_NONE;
}

/* Find an access of the compute construct LATER that conflicts with the access
   RACE->WRITE, and make it RACE->OTHER.  Return whether there is one.  */

static bool
find_device_conflict (struct queue_search *s, gx_id later,
                      struct gx_race *race)
{
  const struct gx_item *first = &s->items[race->write];
  for (gx_id id = later + 1; id < s->items[later].end && s->budget-- > 0; id++)
    {
      const struct gx_item *second = &s->items[id];
      if (second->expr && gx_root_symbol (second->expr) == race->variable
          && (first->kind != GX_ITEM_READ || second->kind != GX_ITEM_READ)
          && device_access_p (s, id, later)
          && (second->expr->symbol
              || gx_same_expr_p (
                  at_first_iteration (s, first->expr, race->write,
                                      s->directive),
                  at_first_iteration (s, second->expr, id, later))))
        {
          race->other = id;
          return true;
        }
    }
  return false;
}

/* Complete RACE if the directive LATER, which is not on the queue of S,
   conflicts with what the device does for S.  Return whether it does.  */

static bool
directive_conflicts_p (struct queue_search *s, gx_id later,
                       struct gx_race *race)
{
  gx_id end = s->items[s->directive].end;
  gx_id until = later > s->directive ? later : s->items[later].end;
  for (gx_id id = s->directive + 1; id < end && s->budget-- > 0; id++)
    {
      if (!device_access_p (s, id, s->directive))
        continue;
      race->write = id;
      race->other = later;
      race->variable = gx_root_symbol (s->items[id].expr);
      if (!race->variable->name
          || gx_first_write (s->uses, race->variable, end, until) != GX_NONE)
        continue;
      if (gx_compute_construct_p (&s->items[later])
              ? find_device_conflict (s, later, race)
              : s->items[id].kind != GX_ITEM_READ
                    && copies_back_p (s, later, id))
        return true;
    }
  return false;
}

/* Whether the directive ID may have a "depend" clause that the model lacks.
   gfortran 12 drops that of a combined construct.  */

static bool
hidden_dependences_p (const struct queue_search *s, gx_id id)
{
  if (!s->uses->region->fortran
      || !gx_construct_p (&s->items[id], "omp target"))
    return false;
  for (gx_id inner = id + 1; inner < s->items[id].end; inner++)
    if (s->items[inner].kind == GX_ITEM_CONSTRUCT)
      return s->items[inner].combined;
  return false;
}

/* Whether the item ID, of the host's code, may wait for the queue of S.  */

static bool
may_wait_p (const struct queue_search *s, gx_id id)
{
  const struct gx_item *item = &s->items[id];
  if (item->kind == GX_ITEM_CONSTRUCT)
    return !device_directive_p (item) || gx_find_clause (item, "wait", NULL)
           || gx_find_clause (item, "depend", NULL)
           || hidden_dependences_p (s, id);
  if (item->kind != GX_ITEM_CALL)
    return item->kind == GX_ITEM_JUMP || item->kind == GX_ITEM_LABEL;
  const struct gx_call_effect *call = s->function->effects[id].call;
  if (!call || !item->name || !strstr (item->name, "GOACC_wait"))
    return gx_may_synchronize_p (item);

  /* After its own queue, it has the number of those that it waits for.  */
  bool waits_p = call->arguments.count <= 2;
  for (gx_id i = 2; i < call->arguments.count; i++)
    {
      const struct gx_rvalue *queue = call->arguments.at[i];
      waits_p |= !queue || queue->kind != GX_RVALUE_CONSTANT
                 || queue->value == s->queue || queue->value < 0;
    }
  return waits_p;
}

/* Whether the queue of the directive ID is known.  If so, set *QUEUE.  In
   OpenMP each deferred task has its own.  */

static bool
known_queue_p (const struct queue_search *s, gx_id id, int64_t *queue)
{
  const struct gx_item *item = &s->items[id];
  const struct gx_clause *async = gx_find_clause (item, "async", NULL);
  *queue = !gx_openacc_p (item) && gx_find_clause (item, "nowait", NULL)
               ? SYNCHRONOUS - id
               : SYNCHRONOUS;
  return !async || gx_known_constant_p (s->uses, async->operand, id, queue);
}

/* Whether the loop ID always ends after the last of its items.  */

static bool
plain_loop_p (struct queue_search *s, gx_id id)
{
  for (gx_id inner = id; inner < s->directive && s->budget-- > 0; inner++)
    if (s->items[inner].kind == GX_ITEM_JUMP)
      return false;
  return s->items[id].loop.index;
}

/* Follow the host's code from the directive of S.  Complete RACE and return
   true if something conflicts with it before anything may wait.  */

static bool
follow_queue (struct queue_search *s, struct gx_race *race)
{
  const struct gx_item *items = s->items;
  gx_id around = items[s->directive].parent;
  for (gx_id id = items[s->directive].end; s->budget-- > 0;)
    {
      if (id == items[around].end)
        {
          if (data_region_p (&items[around]))
            {
              if (directive_conflicts_p (s, around, race))
                return true;
            }
          else if (items[around].kind != GX_ITEM_LOOP
                   || !plain_loop_p (s, around))
            return false;
          around = items[around].parent;
          continue;
        }
      int64_t queue;
      if (may_wait_p (s, id))
        return false;
      if (items[id].kind == GX_ITEM_CONSTRUCT && !data_region_p (&items[id]))
        {
          if (!known_queue_p (s, id, &queue))
            return false;
          if (queue != s->queue && directive_conflicts_p (s, id, race))
            return true;
          id = items[id].end;
          continue;
        }
      if (items[id].expr && copies_back_p (s, s->directive, id))
        {
          race->write = s->directive;
          race->other = id;
          race->variable = gx_root_symbol (items[id].expr);
          return race->variable && race->variable->name
                 && gx_first_write (s->uses, race->variable,
                                    items[s->directive].end, id)
                        == GX_NONE;
        }
      id++;
    }
  return false;
}

gx_race_vec
gx_find_queue_races (struct gx_arena *arena,
                     const struct gx_host_function *function,
                     const struct gx_uses *uses)
{
  gx_race_vec races = { 0 };
  for (gx_id id = 1; id < uses->items[0].end; id++)
    {
      const struct gx_item *item = &uses->items[id];
      if (!device_directive_p (item) || data_region_p (item))
        continue;
      struct queue_search s = { .arena = arena,
                                .function = function,
                                .uses = uses,
                                .items = uses->items,
                                .directive = id,
                                .budget = DIRECTIVE_BUDGET };
      struct gx_race race = { .kind = GX_RACE_QUEUE, .creator = id };
      if (known_queue_p (&s, id, &s.queue) && s.queue != SYNCHRONOUS
          && !gx_find_clause (item, "if", NULL) && follow_queue (&s, &race))
        {
          race.queue = s.queue;
          GX_PUSH (arena, races, race);
        }
      id = item->end - 1;
    }
  return races;
}
