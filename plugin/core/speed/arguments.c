/* Propagate slopes from arguments to parameters, top-down.

   A function is solved after all its callers.  A parameter gets a constant
   slope if every caller passes that same one.  Around recursion a function
   comes before one of its callers, and nothing is known of its parameters.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/slopes.h"

#include "core/calls.h"

struct callee
{
  gx_id waiting;               /* For this many calls.  */
  struct gx_slope *parameters; /* Null if its callers are not all known.  */
};

struct solver
{
  struct gx_arena *arena;
  const struct gx_unit *unit;
  const struct gx_uniformity *uniformity;
  struct callee *callees;
  struct gx_slopes *all;
};

/* Whether instruction ID of function F is a call that can run.  */

static bool
live_call_p (const struct solver *s, gx_id f, gx_id id)
{
  const struct gx_model *model = gx_model_of (s->uniformity, f);
  return s->unit->functions.at[f]->insns.at[id].op == GX_OP_CALL
         && gx_called_p (model) && gx_answered_p (model, id);
}

static void
pass_slopes (struct solver *s, const struct gx_slopes *caller, gx_id id)
{
  const struct gx_insn *call = &caller->fn->insns.at[id];
  struct callee *callee = &s->callees[call->imm];
  gx_id count = s->unit->functions.at[call->imm]->n_params;
  if (call->n_operands < count)
    callee->parameters = NULL;
  for (gx_id k = 0; callee->parameters && k < count; k++)
    {
      struct gx_slope *known = &callee->parameters[k];
      struct gx_slope passed = gx_use_slope (caller, id, k);
      bool fits = passed.kind == GX_SLOPE_CONSTANT
                  && (known->kind == GX_SLOPE_UNSEEN
                      || (known->kind == GX_SLOPE_CONSTANT
                          && known->step == passed.step));
      *known
          = fits ? passed : (struct gx_slope){ GX_SLOPE_UNKNOWN, GX_NONE, 0 };
    }
  callee->waiting--;
}

static void
solve (struct solver *s, gx_id f)
{
  const struct gx_function *fn = s->unit->functions.at[f];
  const struct gx_model *model = gx_model_of (s->uniformity, f);
  if (!model)
    return;
  s->all[f] = gx_find_slopes (
      s->arena, fn, model,
      s->callees[f].waiting ? NULL : s->callees[f].parameters);
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (live_call_p (s, f, id))
      pass_slopes (s, &s->all[f], id);
}

static void
count_calls (struct solver *s, gx_id f)
{
  const struct gx_function *fn = s->unit->functions.at[f];
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (live_call_p (s, f, id))
      s->callees[fn->insns.at[id].imm].waiting++;
}

struct gx_slopes *
gx_find_unit_slopes (struct gx_arena *arena, const struct gx_unit *unit,
                     const struct gx_uniformity *uniformity)
{
  gx_id count = unit->functions.count;
  struct solver s
      = { arena, unit, uniformity, GX_NEW (arena, struct callee, count),
          GX_NEW (arena, struct gx_slopes, count) };
  for (gx_id f = 0; f < count; f++)
    if (gx_model_of (uniformity, f))
      count_calls (&s, f);
  for (gx_id f = 0; f < count; f++)
    if (s.callees[f].waiting && !unit->functions.at[f]->unknown_callers)
      s.callees[f].parameters
          = GX_NEW (arena, struct gx_slope, unit->functions.at[f]->n_params);
  struct gx_call_graph calls
      = gx_unit_call_graph (arena, unit, GX_DIRECT_CALLS);
  for (gx_id i = 0; i < count; i++)
    solve (&s, calls.order[i]);
  return s.all;
}
