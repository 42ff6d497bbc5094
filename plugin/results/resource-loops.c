/* Resource loops at the user's lines, and in the user's names.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/resource-loops.h"

#include "core/region/facts.h"
#include "results/places.h"
#include "results/words.h"

#include <stdlib.h>
#include <string.h>

struct namer
{
  struct gx_arena *arena;
  const struct gx_unit *unit;
  const struct gx_function *fn;
  const struct gx_model *model;
};

static const char *const kind_names[] = { [GX_ACCESS_LOAD] = "load",
                                          [GX_ACCESS_STORE] = "store",
                                          [GX_ACCESS_ATOMIC] = "atomic",
                                          [GX_ACCESS_CALL] = "call" };

static const struct
{
  const char *key, *words;
} ends[] = {
  [GX_END_OTHER_RESOURCE]
  = { "other-resource", "the next access has another resource" },
  [GX_END_OTHER_KIND] = { "other-kind", "the next access is of another kind" },
  [GX_END_USED_LATER]
  = { "used-later", "a value made before the next access is used after it" },
  [GX_END_RESULT_USED] = { "result-used", "a result is used" },
  [GX_END_CALL] = { "call", "a call or an asm follows" },
  [GX_END_MEMORY] = { "memory", "another memory access follows" },
  [GX_END_NARROW_LOAD]
  = { "narrow-load", "a load of elements under 32 bits follows" },
  [GX_END_UNIFORM] = { "uniform", "a uniform statement follows" },
  [GX_END_BOOLEAN] = { "boolean", "a statement that gives a boolean follows" },
  [GX_END_BLOCK] = { "block-end", "the block ends" },
  [GX_END_COMPOUND]
  = { "compound", "its statement makes a second access, or a call" },
};

const char *
gx_run_end_words (enum gx_run_end end)
{
  return ends[end].words;
}

/* Return the text of the access of KIND at PLACE, or null.  */

static const char *
access_text (const struct namer *n, enum gx_source_fact_kind kind,
             struct gx_place place)
{
  const struct gx_source_fact *fact = gx_access_at (n->fn->facts, kind, place);
  return fact ? fact->text : NULL;
}

/* The words of the source for RESOURCE if it is a loaded pointer, or null.  In
   C, a load under a cast has the place of the ACCESS around it.  */

static const char *
quote_load (const struct namer *n, gx_id resource, struct gx_place access)
{
  const struct gx_insn *load = &n->fn->insns.at[resource];
  const struct gx_note *note = gx_note_of (n->fn, resource);
  if (load->op != GX_OP_LOAD || !(load->flags & GX_INSN_POINTER))
    return NULL;
  if (!n->fn->fortran)
    return gx_compare_places (&note->place, &access) != 0
               ? access_text (n, GX_FACT_LOAD, note->place)
               : NULL;
  return gx_pointers_on_line (n->arena, n->fn->facts, note->place, note->base);
}

/* PLACE is that of the first access.  */

static const char *
resource_words (const struct namer *n, const struct gx_run *run,
                struct gx_place place)
{
  struct gx_arena *arena = n->arena;
  const struct gx_note *note = gx_note_of (n->fn, run->resource);
  bool call_p = run->kind == GX_ACCESS_CALL;
  enum gx_source_fact_kind kind
      = run->kind == GX_ACCESS_STORE ? GX_FACT_STORE : GX_FACT_LOAD;
  const char *words
      = note->name ? note->name : quote_load (n, run->resource, place);
  if (words)
    return words;
  if (!call_p && !n->fn->fortran && (words = access_text (n, kind, place)))
    return gx_format (arena, "the base of %s", words);
  const char *thing = call_p ? "a function" : "a pointer";
  return (words = note->base)
             ? gx_format (arena, "%s reached from %s", thing, words)
             : thing;
}

static const char *
reason_words (const struct namer *n, struct gx_choice choice,
              const char *resource)
{
  struct gx_reason reason
      = gx_explain_use (n->model, choice.insn, choice.operand);
  const char *chain
      = gx_reason_words (n->arena, n->unit, &reason,
                         choice.kind == GX_CHOICE_USE ? resource : NULL, NULL);
  chain = chain && *chain ? chain : "varies by lane";
  if (choice.kind == GX_CHOICE_USE)
    return chain;
  return gx_format (n->arena, "%s that %s",
                    choice.kind == GX_CHOICE_LOAD ? "is loaded from an address"
                    : choice.kind == GX_CHOICE_BRANCH
                        ? "is chosen by a branch"
                        : "is chosen by a condition",
                    chain);
}

static struct gx_resource_loop_result
describe_run (const struct namer *n, const struct gx_run *run, gx_id number)
{
  gx_id note = n->fn->statements.at[run->first].note;
  struct gx_resource_loop_result loop
      = { .place = n->fn->notes.at[note].place,
          .accesses = run->accesses,
          .kind = kind_names[run->kind],
          .end = ends[run->end].key,
          .saved_by_reordering = run->leader != number,
          .run = number };
  loop.resource = resource_words (n, run, loop.place);
  loop.reason = reason_words (n, run->choice, loop.resource);
  return loop;
}

static int
compare_loops (const void *left, const void *right)
{
  const struct gx_resource_loop_result *a = left, *b = right;
  int by_place = gx_compare_places (&a->place, &b->place);
  return by_place ? by_place : a->run - b->run;
}

struct gx_resource_result
gx_collect_resource_loops (struct gx_arena *arena, const struct gx_unit *unit,
                           const struct gx_function *fn,
                           const struct gx_model *model)
{
  struct namer n = { arena, unit, fn, model };
  struct gx_resource_result result
      = { .marked = gx_mark_resource_loops (arena, fn, model) };
  for (gx_id i = 0; i < result.marked.runs.count; i++)
    GX_PUSH (arena, result.loops,
             describe_run (&n, &result.marked.runs.at[i], i));
  if (result.loops.count)
    qsort (result.loops.at, (size_t) result.loops.count,
           sizeof *result.loops.at, compare_loops);
  return result;
}
