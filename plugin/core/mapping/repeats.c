/* Find the copies that a loop need not repeat.

   If each trip copies the same section, and the host does not touch that data
   within the loop, then it could be mapped once around the loop.  That keeps
   the result unless a trip drops what the device has written, so that the next
   starts from the host's values again.

   Inner loops end first.  What an outer loop finds replaces what they found.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

enum
{
  SMALL_BYTES = 256 /* A copy of no more is not worth a change.  */
};

/* What one loop does with one object.  */
struct repeat
{
  gx_id loop;                     /* When it started.  */
  const struct copy_event *first; /* In the second trip; or null.  */
  struct extent extent;
  bool varies;
  unsigned directions;
  gx_id candidate;
  struct repeat *older;
};

/* Whether VARIABLE, which may be null, is declared in the current loop.  */

static bool
inner_variable_p (const struct interpreter *in,
                  const struct gx_host_variable *variable)
{
  return variable && variable->function == in->frame->function
         && variable->scope >= in->frame->item
         && variable->scope < current_item (in)->end;
}

/* NOLINTBEGIN(misc-no-recursion): the lifter bounds the depth.  */

/* Whether RVALUE names such a variable, or one that the loop assigns.  */

static bool
inner_rvalue_p (struct interpreter *in, const struct gx_rvalue *rvalue,
                gx_id started)
{
  if (!rvalue)
    return false;
  if (rvalue->variable)
    {
      const struct object *object
          = gx_binding_of (in, rvalue->variable)->object;
      return inner_variable_p (in, rvalue->variable)
             || (object && object->cells && object->cells->widened > started);
    }
  for (int i = 0; i < 3; i++)
    if (inner_rvalue_p (in, rvalue->operands[i], started))
      return true;
  return false;
}

/* NOLINTEND(misc-no-recursion) */

/* Whether OBJECT is there throughout LOOP, and only the device uses it.  */

static bool
resident_p (const struct interpreter *in, struct object *object,
            struct two_trips loop)
{
  return tracked_p (in, object) && object->born < loop.started
         && object->touched < loop.started && object->discarded < loop.started
         && (!object->exposed || in->state.generation == loop.generation)
         && !inner_variable_p (in, object->variable);
}

/* Add the fault for REPEAT, the latest of OBJECT.  */

static void
report_repeat (struct interpreter *in, struct object *object,
               struct repeat *repeat)
{
  int64_t bytes = 0;
  if (gx_constant_sum_p (repeat->extent.bytes, &bytes) && bytes <= SMALL_BYTES)
    return;
  for (; repeat->older && repeat->older->loop > repeat->loop;
       repeat->older = repeat->older->older)
    if (repeat->older->candidate != GX_NONE)
      in->candidates.at[repeat->older->candidate].dropped = true;
  struct gx_data_fault *fault = gx_add_fault (in, GX_FAULT_REPEATED, object);
  fault->other = fault->at;
  fault->at = repeat->first->site;
  fault->use = repeat->first->use;
  fault->copies = repeat->directions;
  fault->amount = bytes;
  fault->outer_names
      = !inner_rvalue_p (in, fault->use->item.address, repeat->loop)
        && !inner_rvalue_p (in, fault->use->item.bytes, repeat->loop);
  repeat->candidate = in->candidates.count - 1;
  in->candidates.at[repeat->candidate].sure = true;
}

void
gx_find_repeated_copies (struct interpreter *in, struct two_trips loop)
{
  for (gx_id i = loop.first_copy[0]; i < in->copies.count; i++)
    {
      const struct copy_event *copy = &in->copies.at[i];
      struct repeat *repeat = copy->object->repeats;
      if (!repeat || repeat->loop != loop.started)
        {
          repeat = GX_NEW (in->arena, struct repeat, 1);
          *repeat = (struct repeat){ .loop = loop.started,
                                     .extent = copy->extent,
                                     .candidate = GX_NONE,
                                     .older = copy->object->repeats };
          copy->object->repeats = repeat;
        }
      repeat->varies
          |= !gx_same_sum_p (repeat->extent.offset, copy->extent.offset)
             || (copy->use->item.section
                 && !gx_same_sum_p (repeat->extent.bytes, copy->extent.bytes));
      repeat->directions |= copy->direction;
      if (i >= loop.first_copy[1] && !repeat->first
          && copy->doubt == in->doubt)
        repeat->first = copy;
    }
  for (gx_id i = loop.first_copy[1]; i < in->copies.count; i++)
    {
      struct object *object = in->copies.at[i].object;
      struct repeat *repeat = object->repeats;
      if (repeat->first == &in->copies.at[i] && !repeat->varies
          && resident_p (in, object, loop))
        report_repeat (in, object, repeat);
    }
}
