/* Judge each read and write.

   A write makes the other side's copy out of date, and is noted as the cause.
   It also clears all causes on its own side, as it may have mended them.  A
   read is a fault if it overlaps a cause on its side.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

#include <string.h>

enum
{
  MAX_CAUSES = 6 /* In one list.  */
};

/* Whether the current item is reached in each iteration of the plain loops. */

static bool
unconditional_p (const struct interpreter *in)
{
  return in->plain_doubt < 0 || in->doubt == in->plain_doubt;
}

const struct cause *
gx_add_cause (struct interpreter *in, struct cause cause,
              const struct cause *list)
{
  struct cause *copy = gx_take (in->arena, 1, sizeof *copy);
  *copy = cause;
  copy->next = list;
  return copy;
}

/* Return A / B if both are constants, and otherwise 0.  */

static int64_t
constant_ratio (const struct gx_sum *a, const struct gx_sum *b)
{
  int64_t x, y;
  return gx_constant_sum_p (a, &x) && gx_constant_sum_p (b, &y) && y > 0
             ? (x + y - 1) / y
             : 0;
}

/* The device accesses BYTES at ADDRESS.  Add a fault and return true if it
   cannot follow that address.  */

static bool
check_address (struct interpreter *in, struct value address,
               const struct gx_sum *bytes)
{
  const struct origin *origin = address.origin;
  struct object *object = address.object;

  /* The device may have taken the address of its own copy of a variable.  */
  if (!origin || in->blind || object->local
      || (object->variable && object->variable->on_device))
    return false;
  if (looked_up_p (origin))
    {
      struct residence residence = gx_residence_of (in, object);
      if (object->untracked || !absent_p (object, &residence)
          || (object->optional && in->doubt != in->region_doubt))
        return false;
    }
  else if (!object->host_memory && origin->kind != GX_FAULT_CONTAINER)
    return false;
  struct gx_data_fault *fault = gx_add_fault (in, origin->kind, object);
  fault->use = origin->use;
  fault->other = origin->load;
  fault->holder = origin->holder;
  if (origin->kind == GX_FAULT_UNATTACHED)
    fault->member = gx_member_of (gx_item_at (origin->load)->expr);
  fault->amount = origin->at_start ? constant_ratio (object->bytes, bytes) : 0;
  return true;
}

/* Add a fault if the device's ACCESS to OBJECT leaves SECTION.  */

static void
check_section (struct interpreter *in, struct object *object,
               const struct extent *access, const struct section *section)
{
  if (!section || !section->use->item.section || !access->exact
      || section->use->item.map & GX_MAP_PRESENT || in->leaves_early)
    return;
  for (int before = 0; before < 2; before++)
    {
      const struct gx_sum *excess
          = gx_excess (in, access, &section->extent, before);
      if (!excess)
        continue;
      struct extent all = { &gx_zero_sum, object->bytes, true, NULL };
      struct gx_data_fault *fault = gx_add_fault (
          in, before ? GX_FAULT_BEFORE_SECTION : GX_FAULT_AFTER_SECTION,
          object);
      fault->use = section->use;
      fault->unproven = !section->certain;
      fault->amount = constant_ratio (excess, access->bytes);
      fault->out_of_data
          = object->host_memory && gx_excess (in, access, &all, before);
      return;
    }
}

/* Return the name of the last member on the way to the object EXPR, which may
   be null; or null if it has none of its own.  Set *FOUND if one on the way
   has the name OTHER.  */

static const char *
last_member (const struct gx_expr *expr, const char *other, bool *found)
{
  const char *name = NULL;
  for (; expr && expr->kind >= GX_EXPR_TARGET && expr->kind <= GX_EXPR_OFFSET
         && expr->route < GX_ROUTE_OWNED;
       expr = expr->operands[0])
    if (expr->route == GX_ROUTE_OVERLAID)
      return NULL;
    else if (expr->kind == GX_EXPR_MEMBER)
      {
        name = name ? name : expr->name;
        *found |= other && strcmp (expr->name, other) == 0;
      }
  return name;
}

/* Whether the current item and the access at SITE are to different members.  A
   subscript stays in its member, however long its loop may be.  */

static bool
other_member_p (const struct interpreter *in, const struct gx_data_site *site)
{
  const struct gx_expr *a = current_item (in)->expr;
  const struct gx_expr *b = gx_item_at (site)->expr;
  bool shared = false;
  const char *name = last_member (b, last_member (a, NULL, &shared), &shared);
  return name && last_member (a, name, &shared) && !shared;
}

/* Add a fault if the READ of OBJECT's copy on SIDE finds it out of date.

   If a region has updated its input in place, and a loop of the host's does so
   too, that is taken to compute the same again from the same values.  The
   region's results must have been dropped, or be about to be.  */

static void
check_read (struct interpreter *in, struct object *object,
            const struct residence *residence, enum side side,
            const struct extent *read)
{
  /* An access at an unknown place stays in the allocation.  One of the
     device's stays in the section too.  */
  struct extent all = { &gx_zero_sum, object->bytes, true, NULL };
  const struct extent *mapped
      = residence->section ? &residence->section->extent : &all;
  for (const struct cause *cause = residence->stale[side]; cause;
       cause = cause->next)
    if (other_member_p (in, cause->extent.site))
      continue;
    else if ((cause->kind == GX_FAULT_UNDEFINED
              && (side == DEVICE || !cause->extent.bytes))
             || gx_overlap_p (in, &cause->extent, read, &all)
             || (mapped != &all
                 && gx_overlap_p (in, &cause->extent, read, mapped)
                 && (!object->split
                     || gx_covers_p (in, side == HOST ? read : &cause->extent,
                                     mapped))))
      {
        struct gx_data_fault *fault = gx_add_fault (in, cause->kind, object);
        fault->other = cause->extent.site;
        fault->use = cause->use ? cause->use : residence->missed[side];
        fault->host_copy = side == HOST;
        fault->whole
            = cause->extent.exact && gx_covers_p (in, &cause->extent, mapped);
        object->recomputed = cause->kind == GX_FAULT_STALE && side == HOST
                             && in->side == HOST && in->plain
                             && residence->read && !residence->count
                             && !object->whole && residence->section
                             && residence->section->use->item.map == GX_MAP_TO;
        bool again = object->recomputed
                     || (cause->kind == GX_FAULT_DISCARDED && residence->read);
        if (!unconditional_p (in) || (again && in->plain))
          in->candidates.at[in->candidates.count - 1].cause = cause;
        object->faulty_offset = again ? NULL : read->offset;
        object->faulty_parent = current_item (in)->parent;
        return;
      }
}

/* Whether LIST needs no cause for the current item.  */

static bool
accounted_for_p (const struct interpreter *in, const struct cause *list)
{
  struct gx_data_site here = gx_users_site (in);
  for (int length = 1; list; list = list->next, length++)
    if (list->kind == GX_FAULT_UNDEFINED || length == MAX_CAUSES
        || gx_same_site_p (list->extent.site, &here))
      return true;
  return false;
}

/* Whether the current item sets a flag in OBJECT, which has RESIDENCE, that a
   clause keeps on the device.  That is how programs ask whether the memory is
   shared:

       omp target map(to: shared)
         shared = 1;  */

static bool
probe_p (const struct interpreter *in, const struct object *object,
         const struct residence *residence)
{
  const struct gx_rvalue *value = current_effect (in)->value;
  return in->side == DEVICE && !in->plain_loop && in->doubt == in->region_doubt
         && object->variable
         && object->variable->category == GX_CATEGORY_SCALAR
         && residence->section
         && !(residence->section->use->item.map & GX_MAP_FROM) && value
         && value->kind == GX_RVALUE_CONSTANT
         && (value->value == 0 || value->value == 1);
}

/* Note the current side's WRITE to OBJECT, which has RESIDENCE.  If it UPDATES
   what was there, it mends nothing.  */

static void
note_write (struct interpreter *in, struct object *object,
            struct residence residence, struct extent write, bool updates)
{
  enum side side = in->side;
  bool changed = false;
  object->untracked |= object->recomputed && side == HOST;
  if (residence.stale[side]
      && (!updates || (residence.read && absent_p (object, &residence)))
      && !(gx_same_sum_p (object->faulty_offset, write.offset)
           && object->faulty_parent == current_item (in)->parent))
    {
      residence.stale[side] = NULL;
      changed = true;
    }
  if (side == HOST ? !absent_p (object, &residence)
                   : present_p (object, &residence))
    {
      changed |= !residence.dirty[side];
      residence.dirty[side] = true;
      if (!accounted_for_p (in, residence.stale[!side])
          && !probe_p (in, object, &residence))
        {
          write.site = gx_current_site (in);
          residence.stale[!side] = gx_add_cause (
              in, (struct cause){ .kind = GX_FAULT_STALE, .extent = write },
              residence.stale[!side]);
          residence.missed[!side] = NULL;
          changed = true;
        }
    }
  if (changed)
    gx_set_residence (in, object, residence);
}

/* Note an access of KIND to the EXTENT of OBJECT, a private copy.  Until that
   has been written, it shows the original as the construct found it, or
   nothing.  */

static void
access_copy (struct interpreter *in, struct object *object,
             enum gx_item_kind kind, struct extent extent)
{
  struct private_copy *copy = object->copy;
  struct object *original = copy->original.object;
  extent.offset
      = gx_add_sums (in->arena, extent.offset, 1, copy->original.number);
  if (kind != GX_ITEM_WRITE && !copy->written && tracked_p (in, original)
      && copy->use->item.sharing == GX_TREAT_FIRSTPRIVATE)
    {
      struct residence residence = gx_residence_of (in, original);
      original->touched = copy->side == HOST ? in->clock : original->touched;
      if (copy->side == HOST && copy->use->implicit
          && present_p (original, &residence))
        check_read (in, original, &residence, HOST, &extent);
    }
  const struct gx_host_variable *variable = copy->use->item.variable;
  if (kind != GX_ITEM_WRITE && !copy->written && !copy->read
      && in->side == DEVICE && copy->use->item.sharing == GX_TREAT_PRIVATE
      && variable->category != GX_CATEGORY_POINTER && !variable->constructed
      && variable->name && original && !object->lost && !in->blind)
    {
      if (in->doubt != copy->doubt)
        copy->blank_read = in->candidates.count;
      struct gx_data_fault *fault
          = gx_add_fault (in, GX_FAULT_UNDEFINED, object);
      fault->use = copy->use;
      fault->other = fault->at;
    }
  copy->read |= kind == GX_ITEM_READ;
  copy->written |= kind != GX_ITEM_READ;
  if (kind != GX_ITEM_READ && !copy->store)
    {
      struct extent *store = GX_NEW (in->arena, struct extent, 1);
      *store = extent;
      store->site = gx_current_site (in);
      copy->store = store;
    }
}

/* Judge an access of KIND to the EXTENT of PLACE.  */

static void
judge_place (struct interpreter *in, enum gx_item_kind kind,
             struct object *place, struct extent extent)
{
  struct residence residence = gx_residence_of (in, place);
  bool present = present_p (place, &residence);
  if (in->side == DEVICE && present)
    check_section (in, place, &extent, residence.section);
  if (kind != GX_ITEM_WRITE && (in->side == HOST || present))
    {
      check_read (in, place, &residence, in->side, &extent);
      if (in->side == DEVICE && !residence.read && !residence.dirty[DEVICE])
        {
          residence.read = true;
          gx_set_residence (in, place, residence);
        }
    }
  if (kind != GX_ITEM_READ)
    note_write (in, place, residence, extent, kind == GX_ITEM_UPDATE);
}

/* The current side may have written any of PLACE.  */

static void
touch_place (struct interpreter *in, struct object *place)
{
  struct residence residence = gx_residence_of (in, place);
  if (residence.stale[in->side] || !absent_p (place, &residence))
    {
      residence.stale[in->side] = NULL;
      residence.dirty[in->side] = true;
      residence.read = true;
      gx_set_residence (in, place, residence);
    }
}

/* Judge an access of KIND to the EXTENT of OBJECT, which may be in pieces.  */

static void
judge_pieces (struct interpreter *in, enum gx_item_kind kind,
              struct object *object, struct extent extent)
{
  struct places places = gx_places_of (in, object);
  struct object *place = gx_place_of_access (in, places, &extent);
  const struct gx_expr *member;
  if (place || !places.count)
    judge_place (in, kind, place ? place : object, extent);
  else if (in->side == HOST)
    {
      judge_place (in, kind, object, extent);
      for (gx_id i = places.at[0] == object; i < places.count; i++)
        judge_place (in, kind, places.at[i], extent);
    }
  else if ((member = gx_member_of (current_item (in)->expr))
           && !in->frame->function->library
           && gx_missing_member_p (in, object, places, &extent))
    {
      struct gx_data_fault *fault
          = gx_add_fault (in, GX_FAULT_MISSING_MEMBER, object);
      fault->use = gx_residence_of (in, places.at[0]).section->use;
      fault->member = member;
    }
  else if (kind != GX_ITEM_READ)
    gx_touch_object (in, object);
}

/* Note an access of KIND to the EXTENT of OBJECT, which is local.  It is a
   fault to read what a store to a private copy has left without.  */

static void
access_local (struct interpreter *in, enum gx_item_kind kind,
              struct object *object, const struct extent *extent)
{
  const struct cause *cause = object->lost_store;
  if (cause && kind != GX_ITEM_WRITE && !object->exposed
      && (!object->assigned
          || gx_overlap_p (in, &cause->extent, extent, NULL)))
    {
      struct gx_data_fault *fault
          = gx_add_fault (in, GX_FAULT_LOST_STORE, object);
      fault->use = cause->use;
      fault->other = cause->extent.site;
    }
  if (kind != GX_ITEM_READ)
    object->lost_store = NULL;
}

static void
judge_object (struct interpreter *in, enum gx_item_kind kind,
              struct value address, const struct gx_sum *bytes, bool pointer)
{
  struct object *object = address.object;
  struct extent extent = { address.number, bytes, unconditional_p (in), NULL };
  if (in->side == HOST)
    object->touched = in->clock;
  else if (check_address (in, address, bytes))
    return;
  else if (pointer && (!object->local || object->copy))
    object->pointer_read = gx_current_site (in);
  if (object->copy && !pointer)
    access_copy (in, object, kind, extent);
  if (!tracked_p (in, object) || pointer)
    ;
  else if (object->local)
    access_local (in, kind, object, &extent);
  else
    (object->split ? judge_pieces : judge_place) (in, kind, object, extent);
  object->assigned |= kind != GX_ITEM_READ;
}

void
gx_judge_access (struct interpreter *in, enum gx_item_kind kind,
                 struct value address, const struct gx_sum *bytes,
                 bool pointer)
{
  gx_id first = in->candidates.count;
  if (address.object)
    judge_object (in, kind, address, bytes, pointer);
  if (in->frame->function->library)
    return;
  unsigned found = 0;
  for (gx_id i = first; i < in->candidates.count; i++)
    found |= 1U << in->candidates.at[i].fault.kind;
  in->frame->known->cleared[in->frame->item] |= ~found;
}

/* Whether the pointer at ADDRESS is one that a directive has given to the
   device, as that of a descriptor, whether or not its holder is mapped.  */

static bool
attached_p (struct interpreter *in, struct value address, int64_t bytes)
{
  const struct cell *cell = gx_cell_at (in, address, bytes);
  return cell && cell->attached;
}

void
gx_run_access (struct interpreter *in)
{
  const struct gx_effect *effect = current_effect (in);
  const struct gx_item *item = current_item (in);
  if (!effect->address || item->kind == GX_ITEM_ADDRESS)
    return;
  struct value address = gx_evaluate (in, effect->address);
  struct value value = gx_evaluate (in, effect->value);
  if (item->pointer && address.origin
      && attached_p (in, address, effect->bytes))
    address.origin = NULL;
  gx_judge_access (in, item->kind, address,
                   effect->bytes ? gx_constant_sum (in->arena, effect->bytes)
                                 : NULL,
                   item->pointer);
  if (item->kind == GX_ITEM_READ)
    return;

  int64_t offset;
  if (address.object && !item->pointer && !value.object && !effect->source
      && !effect->parts.count && item->type_class
      && !gx_constant_sum_p (address.number, &offset))
    gx_clobber_integers (in, address.object);
  else if (effect->has_value)
    gx_store_value (in, address, effect->bytes, value);
  else if (effect->source)
    gx_copy_values (in, address, gx_evaluate (in, effect->source),
                    effect->bytes);
  else
    gx_clobber_values (in, address, effect->bytes);
  for (gx_id i = 0; i < effect->parts.count; i++)
    {
      const struct gx_object_part *part = &effect->parts.at[i];
      struct value at = address;
      at.number = part->offset < 0
                      ? NULL
                      : gx_offset_sum (in->arena, at.number, part->offset);
      if (part->source)
        gx_copy_values (in, at, gx_evaluate (in, part->source), part->bytes);
      else
        gx_store_value (in, at, part->bytes, gx_evaluate (in, part->value));
    }
}

void
gx_touch_object (struct interpreter *in, struct object *object)
{
  if (!object)
    return;
  if (object->copy)
    object->copy->read = object->copy->written = true;
  if (in->side == HOST)
    object->touched = in->clock;
  object->assigned = true;
  object->lost_store = NULL;
  touch_place (in, object);
  for (const struct piece *p = gx_residence_of (in, object).pieces; p;
       p = p->next)
    touch_place (in, p->object);
}
