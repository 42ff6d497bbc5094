/* Map, update and unmap data, as libgomp does.

   A clause copies in only if the data was absent, and out only if it becomes
   absent.  Where that is not known the copy may happen, which clears the
   causes that it would mend and adds none.

   Each of these acts on one place of an object; see pieces.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

/* Return the data that USE names now.  Its object is null if there is none, or
   if that is not tracked.  */

static struct held_data
evaluate_use (struct interpreter *in, struct gx_data_use *use)
{
  struct value address = gx_evaluate (in, use->item.address);
  struct held_data data
      = { .use = use,
          .object = address.object,
          .extent = { address.number, gx_evaluate (in, use->item.bytes).number,
                      true, gx_current_site (in) } };
  struct object *object = address.object;
  int64_t bytes;
  if (!object)
    return data;
  if (!use->item.name)
    use->item.name = object->name;
  if (!partial_p (use) && object->bytes
      && gx_same_sum_p (address.number, &gx_zero_sum)
      && !gx_constant_sum_p (data.extent.bytes, &bytes))
    data.extent.bytes = object->bytes;
  data.bounds = data.extent;
  if (use->item.member)
    {
      data.bounds.offset = gx_evaluate (in, use->item.member_address).number;
      data.bounds.bytes = gx_evaluate (in, use->item.member_bytes).number;
    }
  if (!tracked_p (in, object) || object->local)
    data.object = NULL;
  return data;
}

static bool
empty_p (const struct held_data *data)
{
  return gx_same_sum_p (data->extent.bytes, &gx_zero_sum);
}

/* Note that DATA is copied in DIRECTION, for CERTAIN or possibly.  */

static void
note_copy (struct interpreter *in, const struct held_data *data,
           unsigned direction, bool certain)
{
  struct gx_data_use *use = data->use;
  int64_t bytes;
  if (!(use->item.map & direction) || empty_p (data))
    return;

  /* The callers in other files may pass other sizes.  */
  if (!gx_constant_sum_p (data->extent.bytes, &bytes)
      || (in->frame->call && use->site.function->is_public && use->item.bytes
          && use->item.bytes->kind != GX_RVALUE_CONSTANT))
    bytes = -1;
  if (!use->copies)
    GX_PUSH (&in->unit->arena, in->result.transfers, use);
  use->bytes = !use->copies || use->bytes == bytes ? bytes : -1;
  use->copies |= direction;
  if (certain)
    GX_PUSH (in->arena, in->copies,
             ((struct copy_event){ data->object, use, data->extent.site,
                                   data->extent, direction, in->doubt }));
}

/* Copy DATA, which has RESIDENCE, to SIDE.  A copy of a part clears all causes
   too.  */

static void
copy_to (struct interpreter *in, const struct held_data *data,
         struct residence *residence, enum side side, bool certain)
{
  note_copy (in, data, side == DEVICE ? GX_MAP_TO : GX_MAP_FROM, certain);
  if (side == HOST && residence->dirty[HOST])
    gx_clobber_values (in, (struct value){ .object = whole_of (data->object) },
                       0);
  if (side == DEVICE && residence->dirty[DEVICE])
    data->object->discarded = in->clock;
  residence->stale[side] = NULL;
  residence->missed[side] = NULL;
  residence->dirty[HOST] = residence->dirty[DEVICE] = residence->read = false;
}

/* Return those of the causes in LIST that a copy of DATA takes to the other
   side: the host's old values or the device's.  A write of the kind FROM then
   becomes one of the kind TO.  */

static const struct cause *
carried_causes (struct interpreter *in, const struct cause *list,
                const struct held_data *data, enum gx_fault_kind from,
                enum gx_fault_kind to)
{
  const struct cause *carried = NULL;
  for (; list; list = list->next)
    if ((list->kind == GX_FAULT_UNDEFINED
         && !gx_apart_p (in, &list->extent, &data->extent))
        || ((list->kind == from || list->kind == GX_FAULT_LOST_STORE)
            && (!partial_p (data->use)
                || gx_covers_p (in, &data->extent, &list->extent))))
      {
        struct cause cause = *list;
        if (cause.kind == from && from != to)
          cause = (struct cause){ to, list->extent, data->use, NULL };
        carried = gx_add_cause (in, cause, carried);
      }
  return carried;
}

/* Give DATA, which has RESIDENCE and was absent or may have been, its section.
 */

static void
allocate_data (struct interpreter *in, const struct held_data *data,
               struct residence *residence)
{
  struct section *section = GX_NEW (in->arena, struct section, 1);
  *section = (struct section){ data->extent, data->bounds, data->use,
                               residence->exact };
  if (data->use->item.map & GX_MAP_TO)
    {
      /* A region that only wrote its output has left none on the host.  */
      const struct cause *old
          = residence->exact && !residence->read
                ? carried_causes (in, residence->stale[HOST], data,
                                  GX_FAULT_DISCARDED, GX_FAULT_DISCARDED)
                : NULL;
      copy_to (in, data, residence, DEVICE, residence->exact);
      residence->stale[DEVICE]
          = old && old->kind != GX_FAULT_UNDEFINED ? old : NULL;
    }
  else if (data->use->item.sharing == GX_TREAT_ATTACH)
    residence->stale[DEVICE] = NULL;
  else if (residence->exact)
    {
      residence->stale[DEVICE] = gx_add_cause (
          in,
          (struct cause){ GX_FAULT_UNDEFINED, data->extent, data->use, NULL },
          NULL);
      residence->dirty[HOST] = residence->dirty[DEVICE] = false;
      residence->read = false;
    }
  else
    residence->missed[DEVICE] = data->use;
  residence->section
      = data->use->item.map & GX_MAP_PRESENT && !data->use->item.member
            ? NULL
            : section;
}

/* The pointers that lead to ADDRESS are attached with it.  */

static void
attach_path (struct interpreter *in, const struct gx_rvalue *address)
{
  for (; address; address = address->operands[0])
    if (address->kind == GX_RVALUE_LOAD && address->pointer)
      {
        struct value holder = gx_evaluate (in, address->operands[0]);
        struct cell *cell = gx_cell_at (in, holder, address->value);
        if (cell)
          cell->attached = true;
      }
}

struct held_data
gx_map_data (struct interpreter *in, struct gx_data_use *use, bool held)
{
  struct held_data data = evaluate_use (in, use);
  struct object *object = data.object, *place = NULL;
  unsigned map = use->item.map;
  struct residence residence = { 0 };
  if (use->item.member)
    attach_path (in, use->item.address);
  if (object && empty_p (&data))
    object->optional |= !use->item.generated;
  else if (object)
    {
      residence = gx_residence_of (in, object);
      if (map & GX_MAP_PRESENT && absent_p (object, &residence))
        {
          gx_add_fault (in, GX_FAULT_NOT_PRESENT, object)->use = use;
          object->untracked = true;
        }
      place = gx_find_place (in, &data);
    }
  if (!object || object->untracked || empty_p (&data))
    {
      if (!object || !present_p (object, &residence))
        note_copy (in, &data, GX_MAP_TO, false);
      data.object = NULL;
      return data;
    }

  data.object = object = place ? place : gx_add_place (in, &data);
  residence = gx_residence_of (in, object);
  if (!present_p (object, &residence))
    allocate_data (in, &data, &residence);
  else if (map & GX_MAP_TO && map & GX_MAP_ALWAYS)
    copy_to (in, &data, &residence, DEVICE, true);
  else if (map & GX_MAP_TO && !use->implicit)
    residence.missed[DEVICE] = use;
  data.holding_call = object->holding_call;
  if (held)
    object->holding_call = in->frame->started;
  object->holders += held;
  residence.count += !held;
  gx_set_residence (in, object, residence);
  return data;
}

/* Return LIST with those of the causes in OLD before it that earlier mappings
   have left in other bytes than those of DATA.  */

static const struct cause *
add_causes_beside (struct interpreter *in, const struct cause *old,
                   const struct held_data *data, const struct cause *list)
{
  for (; old && data->object->split; old = old->next)
    if (old->kind != GX_FAULT_STALE
        && gx_apart_p (in, &old->extent, &data->extent))
      list = gx_add_cause (in, *old, list);
  return list;
}

/* DATA, which has RESIDENCE, has just lost a reference.  */

static void
release_data (struct interpreter *in, const struct held_data *data,
              struct residence residence)
{
  struct object *object = data->object;
  unsigned map = data->use->item.map;
  const struct cause *stale = residence.stale[DEVICE];
  bool gone = residence.exact;
  if (present_p (object, &residence))
    {
      if (map & GX_MAP_FROM && map & GX_MAP_ALWAYS)
        copy_to (in, data, &residence, HOST, true);
      else if (map & GX_MAP_FROM && !data->use->implicit)
        residence.missed[HOST] = data->use;
      gx_set_residence (in, object, residence);
      return;
    }

  if (map & GX_MAP_FROM)
    {
      const struct cause *old = residence.stale[HOST];
      copy_to (in, data, &residence, HOST, gone);
      if (gone)
        residence.stale[HOST] = add_causes_beside (
            in, old, data,
            carried_causes (in, stale, data, GX_FAULT_STALE,
                            GX_FAULT_OVERWRITTEN));
    }
  else if (residence.dirty[DEVICE])
    {
      /* A program that has fetched some results may want just those.  */
      object->discarded = in->clock;
      const struct cause *dropped = NULL;
      for (const struct cause *c = residence.stale[HOST];
           c && !residence.fetched; c = c->next)
        dropped
            = gx_add_cause (in,
                            c->kind == GX_FAULT_STALE
                                ? (struct cause){ GX_FAULT_DISCARDED,
                                                  c->extent, data->use, NULL }
                                : *c,
                            dropped);
      residence.stale[HOST] = dropped;
      residence.dirty[DEVICE] = false;
    }
  residence.stale[DEVICE] = NULL;
  residence.missed[DEVICE] = NULL;
  residence.fetched = false;
  gx_set_residence (in, object, residence);
  if (object->whole)
    gx_remove_piece (in, object);
}

void
gx_unmap_data (struct interpreter *in, struct held_data data)
{
  struct object *object = data.object;
  if (object)
    {
      object->holders--;
      object->holding_call = data.holding_call;

      /* After unknown code, it is not known which pieces there are.  */
      if (object->split && !object->whole)
        object->untracked |= !gx_residence_of (in, object).section;
    }
  if (tracked_p (in, object))
    release_data (in, &data, gx_residence_of (in, object));
  else if (data.use->copies || !(data.use->item.map & GX_MAP_TO))
    note_copy (in, &data, GX_MAP_FROM, false);
}

/* OpenACC counts the references of constructs apart, and OpenMP does not.  */

void
gx_exit_data (struct interpreter *in, struct gx_data_use *use)
{
  struct held_data data = evaluate_use (in, use);
  struct object *object = data.object;
  bool all = use->item.map & GX_MAP_DELETE;
  if (object && !empty_p (&data))
    {
      struct residence residence = gx_residence_of (in, object);
      if (absent_p (object, &residence))
        return;
      struct object *place = gx_find_place (in, &data);
      if (!place && residence.exact && !object->untracked)
        return;
      object->untracked
          |= place ? place->holders && !gx_openacc_p (current_item (in))
                         && (all || !gx_residence_of (in, place).count)
                   : present_p (object, &residence) || residence.pieces;
      data.object = place ? place : object;
      residence = gx_residence_of (in, data.object);
      if (!object->untracked)
        {
          residence.count = all || !residence.count ? 0 : residence.count - 1;
          release_data (in, &data, residence);
          return;
        }
    }
  note_copy (in, &data, GX_MAP_FROM, false);
}

void
gx_update_data (struct interpreter *in, struct gx_data_use *use)
{
  struct held_data data = evaluate_use (in, use);
  if (!data.object)
    {
      note_copy (in, &data, use->item.map & GX_MAP_TOFROM, false);
      return;
    }
  struct residence residence = gx_residence_of (in, data.object);
  if (absent_p (data.object, &residence))
    return;
  struct places places = gx_places_of (in, data.object);
  if (!present_p (data.object, &residence) && !residence.exact)
    GX_PUSH (in->arena, places, data.object);
  for (gx_id i = 0; i < places.count; i++)
    {
      data.object = places.at[i];
      residence = gx_residence_of (in, data.object);
      bool present = present_p (data.object, &residence);
      if (data.object->split && present && residence.section
          && gx_apart_p (in, &data.bounds, &residence.section->bounds))
        continue;
      copy_to (in, &data, &residence,
               use->item.map & GX_MAP_TO ? DEVICE : HOST, present);
      residence.fetched |= use->item.map & GX_MAP_FROM;
      gx_set_residence (in, data.object, residence);
    }
  note_copy (in, &data, use->item.map & GX_MAP_TOFROM, false);
}

/* Where the holder is absent, GCC maps some of it or none, by rules that
   differ between its versions.  */

void
gx_attach_pointer (struct interpreter *in, struct value address)
{
  struct object *holder = address.object;
  if (!holder)
    return;
  struct cell *cell = gx_cell_at (in, address, sizeof (uint64_t));
  *(cell ? &cell->attached : &holder->attached) = true;
  struct residence residence = gx_residence_of (in, holder);
  if (!present_p (holder, &residence) && !residence.pieces
      && !pointer_variable_p (holder))
    holder->untracked = true;
}
