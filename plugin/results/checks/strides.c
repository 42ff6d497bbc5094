/* What the checks on strided accesses have in common: the user's words for an
   access, and for the index along which it is contiguous.

   The analysis finds the loop, and core/region/facts.h has the names.  Without
   facts, the words are "an access to a", and the index may have no name.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/strides.h"

#include "core/region/facts.h"
#include "results/words.h"

#include <stdlib.h>
#include <string.h>

/* The name of a variable that holds VALUE, or that plus a constant.  In a flat
   kernel the index of a collapsed loop holds it only in the lane's first
   iteration.  */

static const char *
name_of (const struct gx_function_result *function, gx_id value)
{
  const struct gx_function *fn = function->fn;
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
      if (fn->flat && named != value && fn->insns.at[named].op == GX_OP_PHI)
        {
          gx_id start = gx_value_brought (fn, gx_model_flow (function->model),
                                          named, false);
          named = start == GX_NONE ? named : gx_strip_conversions (fn, start);
        }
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

const char *
gx_lane_index (struct gx_results *results,
               const struct gx_function_result *function, gx_id insn)
{
  struct gx_reason reason = gx_explain_use (function->model, insn, 0);
  const struct gx_step *end
      = reason.count ? &reason.steps[reason.count - 1] : NULL;
  if (!end || end->kind != GX_STEP_SOURCE || end->note == GX_NONE)
    return NULL;
  const struct gx_function *fn = results->unit->functions.at[end->function];
  return gx_index_at (fn->facts, fn->notes.at[end->note].place);
}

static enum gx_source_fact_kind
fact_kind (const struct gx_function *fn, const struct gx_access_result *access)
{
  return fn->insns.at[access->insn].op == GX_OP_LOAD ? GX_FACT_LOAD
                                                     : GX_FACT_STORE;
}

/* Return the fact on ACCESS of FN, or null.  A load that is assigned as it is
   has the place of the assignment, and gfortran gives a whole statement one
   place; so the variable may have to tell.  */

static const struct gx_source_fact *
fact_on (const struct gx_function *fn, const struct gx_access_result *access)
{
  enum gx_source_fact_kind kind = fact_kind (fn, access);
  const struct gx_source_fact *fact
      = fn->fortran ? NULL : gx_access_at (fn->facts, kind, access->place);
  return fact ? fact
              : gx_element_on_line (fn->facts, kind, access->place,
                                    gx_note_of (fn, access->insn)->base, NULL);
}

/* Return the name of INDEX, the value along which ACCESS of FUNCTION is
   contiguous, or an empty one.  The subscript tells best: a variable that
   holds the value may be no loop's, and a loop's test may have lost its
   location.  */

static const char *
index_words (struct gx_results *results,
             const struct gx_function_result *function,
             const struct gx_access_result *access, gx_id index)
{
  const char *lanes = gx_lane_index (results, function, access->insn);
  const struct gx_source_fact *fact = fact_on (function->fn, access);
  const struct gx_note *test = function->fn->insns.at[index].op == GX_OP_PHI
                                   ? loop_test (function, index)
                                   : NULL;
  const char *held = name_of (function, index);
  const char *names[]
      = { fact ? fact->leading : NULL,
          held && gx_may_be_index_p (function->fn->facts, held) ? held : NULL,
          test ? gx_index_at (function->fn->facts, test->place) : NULL,
          test && fact ? fact->index : NULL };
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (names[i] && !(lanes && strcmp (names[i], lanes) == 0))
      return names[i];
  return "";
}

/* All strides of an assumed-shape array come from its descriptor, so only the
   facts tell which subscript is the first.  Complete WORDS for ACCESS of
   FUNCTION, if the index of the lanes is in another.  */

static void
describe_element (struct gx_results *results,
                  const struct gx_function_result *function,
                  const struct gx_access_result *access,
                  struct gx_access_words *words)
{
  const char *index = gx_lane_index (results, function, access->insn);
  const struct gx_source_fact *fact
      = index ? gx_element_on_line (function->fn->facts,
                                    fact_kind (function->fn, access),
                                    access->place, words->array, index)
              : NULL;
  if (!fact)
    return;
  words->text = fact->text;
  words->across = true;
  if (!words->contiguous || (!*words->contiguous && fact->leading))
    words->contiguous = fact->leading;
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

      /* A quotient that the user wrote is no index of a loop.  */
      if (words.collapsed && !*words.contiguous && fact_on (fn, access))
        words.contiguous = NULL;
    }

  if (fn->fortran)
    describe_element (results, function, access, &words);
  const struct gx_source_fact *fact
      = fn->fortran ? NULL : fact_on (fn, access);
  if (fact)
    {
      words.text = fact->text;
      words.array = fact->array ? fact->array : words.array;
    }
  words.named = words.contiguous && *words.contiguous;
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

/* The first stride of an assumed-shape array is not known, but is nearly
   always one element.  */

bool
gx_contiguous_p (struct gx_results *results,
                 const struct gx_function_result *function,
                 const struct gx_access_result *access)
{
  if (!function->fn->fortran || access->slope.kind != GX_SLOPE_SYMBOLIC)
    return access->slope.kind == GX_SLOPE_CONSTANT
           && llabs (access->slope.step) == access->bytes;
  const struct gx_source_fact *fact = fact_on (function->fn, access);
  const char *index = gx_lane_index (results, function, access->insn);
  return fact && fact->leading && index && strcmp (fact->leading, index) == 0;
}

static int
compare_arrays (const void *left, const void *right)
{
  const struct gx_sweep *a = left, *b = right;
  int order = strcmp (a->array, b->array);
  return order ? order
               : gx_compare_places (&a->access->place, &b->access->place);
}

/* Fill in the sweeps of RESULTS.  An access with one index, as in a loop that
   clears a whole array, is contiguous in any layout.  */

static void
find_sweeps (struct gx_results *results)
{
  GX_RESERVE (&results->arena, results->sweeps, 1);
  for (gx_id f = 0; f < results->functions.count; f++)
    {
      const struct gx_function_result *function = &results->functions.at[f];
      for (gx_id i = 0; !function->replaced && i < function->accesses.count;
           i++)
        {
          const struct gx_access_result *access = &function->accesses.at[i];
          const struct gx_source_fact *fact = fact_on (function->fn, access);
          if (fact && fact->array
              && (fact->across || fact->flags & GX_FACT_ROWS)
              && gx_contiguous_p (results, function, access))
            GX_PUSH (
                &results->arena, results->sweeps,
                ((struct gx_sweep){ function->fn->fortran && fact->variable
                                        ? fact->variable
                                        : fact->array,
                                    function->fn, access }));
        }
    }
  qsort (results->sweeps.at, (size_t) results->sweeps.count,
         sizeof *results->sweeps.at, compare_arrays);
}

/* Arrays are told by their names.  An argument has one name in all the
   routines of most Fortran programs; a pointer of C is less telling.  But a
   loop that walks only along an edge leaves the rest of its array to others.
 */

struct gx_fix
gx_transpose_fix (struct gx_results *results,
                  const struct gx_function_result *function,
                  const struct gx_access_result *access,
                  const struct gx_access_words *words)
{
  struct gx_arena *arena = &results->arena;
  const struct gx_function *fn = function->fn;
  const char *array = words->array;
  if (!results->sweeps.at)
    find_sweeps (results);
  const char *namesake = NULL;
  for (gx_id i = 0; array && i < results->sweeps.count; i++)
    {
      const struct gx_sweep *other = &results->sweeps.at[i];
      if (other->access->bytes != access->bytes
          || strcmp (other->array, array) != 0)
        continue;
      const char *where = gx_format (arena, "%s:%d",
                                     gx_base_name (other->access->place.file),
                                     other->access->place.line);
      if (fn->fortran || !words->contiguous
          || strcmp (other->fn->source_name, fn->source_name) == 0
          || (gx_note_of (fn, access->insn)->reach == GX_REACH_ARRAY
              && gx_note_of (other->fn, other->access->insn)->reach
                     == GX_REACH_ARRAY))
        return GX_FIX (arena, NONE_LAYOUT, where);
      namesake = namesake ? namesake : where;
    }
  return namesake ? GX_FIX (arena, TRANSPOSE_UNLESS, array, namesake)
                  : GX_FIX (arena, TRANSPOSE, array ? array : "the array");
}
