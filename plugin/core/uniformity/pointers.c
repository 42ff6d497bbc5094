/* Points-to and escape analysis, within one function.

   A "root" is a local object, or what a pointer parameter points to.  Each
   address gets one root and, if it is constant, an offset.  Addresses are
   followed through copies, offsets, PHIs and selects, also while an integer
   holds them.  Any other use lets the root escape, so every access to a root
   that does not escape is known.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/memory.h"

static const struct gx_pointer nowhere = { GX_NONE, false, 0 };

gx_id
gx_root_of (const struct gx_pointers *pointers, gx_id value)
{
  return value == GX_NONE || value >= pointers->n_values
             ? GX_NONE
             : pointers->of[value].root;
}

bool
gx_access_extent (const struct gx_pointers *pointers,
                  const struct gx_insn *access, struct gx_byte_range *extent)
{
  const struct gx_pointer *pointer = &pointers->of[access->operands[0]];
  extent->start = pointer->offset;
  if (pointer->fixed && access->imm > 0
      && !__builtin_add_overflow (extent->start, access->imm, &extent->end))
    return true;
  *extent = (struct gx_byte_range){ INT64_MIN, INT64_MAX };
  return false;
}

/* Return where the sum or difference INSN points, if operand BASE is its
   address.  */

static struct gx_pointer
displace (const struct gx_model *model, const struct gx_pointers *pointers,
          const struct gx_insn *insn, gx_id base)
{
  struct gx_pointer pointer = pointers->of[insn->operands[base]];
  gx_id by = insn->operands[1 - base];
  if (pointers->of[by].root != GX_NONE)
    return nowhere;
  uint64_t amount = (uint64_t) gx_insn (model, by)->imm;
  pointer.fixed &= gx_insn (model, by)->op == GX_OP_CONST;
  pointer.offset = (int64_t) ((uint64_t) pointer.offset
                              + (insn->op == GX_OP_ADD ? amount : -amount));
  return pointer;
}

/* Guess where the PHI or select INSN points, from the operands seen so far.
   check_uses verifies the guess.  */

static struct gx_pointer
merge (const struct gx_pointers *pointers, const struct gx_insn *insn)
{
  for (gx_id i = insn->op == GX_OP_SELECT; i < insn->n_operands; i++)
    if (gx_root_of (pointers, insn->operands[i]) != GX_NONE)
      return (struct gx_pointer){ gx_root_of (pointers, insn->operands[i]),
                                  false, 0 };
  return nowhere;
}

/* Return where INSN points, given the POINTERS found so far.  */

static struct gx_pointer
pointer_of (const struct gx_model *model, const struct gx_pointers *pointers,
            const struct gx_insn *insn)
{
  switch (insn->op)
    {
    case GX_OP_ADDRESS:
      return (struct gx_pointer){ (gx_id) insn->imm, true, 0 };
    case GX_OP_PARAM:
      if (!(insn->flags & GX_INSN_POINTER))
        return nowhere;
      return (struct gx_pointer){ pointers->n_objects + (gx_id) insn->imm,
                                  true, 0 };
    case GX_OP_COPY:
      return pointers->of[insn->operands[0]];
    case GX_OP_ADD:
      return displace (model, pointers, insn,
                       pointers->of[insn->operands[0]].root == GX_NONE);
    case GX_OP_SUB:
      return displace (model, pointers, insn, 0);
    case GX_OP_PHI:
    case GX_OP_SELECT:
      return merge (pointers, insn);
    default:
      return nowhere;
    }
}

static void
mark_untracked (struct gx_pointers *pointers, gx_id root)
{
  if (root != GX_NONE)
    pointers->roots[root].escapes = pointers->roots[root].mixed = true;
}

static bool
one_root_p (const struct gx_pointers *pointers, const struct gx_insn *insn)
{
  gx_id root = gx_root_of (pointers, insn->operands[0]);
  return root != GX_NONE && root == gx_root_of (pointers, insn->operands[1]);
}

/* Operand number OPERAND of CALL is an address.  Its root escapes if it does
   in the callee, or if the callee could write it through this parameter and
   read it through another.  */

static void
check_argument (const struct gx_model *model, struct gx_pointers *pointers,
                const struct gx_insn *call, gx_id operand)
{
  const struct gx_model *callee = gx_callee (model, call);
  gx_id id = gx_root_of (pointers, call->operands[operand]);
  struct gx_root *root = &pointers->roots[id];
  if (!callee->param_roots || operand >= callee->fn.n_params
      || callee->param_roots[operand].escapes)
    root->escapes = true;
  else if (callee->param_roots[operand].written)
    {
      root->written = true;
      for (gx_id i = 0; i < callee->fn.n_params; i++)
        root->escapes
            |= i != operand && gx_root_of (pointers, call->operands[i]) == id;
    }
}

/* Note what instruction ID does to the root of its operand number OPERAND.  */

static void
check_use (const struct gx_model *model, struct gx_pointers *pointers,
           gx_id id, gx_id operand)
{
  const struct gx_insn *insn = gx_insn (model, id);
  gx_id root = gx_root_of (pointers, insn->operands[operand]);
  switch (insn->op)
    {
    case GX_OP_LOAD:
    case GX_OP_EQUAL:
    case GX_OP_ORDER:
    case GX_OP_PROBE:
      break;
    case GX_OP_STORE:
    case GX_OP_ATOMIC:
      pointers->roots[root].written |= operand == 0;
      pointers->roots[root].escapes
          |= operand > 0
             || (insn->op == GX_OP_ATOMIC && root < pointers->n_objects);
      break;
    case GX_OP_CALL:
    case GX_OP_SPAWN:
      check_argument (model, pointers, insn, operand);
      break;
    case GX_OP_EXTERN:
    case GX_OP_RETURN:
      pointers->roots[root].escapes = true;
      break;
    default:
      if (pointers->of[id].root != root
          && !(insn->op == GX_OP_SUB && one_root_p (pointers, insn)))
        mark_untracked (pointers, root);
    }
}

static void
check_uses (const struct gx_model *model, struct gx_pointers *pointers,
            gx_id id)
{
  const struct gx_insn *insn = gx_insn (model, id);
  bool merges = insn->op == GX_OP_PHI || insn->op == GX_OP_SELECT;
  for (gx_id i = 0; i < insn->n_operands; i++)
    {
      gx_id root = gx_root_of (pointers, insn->operands[i]);
      if (root != GX_NONE)
        check_use (model, pointers, id, i);
      if (merges && insn->operands[i] != GX_NONE
          && i >= (insn->op == GX_OP_SELECT) && root != pointers->of[id].root)
        mark_untracked (pointers, pointers->of[id].root);
    }
}

/* Flag INSN, whose id is ID, if it only offsets an address, or if the address
   of one object cancels in it.  transfer.c reads the flags.  */

static void
mark_arithmetic (const struct gx_pointers *pointers, struct gx_insn *insn,
                 gx_id id)
{
  if (insn->op != GX_OP_ADD && insn->op != GX_OP_SUB && insn->op != GX_OP_EQUAL
      && insn->op != GX_OP_ORDER)
    return;
  gx_id base = gx_root_of (pointers, insn->operands[0]) == GX_NONE;
  gx_id root = gx_root_of (pointers, insn->operands[base]);
  if (root == GX_NONE || pointers->roots[root].mixed)
    return;
  insn->imm = base;
  if (pointers->of[id].root == root)
    insn->flags |= GX_INSN_OFFSET;
  else if (one_root_p (pointers, insn))
    insn->flags |= GX_INSN_ONE_OBJECT;
}

struct gx_pointers
gx_trace_pointers (struct gx_arena *scratch, struct gx_model *model)
{
  const struct gx_function *fn = &model->fn;
  struct gx_pointers pointers = { .n_objects = fn->objects.count,
                                  .n_roots = fn->objects.count + fn->n_params,
                                  .n_values = fn->insns.count };
  pointers.of = GX_NEW (scratch, struct gx_pointer, pointers.n_values);
  pointers.roots = GX_NEW (&model->fn.arena, struct gx_root, pointers.n_roots);
  for (gx_id id = 0; id < pointers.n_values; id++)
    pointers.of[id] = nowhere;

  bool found = false;
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, fn, block)
      {
        pointers.of[id] = pointer_of (model, &pointers, gx_insn (model, id));
        found |= pointers.of[id].root != GX_NONE;
      }
  if (!found)
    return pointers;
  for (gx_id id = 0; id < pointers.n_values; id++)
    check_uses (model, &pointers, id);
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, fn, block)
      mark_arithmetic (&pointers, gx_insn (model, id), id);
  return pointers;
}
