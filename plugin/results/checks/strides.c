/* What the checks on strided accesses have in common: the user's words for an
   access, and for the index along which it is contiguous.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/strides.h"

#include "results/source-loops.h"
#include "results/words.h"

#include <stdlib.h>
#include <string.h>

/* The name of a variable that holds VALUE, or that plus a constant.  */

static const char *
name_of (const struct gx_function *fn, gx_id value)
{
  for (gx_id i = 0; i < fn->notes.count; i++)
    {
      const struct gx_note *note = &fn->notes.at[i];
      if (!note->name || note->insn == GX_NONE
          || fn->insns.at[note->insn].flags & GX_INSN_POINTER)
        continue;
      gx_id named = gx_strip_conversions (fn, note->insn);
      const struct gx_insn *insn = &fn->insns.at[named];
      if (insn->op == GX_OP_ADD
          && fn->insns.at[insn->operands[1]].op == GX_OP_CONST)
        named = gx_strip_conversions (fn, insn->operands[0]);
      if (named == value)
        return note->name;
    }
  return NULL;
}

/* The test that ends the loop whose counter is PHI, or null.  */

static const struct gx_note *
loop_test (const struct gx_function_result *function, gx_id phi)
{
  const struct gx_function *fn = function->fn;
  const struct gx_flow *flow = gx_model_flow (function->model);
  gx_id cycle = flow->cycles.innermost[fn->insns.at[phi].block];
  const struct gx_note *first = NULL;
  for (gx_id i = 0; !first && i < function->branches.count; i++)
    {
      gx_id branch = function->branches.at[i].insn;
      gx_id block = fn->insns.at[branch].block;
      if (flow->cycles.innermost[block] == cycle
          && gx_leaves_cycle_p (flow, block))
        first = gx_note_of (fn, branch);
    }
  return first;
}

/* The index of the loop whose lanes make ACCESS vary, or null.  */

static const char *
lane_index (struct gx_results *results,
            const struct gx_function_result *function,
            const struct gx_access_result *access)
{
  struct gx_reason reason = gx_explain_use (function->model, access->insn, 0);
  const struct gx_step *end
      = reason.count ? &reason.steps[reason.count - 1] : NULL;
  if (!end || end->kind != GX_STEP_SOURCE || end->note == GX_NONE)
    return NULL;
  const struct gx_function *fn = results->unit->functions.at[end->function];
  return gx_excerpt_loop_index (&results->sources,
                                fn->notes.at[end->note].place);
}

/* The index of the nearest loop above PLACE, unless that is LANES.  */

static const char *
index_above (struct gx_sources *sources, struct gx_place place,
             const char *lanes)
{
  const int furthest = 40;
  for (int line = place.line; line > place.line - furthest; line--)
    {
      const char *name = gx_loop_index_in_line (
          sources->arena, gx_source_line (sources, place.file, line));
      if (name)
        return strcmp (name, lanes) != 0 ? name : NULL;
    }
  return NULL;
}

/* A loop test that has lost its location may have got that of the lanes' loop.
 */

static const char *
index_words (struct gx_results *results,
             const struct gx_function_result *function,
             const struct gx_access_result *access, gx_id index)
{
  const char *name = name_of (function->fn, index);
  if (name)
    return name;
  if (function->fn->insns.at[index].op != GX_OP_PHI)
    return "an outer one of the collapsed loops";
  const struct gx_note *test = loop_test (function, index);
  const char *lanes = lane_index (results, function, access);
  name = test ? gx_excerpt_loop_index (&results->sources, test->place) : NULL;
  if (name && lanes && strcmp (name, lanes) == 0)
    name = index_above (&results->sources, access->place, lanes);
  return name ? name : "that of another loop";
}

/* All strides of an assumed-shape array come from its descriptor, so only the
   source tells which subscript is the first.  */

static void
describe_element (struct gx_results *results,
                  const struct gx_function_result *function,
                  const struct gx_access_result *access,
                  struct gx_access_words *words)
{
  const char *index = lane_index (results, function, access);
  if (!index || !words->array)
    return;
  struct gx_element element = gx_element_across (
      &results->arena,
      gx_source_line (&results->sources, access->place.file,
                      access->place.line),
      words->array, index);
  words->text = element.text;
  if (element.text && !words->contiguous
      && (*element.first < '0' || *element.first > '9'))
    words->contiguous = element.first;
}

/* An access that initialises a variable has the place of that one's name.  */

static void
quote_access (struct gx_sources *sources, const struct gx_function *fn,
              const struct gx_access_result *access,
              struct gx_access_words *words)
{
  struct gx_place place = access->place;
  words->text = fn->insns.at[access->insn].op == GX_OP_LOAD
                    ? gx_excerpt_access (sources, place)
                    : gx_excerpt_assigned (sources, place);
  if (!words->text && words->array)
    words->text = gx_element_in_line (
        sources->arena, gx_source_line (sources, place.file, place.line),
        words->array);
  const char *array = gx_array_of (sources->arena, words->text);
  words->array = array ? array : words->array;
}

struct gx_access_words
gx_describe_access (struct gx_results *results,
                    const struct gx_function_result *function,
                    const struct gx_access_result *access)
{
  const struct gx_function *fn = function->fn;
  struct gx_access_words words
      = { .array = gx_note_of (fn, access->insn)->base };
  int64_t most = GX_WIDEST_ACCESS;
  if (access->slope.kind == GX_SLOPE_CONSTANT && access->slope.step >= -most
      && access->slope.step <= most)
    most = llabs (access->slope.step) - 1;
  gx_id index = gx_contiguous_index (fn, gx_model_flow (function->model),
                                     access->insn, most);
  if (index != GX_NONE)
    {
      words.contiguous = index_words (results, function, access, index);
      words.collapsed = fn->insns.at[index].op != GX_OP_PHI;
    }

  if (fn->fortran)
    describe_element (results, function, access, &words);
  else
    quote_access (&results->sources, fn, access, &words);
  if (!words.text)
    words.text = words.array ? gx_format (&results->arena, "an access to %s",
                                          words.array)
                             : "an access";
  return words;
}

struct gx_fix
gx_layout_remedy (struct gx_arena *arena, const struct gx_access_words *words)
{
  return GX_FIX (arena, SPLIT_FIELDS,
                 words->array ? words->array : "the data");
}
