/* The check data-race: put the races of core/races.h into words, each with the
   change that ends it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/race-words.h"

#include <inttypes.h>
#include <string.h>

/* A race that is being made a finding.  */
struct race_report
{
  struct gx_host_checks *checks;
  struct gx_arena *arena;
  const struct gx_host_function *function;
  const struct gx_host_region *body;
  const struct gx_item *items;
  const struct gx_race *race;
  bool openacc;
  struct gx_record finding;
};

static struct gx_directive_ref
directive_at (const struct race_report *r, gx_id id)
{
  return (struct gx_directive_ref){ r->body, id };
}

static const char *
verb_of (const struct gx_item *access)
{
  return access->kind == GX_ITEM_READ ? "reads" : "writes";
}

/* Return the operator of a reduction clause for the update WRITE.  */

static const char *
reduction_operator (const struct race_report *r, const struct gx_item *write)
{
  bool fortran = r->body->fortran;
  switch (write->code)
    {
    case GX_CODE_MULT:
      return "*";
    case GX_CODE_MIN:
      return "min";
    case GX_CODE_MAX:
      return "max";
    case GX_CODE_AND:
      return fortran ? "iand" : "&";
    case GX_CODE_IOR:
      return fortran ? "ior" : "|";
    case GX_CODE_XOR:
      return fortran ? "ieor" : "^";
    default:
      return "+";
    }
}

/* Whether the construct ID needs a reduction clause for an update within it.
   A "parallel" that has a worksharing loop of its own does not.  */

static bool
takes_reduction_p (const struct race_report *r, gx_id id)
{
  static const char *const names[]
      = { "acc loop", "omp teams", "omp for", "omp simd", "omp loop" };
  const struct gx_item *item = &r->items[id];
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (gx_construct_p (item, names[i]))
      return !gx_find_clause (item, "reduction", r->race->variable);
  return false;
}

/* Give the finding of R the fix of a reduction.  Each directive from the
   units' start down to the update needs the clause.  */

static void
advise_reduction (struct race_report *r)
{
  const struct gx_race *race = r->race;
  const char *clause = gx_format (
      r->arena, "reduction(%s: %s)",
      reduction_operator (r, &r->items[race->write]), race->variable->name);
  gx_id top
      = r->openacc ? gx_directive_of (r->items, race->loop) : race->creator;
  int count = 0, line = 0;
  struct gx_edits edits = { 0 };
  for (gx_id id = r->items[race->write].parent; id >= top;
       id = r->items[id].parent)
    if (takes_reduction_p (r, id) && r->items[id].place.line != line)
      {
        struct gx_edits edit = gx_append_clause (&r->checks->editor,
                                                 directive_at (r, id), clause);
        edits = count++ ? gx_join_edits (edit, edits) : edit;
        line = r->items[id].place.line;
      }
  r->finding.remedy = count > 1
                          ? GX_FIX (r->arena, REDUCE_AT_EACH_LEVEL, clause)
                          : GX_FIX (r->arena, ADD_CLAUSE, clause);
  r->finding.edits = edits;
}

/* Return what the update ID of FUNCTION adds to its integer variable, if that
   is a constant; and otherwise 0.  */

static int64_t
constant_increment (const struct gx_host_function *function, gx_id id)
{
  const struct gx_rvalue *sum = function->effects[id].value;
  if (!sum || (sum->kind != GX_RVALUE_ADD && sum->kind != GX_RVALUE_SUB)
      || !sum->operands[0] || sum->operands[0]->kind != GX_RVALUE_LOAD
      || !sum->operands[1] || sum->operands[1]->kind != GX_RVALUE_CONSTANT
      || sum->operands[1]->value == INT64_MIN)
    return 0;
  return sum->operands[1]->value * (sum->kind == GX_RVALUE_ADD ? 1 : -1);
}

/* Give the finding of R the fix for a variable that counts the iterations.
   Only OpenMP's threads and lanes have a clause for that.  */

static void
advise_counter (struct race_report *r)
{
  const struct gx_race *race = r->race;
  const char *name = race->variable->name;
  int64_t step = constant_increment (r->function, race->write);
  gx_id directive = gx_directive_of (r->items, race->loop);
  bool takes_p = step && !r->openacc;
  for (gx_id id = directive; takes_p; id = r->items[id].parent)
    {
      takes_p = !gx_construct_p (&r->items[id], "omp distribute")
                && !gx_construct_p (&r->items[id], "omp loop");
      if (!r->items[id].combined)
        break;
    }
  if (!takes_p || race->level == GX_RACE_GANGS)
    {
      r->finding.remedy = step ? GX_FIX (r->arena, COMPUTE_COUNTER, name)
                               : GX_FIX (r->arena, REDUCE_OR_ORDER, name);
      return;
    }
  const char *clause
      = gx_format (r->arena, "linear(%s: %" PRId64 ")", name, step);
  r->finding.remedy = GX_FIX (r->arena, ADD_CLAUSE, clause);
  r->finding.edits = gx_append_clause (&r->checks->editor,
                                       directive_at (r, directive), clause);
}

static void
advise_private (struct race_report *r)
{
  const char *name = r->race->variable->name;
  const char *clause = gx_format (r->arena, "private(%s)", name);
  gx_id directive = gx_directive_of (r->items, r->race->loop);
  if (!r->race->cure_is_safe)
    {
      r->finding.remedy = GX_FIX (r->arena, PRIVATE_IF_SCRATCH, clause, name);
      return;
    }
  r->finding.remedy = GX_FIX (r->arena, ADD_CLAUSE, clause);
  r->finding.edits = gx_append_clause (&r->checks->editor,
                                       directive_at (r, directive), clause);
}

static void
advise_less_collapse (struct race_report *r)
{
  const struct gx_race *race = r->race;
  gx_id directive = gx_directive_of (r->items, race->loop);
  int depth = 0;
  for (gx_id id = r->items[race->loop].parent; id > directive;
       id = r->items[id].parent)
    depth++;
  const char *clause = gx_format (r->arena, "collapse(%d)", depth);
  const char *index = r->items[race->loop].loop.index->name;
  r->finding.remedy
      = GX_FIX (r->arena, COLLAPSE_LESS, clause, index ? index : "the index");

  /* An index that the directive no longer binds may become shared.  */
  bool declared_p = r->openacc || r->body->fortran;
  for (gx_id i = 0; i < r->body->declarations.count; i++)
    declared_p |= r->body->declarations.at[i].symbol
                      == r->items[race->loop].loop.index
                  && r->body->declarations.at[i].scope >= race->creator;
  if (race->cure_is_safe && declared_p)
    r->finding.edits = gx_replace_clause (
        &r->checks->editor, directive_at (r, directive), "collapse", clause);
}

/* Whether the loop of R is in a "kernels" region.  There it may be left serial
   for this very conflict, and then only its clause is wrong.  */

static bool
in_kernels_p (const struct race_report *r)
{
  gx_id id = r->race->loop;
  while (id > 0 && !gx_compute_construct_p (&r->items[id]))
    id = r->items[id].parent;
  return gx_construct_p (&r->items[id], "acc kernels");
}

static void
describe_iterations (struct race_report *r)
{
  const struct gx_race *race = r->race;
  const char *unit = gx_unit_word (r->body, race),
             *name = race->variable->name;
  struct gx_conflict conflict
      = { GX_CONFLICT_MEMORY, race->write, race->other, race->witness, NULL };
  r->finding.cause
      = race->conditional
            ? gx_format (r->arena,
                         "%ss race on %s if two iterations reach this update",
                         unit, name)
            : gx_format (r->arena, "%ss race on %s: %s%s", unit, name,
                         gx_describe_conflict (r->arena, r->body, &conflict),
                         race->locked ? "; a critical section or a lock "
                                        "excludes only the threads of one team"
                                      : "");
  if (race->other == race->write)
    {
      r->finding.related = r->items[race->loop].place;
      r->finding.related_text = gx_format (
          r->arena, "the %ss share the iterations of this loop", unit);
    }
  else
    r->finding.related_text
        = gx_format (r->arena, "another iteration %s it here",
                     verb_of (&r->items[race->other]));

  if (in_kernels_p (r) && !race->conditional)
    {
      r->finding.cause = gx_format (
          r->arena,
          "the loop says independent, but its iterations share %s: %s", name,
          gx_describe_conflict (r->arena, r->body, &conflict));
      if (race->other == race->write)
        r->finding.related_text = "this is that loop";
    }

  const char *model = r->openacc ? "acc" : "omp";
  switch (race->cure)
    {
    case GX_CURE_REDUCTION:
      advise_reduction (r);
      break;
    case GX_CURE_SOME_REDUCTION:
      r->finding.remedy = GX_FIX (r->arena, REDUCE_OR_ORDER, name);
      break;
    case GX_CURE_COUNTER:
      advise_counter (r);
      break;
    case GX_CURE_PRIVATE:
      advise_private (r);
      break;
    case GX_CURE_ATOMIC:
      r->finding.remedy = GX_FIX (r->arena, MAKE_UPDATES_ATOMIC, model, name);
      break;
    case GX_CURE_COLLAPSE:
      advise_less_collapse (r);
      break;
    default:
      r->finding.remedy = r->openacc ? GX_FIX (r->arena, RUN_LOOP_SEQ, NULL)
                                     : GX_FIX (r->arena, RUN_LOOP_PLAIN, NULL);
    }
}

/* Return " at i = 1" for the first of INDICES, or "".  */

static const char *
iteration_words (struct race_report *r, gx_binding_vec indices)
{
  const char *name = indices.count ? indices.at[0].expr->symbol->name : NULL;
  return name ? gx_format (r->arena, " at %s = %" PRId64, name,
                           indices.at[0].value)
              : "";
}

static void
describe_loops (struct race_report *r)
{
  const struct gx_race *race = r->race;
  const char *unit = gx_unit_word (r->body, race);
  r->finding.cause = gx_format (
      r->arena,
      "%ss race on %s: one writes %s%s, and they do not wait for each other "
      "between this loop and line %d",
      unit, race->variable->name,
      gx_quote_access (r->arena, r->body, race->write),
      iteration_words (r, race->witness->write),
      r->items[race->other].place.line);
  r->finding.related_text
      = gx_format (r->arena, "another %s %s it here, as %s%s", unit,
                   verb_of (&r->items[race->other]),
                   gx_quote_access (r->arena, r->body, race->other),
                   iteration_words (r, race->witness->other));
  r->finding.remedy = race->level == GX_RACE_GANGS
                          ? GX_FIX (r->arena, SPLIT_REGION, NULL)
                          : GX_FIX (r->arena, REMOVE_NOWAIT, NULL);
}

static void
describe_redundant_update (struct race_report *r)
{
  const struct gx_race *race = r->race;
  const char *unit = gx_unit_word (r->body, race);
  r->finding.cause = gx_format (
      r->arena, "%ss race on %s: each of them reads and writes %s", unit,
      race->variable->name, gx_quote_access (r->arena, r->body, race->write));
  r->finding.related = r->items[race->creator].place;
  r->finding.related_text = gx_format (
      r->arena, "every %s runs what this construct does not share out", unit);
  r->finding.remedy = race->level == GX_RACE_GANGS
                          ? GX_FIX (r->arena, OWN_REGION, NULL)
                          : GX_FIX (r->arena, SINGLE_THREAD, NULL);
}

/* Return the edit that puts the directive WORDS before the item ID, which
   comes after the asynchronous directive of R.  It stands before any loop or
   compute construct that is around ID alone.  */

static struct gx_edits
wait_before (struct race_report *r, gx_id id, const char *words)
{
  gx_id top = id;
  for (gx_id up = id; !gx_holds_p (r->items, up, r->race->creator);
       up = r->items[up].parent)
    top = up;
  const struct gx_item *item = &r->items[top];
  if (top < r->race->creator || item->kind == GX_ITEM_ARM
      || item->place.line > r->items[id].place.line)
    return (struct gx_edits){ 0 };
  return item->kind == GX_ITEM_CONSTRUCT
             ? gx_insert_before_directive (&r->checks->editor,
                                           directive_at (r, top), words)
             : gx_insert_before_statement (&r->checks->editor, item->place,
                                           words);
}

static void
describe_queue (struct race_report *r)
{
  const struct gx_race *race = r->race;
  const struct gx_item *write = &r->items[race->write];
  const struct gx_item *other = &r->items[race->other];
  const char *name = race->variable->name;
  const char *queue
      = !r->openacc ? "a deferred task"
        : race->queue < 0
            ? "the default queue"
            : gx_format (r->arena, "queue %" PRId64, race->queue);
  bool at_end_p = race->other < race->creator;
  const char *deed
      = at_end_p ? "the end of this construct copies"
        : other->kind == GX_ITEM_CONSTRUCT
            ? "this directive copies"
            : gx_format (r->arena, "%s %s",
                         race->write == race->creator ? "the host"
                                                      : "this region",
                         verb_of (other));
  r->finding.place = other->place;
  r->finding.cause = gx_format (
      r->arena, "%s %s, and nothing has waited for %s", deed, name, queue);
  r->finding.related = write->place;
  r->finding.related_text
      = race->write == race->creator
            ? gx_format (r->arena, "%s copies %s back here", queue, name)
            : gx_format (r->arena, "%s %s %s here", queue, verb_of (write),
                         gx_quote_access (r->arena, r->body, race->write));
  const char *words
      = !r->openacc ? "omp taskwait"
        : race->queue < 0
            ? "acc wait"
            : gx_format (r->arena, "acc wait(%" PRId64 ")", race->queue);
  r->finding.remedy = at_end_p ? GX_FIX (r->arena, WAIT_AT_END, words)
                               : GX_FIX (r->arena, WAIT_BEFORE, words);
  r->finding.edits = wait_before (r, race->other, words);
}

/* Whether lost-result has a finding on the store of FINDING.  Its fix adds the
   same reduction.  */

static bool
lost_result_at_p (const struct gx_host_checks *checks,
                  const struct gx_record *finding)
{
  for (gx_id i = 0; i < checks->findings.count; i++)
    if (checks->findings.at[i].check == GX_CHECK_LOST_RESULT
        && checks->findings.at[i].place.handle == finding->place.handle)
      return true;
  return false;
}

/* Add the finding for RACE in FUNCTION.  */

static void
report_race (struct gx_host_checks *checks,
             const struct gx_host_function *function,
             const struct gx_race *race)
{
  const struct gx_item *items = function->body.items.at;
  struct race_report r
      = { .checks = checks,
          .arena = checks->arena,
          .function = function,
          .body = &function->body,
          .items = items,
          .race = race,
          .openacc = gx_openacc_p (&items[race->creator]),
          .finding = { .place = items[race->write].place,
                       .subject = race->variable->name,
                       .related = items[race->other].place } };
  if (race->kind == GX_RACE_ITERATIONS)
    describe_iterations (&r);
  else if (race->kind == GX_RACE_LOOPS)
    describe_loops (&r);
  else if (race->kind == GX_RACE_QUEUE)
    describe_queue (&r);
  else
    describe_redundant_update (&r);
  r.finding.unproven = race->conditional || race->maybe_serial;
  if (race->cure != GX_CURE_REDUCTION
      || !lost_result_at_p (checks, &r.finding))
    gx_add_host_finding (checks, function, r.finding);
}

static void
check_data_race (struct gx_host_checks *checks)
{
  for (gx_id f = 0; f < checks->unit->functions.count; f++)
    {
      const struct gx_host_function *function = checks->unit->functions.at[f];
      gx_race_vec races = gx_races_of (checks, function);
      for (gx_id i = 0; i < races.count; i++)
        if (!gx_redundant_loop_p (&races.at[i]))
          report_race (checks, function, &races.at[i]);
    }
}

GX_DEFINE_CHECKER (DATA_RACE) = { .run_on_unit = check_data_race };
