/* Objects that are mapped in pieces: member by member, or in several sections.

   libgomp counts the references of each piece apart, so each has a residence.
   The first piece uses the object's own.  Each that is mapped beside it gets
   an object that stands for it, until it is unmapped:

       map(to: s.n)       s       section s.n, pieces: P
       map(from: s.v)     P       section s.v

   Those are the object's "places".  Its values, and the causes on the host for
   the bytes that are in no piece, stay with the object.  Where it is not clear
   which place a clause means, the object is no longer tracked.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

enum
{
  MAX_PIECES = 32 /* Of one object.  */
};

struct places
gx_places_of (struct interpreter *in, struct object *object)
{
  struct residence residence = gx_residence_of (in, object);
  struct places places = { 0 };
  if (present_p (object, &residence))
    GX_PUSH (in->arena, places, object);
  for (const struct piece *p = residence.pieces; p; p = p->next)
    GX_PUSH (in->arena, places, p->object);
  return places;
}

static const struct section *
section_of (const struct interpreter *in, const struct object *place)
{
  return gx_residence_of (in, place).section;
}

/* Whether DATA lies within SECTION, which may be null, or starts where that
   does.  Then libgomp finds it present, or stops the program.  */

static bool
found_in_p (struct interpreter *in, const struct held_data *data,
            const struct section *section)
{
  if (!section || !partial_p (section->use) || data->use->implicit)
    return true;
  return gx_same_sum_p (data->extent.offset, section->extent.offset)
         || gx_within_p (in, &data->extent, &section->extent);
}

/* Whether DATA is surely no part of the mapping that has SECTION.  If it is
   not inside that, it is apart in any program that libgomp does not stop.  */

static bool
beside_p (struct interpreter *in, const struct held_data *data,
          const struct section *section)
{
  return gx_apart_p (in, &data->bounds, &section->bounds)
         || (section->certain
             && gx_protrudes_p (in, &data->extent, &section->extent));
}

/* Whether the directive of DATA has made SECTION, which may be null, with
   another clause, and GCC's order of the two decides what is copied.  */

static bool
rival_clause_p (const struct held_data *data, const struct section *section)
{
  const struct gx_data_use *use = data->use;
  return section && section->use != use
         && gx_same_site_p (&section->use->site, &use->site)
         && (section->use->item.member != use->item.member
             || (!section->use->item.map && use->item.map));
}

struct object *
gx_find_place (struct interpreter *in, const struct held_data *data)
{
  struct object *object = data->object;
  struct places places = gx_places_of (in, object);
  for (gx_id i = 0; i < places.count; i++)
    if (found_in_p (in, data, section_of (in, places.at[i])))
      {
        object->untracked
            |= rival_clause_p (data, section_of (in, places.at[i]))
               || (object->split && !partial_p (data->use)
                   && !data->use->implicit && !data->use->item.generated
                   && section_of (in, places.at[i])
                   && partial_p (section_of (in, places.at[i])->use));
        return places.at[i];
      }
  for (gx_id i = 0; i < places.count; i++)
    object->untracked
        |= i == MAX_PIECES || !partial_p (data->use)
           || !beside_p (in, data, section_of (in, places.at[i]));
  return NULL;
}

struct object *
gx_add_place (struct interpreter *in, const struct held_data *data)
{
  struct object *object = data->object;
  struct residence outer = gx_residence_of (in, object);
  object->split |= data->use->item.member;
  if (!present_p (object, &outer))
    return object;

  struct object *place = gx_new_object (in, true);
  place->whole = object;
  place->name = object->name;
  place->variable = object->variable;
  place->allocation = object->allocation;
  place->bytes = object->bytes;
  place->host_memory = object->host_memory;
  place->split = object->split = true;

  /* It takes over what earlier mappings have left undone in its bytes.  */
  struct residence inner = { .exact = outer.exact, .read = outer.read };
  const struct cause *kept = NULL;
  for (const struct cause *c = outer.stale[HOST]; c; c = c->next)
    if (c->kind == GX_FAULT_STALE
        || gx_apart_p (in, &c->extent, &data->bounds))
      kept = gx_add_cause (in, *c, kept);
    else
      inner.stale[HOST] = gx_add_cause (in, *c, inner.stale[HOST]);
  struct piece *piece = GX_NEW (in->arena, struct piece, 1);
  *piece = (struct piece){ place, outer.pieces };
  outer.stale[HOST] = kept;
  outer.pieces = piece;
  gx_set_residence (in, object, outer);
  gx_set_residence (in, place, inner);
  return place;
}

void
gx_remove_piece (struct interpreter *in, struct object *place)
{
  struct object *object = place->whole;
  struct residence outer = gx_residence_of (in, object);
  struct residence inner = gx_residence_of (in, place);
  bool listed = false;
  const struct piece *rest = NULL, **link = &rest;
  for (const struct piece *p = outer.pieces; p; p = p->next)
    if (p->object == place)
      listed = true;
    else
      {
        struct piece *copy = GX_NEW (in->arena, struct piece, 1);
        copy->object = p->object;
        *link = copy;
        link = &copy->next;
      }

  /* Unknown code has run since it was mapped, or it may still be.  */
  object->untracked |= !listed || inner.exact != outer.exact;
  outer.pieces = rest;
  for (const struct cause *c = inner.stale[HOST]; c; c = c->next)
    if (c->kind != GX_FAULT_STALE)
      outer.stale[HOST] = gx_add_cause (in, *c, outer.stale[HOST]);
  outer.read |= inner.read;
  gx_set_residence (in, object, outer);
}

struct object *
gx_place_of_access (struct interpreter *in, struct places places,
                    const struct extent *access)
{
  for (gx_id i = 0; i < places.count; i++)
    {
      const struct section *section = section_of (in, places.at[i]);
      if (!section || !partial_p (section->use)
          || (section->use->item.member
                  ? gx_starts_in_p (in, access, &section->bounds)
                  : (places.count == 1 && in->side == DEVICE)
                        || gx_within_p (in, access, &section->extent)))
        return places.at[i];
    }
  return NULL;
}

bool
gx_missing_member_p (struct interpreter *in, struct object *object,
                     struct places places, const struct extent *access)
{
  struct extent first = gx_first_access (in, access);
  for (gx_id i = 0; i < places.count; i++)
    {
      struct residence residence = gx_residence_of (in, places.at[i]);
      if (!residence.exact || !residence.section
          || !residence.section->use->item.member
          || !gx_apart_p (in, &first, &residence.section->bounds))
        return false;
    }

  /* A pointer or a descriptor is mapped with what it leads to.  */
  for (const struct cell *cell = object->cells; cell; cell = cell->next)
    if (cell->attached
        && gx_same_sum_p (first.offset,
                          gx_constant_sum (in->arena, cell->offset)))
      return false;
  return places.count && !object->attached;
}
