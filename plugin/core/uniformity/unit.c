/* The interprocedural part of the uniformity analysis.

   1. Build each function's model, callees first.

   2. Summarise each function, callees first: what its result is on uniform
      arguments, and which arguments reach it.  A call applies the summary to
      its own arguments, so one call site does not spoil another's result.

   3. Solve each function, callers first, on the join of what its call sites
      bring: the arguments, the active axes, and those under divergent control.

   4. Solve the functions that no kernel reaches as if anybody called them.
      What they pass to the functions that do run is ignored.

   Steps 2 and 3 iterate to a fixed point around recursion.  Only direct calls
   and spawns are followed.  A task, or a function that is called through a
   pointer, has unknown callers, and its arguments vary.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

#include "core/calls.h"
#include "core/queries.h"

struct analysis
{
  struct gx_uniformity *unit;
  struct gx_arena scratch;
  struct gx_call_graph calls;
  struct gx_queue queue;
};

static bool
has_body_p (const struct gx_model *model)
{
  return model->fn.blocks.count > 0;
}

static void
make_opaque (struct gx_insn *call)
{
  call->op = GX_OP_EXTERN;
  call->adds = GX_ALL_AXES;
  call->flags |= GX_INSN_ACQUIRES | GX_INSN_RETAINS;
}

/* Whether CALL, in MODEL, passes just the parameters of a function with a
   body.  If not, it is as a call to unknown code, and that function has
   unknown callers.  */

static bool
resolve_call (struct gx_model *model, struct gx_insn *call)
{
  struct gx_model *callee = gx_callee (model, call);
  if (has_body_p (callee)
      && callee->fn.n_params == call->n_operands - (call->op == GX_OP_SPAWN))
    return true;
  callee->fn.unknown_callers = true;
  make_opaque (call);
  return false;
}

/* Make A's graph of the calls that can be resolved.  The target of a back edge
   is built after one of its callers.  */

static void
make_call_graph (struct analysis *a)
{
  GX_VEC (struct gx_call) calls = { 0 };
  for (gx_id f = 0; f < a->unit->count; f++)
    {
      struct gx_model *model = &a->unit->models[f];
      for (gx_id id = 0; id < model->fn.insns.count; id++)
        {
          struct gx_insn *insn = gx_insn (model, id);
          if ((insn->flags & (GX_INSN_ACQUIRES | GX_INSN_RETAINS))
              == GX_INSN_ACQUIRES)
            a->unit->lock_axes = GX_ALL_AXES;
          struct gx_call call
              = { f, (gx_id) insn->imm,
                  insn->op == GX_OP_CALL ? GX_SITE_DIRECT : GX_SITE_SPAWN,
                  GX_NONE, 0 };
          if ((insn->op == GX_OP_CALL || insn->op == GX_OP_SPAWN)
              && resolve_call (model, insn))
            GX_PUSH (&a->scratch, calls, call);
        }
    }

  a->calls = gx_build_call_graph (&a->scratch, a->unit->count, calls.at,
                                  calls.count, GX_ALL_CALLS);
  for (gx_id e = 0; e < calls.count; e++)
    a->unit->models[calls.at[e].callee].recursive
        |= a->calls.rank[calls.at[e].callee]
           <= a->calls.rank[calls.at[e].caller];
}

/* Join into OUTCOME the fact of VALUE in MODEL, and set its inputs from ALL,
   which has those of each value.  Return whether it changed.  */

static bool
raise_outcome (const struct gx_model *model, struct gx_outcome *outcome,
               gx_id value, const struct gx_inputs *all)
{
  if (value == GX_NONE)
    return false;
  struct gx_outcome old = *outcome;
  struct gx_inputs inputs = all[value];
  outcome->fact = gx_fact_mix (old.fact, model->facts[value]);
  outcome->inputs = inputs;
  return !gx_fact_equal_p (old.fact, outcome->fact)
         || old.inputs.on_lanes != inputs.on_lanes
         || old.inputs.elsewhere != inputs.elsewhere
         || old.inputs.loads_address != inputs.loads_address;
}

/* Summarise FUNCTION for ANALYSIS, if it has a caller.  Return whether the
   summary changed.  */

static bool
summarise (void *analysis, gx_id function)
{
  struct analysis *a = analysis;
  if (!gx_group_size (&a->calls.graph.in, function))
    return false;
  struct gx_model *model = &a->unit->models[function];
  struct gx_arena scratch = { 0 };
  struct gx_context uniform = { .active = model->fn.entry_axes };
  uniform.params = GX_NEW (&scratch, struct gx_fact, gx_n_inputs (model));
  for (gx_id i = 0; i < gx_n_inputs (model); i++)
    uniform.params[i] = gx_varying (0);
  gx_solve (model, &uniform);

  const struct gx_inputs *inputs = gx_find_inputs (&scratch, model);
  bool changed
      = raise_outcome (model, &model->result_outcome, model->result, inputs);
  changed |= raise_outcome (model, &model->state_outcome, model->final_state,
                            inputs);
  for (gx_id i = 0; model->outputs && i < model->fn.n_params; i++)
    changed |= raise_outcome (model, &model->outputs[i].outcome,
                              model->outputs[i].value, inputs);
  for (gx_id i = 0; i < model->formula.count; i++)
    changed |= raise_outcome (model, &model->formula.at[i].outcome,
                              model->formula.at[i].value, inputs);
  gx_arena_release (&scratch);
  return changed;
}

/* Let FACT, from SITE, come to input number INPUT of MODEL.  Return whether
   that is news.  */

static bool
raise_input (struct gx_model *model, gx_id input, struct gx_fact fact,
             struct gx_site site)
{
  struct gx_fact old = model->context.params[input];
  model->context.params[input] = fact = gx_fact_join (old, fact);
  gx_axes fresh = (fact.axes | fact.own | fact.own_in_own)
                  & (gx_axes) ~(old.axes | old.own | old.own_in_own);
  for (int axis = 0; axis < GX_N_AXES; axis++)
    if (fresh >> axis & 1)
      model->param_causes[input][axis] = site;
  return !gx_fact_equal_p (old, fact);
}

/* Queue MODEL in A as a root.  A kernel's arguments come from the host, so
 * they are the same for all.  */

static void
start_at (struct analysis *a, struct gx_model *model)
{
  bool kernel = model->fn.kind == GX_KERNEL && !model->fn.unknown_callers;
  gx_axes axes = kernel ? 0 : GX_ALL_AXES;
  gx_id last = gx_n_inputs (model) - 1;
  for (gx_id i = 0; i <= last; i++)
    {
      struct gx_fact fact
          = gx_varying (i == last ? axes & a->unit->lock_axes : axes);
      fact.own = axes;
      raise_input (model, i, fact, (struct gx_site){ GX_NONE, GX_NONE, 0 });
    }
  model->has_context = true;
  model->context.active = model->fn.entry_axes;
  model->context.control = axes;
  gx_enqueue (&a->queue, model->id);
}

/* Join into CALLEE's context that of the call ID in MODEL.  Return whether it
   changed.  */

static bool
pass_context (struct gx_model *model, gx_id id, struct gx_model *callee)
{
  const struct gx_insn *call = gx_insn (model, id);
  bool spawn = call->op == GX_OP_SPAWN;
  gx_axes active = gx_active_axes (model, id);
  struct gx_context old = callee->context;
  callee->context.active
      |= (active | (spawn ? GX_WORKER : 0)) & callee->fn.entry_axes;
  callee->context.control |= gx_control_axes (model, call->block) & active;
  bool changed = !callee->has_context || old.active != callee->context.active
                 || old.control != callee->context.control;
  callee->has_context = true;

  for (gx_id i = 0; i < gx_n_inputs (callee); i++)
    {
      struct gx_site site = { model->id, id, gx_argument (call, callee, i) };
      struct gx_fact fact = gx_read (model, model->context.active, id,
                                     call->operands[site.operand]);
      /* The new workers all share the storage of the one that started them. */
      if (spawn && !(active & GX_WORKER))
        {
          fact.own &= (gx_axes) ~GX_WORKER;
          fact.own_in_own &= (gx_axes) ~GX_WORKER;
        }
      if (!gx_rule_p (model, GX_RULE_ARGUMENTS))
        fact = gx_varying (0);
      changed |= raise_input (callee, i, fact, site);
    }
  return changed;
}

/* Solve the queued functions and all that they call.  CALLED says whether a
   kernel reaches them.  Callers come first, so only recursion has a function
   solved twice.  */

static void
solve_queued (struct analysis *a, bool called)
{
  bool *stale = GX_NEW (&a->scratch, bool, a->unit->count);
  while (a->queue.count)
    stale[gx_dequeue (&a->queue)] = true;
  for (gx_id i = 0; i < a->unit->count; i++)
    gx_enqueue (&a->queue, a->calls.order[i]);
  while (a->queue.count)
    {
      struct gx_model *model = &a->unit->models[gx_dequeue (&a->queue)];
      if (!stale[model->id])
        continue;
      stale[model->id] = false;
      model->called = called;
      gx_solve (model, &model->context);
      gx_find_control (model);
      for (gx_id i = 0; i < model->calls.count; i++)
        {
          gx_id call = model->calls.at[i];
          struct gx_model *callee = gx_callee (model, gx_insn (model, call));
          if ((called || !callee->called)
              && pass_context (model, call, callee))
            {
              stale[callee->id] = true;
              gx_enqueue (&a->queue, callee->id);
            }
        }
    }
}

static void
solve_all (struct analysis *a)
{
  struct gx_model *models = a->unit->models;
  for (gx_id f = 0; f < a->unit->count; f++)
    if (has_body_p (&models[f])
        && (models[f].fn.kind == GX_KERNEL || models[f].fn.unknown_callers))
      start_at (a, &models[f]);
  solve_queued (a, true);

  for (gx_id f = 0; f < a->unit->count; f++)
    if (has_body_p (&models[f]) && !models[f].called)
      start_at (a, &models[f]);
  solve_queued (a, false);
}

/* Return the state for the COUNT FUNCTIONS, with a copy of each.  */

static struct gx_uniformity *
copy_functions (const struct gx_function *const *functions, gx_id count,
                struct gx_uniformity_settings settings)
{
  struct gx_arena arena = { 0 };
  struct gx_uniformity *uniformity = GX_NEW (&arena, struct gx_uniformity, 1);
  uniformity->settings = settings;
  uniformity->lock_axes = GX_GANG | GX_WORKER;
  uniformity->count = count;
  uniformity->models = GX_NEW (&arena, struct gx_model, uniformity->count);
  uniformity->arena = arena;
  for (gx_id f = 0; f < uniformity->count; f++)
    {
      uniformity->models[f].unit = uniformity;
      uniformity->models[f].id = f;
      gx_copy_function (&uniformity->models[f].fn, functions[f]);
    }
  return uniformity;
}

static struct gx_uniformity *
analyse (struct gx_uniformity *uniformity)
{
  struct analysis a = { .unit = uniformity };
  a.queue = gx_make_queue (&a.scratch, uniformity->count);
  make_call_graph (&a);
  for (gx_id i = uniformity->count; i-- > 0;)
    if (has_body_p (&uniformity->models[a.calls.order[i]]))
      gx_build_model (&uniformity->models[a.calls.order[i]]);
  gx_propagate_over_calls (&a.calls, GX_TO_CALLERS, summarise, &a);
  solve_all (&a);
  gx_arena_release (&a.scratch);
  return uniformity;
}

struct gx_uniformity *
gx_analyse_uniformity (const struct gx_unit *unit,
                       struct gx_uniformity_settings settings)
{
  return analyse (
      copy_functions ((const struct gx_function *const *) unit->functions.at,
                      unit->functions.count, settings));
}

struct gx_uniformity *
gx_analyse_alone (const struct gx_function *fn)
{
  struct gx_uniformity *uniformity
      = copy_functions (&fn, 1, (struct gx_uniformity_settings){ 0 });
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (fn->insns.at[id].op == GX_OP_CALL
        || fn->insns.at[id].op == GX_OP_SPAWN)
      make_opaque (gx_insn (uniformity->models, id));
  return analyse (uniformity);
}

void
gx_uniformity_release (struct gx_uniformity *uniformity)
{
  for (gx_id f = 0; f < uniformity->count; f++)
    gx_arena_release (&uniformity->models[f].fn.arena);
  struct gx_arena arena = uniformity->arena;
  gx_arena_release (&arena);
}
