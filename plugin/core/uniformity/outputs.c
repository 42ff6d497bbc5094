/* Make a result of what a function writes through a pointer parameter, in the
   model only.

   Fortran returns values through "intent(out)" arguments, and C through
   pointers to the caller's locals.  Each lane has its own copy of those, so a
   load from one after the call would be taken to vary.  Instead, all that the
   callee stores through one parameter goes into an SSA variable, its "output",
   which is summarised as the function's result is:

       f (int *p, int n) { *p = n; }     f (int *p, int n) { out = (out, n); }
       f (&x, 4);                        x = (x, out of f (&x, 4));

   So sync dependence and temporal divergence apply to the stores too.  Every
   update is weak, and an output has no stride.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/memory.h"

gx_id
gx_derive_output (struct gx_model *model, gx_id *after, gx_id call,
                  gx_id operand)
{
  const struct gx_insn insn = *gx_insn (model, call);
  const struct gx_model *callee = gx_callee (model, &insn);
  if (insn.op != GX_OP_CALL || !callee->outputs
      || callee->outputs[operand].value == GX_NONE)
    return GX_NONE;
  gx_derive (model, insn.block, after, GX_OP_CALL, insn.n_operands,
             insn.operands);
  struct gx_insn *twin = gx_insn (model, *after);
  twin->imm = insn.imm;
  twin->note = insn.note;
  twin->flags |= GX_INSN_OUTPUT;
  twin->code = (uint8_t) operand;
  return *after;
}

struct output_tracer
{
  struct gx_variables *variables;
  const struct gx_pointers *pointers;
  gx_id *of_root; /* A variable, or GX_NONE.  */
  gx_id block, after;
  bool forks; /* Some of its stores may be made by other threads.  */
};

/* Add VALUE, which is stored at ADDRESS, to the output VARIABLE.  GX_NONE
   stands for a value of which nothing is known.  */

static void
add_to_output (struct output_tracer *t, gx_id variable, gx_id address,
               gx_id value)
{
  struct gx_model *model = t->variables->model;
  gx_id operands[2], count = 0;
  if (value != GX_NONE)
    operands[count++] = value;
  if (value == GX_NONE || !t->pointers->of[address].fixed)
    operands[count++] = address;
  gx_derive (model, t->block, &t->after, GX_OP_PURE, count, operands);
  gx_insn (model, t->after)->adds = value == GX_NONE ? GX_ALL_AXES : 0;
  gx_read_variable (t->variables, variable, t->after);
  gx_write_variable (t->variables, variable, t->after);
}

/* Note what the instruction ID writes through parameters.  */

static void
trace_writes (struct output_tracer *t, gx_id id)
{
  struct gx_model *model = t->variables->model;
  const struct gx_insn insn = *gx_insn (model, id);
  bool call = insn.op == GX_OP_CALL || insn.op == GX_OP_SPAWN;
  gx_id n_addresses = call ? gx_callee (model, &insn)->fn.n_params
                           : insn.op == GX_OP_STORE || insn.op == GX_OP_ATOMIC;
  t->forks |= insn.op == GX_OP_FORK;
  for (gx_id i = 0; i < n_addresses; i++)
    {
      gx_id root = gx_root_of (t->pointers, insn.operands[i]);
      if (root == GX_NONE || t->of_root[root] == GX_NONE
          || (call && !gx_callee (model, &insn)->param_roots[i].written))
        continue;
      gx_id value = call ? gx_derive_output (model, &t->after, id, i)
                    : insn.op == GX_OP_STORE ? insn.operands[1]
                                             : GX_NONE;
      add_to_output (t, t->of_root[root], insn.operands[i], value);
    }
}

/* Give each parameter that has a variable in T its value at the return.  */

static void
publish_outputs (struct output_tracer *t)
{
  struct gx_model *model = t->variables->model;
  gx_id after = GX_NONE;
  GX_FOR_INSNS (id, &model->fn, GX_EXIT_BLOCK)
    if (gx_insn (model, id)->op != GX_OP_RETURN)
      after = id;
  model->outputs
      = GX_NEW (&model->fn.arena, struct gx_output, model->fn.n_params);
  for (gx_id i = 0; i < model->fn.n_params; i++)
    {
      gx_id variable = t->of_root[t->pointers->n_objects + i];
      model->outputs[i].value = GX_NONE;
      if (variable == GX_NONE)
        continue;
      model->outputs[i].value
          = gx_derive (model, GX_EXIT_BLOCK, &after, GX_OP_PURE, 0, NULL);
      gx_read_variable (t->variables, variable, after);
    }
}

void
gx_trace_outputs (struct gx_variables *variables,
                  const struct gx_pointers *pointers)
{
  struct gx_model *model = variables->model;
  struct output_tracer t
      = { .variables = variables,
          .pointers = pointers,
          .of_root = gx_new_ids (variables->scratch, pointers->n_roots) };
  gx_id nothing = GX_NONE;
  for (gx_id i = 0; model->param_roots && i < model->fn.n_params; i++)
    if (model->param_roots[i].written && !model->param_roots[i].escapes
        && i <= UINT8_MAX)
      {
        if (nothing == GX_NONE)
          gx_derive (model, GX_ENTRY_BLOCK, &nothing, GX_OP_PURE, 0, NULL);
        t.of_root[pointers->n_objects + i]
            = gx_add_variable (variables, nothing);
      }
  if (nothing == GX_NONE)
    return;

  GX_FOR_BLOCKS (block, &model->flow)
    {
      t.block = block;
      t.after = GX_NONE;
      GX_FOR_INSNS (id, &model->fn, block)
        {
          if (id < pointers->n_values)
            trace_writes (&t, id);
          t.after = id;
        }
    }
  if (!t.forks && gx_reachable_p (&model->flow, GX_EXIT_BLOCK))
    publish_outputs (&t);
}
