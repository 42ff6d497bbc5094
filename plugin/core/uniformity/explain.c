/* Explain why a use varies, as a chain back to a source of divergence.

   The solver records, for each value and axis, the operand or branch that
   first made it vary.  The chain follows those records, into callers and
   callees too, and keeps the links that a user can recognise: named values,
   loads, calls and the user's branches.  results/words.c words it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

/* After this many links in one function, go straight to the last.  */
enum
{
  MAX_LINKS = 200,
  MAX_FUNCTIONS = 32
};

struct explainer
{
  struct gx_reason reason;
  const struct gx_model *model;
  gx_id value;
};

/* Add a step of KIND for INSN.  The last two entries are reserved for a gap
   and the end of the chain.  */

static void
add_step (struct explainer *e, enum gx_step_kind kind, gx_id insn)
{
  struct gx_reason *reason = &e->reason;
  struct gx_step step = { kind, e->model->id, gx_insn (e->model, insn)->note };
  const struct gx_step *last
      = reason->count ? &reason->steps[reason->count - 1] : NULL;
  bool end = kind >= GX_STEP_SOURCE && kind != GX_STEP_GAP;
  if (!end && reason->count >= GX_MAX_STEPS - 2)
    step.kind = GX_STEP_GAP;
  if (last && last->kind == GX_STEP_GAP && step.kind == GX_STEP_GAP)
    return;
  reason->steps[reason->count++] = step;
}

static bool
recognisable_p (const struct gx_model *model, const struct gx_insn *insn)
{
  if (insn->note == GX_NONE || insn->flags & GX_INSN_STATE)
    return false;
  const struct gx_note *note = &model->fn.notes.at[insn->note];
  return gx_insn (model, note->insn) == insn
         && (note->name || insn->op == GX_OP_LOAD || insn->op == GX_OP_CALL);
}

/* Whether the last step already names the variable that INSN sets.  */

static bool
repeats_p (const struct explainer *e, const struct gx_insn *insn)
{
  if (!e->reason.count || insn->op == GX_OP_LOAD)
    return false;
  const struct gx_step *last = &e->reason.steps[e->reason.count - 1];
  const struct gx_note *notes = e->model->fn.notes.at;
  return last->kind == GX_STEP_VALUE && last->function == e->model->id
         && notes[insn->note].name
         && notes[last->note].name == notes[insn->note].name;
}

/* Follow the chain to its root in the current function.  */

static void
follow (struct explainer *e)
{
  const struct gx_model *model = e->model;
  enum gx_step_kind branch_kind = GX_STEP_JOIN;
  for (int links = 0;; links++)
    {
      const struct gx_insn *insn = gx_insn (model, e->value);
      const struct gx_cause *cause = &model->causes[e->value][e->reason.axis];
      if (cause->from == GX_NONE)
        return;
      if (links == MAX_LINKS)
        {
          add_step (e, GX_STEP_GAP, e->value);
          e->value = cause->root;
          return;
        }
      if (insn->op == GX_OP_BRANCH && insn->imm == GX_ORIGIN_USER)
        add_step (e, branch_kind, e->value);
      else if (recognisable_p (model, insn) && !repeats_p (e, insn))
        add_step (e, GX_STEP_VALUE, e->value);
      branch_kind = insn->op == GX_OP_LEAVE ? GX_STEP_EXIT : GX_STEP_JOIN;
      e->value = cause->from;
    }
}

static bool
varies_p (const struct gx_model *model, gx_id value, enum gx_axis axis)
{
  struct gx_fact fact = model->facts[value];
  return (fact.axes | fact.own | fact.own_in_own) >> axis & 1;
}

/* Continue the chain from PARAM at the call that made it vary.  Return false
   if there is none.  */

static bool
go_to_caller (struct explainer *e, const struct gx_insn *param)
{
  struct gx_site site = e->model->param_causes[param->imm][e->reason.axis];
  if (recognisable_p (e->model, param) && !repeats_p (e, param))
    add_step (e, GX_STEP_VALUE, e->value);
  if (site.function == GX_NONE)
    return false;
  e->model = &e->model->unit->models[site.function];
  e->value = gx_insn (e->model, site.insn)->operands[site.operand];
  if (gx_insn (e->model, site.insn)->op == GX_OP_CALL
      && !(param->flags & GX_INSN_STATE))
    add_step (e, GX_STEP_ARGUMENT, site.insn);
  return varies_p (e->model, e->value, e->reason.axis);
}

/* Continue the chain from CALL in its callee, and return true, if the
   divergence starts there.  The callee was solved for all its callers
   together, so a chain that ends at a parameter may belong to another
   call.  */

static bool
go_to_callee (struct explainer *e, const struct gx_insn *call)
{
  const struct gx_model *callee = gx_callee (e->model, call);
  bool state = call->flags & GX_INSN_STATE;
  gx_id value = state ? callee->final_state
                : call->flags & GX_INSN_OUTPUT
                    ? callee->outputs[call->code].value
                    : callee->result;
  if (value == GX_NONE || !varies_p (callee, value, e->reason.axis)
      || gx_insn (callee, callee->causes[value][e->reason.axis].root)->op
             == GX_OP_PARAM)
    return false;
  if (!state)
    add_step (e, GX_STEP_VALUE, e->value);
  e->model = callee;
  e->value = value;
  return true;
}

static enum gx_step_kind
end_kind (const struct gx_insn *insn)
{
  if (insn->op == GX_OP_PARAM)
    return GX_STEP_CALLERS;
  if (insn->op == GX_OP_ADDRESS)
    return GX_STEP_OWN;
  return insn->flags & GX_INSN_STATE ? GX_STEP_LOCK : GX_STEP_SOURCE;
}

struct gx_reason
gx_explain_use (const struct gx_model *model, gx_id insn, gx_id operand)
{
  struct explainer e
      = { .model = model, .value = gx_insn (model, insn)->operands[operand] };
  gx_axes axes = gx_use_variation (model, insn, operand).axes;
  if (!axes)
    return e.reason;
  e.reason.axis = axes & GX_LANE     ? GX_AXIS_LANE
                  : axes & GX_WORKER ? GX_AXIS_WORKER
                                     : GX_AXIS_GANG;

  for (int hops = 0;; hops++)
    {
      follow (&e);
      const struct gx_insn *root = gx_insn (e.model, e.value);
      if (hops == MAX_FUNCTIONS)
        {
          add_step (&e, GX_STEP_GAP, e.value);
          return e.reason;
        }
      if (!(root->op == GX_OP_PARAM  ? go_to_caller (&e, root)
            : root->op == GX_OP_CALL ? go_to_callee (&e, root)
                                     : false))
        break;
    }
  add_step (&e, end_kind (gx_insn (e.model, e.value)), e.value);
  return e.reason;
}
