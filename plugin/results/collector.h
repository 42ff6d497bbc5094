/* What results.c and probes.c share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_COLLECTOR_H
#define GX_RESULTS_COLLECTOR_H

#include "results/results.h"
#include "results/words.h"

/* An instruction that has a record.  */
struct item
{
  const struct gx_note *note;
  gx_id insn;
};

struct collector
{
  const struct gx_unit *unit;
  const struct gx_target *target;
  const struct gx_spaces *spaces;
  struct gx_arena *arena;
  struct gx_sources *sources;
  struct gx_function_result *result;
};

/* Copies of one probe compare equal.  */

static inline int
compare_notes (const struct gx_note *a, const struct gx_note *b)
{
  int by_place = gx_compare_places (&a->place, &b->place);
  if (by_place)
    return by_place;
  return a->instance != b->instance ? a->instance - b->instance
                                    : a->serial - b->serial;
}

static inline const struct gx_insn *
insn_of (const struct collector *c, struct item item)
{
  return &c->result->fn->insns.at[item.insn];
}

static inline gx_axes
control_of (const struct collector *c, struct item item)
{
  return gx_control_axes (c->result->model, insn_of (c, item)->block)
         & gx_active_axes (c->result->model, item.insn);
}

static inline const char *
reason_of (struct collector *c, struct item item, const char *name)
{
  struct gx_reason reason = gx_explain_use (c->result->model, item.insn, 0);
  return gx_reason_words (
      c->arena, c->unit, &reason, name,
      insn_of (c, item)->op == GX_OP_PROBE ? &item.note->place : NULL);
}

/* Add the probe that is FIRST of COUNT sorted items, with its copies among
   them. Move those to the front, and return how many they are.  */
gx_id gx_collect_probe (struct collector *c, struct item *first, gx_id count);

/* Once all probes are collected, mark those that would mislead.  */
void gx_mark_superseded (struct gx_results *results);

#endif
