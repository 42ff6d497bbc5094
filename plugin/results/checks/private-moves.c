/* The findings of private-race that come from the records of the passes.

   These are of two kinds of miscompilation in a simd loop, repaired or not: a
   vector that stays in the frame which lanes share, and a choice between the
   address of a private variable and another.  In both GCC's code is at fault
   whatever the program computes, so unlike private-race.c this asks for
   neither evidence nor a witness.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/decompose/record.h"
#include "core/moves.h"
#include "results/checks/wrong-code.h"
#include "results/words.h"

static struct gx_finding
address_finding (struct gx_results *results, const struct gx_function *fn,
                 const struct gx_move *move)
{
  return (struct gx_finding){
    .check = GX_CHECK_PRIVATE_RACE,
    .place = move->place,
    .fn = fn,
    .cause
    = "where the simd loop chooses between the address of a private"
      " variable and another, GCC loses each lane's own copy, and it was"
      " not repaired",
    .remedy = GX_FIX (&results->arena, CHOOSE_VALUES, NULL)
  };
}

static struct gx_finding
web_finding (struct gx_results *results, const struct gx_function *fn,
             const struct gx_web_record *web)
{
  const char *why = gx_refusal_reason (web->refusal);
  return (struct gx_finding){
    .check = GX_CHECK_PRIVATE_RACE,
    .place = web->place,
    .fn = fn,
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

bool
gx_unrepaired_possible_p (const struct gx_function *fn,
                          const struct gx_device *device)
{
  (void) device;
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (fn->webs.at[i].races)
      return true;
  for (gx_id i = 0; i < fn->moves.count; i++)
    if (fn->moves.at[i].kind == GX_MOVE_ADDRESS)
      return true;
  return false;
}

/* Report what the passes left unrepaired in FUNCTION.  A local that was not
   moved is left to private-race.c, which looks for evidence that lanes
   differ.  */

void
gx_check_unrepaired (struct gx_results *results,
                     const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (fn->webs.at[i].races)
      gx_add_finding (results, web_finding (results, fn, &fn->webs.at[i]));
  for (gx_id i = 0; i < fn->moves.count; i++)
    if (fn->moves.at[i].kind == GX_MOVE_ADDRESS)
      gx_add_finding (results,
                      address_finding (results, fn, &fn->moves.at[i]));
}

void
gx_note_repairs (struct gx_results *results,
                 const struct gx_function_result *function)
{
  const struct gx_function *fn = function->fn;
  for (gx_id i = 0; i < fn->webs.count; i++)
    if (fn->webs.at[i].repaired && !fn->webs.at[i].races)
      gx_add_finding (results, web_finding (results, fn, &fn->webs.at[i]));
  for (gx_id i = 0; i < fn->moves.count; i++)
    {
      const struct gx_move *move = &fn->moves.at[i];
      if (move->refusal || move->kind != GX_MOVE_TO_LANES)
        continue;
      struct gx_finding finding
          = gx_local_race_finding (results, fn, move->place, move->name);
      finding.repaired = true;
      gx_add_finding (results, finding);
    }
}
