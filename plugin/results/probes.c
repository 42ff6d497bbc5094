/* The answers to the user's annotations, merged over the optimisers' copies.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/collector.h"

#include <stdlib.h>

/* The axes on which threads that run the probe together in the source may run
   different ones of its COUNT copies, and see different values there.  */

static gx_axes
split_axes (const struct collector *c, const struct item *copies, gx_id count)
{
  const gx_id most_pairs = 16;
  const struct gx_model *model = c->result->model;
  gx_axes axes = 0;
  for (gx_id i = 1; i < count; i++)
    for (gx_id k = 0; k < i && k < most_pairs; k++)
      {
        const struct gx_insn *a = insn_of (c, copies[i]),
                             *b = insn_of (c, copies[k]);
        if (i >= most_pairs)
          axes |= control_of (c, copies[i]) | control_of (c, copies[k]);
        else if (a->operands[0] != b->operands[0])
          axes |= gx_split_axes (model, a->block, b->block)
                  & gx_active_axes (model, copies[i].insn);
      }
  return axes;
}

static struct gx_variation
either (struct gx_variation a, struct gx_variation b)
{
  if (a.stride == GX_STRIDE_CONSTANT && a.step != b.step)
    a.stride = GX_STRIDE_SYMBOLIC;
  a.stride = a.stride > b.stride ? a.stride : b.stride;
  a.axes |= b.axes;
  return a;
}

static void
add_probe (struct collector *c, const struct item *copies, gx_id count)
{
  const struct gx_model *model = c->result->model;
  struct gx_probe_result probe
      = { .place = copies->note->place,
          .kind = (enum gx_probe) insn_of (c, *copies)->imm,
          .variation = gx_use_variation (model, copies->insn, 0) };
  const char *name = gx_excerpt_annotated (c->sources, probe.place);
  gx_axes explained = 0;
  for (gx_id i = 0; i < count; i++)
    {
      struct gx_variation copy = gx_use_variation (model, copies[i].insn, 0);
      name = name ? name : copies[i].note->name;
      if (copy.axes > explained)
        {
          probe.reason = reason_of (c, copies[i], name);
          explained = copy.axes;
        }
      probe.variation = either (probe.variation, copy);
      probe.control |= control_of (c, copies[i]);
    }

  gx_axes split = split_axes (c, copies, count);
  if ((split & ~explained) > explained)
    probe.reason = "is chosen by a divergent branch, into whose arms the "
                   "compiler has copied this line";
  probe.variation.axes |= split;
  if (split & GX_LANE)
    probe.variation.stride = GX_STRIDE_UNKNOWN;
  probe.message = gx_format (c->arena, "%s %s%s%s", name ? name : "the value",
                             gx_variation_words (c->arena, probe.variation),
                             probe.reason ? ": it " : "",
                             probe.reason ? probe.reason : "");
  GX_PUSH (c->arena, c->result->probes, probe);
}

/* How many of the COUNT items from FIRST on are copies of that probe.  Move
   them to the front.  */

static gx_id
gather_copies (const struct collector *c, struct item *first, gx_id count)
{
  gx_id copies = 1;
  for (gx_id i = 1;
       i < count && compare_notes (first[i].note, first->note) == 0; i++)
    if (insn_of (c, first[i])->op == GX_OP_PROBE
        && insn_of (c, first[i])->imm == insn_of (c, *first)->imm)
      {
        struct item copy = first[i];
        first[i] = first[copies];
        first[copies++] = copy;
      }
  return copies;
}

gx_id
gx_collect_probe (struct collector *c, struct item *first, gx_id count)
{
  gx_id copies = gather_copies (c, first, count);
  add_probe (c, first, copies);
  return copies;
}

static int
compare_places (const void *a, const void *b)
{
  return gx_compare_places (a, b);
}

/* GCC emits a device function even if it has inlined every call of it.  That
   copy's arguments are unknown, so what its probes say would mislead.  */

void
gx_mark_superseded (struct gx_results *results)
{
  GX_VEC (struct gx_place) live = { 0 };
  const struct gx_function_result *functions = results->functions.at;
  for (gx_id f = 0; f < results->functions.count; f++)
    if (gx_called_p (functions[f].model))
      for (gx_id i = 0; i < functions[f].probes.count; i++)
        GX_PUSH (&results->arena, live, functions[f].probes.at[i].place);
  if (!live.count)
    return;

  qsort (live.at, (size_t) live.count, sizeof *live.at, compare_places);
  for (gx_id f = 0; f < results->functions.count; f++)
    if (!gx_called_p (functions[f].model))
      for (gx_id i = 0; i < functions[f].probes.count; i++)
        functions[f].probes.at[i].superseded
            = bsearch (&functions[f].probes.at[i].place, live.at,
                       (size_t) live.count, sizeof *live.at, compare_places);
}
