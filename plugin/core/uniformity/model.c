/* Build the model of one function: run phases 1 to 11 of those in model.h, and
   index the dependence graph for the solver.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/levels.h"
#include "core/uniformity/memory.h"

/* The default work limit.  Real code needs a few steps for each edge.  */
enum
{
  FREE_STEPS = 2000000,
  STEPS_PER_ELEMENT = 64
};

gx_id
gx_derive (struct gx_model *model, gx_id block, gx_id *after, unsigned op,
           gx_id n_operands, const gx_id *operands)
{
  *after = gx_insert (&model->fn, block, *after, (enum gx_op) op, n_operands,
                      operands);
  gx_insn (model, *after)->flags = GX_INSN_WIDE;
  return *after;
}

/* A copy or a PHI keeps any original in IMM, plus one; see note_originals.  */

gx_id
gx_original (const struct gx_model *model, gx_id value)
{
  const struct gx_insn *insn = gx_insn (model, value);
  bool passes = insn->op == GX_OP_COPY || insn->op == GX_OP_PHI;
  return passes && insn->imm ? (gx_id) insn->imm - 1 : value;
}

/* Whether the copy or PHI INSN varies on the same axes as its operand
   SOURCE.  */

static bool
transparent_p (const struct gx_insn *insn, const struct gx_insn *source)
{
  return !insn->adds
         && (source->op == GX_OP_CONST || !(insn->drops & ~source->drops));
}

/* The one value other than itself that ID passes on, or GX_NONE.  */

static gx_id
only_source (const struct gx_model *model, gx_id id)
{
  const struct gx_insn *insn = gx_insn (model, id);
  gx_id only = GX_NONE;
  for (gx_id i = 0; i < insn->n_operands; i++)
    if (insn->operands[i] != GX_NONE && insn->operands[i] != id)
      {
        gx_id source = gx_original (model, insn->operands[i]);
        if ((only != GX_NONE && only != source)
            || !transparent_p (insn, gx_insn (model, source)))
          return GX_NONE;
        only = source;
      }
  return only;
}

static void
note_originals (struct gx_model *model)
{
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, &model->fn, block)
      {
        struct gx_insn *insn = gx_insn (model, id);
        if (insn->op == GX_OP_COPY || insn->op == GX_OP_PHI)
          insn->imm = only_source (model, id) + 1;
      }
}

bool
gx_changeable_p (const struct gx_insn *insn)
{
  switch (insn->op)
    {
    case GX_OP_LOAD:
      return !(insn->flags & (GX_INSN_CONSTANT | GX_INSN_TRACED));
    case GX_OP_ATOMIC:
    case GX_OP_EXTERN:
    case GX_OP_CALL:
      return !(insn->flags & GX_INSN_STATE);
    default:
      return insn->adds && insn->op != GX_OP_POSITION;
    }
}

/* Empty the unreachable blocks, and the PHI operands of edges never taken.  */

static void
forget_dead_code (struct gx_model *model)
{
  struct gx_function *fn = &model->fn;
  for (gx_id e = 0; e < fn->edges.count; e++)
    if (model->flow.graph.from[e] == GX_NONE)
      GX_FOR_PHIS (phi, fn, fn->edges.at[e].to)
        gx_insn (model, phi)->operands[fn->edges.at[e].slot] = GX_NONE;
  for (gx_id block = 0; block < fn->blocks.count; block++)
    if (!gx_reachable_p (&model->flow, block))
      GX_FOR_INSNS (id, fn, block)
        gx_insn (model, id)->n_operands = 0;
}

/* Index the users of each value, and the links from each gate.  */

static void
list_uses (struct gx_model *model, struct gx_arena *scratch)
{
  struct gx_arena *arena = &model->fn.arena;
  gx_id n_insns = model->fn.insns.count, n_uses = 0;
  for (gx_id id = 0; id < n_insns; id++)
    n_uses += gx_insn (model, id)->n_operands;

  gx_id *values = gx_new_ids (scratch, n_uses);
  gx_id *users = gx_new_ids (scratch, n_uses);
  for (gx_id id = 0, use = 0; id < n_insns; id++)
    for (gx_id i = 0; i < gx_insn (model, id)->n_operands; i++, use++)
      {
        values[use] = gx_insn (model, id)->operands[i];
        users[use] = id;
      }
  model->users = gx_group_by (arena, n_insns, values, n_uses);
  for (gx_id i = 0; i < model->users.start[n_insns]; i++)
    model->users.items[i] = users[model->users.items[i]];
  model->gate_links
      = gx_group_by (arena, model->gates.count, model->gates.from.at,
                     model->gates.from.count);
}

static void
allocate_answers (struct gx_model *model)
{
  struct gx_arena *arena = &model->fn.arena;
  size_t n_insns = (size_t) model->fn.insns.count;
  size_t n_inputs = (size_t) gx_n_inputs (model);
  model->facts = GX_NEW (arena, struct gx_fact, n_insns);
  model->causes = gx_alloc (arena, n_insns, sizeof *model->causes);
  model->gate_axes = GX_NEW (arena, gx_axes, model->gates.count);
  model->control = GX_NEW (arena, gx_axes, model->fn.blocks.count);
  model->context.params = GX_NEW (arena, struct gx_fact, n_inputs);
  model->param_causes
      = gx_alloc (arena, n_inputs, sizeof *model->param_causes);
}

static void
model_memory (struct gx_model *model)
{
  struct gx_arena scratch = { 0 };
  gx_hoist_references (model);
  struct gx_pointers pointers = gx_trace_pointers (&scratch, model);
  gx_promote_references (&scratch, model, &pointers);

  struct gx_variables variables = gx_make_variables (&scratch, model);
  gx_trace_objects (&variables, &pointers);
  gx_trace_outputs (&variables, &pointers);
  gx_thread_state (&variables, &pointers);
  gx_rename_variables (&variables);
  gx_arena_release (&scratch);
}

static void
grant_work (struct gx_model *model)
{
  int64_t size = (int64_t) model->fn.insns.count + model->fn.edges.count;
  int64_t limit = model->unit->settings.work_limit;
  model->work_left = limit ? limit : FREE_STEPS + STEPS_PER_ELEMENT * size;
}

void
gx_build_model (struct gx_model *model)
{
  model->flow = gx_make_flow (&model->fn.arena, &model->fn);
  forget_dead_code (model);
  grant_work (model);
  gx_propagate_constants (model);
  model_memory (model);
  note_originals (model);
  gx_mark_aligned (model);
  gx_simplify_sums (model);
  gx_simplify_loop_tests (model);

  struct gx_arena scratch = { 0 };
  grant_work (model);
  struct gx_levels levels = gx_make_levels (&scratch, model);
  gx_find_joins (&levels);
  gx_find_temporal_divergence (&levels);
  gx_arena_release (&scratch);

  gx_find_spans (model);
  gx_find_formula (model);
  list_uses (model, &scratch);
  allocate_answers (model);
  gx_arena_release (&scratch);
}
