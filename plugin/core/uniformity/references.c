/* Promote by-reference arguments to values, as IPA-SRA does, in the model
   only.

   Fortran passes every argument by reference, and OpenMP passes a parallel
   body a block that holds all its variables.  Such storage is private to the
   caller, so a load from it would be taken to vary.  Instead the load moves to
   the callers, which know the content, and becomes one more argument:

       f (int *p) { x = *p; }            f (int *p, int v) { x = v; }
       n = 4; f (&n);                    n = 4; f (&n, n);

   This needs a fixed offset, and a callee that neither writes those bytes nor
   lets the pointer escape.

   The fields of a structure that is passed by value become arguments likewise.
   The callers read them where they have read the whole.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/memory.h"

/* Each reference costs a load at every call, in every caller up the chain.  */
enum
{
  MAX_REFERENCES = 256,
  MAX_WRITES = 64
};

/* Insert after *AFTER in BLOCK a load of REFERENCE from BASE, and return it.
 */

static gx_id
derive_load (struct gx_model *model, gx_id block, gx_id *after, gx_id base,
             const struct gx_reference *reference)
{
  gx_id offset = gx_derive (model, block, after, GX_OP_CONST, 0, NULL);
  gx_insn (model, offset)->imm = reference->offset;
  gx_id address = gx_derive (model, block, after, GX_OP_ADD, 2,
                             (gx_id[]){ base, offset });
  gx_derive (model, block, after, GX_OP_LOAD, 1, &address);
  gx_insn (model, *after)->imm = reference->size;
  gx_insn (model, *after)->bits = reference->bits;
  return *after;
}

/* Return the field REFERENCE of the argument WHOLE.  Unless that was loaded as
   it is, the field is some function of it, which is put after *AFTER in
   BLOCK.  */

static gx_id
derive_field (struct gx_model *model, gx_id block, gx_id *after, gx_id whole,
              const struct gx_reference *reference)
{
  const struct gx_insn load = *gx_insn (model, whole);
  if (load.op != GX_OP_LOAD || load.imm != reference->whole || load.adds
      || load.flags & GX_INSN_PARTIAL)
    return gx_derive (model, block, after, GX_OP_PURE, 1, &whole);
  gx_id field
      = gx_rule_p (model, GX_RULE_FIELD)
            ? derive_load (model, load.block, &whole, load.operands[0],
                           reference)
            : derive_load (model, block, after, load.operands[0], reference);
  gx_insn (model, field)->flags |= load.flags & GX_INSN_CONSTANT;
  gx_insn (model, field)->drops = load.drops;
  return field;
}

/* Insert after AFTER the loads that the callee of CALL leaves to its callers,
   and append them to the call's arguments.  */

static void
hoist (struct gx_model *model, gx_id call, gx_id after)
{
  gx_id block = gx_insn (model, call)->block;
  const struct gx_model *callee = gx_callee (model, gx_insn (model, call));
  gx_id count = gx_insn (model, call)->n_operands;
  const gx_id *arguments = gx_insn (model, call)->operands;
  gx_set_operands (&model->fn, call, count + callee->references.count, NULL);
  gx_id *operands = gx_insn (model, call)->operands;
  for (gx_id i = 0; i < count; i++)
    operands[i] = arguments[i];

  for (gx_id i = 0; i < callee->references.count; i++)
    {
      const struct gx_reference *reference = &callee->references.at[i];
      gx_id argument = operands[reference->param];
      if (reference->whole)
        operands[count + i]
            = derive_field (model, block, &after, argument, reference);
      else
        {
          operands[count + i]
              = derive_load (model, block, &after, argument, reference);
          gx_insn (model, after)->flags |= GX_INSN_HOISTED;
        }
    }
}

/* Make the callees' loads before each call, and list the calls.  */

void
gx_hoist_references (struct gx_model *model)
{
  GX_FOR_BLOCKS (block, &model->flow)
    {
      gx_id previous = GX_NONE;
      GX_FOR_INSNS (id, &model->fn, block)
        {
          unsigned op = gx_insn (model, id)->op;
          if (op == GX_OP_CALL || op == GX_OP_SPAWN)
            {
              GX_PUSH (&model->fn.arena, model->calls, id);
              hoist (model, id, previous);
            }
          previous = id;
        }
    }
}

/* The bytes that a function writes through one parameter.  */
struct writes
{
  bool anywhere;
  GX_VEC (struct gx_byte_range) extents;
};

/* Return, by root, the bytes that MODEL and its callees write there.  */

static struct writes *
find_writes (struct gx_arena *scratch, const struct gx_model *model,
             const struct gx_pointers *pointers)
{
  struct writes *writes = GX_NEW (scratch, struct writes, pointers->n_roots);
  for (gx_id id = 0; id < pointers->n_values; id++)
    {
      const struct gx_insn *insn = gx_insn (model, id);
      if ((insn->op != GX_OP_STORE && insn->op != GX_OP_ATOMIC)
          || !insn->n_operands)
        continue;
      gx_id root = gx_root_of (pointers, insn->operands[0]);
      if (root < pointers->n_objects)
        continue;
      struct gx_byte_range extent;
      gx_access_extent (pointers, insn, &extent);
      if (GX_PUSH (scratch, writes[root].extents, extent) == MAX_WRITES)
        writes[root].anywhere = true;
    }

  for (gx_id c = 0; c < model->calls.count; c++)
    {
      const struct gx_insn *call = gx_insn (model, model->calls.at[c]);
      const struct gx_model *callee = gx_callee (model, call);
      for (gx_id i = 0; callee->param_roots && i < callee->fn.n_params; i++)
        if (callee->param_roots[i].written
            && gx_root_of (pointers, call->operands[i]) != GX_NONE)
          writes[gx_root_of (pointers, call->operands[i])].anywhere = true;
    }
  return writes;
}

static bool
untouched_p (const struct writes *writes, struct gx_byte_range extent)
{
  if (writes->anywhere)
    return false;
  for (gx_id i = 0; i < writes->extents.count; i++)
    if (writes->extents.at[i].start < extent.end
        && extent.start < writes->extents.at[i].end)
      return false;
  return true;
}

gx_id
gx_add_reference (struct gx_model *model, struct gx_reference reference)
{
  if (model->references.count == MAX_REFERENCES)
    return GX_NONE;
  gx_id param = GX_NONE;
  gx_derive (model, GX_ENTRY_BLOCK, &param, GX_OP_PARAM, 0, NULL);
  gx_insn (model, param)->imm
      = model->fn.n_params
        + GX_PUSH (&model->fn.arena, model->references, reference);
  return param;
}

/* The parameter for REFERENCE, or GX_NONE if there are too many.  PARAMS has
   those made so far.  */

static gx_id
param_for (struct gx_model *model, gx_id *params,
           struct gx_reference reference)
{
  gx_id i = 0;
  for (; i < model->references.count; i++)
    {
      const struct gx_reference *old = &model->references.at[i];
      if (old->param == reference.param && old->offset == reference.offset
          && old->size == reference.size && old->bits == reference.bits)
        return params[i];
    }
  gx_id param = gx_add_reference (model, reference);
  if (param != GX_NONE)
    params[i] = param;
  return param;
}

/* If the callers can make the load ID, give it a parameter for the value.  */

static void
promote (struct gx_model *model, const struct gx_pointers *pointers,
         const struct writes *writes, gx_id *params, gx_id id)
{
  const struct gx_insn *load = gx_insn (model, id);
  gx_id root = gx_root_of (pointers, load->operands[0]);
  struct gx_byte_range extent;
  if (root < pointers->n_objects || pointers->roots[root].escapes
      || !gx_access_extent (pointers, load, &extent)
      || !untouched_p (&writes[root], extent))
    return;

  struct gx_reference reference
      = { root - pointers->n_objects, extent.start, load->imm, 0,
          load->flags & GX_INSN_PARTIAL ? 0 : load->bits };
  gx_id param = param_for (model, params, reference);
  if (param == GX_NONE)
    return;
  gx_add_operand (&model->fn, id, param);
  gx_insn (model, id)->flags |= GX_INSN_PROMOTED;
}

/* Promote the loads of MODEL that qualify, and publish what it does with its
   pointer parameters.  A recursive function is skipped, as its callers may
   have been built already.  */

void
gx_promote_references (struct gx_arena *scratch, struct gx_model *model,
                       const struct gx_pointers *pointers)
{
  if (model->recursive || model->fn.kind == GX_KERNEL)
    return;
  const struct writes *writes = find_writes (scratch, model, pointers);
  gx_id *params = gx_spare_ids (scratch, MAX_REFERENCES);
  model->param_roots = pointers->roots + pointers->n_objects;

  /* Only a parameter with a pointer type is followed.  */
  for (gx_id id = 0; id < pointers->n_values; id++)
    {
      const struct gx_insn *insn = gx_insn (model, id);
      if (insn->op == GX_OP_PARAM && !(insn->flags & GX_INSN_POINTER))
        model->param_roots[insn->imm].escapes = true;
      else if (insn->op == GX_OP_LOAD && insn->n_operands
               && !model->fn.unknown_callers)
        promote (model, pointers, writes, params, id);
    }
}
