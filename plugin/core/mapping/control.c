/* Run the items of a function: its arms, jumps, loops and constructs.

   The items are in the order of the source, and all jumps that are followed go
   forwards.  So one pass does, in which each jump leaves its state at its
   label.  A label that a later jump can reach ends the analysis of the root.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/mapping/interpreter.h"

/* Join the jumps to LABEL into the current state.  */

static void
reach_label (struct interpreter *in, gx_id label)
{
  struct frame *frame = in->frame;
  for (gx_id i = frame->jumps.count; i--;)
    if (frame->jumps.at[i].label == label)
      {
        in->doubt -= frame->jumps.at[i].doubt;
        gx_join_state (in, frame->jumps.at[i].state);
        frame->jumps.at[i] = frame->jumps.at[--frame->jumps.count];
        return;
      }
}

/* The code up to a jump's label is conditional.  But a loop is taken to go on,
   and so is a root.  */

static void
run_jump (struct interpreter *in)
{
  struct frame *frame = in->frame;
  gx_id label = current_item (in)->target;
  int doubt
      = frame->loop != GX_NONE
            ? label != GX_NONE
                  && label < frame->function->body.items.at[frame->loop].end
            : label != GX_NONE || frame->call;
  for (gx_id i = 0; i < frame->jumps.count; i++)
    if (frame->jumps.at[i].label == label)
      doubt |= frame->jumps.at[i].doubt;
  struct state state = in->state;
  reach_label (in, label);
  GX_PUSH (in->arena, frame->jumps,
           ((struct pending_jump){ label, in->state, doubt }));
  in->doubt += doubt;
  in->state = state;
  in->state.dead = true;
}

/* What the items of a loop do.  */
struct loop_survey
{
  bool directives; /* It may reach a directive that maps or copies data.  */
  bool leaves;     /* It has a jump out of itself.  */
};

static struct loop_survey
survey_loop (const struct interpreter *in)
{
  const struct gx_host_function *function = in->frame->function;
  struct loop_survey survey = { false, false };
  gx_id end = current_item (in)->end;
  for (gx_id id = in->frame->item + 1; id < end; id++)
    {
      const struct gx_item *item = &function->body.items.at[id];
      const struct gx_call_effect *call = function->effects[id].call;
      survey.directives
          |= gx_device_directive_p (item)
             || (call && call->callee && call->callee->reaches_directives);
      survey.leaves |= item->kind == GX_ITEM_JUMP
                       && (item->target == GX_NONE || item->target >= end);
    }
  survey.directives &= !in->plain;
  return survey;
}

/* Whether ADDRESS is that of a variable, of what one refers to, or of a fixed
   part of either.  */

static bool
fixed_address_p (const struct gx_rvalue *address)
{
  while (address && address->kind == GX_RVALUE_ADD && address->operands[1]
         && address->operands[1]->kind == GX_RVALUE_CONSTANT)
    address = address->operands[0];
  if (address && address->kind == GX_RVALUE_LOAD)
    return address->operands[0] && address->operands[0]->variable
           && address->operands[0]->variable->reference;
  return address && address->variable;
}

/* Forget the integers that the items within the current one assign, and the
   offsets of the pointers.  Mark their cells as widened by LOOP.  */

static void
widen_values (struct interpreter *in, gx_id loop)
{
  const struct gx_host_function *function = in->frame->function;
  for (gx_id id = in->frame->item; id < current_item (in)->end; id++)
    {
      const struct gx_effect *effect = &function->effects[id];
      enum gx_item_kind kind = function->body.items.at[id].kind;
      if (!effect->has_value || kind == GX_ITEM_READ || kind == GX_ITEM_ADDRESS
          || !fixed_address_p (effect->address))
        continue;
      struct cell *cell
          = gx_cell_at (in, gx_evaluate (in, effect->address), effect->bytes);
      if (!cell || cell->widened == loop)
        continue;
      cell->widened = loop;
      const struct value *old = gx_cell_value (in, cell);
      if (!old && cell->object->blank)
        continue;
      struct value value = old ? *old : cell->unset;
      if (!value.object)
        value.number = gx_new_atom (in, NULL);
      else if (in->plain || kind == GX_ITEM_LOOP)
        value.number = NULL;
      gx_set_cell (in, cell, value);
    }
}

/* How the current loop counts.  */
struct counter
{
  struct value index; /* Its address.  */
  struct value first;
  int64_t step;
  const struct gx_sum *trips; /* Null if they are unknown, or vary.  */
};

static struct counter
read_counter (struct interpreter *in)
{
  const struct gx_effect *effect = current_effect (in);
  enum gx_code test = current_item (in)->loop.test;
  struct counter counter = { .index = gx_evaluate (in, effect->address) };
  counter.first = effect->value ? gx_evaluate (in, effect->value)
                                : gx_load_value (in, counter.index,
                                                 effect->bytes, false);
  if (!gx_constant_sum_p (gx_evaluate (in, effect->step).number,
                          &counter.step))
    counter.step = 0;
  struct value bound = gx_evaluate (in, effect->bound);
  if (!counter.step || counter.step == INT64_MIN
      || bound.object != counter.first.object)
    return counter;

  int64_t size = counter.step < 0 ? -counter.step : counter.step;
  const struct gx_sum *span = gx_add_sums (
      in->arena, &gx_zero_sum, counter.step < 0 ? -1 : 1,
      gx_add_sums (in->arena, bound.number, -1, counter.first.number));
  if (test == GX_CODE_LE || test == GX_CODE_GE)
    span = gx_offset_sum (in->arena, span, size);
  else if (!gx_divide_sum (in->arena, span, size))
    span = gx_offset_sum (in->arena, span, size - 1);
  counter.trips = gx_operate (in, GX_RVALUE_DIV, span,
                              gx_constant_sum (in->arena, size));
  if (counter.trips)
    GX_FOR_EACH_ATOM (id, counter.trips)
  if (in->atoms.at[id].varying || in->atoms.at[id].trips)
    return (struct counter){ counter.index, counter.first, 0, NULL };
  return counter;
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source, as
   the gimplifier is about to.  */

static void run_items (struct interpreter *in);

/* Run the current loop, which has COUNTER, once for all of its trips.  */

static void
run_plain_loop (struct interpreter *in, struct counter counter, bool leaves)
{
  gx_id outer_loop = in->plain_loop;
  int outer_doubt = in->plain_doubt;
  bool outer_leaves = in->leaves_early;

  /* An inner loop whose count varies may have no trip in the first of the
     outer one.  */
  int doubt = outer_doubt >= 0 && !counter.trips;
  in->plain_doubt = outer_doubt < 0 ? in->doubt : outer_doubt;
  in->doubt += doubt;
  in->leaves_early |= leaves;
  gx_enter_plain (in);
  in->plain_loop = ++in->clock;
  const struct gx_rvalue *bound = current_effect (in)->bound;
  const struct gx_sum *limit = gx_evaluate (in, bound).number;
  widen_values (in, in->plain_loop);
  struct value index = counter.first;
  index.number
      = counter.trips && gx_same_sum_p (limit, gx_evaluate (in, bound).number)
            ? gx_add_sums (in->arena, index.number, counter.step,
                           gx_new_atom (in, counter.trips))
            : NULL;
  if (!index.number && !index.object)
    index.number = gx_new_atom (in, NULL);
  const struct cell *cell
      = gx_cell_at (in, counter.index, current_effect (in)->bytes);
  if (cell)
    gx_set_cell (in, cell, index);
  run_items (in);
  gx_leave_plain (in);
  in->plain_loop = outer_loop;
  widen_values (in, ++in->clock);
  in->doubt -= doubt;
  in->plain_doubt = outer_doubt;
  in->leaves_early = outer_leaves;
}

/* Run the first two trips of the current loop, or its only one if SINGLE.  A
   fault in conditional code must be one in any later trip too, so then a third
   is run, with only what the first two agree on.  */

static void
run_two_trips (struct interpreter *in, bool single)
{
  struct two_trips loop = { ++in->clock, in->state.generation, { 0 } };
  struct state first = { .dead = true };
  gx_id first_candidate = in->candidates.count;
  for (int trip = 0; trip < 2 && !in->state.dead; trip++)
    {
      in->blind |= trip && in->fuel < 0;
      if (trip && (single || in->blind))
        break;
      if (trip)
        first = in->state;
      loop.first_copy[trip] = in->copies.count;
      widen_values (in, ++in->clock);
      run_items (in);
    }
  if (!first.dead)
    gx_find_repeated_copies (in, loop);
  gx_join_state (in, first);
  widen_values (in, ++in->clock);

  bool doubtful = false;
  for (gx_id i = first_candidate; i < in->candidates.count; i++)
    doubtful |= !in->candidates.at[i].sure;
  if (doubtful && !first.dead)
    {
      first = in->state;
      in->blind |= in->fuel < 0;
      run_items (in);
      gx_join_state (in, first);
      widen_values (in, ++in->clock);
    }
}

static void
run_loop (struct interpreter *in)
{
  struct frame *frame = in->frame;
  struct counter counter = read_counter (in);
  int64_t trips = 2;
  if (gx_constant_sum_p (counter.trips, &trips) && trips <= 0)
    return;

  /* The loop sets its index, which a private copy then has too.  */
  if (counter.index.object && counter.index.object->copy)
    counter.index.object->copy->written = true;
  gx_touch_object (in, counter.index.object);

  gx_id outer = frame->loop;
  int repeated_doubt = in->repeated_doubt;
  frame->loop = frame->item;
  in->repeated_doubt = repeated_doubt < 0 ? in->doubt : repeated_doubt;
  struct loop_survey survey = survey_loop (in);
  if (survey.directives)
    run_two_trips (in, trips == 1);
  else
    run_plain_loop (in, counter, survey.leaves);
  frame->loop = outer;
  in->repeated_doubt = repeated_doubt;
}

static void
run_switch (struct interpreter *in)
{
  struct state outer = in->frame->switch_state, entry = in->state;
  in->frame->switch_state = entry;
  in->state.dead = true;
  in->doubt++;
  run_items (in);
  in->doubt--;
  in->frame->switch_state = outer;
  gx_join_state (in, entry);
}

/* Run the current arm, and any that is its alternative.  Return the item after
   them.  */

static gx_id
run_arms (struct interpreter *in)
{
  struct frame *frame = in->frame;
  const struct gx_item *items = frame->function->body.items.at;
  gx_id first = frame->item, second = items[first].end;
  bool paired = second < items[items[first].parent].end
                && items[second].kind == GX_ITEM_ARM
                && items[second].otherwise;
  int holds = gx_decide (in, current_effect (in)->value);
  struct state entry = in->state, taken = { .dead = true };
  in->doubt += holds < 0;
  if (holds)
    run_items (in);
  if (holds < 0)
    {
      taken = in->state;
      gx_resume_state (in, entry);
    }
  if (holds <= 0 && paired)
    {
      frame->item = second;
      run_items (in);
    }
  gx_join_state (in, taken);
  in->doubt -= holds < 0;
  return paired ? items[second].end : second;
}

/* Return whether the current directive is surely for the same device as all
   before it.  After one for another, nothing is known.  */

static bool
same_device_p (struct interpreter *in)
{
  const struct gx_rvalue *clause = current_effect (in)->construct->device;
  const struct gx_sum *number
      = clause ? gx_evaluate (in, clause).number : &gx_zero_sum;
  int64_t value;
  if (!gx_constant_sum_p (number, &value) || value < 0)
    return false;
  in->blind |= in->device && !gx_same_sum_p (in->device, number);
  in->device = number;
  return true;
}

static void
run_construct (struct interpreter *in)
{
  const struct gx_item *item = current_item (in);
  const struct gx_effect *effect = current_effect (in);
  bool directive = gx_device_directive_p (item);
  bool compute = gx_compute_construct_p (item);
  int holds = directive && effect->value ? gx_decide (in, effect->value) : 1;
  bool certain = !directive || (holds > 0 && same_device_p (in));
  in->mapped_any |= directive;
  in->queued |= directive && effect->construct->asynchronous;
  in->blind |= directive && in->plain;
  if (!holds && !compute)
    {
      run_items (in);
      return;
    }

  struct environment environment = gx_enter_construct (in, certain);
  enum side side = in->side;
  const struct gx_data_site *region = in->region;
  bool blind = in->blind;
  if (compute)
    {
      in->region = gx_current_site (in);
      in->side = DEVICE;
      in->region_doubt = in->doubt;
      in->blind |= !certain;
      gx_enter_plain (in);
    }

  /* The threads of a team may all assign to one variable.  */
  bool threads = gx_construct_p (item, "omp parallel") && !item->combined;
  if (threads)
    widen_values (in, ++in->clock);
  run_items (in);
  if (threads)
    widen_values (in, ++in->clock);
  if (compute)
    {
      gx_leave_plain (in);
      in->side = side;
      in->region = region;

      /* On either side, it may have written the variables of the device.  */
      if (!certain)
        {
          in->blind = blind;
          in->state.generation = ++in->clock;
        }
    }
  gx_leave_construct (in, &environment);
}

/* Run the current item.  Return the next.  */

static gx_id
run_item (struct interpreter *in)
{
  const struct gx_item *item = current_item (in);
  in->fuel--;
  if (item->kind == GX_ITEM_LABEL)
    {
      in->blind |= !item->first_jump;
      if (current_effect (in)->is_switch)
        gx_join_state (in, in->frame->switch_state);
      reach_label (in, in->frame->item);
      in->state.dead &= item->first_jump != 0;
    }
  if (in->state.dead)
    return item->end;
  switch (item->kind)
    {
    case GX_ITEM_CONSTRUCT:
      run_construct (in);
      break;
    case GX_ITEM_LOOP:
      run_loop (in);
      break;
    case GX_ITEM_ARM:
      if (!current_effect (in)->is_switch)
        return run_arms (in);
      run_switch (in);
      break;
    case GX_ITEM_CALL:
      gx_run_call (in);
      break;
    case GX_ITEM_JUMP:
      run_jump (in);
      break;
    default:
      gx_run_access (in);
    }
  return item->end;
}

/* Run the items that the current one holds.  */

static void
run_items (struct interpreter *in)
{
  struct frame *frame = in->frame;
  gx_id holder = frame->item, end = current_item (in)->end;
  for (frame->item++; frame->item < end;)
    frame->item = run_item (in);
  frame->item = holder;
}

void
gx_run_body (struct interpreter *in)
{
  struct frame *frame = in->frame;
  run_items (in);
  reach_label (in, GX_NONE);

  /* What is left has jumped into code that was skipped.  */
  for (gx_id i = 0; i < frame->jumps.count; i++)
    {
      in->blind = true;
      in->doubt -= frame->jumps.at[i].doubt;
      gx_join_state (in, frame->jumps.at[i].state);
    }
}

/* NOLINTEND(misc-no-recursion) */
