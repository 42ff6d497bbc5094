/* The uniformity analysis over the call graph.

   1. Models are built, callees first.

   2. Each function is summarised, callees first: what its result is on uniform
      arguments, and which arguments reach it.  A call applies the summary to
      its own arguments, so one call site does not spoil another's result.

   3. Each function is solved, callers first, on all that its call sites bring:
      the arguments, the axes that run, and those under divergent control.

   4. Functions that no kernel reaches are solved as if anybody called them.
      What they pass to the functions that do run is ignored.

   Steps 2 and 3 repeat around recursion until nothing changes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

struct analysis
{
  struct gx_uniformity *unit;
  struct gx_arena scratch;
  struct gx_graph calls; /* Node COUNT is a root that calls everything.  */
  const gx_id *order;    /* The functions, callers first.  */
  struct gx_queue queue;
};

static bool
has_body_p (const struct gx_model *model)
{
  return model->fn.blocks.count > 0;
}

/* Whether CALL passes just the parameters of a function with a body.  If not,
   it is as a call to unknown code, and that function has unknown callers.  */

static bool
resolve_call (struct gx_model *model, struct gx_insn *call)
{
  struct gx_model *callee = gx_callee (model, call);
  if (has_body_p (callee)
      && callee->fn.n_params == call->n_operands - (call->op == GX_OP_SPAWN))
    return true;
  callee->fn.unknown_callers = true;
  call->op = GX_OP_EXTERN;
  call->adds = GX_ALL_AXES;
  call->flags |= GX_INSN_ACQUIRES | GX_INSN_RETAINS;
  return false;
}

static void
make_call_graph (struct analysis *a)
{
  gx_id count = a->unit->count;
  gx_id_vec from = { 0 }, to = { 0 };
  for (gx_id f = 0; f < count; f++)
    {
      struct gx_model *model = &a->unit->models[f];
      GX_PUSH (&a->scratch, from, count);
      GX_PUSH (&a->scratch, to, f);
      for (gx_id id = 0; id < model->fn.insns.count; id++)
        {
          struct gx_insn *insn = gx_insn (model, id);
          if ((insn->flags & (GX_INSN_ACQUIRES | GX_INSN_RETAINS))
              == GX_INSN_ACQUIRES)
            a->unit->lock_axes = GX_ALL_AXES;
          if ((insn->op != GX_OP_CALL && insn->op != GX_OP_SPAWN)
              || !resolve_call (model, insn))
            continue;
          GX_PUSH (&a->scratch, from, f);
          GX_PUSH (&a->scratch, to, (gx_id) insn->imm);
        }
    }

  a->calls
      = gx_make_graph (&a->scratch, count + 1, from.count, from.at, to.at);
  struct gx_search search = gx_depth_first (&a->scratch, &a->calls, count);
  a->order = search.order + 1;
  for (gx_id e = 0; e < from.count; e++)
    a->unit->models[to.at[e]].recursive
        |= search.rank[to.at[e]] <= search.rank[from.at[e]];
}

static bool
raise_outcome (const struct gx_model *model, struct gx_outcome *outcome,
               gx_id value, struct gx_inputs inputs)
{
  struct gx_outcome old = *outcome;
  if (value != GX_NONE)
    outcome->fact = gx_fact_mix (old.fact, model->facts[value]);
  outcome->inputs = inputs;
  return !gx_fact_equal_p (old.fact, outcome->fact)
         || old.inputs.on_lanes != inputs.on_lanes
         || old.inputs.elsewhere != inputs.elsewhere
         || old.inputs.loads_address != inputs.loads_address;
}

/* Return whether the summary changed.  */

static bool
summarise (struct gx_model *model)
{
  struct gx_arena scratch = { 0 };
  struct gx_context uniform = { .active = model->fn.entry_axes };
  uniform.params = GX_NEW (&scratch, struct gx_fact, gx_n_inputs (model));
  for (gx_id i = 0; i < gx_n_inputs (model); i++)
    uniform.params[i] = gx_varying (0);
  gx_solve (model, &uniform);
  gx_arena_release (&scratch);

  struct gx_inputs result, state;
  gx_find_inputs (model, &result, &state);
  bool changed
      = raise_outcome (model, &model->result_outcome, model->result, result);
  return raise_outcome (model, &model->state_outcome, model->final_state,
                        state)
         || changed;
}

static void
summarise_all (struct analysis *a)
{
  gx_id root = a->unit->count;
  for (gx_id i = root; i-- > 0;)
    gx_enqueue (&a->queue, a->order[i]);
  while (a->queue.count)
    {
      gx_id f = gx_dequeue (&a->queue);
      if (gx_group_size (&a->calls.in, f) > 1
          && summarise (&a->unit->models[f]))
        GX_FOR_GROUP (edge, a->calls.in, f)
          if (a->calls.from[edge] != root)
            gx_enqueue (&a->queue, a->calls.from[edge]);
    }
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

/* A kernel's arguments come from the host, so they are the same for all.  */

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

/* Solve the queued functions and all that they call.  A function waits for the
   callers before it in ORDER, so only recursion has one solved twice.  */

static void
solve_queued (struct analysis *a, bool called)
{
  bool *stale = GX_NEW (&a->scratch, bool, a->unit->count);
  while (a->queue.count)
    stale[gx_dequeue (&a->queue)] = true;
  for (gx_id i = 0; i < a->unit->count; i++)
    gx_enqueue (&a->queue, a->order[i]);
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

struct gx_uniformity *
gx_analyse_uniformity (const struct gx_unit *unit,
                       struct gx_uniformity_settings settings)
{
  struct gx_arena arena = { 0 };
  struct gx_uniformity *uniformity = GX_NEW (&arena, struct gx_uniformity, 1);
  uniformity->settings = settings;
  uniformity->lock_axes = GX_GANG | GX_WORKER;
  uniformity->count = unit->functions.count;
  uniformity->models = GX_NEW (&arena, struct gx_model, uniformity->count);
  uniformity->arena = arena;
  for (gx_id f = 0; f < uniformity->count; f++)
    {
      uniformity->models[f].unit = uniformity;
      uniformity->models[f].id = f;
      gx_copy_function (&uniformity->models[f].fn, unit->functions.at[f]);
    }

  struct analysis a = { .unit = uniformity };
  a.queue = gx_make_queue (&a.scratch, uniformity->count);
  make_call_graph (&a);
  for (gx_id i = uniformity->count; i-- > 0;)
    if (has_body_p (&uniformity->models[a.order[i]]))
      gx_build_model (&uniformity->models[a.order[i]]);
  summarise_all (&a);
  solve_all (&a);
  gx_arena_release (&a.scratch);
  return uniformity;
}

void
gx_uniformity_release (struct gx_uniformity *uniformity)
{
  for (gx_id f = 0; f < uniformity->count; f++)
    gx_arena_release (&uniformity->models[f].fn.arena);
  struct gx_arena arena = uniformity->arena;
  gx_arena_release (&arena);
}
