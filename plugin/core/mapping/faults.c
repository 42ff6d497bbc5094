/* Collect the faults, and keep those that stand.

   An access that is conditional may be skipped just when it would be a fault:

       for (t = 0; t < n; t++)
         {
           if (t > 0)
             use (old[i]);          // undefined in the first trip only
           old[i] = ...;
         }

   So its fault stands only if every visit of the item finds it.  In plain
   code, which is visited once, the cause must outlast that code.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

enum
{
  MAX_REPORTED = 6 /* How many of an object's a new one is compared with.  */
};

struct gx_data_site
gx_users_site (const struct interpreter *in)
{
  struct gx_data_site site
      = { in->frame->function, in->frame->item, in->frame->call };
  while (site.function->library && site.caller)
    site = *site.caller;
  return site;
}

const struct gx_data_site *
gx_current_site (struct interpreter *in)
{
  struct gx_data_site *site = gx_take (&in->unit->arena, 1, sizeof *site);
  *site = gx_users_site (in);
  return site;
}

struct gx_data_fault *
gx_add_fault (struct interpreter *in, enum gx_fault_kind kind,
              struct object *object)
{
  struct residence residence = gx_residence_of (in, object);
  struct candidate candidate
      = { .fault
          = { .kind = kind,
              .name = object->name,
              .at = gx_current_site (in),
              .region = in->region,
              .mapping = residence.section ? residence.section->use : NULL,
              .variable = object->variable,
              .allocation = object->allocation,
              .present = present_p (object, &residence),
              .both_dirty = residence.dirty[HOST] && residence.dirty[DEVICE],
              .late_write = residence.dirty[HOST],
              .queued = in->queued },
          .sure = in->repeated_doubt < 0 || in->doubt == in->repeated_doubt,
          .object = object };
  gx_id id = GX_PUSH (in->arena, in->candidates, candidate);
  return &in->candidates.at[id].fault;
}

void
gx_enter_plain (struct interpreter *in)
{
  if (!in->plain++)
    in->first_in_plain = in->candidates.count;
}

void
gx_leave_plain (struct interpreter *in)
{
  if (--in->plain)
    return;
  for (gx_id i = in->first_in_plain; i < in->candidates.count; i++)
    {
      struct candidate *candidate = &in->candidates.at[i];
      candidate->object->recomputed = false;
      if (!candidate->cause)
        continue;
      const struct cause *cause
          = gx_residence_of (in, candidate->object)
                .stale[candidate->fault.host_copy ? HOST : DEVICE];
      while (cause && cause != candidate->cause)
        cause = cause->next;
      candidate->dropped |= !cause || !tracked_p (in, candidate->object);
    }
}

/* Whether one change would mend both A and B, which are on one object.  */

static bool
same_mistake_p (const struct gx_data_fault *a, const struct gx_data_fault *b)
{
  if (a->kind == GX_FAULT_REPEATED || b->kind == GX_FAULT_REPEATED)
    return false;
  if (a->kind <= GX_FAULT_VIRTUAL_CALL || b->kind <= GX_FAULT_VIRTUAL_CALL)
    return a->kind == b->kind && gx_same_site_p (a->region, b->region)
           && (!a->member || !b->member
               || gx_same_expr_p (a->member, b->member));
  if ((a->kind >= GX_FAULT_UNDEFINED) != (b->kind >= GX_FAULT_UNDEFINED))
    return false;
  if (a->other && b->other && gx_same_site_p (a->other, b->other))
    return true;
  return a->kind == GX_FAULT_STALE
             ? b->kind == a->kind && a->host_copy == b->host_copy
                   && a->mapping == b->mapping
             : a->use == b->use;
}

void
gx_settle_faults (struct interpreter *in)
{
  for (gx_id i = 0; i < in->candidates.count; i++)
    {
      struct candidate *candidate = &in->candidates.at[i];
      const struct gx_data_fault *fault = &candidate->fault;
      const unsigned *cleared
          = gx_function_state (in, fault->at->function)->cleared;
      bool stands = !candidate->dropped
                    && (candidate->sure
                        || !(cleared[fault->at->item] >> fault->kind & 1));
      struct object *object = whole_of (candidate->object);
      const struct candidate *earlier = object->reported;
      for (int n = 0; earlier && stands && n < MAX_REPORTED; n++)
        {
          stands = !same_mistake_p (fault, &earlier->fault);
          earlier = earlier->earlier;
        }
      if (!stands)
        continue;
      candidate->earlier = object->reported;
      object->reported = candidate;
      GX_PUSH (&in->unit->arena, in->result.faults, *fault);
    }
  in->candidates.count = 0;
}
