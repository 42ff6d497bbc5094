/* Word the answers of the uniformity analysis: axes, strides, and the chain
   that explains why a value varies, as in

       depends on a[j] at k.c:7, which depends on the vector loop at k.c:5

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/words.h"

#include "core/region/facts.h"
#include "results/places.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *
axes_words (gx_axes axes)
{
  static const char *const words[] = {
    "nothing", "gang",          "worker",          "gang and worker",
    "lane",    "gang and lane", "worker and lane", "gang, worker and lane"
  };
  return words[axes & GX_ALL_AXES];
}

const char *
gx_axis_name (enum gx_axis axis)
{
  return axes_words ((gx_axes) (1 << axis));
}

const char *
gx_function_kind_name (enum gx_function_kind kind)
{
  static const char *const names[] = { [GX_FUNCTION] = "function",
                                       [GX_KERNEL] = "kernel",
                                       [GX_PARALLEL_BODY] = "parallel-body" };
  return names[kind];
}

const char *
gx_origin_name (enum gx_origin origin)
{
  static const char *const names[] = { [GX_ORIGIN_USER] = "user",
                                       [GX_ORIGIN_SCHEDULING] = "scheduling",
                                       [GX_ORIGIN_NEUTERING] = "neutering",
                                       [GX_ORIGIN_COMPILER] = "compiler" };
  return names[origin];
}

const char *
gx_count_words (struct gx_arena *arena, int count, const char *one,
                const char *many)
{
  return gx_format (arena, "%d %s", count, count == 1 ? one : many);
}

const char *
gx_append_words (struct gx_arena *arena, const char *list, const char *item)
{
  return list ? gx_format (arena, "%s, %s", list, item) : item;
}

const char *
gx_variation_words (struct gx_arena *arena, struct gx_variation variation)
{
  const char *axes = axes_words (variation.axes);
  if (!variation.axes)
    return "is uniform";
  if (!(variation.axes & GX_LANE))
    return gx_format (arena, "is the same on all lanes, and varies by %s",
                      axes);
  if (variation.stride == GX_STRIDE_CONSTANT)
    return gx_format (arena, "varies by %s, with lane stride %" PRId64, axes,
                      variation.step);
  return gx_format (arena, "varies by %s%s", axes,
                    variation.stride == GX_STRIDE_SYMBOLIC
                        ? ", with a symbolic lane stride"
                        : "");
}

/* The sentence so far.  */
struct teller
{
  struct gx_arena *arena;
  const char *text;
  const char *last;               /* The last thing named.  */
  struct gx_place place;          /* The last place given.  */
  const struct gx_place *subject; /* Of the annotation explained, or null.  */
  enum gx_axis axis;
};

static bool
on_last_line_p (const struct teller *t, const struct gx_note *note)
{
  return !note || !note->place.file
         || (note->place.line == t->place.line
             && note->place.file == t->place.file);
}

/* " at k.c:5", unless the last link was on that line.  */

static const char *
where (struct teller *t, const struct gx_note *note)
{
  if (on_last_line_p (t, note))
    return "";
  t->place = note->place;
  return gx_format (t->arena, " at %s:%d", gx_base_name (note->place.file),
                    note->place.line);
}

static void
tell (struct teller *t, const char *verb, const char *thing, const char *place,
      const char *rest)
{
  t->text = gx_format (t->arena, "%s%s%s %s%s%s", t->text,
                       *t->text ? ", which " : "", verb, thing, place, rest);
  t->last = thing;
}

/* How a value comes about, or null if there is only its name to give.  */

static const char *
making_words (const struct gx_function *fn, const struct gx_note *note)
{
  if (!note)
    return "a value that the compiler made";

  /* An internal function such as .FMA is arithmetic to the user.  */
  if (note->insn != GX_NONE && fn->insns.at[note->insn].op == GX_OP_PURE
      && note->what && *note->what == '.')
    return NULL;
  if (note->insn == GX_NONE || fn->insns.at[note->insn].op != GX_OP_LOAD)
    return note->what;
  const struct gx_source_fact *load
      = note->whole || fn->fortran
            ? NULL
            : gx_access_at (fn->facts, GX_FACT_LOAD, note->place);
  return load && load->text ? load->text : note->what ? note->what : "a load";
}

/* Whether the chain has just named THING.  */

static bool
told_p (const struct teller *t, const char *thing)
{
  return t->last && strcmp (thing, t->last) == 0;
}

/* A variable needs no place, and is not said to depend on itself.  */

static void
tell_name (struct teller *t, const struct gx_note *note)
{
  if (note && note->name && !told_p (t, note->name))
    tell (t, "depends on", note->name, "", "");
}

static void
tell_value (struct teller *t, const struct gx_function *fn,
            const struct gx_note *note)
{
  const char *making = making_words (fn, note);
  if (!*t->text && note && t->subject
      && note->place.handle == t->subject->handle)
    return;
  tell_name (t, note);
  if (making
      && !(told_p (t, making) && (!*t->text || on_last_line_p (t, note))))
    tell (t, "depends on", making, where (t, note), "");
}

/* What varies by lane with nothing more to say of it is a vector.  */

static void
tell_source (struct teller *t, const struct gx_function *fn,
             const struct gx_note *note)
{
  const char *making
      = note && note->what ? note->what : making_words (fn, note);
  tell_name (t, note);
  t->place.file = NULL;
  tell (t, "depends on", making ? making : "the elements of a vector",
        where (t, note), "");
}

static void
tell_step (struct teller *t, const struct gx_function *fn, struct gx_step step)
{
  const struct gx_note *note
      = step.note == GX_NONE ? NULL : &fn->notes.at[step.note];
  const char *axis = gx_axis_name (t->axis), *named = t->last;
  switch (step.kind)
    {
    case GX_STEP_VALUE:
      tell_value (t, fn, note);
      break;
    case GX_STEP_JOIN:
      tell (t, "is chosen by", "the branch", where (t, note), "");
      break;
    case GX_STEP_EXIT:
      tell (t, "is read after", "the divergent loop exit", where (t, note),
            "");
      break;
    case GX_STEP_ARGUMENT:
      tell (t, "comes from", "the call", where (t, note), "");
      t->last = named;
      break;
    case GX_STEP_SOURCE:
      tell_source (t, fn, note);
      break;
    case GX_STEP_OWN:
      tell (t, "is in", note && note->name ? note->name : "private storage",
            "",
            gx_format (t->arena, ", of which each %s has its own copy", axis));
      break;
    case GX_STEP_LOCK:
      tell (t, "may be changed by other threads after",
            note && note->what ? note->what : "the call", where (t, note), "");
      break;
    case GX_STEP_CALLERS:
      tell (t, "comes from", "unknown callers of ",
            fn->outlined ? "the task" : fn->source_name, "");
      break;
    case GX_STEP_GAP:
      tell (t, "depends on", "further values", "", "");
      break;
    }
}

const char *
gx_reason_words (struct gx_arena *arena, const struct gx_unit *unit,
                 const struct gx_reason *reason, const char *name,
                 const struct gx_place *place)
{
  struct teller t = { .arena = arena,
                      .text = "",
                      .last = name,
                      .subject = place,
                      .axis = reason->axis };
  for (int i = 0; i < reason->count; i++)
    tell_step (&t, unit->functions.at[reason->steps[i].function],
               reason->steps[i]);
  return reason->count ? t.text : NULL;
}
