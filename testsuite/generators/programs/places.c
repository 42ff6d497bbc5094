/* Places: variables, and their elements and fields.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

/* Return all of VARIABLE as a place; for a pointer, what it points to.  */

struct node *
whole (struct variable *variable)
{
  struct node *node
      = new_node (variable->storage == POINTER ? "(*$v)" : "$v", "$v");
  node->variable = variable;
  node->type = variable->type;
  return node;
}

struct node *
element (struct node *array, struct node *index)
{
  struct node *node = pair ("$0[$1]", "$0($1)", array, index);
  node->variable = array->variable;
  node->type = array->type->element;
  return node;
}

struct node *
field (struct node *structure, int index)
{
  struct node *node = pair ("$0.m$d", "$0%m$d", structure, NULL);
  node->number = index;
  node->variable = structure->variable;
  node->type = structure->type->fields[index];
  return node;
}

static bool
matches_p (const struct type *type, struct want want)
{
  return want.type ? type == want.type : (type->shape & want.shapes) != 0;
}

/* NOLINTBEGIN(misc-no-recursion): types nest three deep at most.  */

/* Return true if TYPE, or a part of it, is what WANT asks for.  */

static bool
contains_p (const struct type *type, struct want want)
{
  if (matches_p (type, want))
    return true;
  if (type->shape == STRING || (type->shape == VECTOR && want.whole))
    return false;
  if (type->element)
    return contains_p (type->element, want);
  for (int i = 0; i < type->length; i++)
    if (contains_p (type->fields[i], want))
      return true;
  return false;
}

/* NOLINTEND(misc-no-recursion)  */

/* Return a random part of PLACE that suits WANT, with subscripts from S, or
   null if it has none.  */

struct node *
any_part (struct scope *s, struct node *place, struct want want)
{
  if (!contains_p (place->type, want))
    return NULL;
  while (!matches_p (place->type, want))
    if (place->type->element)
      place = element (place, subscript (s, place->type->length));
    else
      {
        int index = roll (s->dice, place->type->length);
        if (contains_p (place->type->fields[index], want))
          place = field (place, index);
      }
  return place;
}

/* Return true if the variable of BINDING can give P what WANT asks for.  */

static bool
suits_p (const struct program *p, struct binding binding, struct want want)
{
  const struct variable *variable = binding.variable;
  bool addressable = variable->storage != VOLATILE
                     && variable->storage != INDEX
                     && !(variable->value && has (p, FORTRAN));
  return (binding.access == want.access
          || (binding.access == WRITE && want.access == READ))
         && (addressable || !want.whole) && !(variable->objects & want.apart)
         && contains_p (variable->type, want);
}

/* Return a place in S that suits WANT, or null.  The latest variables, which
   are the most private, are the likeliest.  */

struct node *
find_place (struct scope *s, struct want want)
{
  struct variable *found = NULL;
  for (int i = s->n_visible - 1; i >= 0; i--)
    if (suits_p (s->program, s->visible[i], want))
      {
        found = s->visible[i].variable;
        if (chance (s->dice, 40))
          break;
      }
  return found ? any_part (s, whole (found), want) : NULL;
}

/* As find_place, but define a variable if there is none, and sometimes if
   there is.  The result is null only if no type suits.  */

struct node *
need_place (struct scope *s, struct want want)
{
  struct node *place = find_place (s, want);
  if (place && (want.access != READ || chance (s->dice, 80)))
    return place;
  const struct type *type
      = want.type ? want.type : common_type (s, want.shapes);
  if (!type)
    return NULL;
  struct variable *variable = define (s, type);
  if (want.access == ATOMIC)
    bind (s, variable, ATOMIC);
  return whole (variable);
}
