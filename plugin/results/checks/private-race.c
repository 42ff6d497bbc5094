/* The check private-race: lanes store different values into storage that
   should be private to each.

   In OpenMP on nvptx the lanes of a warp share one frame.  A variable there
   should be lane-private if it is clobbered inside the simd loop, which means
   that it was declared there, or if all lanes store their own values to one
   address in it.  A warning needs both evidence (core/evidence.h) and a
   witness (core/witness.h).

   The passes' records give two more kinds of race in a simd loop: a vector
   that stays in the shared frame, and a choice between the address of a
   private variable and another.  In both the fault is in GCC's code and not in
   the program, so they need neither evidence nor a witness.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/record.h"
#include "core/evidence.h"
#include "core/moves.h"
#include "core/provenance.h"
#include "results/checks/races.h"
#include "results/results.h"
#include "results/words.h"

#include <string.h>

struct search
{
  struct gx_results *results;
  const struct gx_function *fn;
  struct gx_evidence evidence;
  struct gx_provenance provenance;
  struct gx_walker *walker;
  const gx_id *forks;
  const bool *guarded;
  gx_memory local;    /* The variables clobbered in a simd loop.  */
  gx_memory reported; /* Each is named once.  */
};

static bool
lanes_share_p (const struct gx_object *object)
{
  return object->space == GX_SPACE_FRAME && !(object->copies & GX_LANE);
}

/* Whether FN has a simd loop, and a variable that its lanes share.  */

static bool
shares_frame_p (const struct gx_function *fn, const struct gx_device *device)
{
  if (device->language == GX_OPENMP)
    for (gx_id i = 0; i < fn->objects.count; i++)
      if (lanes_share_p (&fn->objects.at[i]))
        return gx_has_marker_p (fn, GX_OP_FORK, GX_AXIS_LANE);
  return false;
}

/* Return the finding that the lanes share the local NAME, which is null for a
   temporary.  */

static struct gx_record
local_finding (struct gx_results *results, struct gx_place place,
               const char *name)
{
  struct gx_arena *arena = &results->arena;
  return (struct gx_record){
    .place = place,
    .cause = gx_format (arena,
                        "%s belongs to one iteration of the simd loop, but GCC"
                        " gives all lanes the same copy",
                        name ? name : "a temporary"),
    .remedy = name ? GX_FIX (arena, DECLARE_OUTSIDE, name)
                   : GX_FIX (arena, WITHOUT_SIMD, NULL)
  };
}

static void
report_write (struct search *s, gx_id id, const char *name, bool local)
{
  struct gx_arena *arena = &s->results->arena;
  struct gx_record finding
      = local_finding (s->results, gx_note_of (s->fn, id)->place, name);
  if (!local)
    {
      finding.cause = gx_format (arena,
                                 "the lanes of the simd loop store different"
                                 " values to one address in %s",
                                 name);
      finding.remedy = gx_race_fix (s->results, &s->provenance, s->forks, id,
                                    GX_AXIS_LANE, name);
    }
  gx_add_finding (s->results, finding);
}

static bool
any_operand_varies_p (const struct search *s, gx_id id)
{
  for (gx_id k = 0; k < s->fn->insns.at[id].n_operands; k++)
    if (gx_evident_axes (&s->evidence, id, k) & GX_LANE)
      return true;
  return false;
}

/* Report instruction ID, which is in a simd loop, if it races on a variable in
   the shared frame.  */

static void
check_write (struct search *s, gx_id id)
{
  const struct gx_insn *insn = &s->fn->insns.at[id];
  gx_memory writes = gx_effect_of (&s->provenance, id).writes;
  if (insn->op != GX_OP_STORE)
    writes &= s->local;
  gx_id object = gx_only_variable (&s->provenance, writes);
  if (object == GX_NONE || writes & s->reported || insn->op == GX_OP_ATOMIC
      || !lanes_share_p (&s->fn->objects.at[object]))
    return;
  const char *name = s->fn->objects.at[object].name;
  bool local = writes & s->local;
  if ((local ? any_operand_varies_p (s, id)
             : name
                   && gx_same_place_race_p (&s->evidence, s->guarded, id,
                                            GX_AXIS_LANE))
      && gx_race_witness_p (s->walker, id, GX_AXIS_LANE, !local))
    {
      report_write (s, id, name, local);
      s->reported |= writes;
    }
}

static void
check_frame (struct gx_results *results,
             const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  struct gx_arena arena = { 0 };
  struct search s
      = { .results = results,
          .fn = fn,
          .evidence = gx_gather_evidence (&arena, fn, function->model),
          .provenance
          = gx_find_frame_provenance (&arena, fn, gx_summaries_of (results)) };
  s.walker = gx_walker_for (&arena, results, function);
  s.forks = gx_open_forks (&arena, &s.evidence, GX_AXIS_LANE);
  s.guarded = gx_guarded_blocks (&arena, &s.evidence, GX_AXIS_LANE);
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (s.forks[id] != GX_NONE && fn->insns.at[id].flags & GX_INSN_CLOBBER)
      s.local |= gx_points_into (&s.provenance, fn->insns.at[id].operands[0]);
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (s.forks[id] != GX_NONE)
      check_write (&s, id);
  gx_arena_release (&arena);
}

static struct gx_record
address_finding (struct gx_results *results, const struct gx_move *move)
{
  return (struct gx_record){
    .place = move->place,
    .cause
    = "where the simd loop chooses between the address of a private"
      " variable and another, GCC loses each lane's own copy, and it was"
      " not repaired",
    .remedy = GX_FIX (&results->arena, CHOOSE_VALUES, NULL)
  };
}

static struct gx_record
web_finding (struct gx_results *results, const struct gx_web_record *web)
{
  const char *why = gx_refusal_reason (web->refusal);
  return (struct gx_record){
    .place = web->place,
    .cause
    = gx_format (&results->arena,
                 "GCC keeps the vector %s%sin a frame that all lanes of"
                 " the simd loop share%s%s",
                 web->name ? web->name : "", web->name ? " " : "",
                 why ? ", and it was not decomposed: " : "", why ? why : ""),
    .remedy = GX_FIX (&results->arena, VECTOR_AS_ARRAY, NULL),
    .repaired = !web->races
  };
}

static bool
possible_p (const struct gx_function *fn, const struct gx_device *device)
{
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (fn->webs.at[i].races)
      return true;
  for (gx_id i = 0; i < fn->moves.count; i++)
    if (fn->moves.at[i].kind == GX_MOVE_ADDRESS)
      return true;
  return shares_frame_p (fn, device);
}

/* A local that was not moved is left to check_frame, which looks for evidence
   that lanes differ.  */

static void
check_private_race (struct gx_results *results,
                    const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  if (shares_frame_p (fn, &results->device))
    check_frame (results, function);
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (fn->webs.at[i].races)
      gx_add_finding (results, web_finding (results, &fn->webs.at[i]));
  for (gx_id i = 0; i < fn->moves.count; i++)
    if (fn->moves.at[i].kind == GX_MOVE_ADDRESS)
      gx_add_finding (results, address_finding (results, &fn->moves.at[i]));
}

static void
note_repairs (struct gx_results *results,
              const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (fn->webs.at[i].repaired && !fn->webs.at[i].races)
      gx_add_finding (results, web_finding (results, &fn->webs.at[i]));
  for (gx_id i = 0; i < fn->moves.count; i++)
    {
      const struct gx_move *move = &fn->moves.at[i];
      if (move->refusal || move->kind != GX_MOVE_TO_LANES)
        continue;
      struct gx_record finding
          = local_finding (results, move->place, move->name);
      finding.repaired = true;
      gx_add_finding (results, finding);
    }
}

GX_DEFINE_CHECKER (PRIVATE_RACE) = { .run = check_private_race,
                                     .possible_p = possible_p,
                                     .note_repairs = note_repairs };
