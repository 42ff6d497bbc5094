/* Classify each statement for runs.c: it accesses memory through a resource,
   it ends any run, or it may stand inside one.

   A statement's effects are the instructions with its note that touch memory
   or call.  Most have one at most; the copy of a structure has two.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/resources/marker.h"

/* A summary of the instructions and values of one statement.  */
struct tally
{
  int effects;
  bool calls;
  bool indexed; /* An address varies by lane.  */
  bool varies;  /* What it defines does.  */
  bool boolean;
};

struct classifier
{
  struct gx_marker *m;
  struct tally *tallies; /* By statement.  */
  gx_id *originals;      /* By instruction: what it is a copy of, or itself. */
};

/* Make ROLE an access of KIND through BASE.  Of two accesses in one statement,
   the later gives the resource.  */

static void
note_access (struct gx_role *role, enum gx_access_kind kind,
             struct gx_base base)
{
  role->kind = GX_ROLE_ACCESS;
  role->access = kind;
  role->base = base;
}

static void
note_memory (struct classifier *c, gx_id statement, gx_id id,
             enum gx_access_kind kind)
{
  struct gx_role *role = &c->m->roles[statement];
  c->tallies[statement].effects++;

  /* Only a volatile load varies by its nature.  */
  role->barrier |= kind != GX_ACCESS_LOAD || c->m->fn->insns.at[id].adds;
  if (!gx_lane_use_p (c->m, id, 0))
    return;
  struct gx_base base = gx_base_of_use (c->m, id, 0);
  if (base.choice.kind != GX_CHOICE_NONE)
    note_access (role, kind, base);
  else
    c->tallies[statement].indexed = true;
}

/* Note the call ID in STATEMENT.  The resource of an indirect call is its
   exact target: unlike an address, it allows no offset.  */

static void
note_call (struct classifier *c, gx_id statement, gx_id id)
{
  const struct gx_insn *insn = &c->m->fn->insns.at[id];
  gx_id operand = insn->n_operands - 1;
  c->tallies[statement].effects++;
  c->tallies[statement].calls = true;
  if (c->m->fn->statements.at[statement].kind != GX_STATEMENT_INDIRECT
      || !gx_lane_use_p (c->m, id, operand))
    return;
  struct gx_base base = gx_base_of_use (c->m, id, operand);
  base.root = c->originals[insn->operands[operand]];
  if (base.choice.kind == GX_CHOICE_NONE)
    base.choice = (struct gx_choice){ GX_CHOICE_USE, id, operand };
  note_access (&c->m->roles[statement], GX_ACCESS_CALL, base);
}

static void
note_effect (struct classifier *c, gx_id statement, gx_id id)
{
  switch (c->m->fn->insns.at[id].op)
    {
    case GX_OP_LOAD:
      note_memory (c, statement, id, GX_ACCESS_LOAD);
      break;
    case GX_OP_STORE:
      note_memory (c, statement, id, GX_ACCESS_STORE);
      break;
    case GX_OP_ATOMIC:
      note_memory (c, statement, id, GX_ACCESS_ATOMIC);
      break;
    case GX_OP_EXTERN:
    case GX_OP_CALL:
    case GX_OP_SPAWN:
      note_call (c, statement, id);
      break;
    default:
      break;
    }
}

static void
note_effects (struct classifier *c)
{
  const struct gx_function *fn = c->m->fn;
  gx_id *statements = gx_new_ids (&c->m->scratch, fn->notes.count);
  for (gx_id s = 0; s < fn->statements.count; s++)
    if (fn->statements.at[s].note != GX_NONE)
      statements[fn->statements.at[s].note] = s;
  for (gx_id id = 0; id < fn->insns.count; id++)
    c->originals[id] = id;
  GX_FOR_BLOCKS (block, gx_model_flow (c->m->model))
    GX_FOR_INSNS (id, fn, block)
      {
        const struct gx_insn *insn = &fn->insns.at[id];
        if (insn->op == GX_OP_COPY)
          c->originals[id] = c->originals[insn->operands[0]];
        if (insn->note != GX_NONE && statements[insn->note] != GX_NONE)
          note_effect (c, statements[insn->note], id);
      }
}

static void
note_values (struct classifier *c)
{
  const struct gx_model *model = c->m->model;
  for (gx_id v = 0; v < c->m->fn->values.count; v++)
    {
      const struct gx_value *value = &c->m->fn->values.at[v];
      struct tally *tally = &c->tallies[value->statement];
      tally->boolean |= value->kind == GX_VALUE_TRUTH;
      tally->varies
          |= gx_answered_p (model, value->insn)
             && gx_value_variation (model, value->insn).axes & GX_LANE;
    }
}

/* Find the last use of each statement.  A use by a PHI counts as beyond the
   block, even if the PHI is in that block.  */

static void
note_uses (struct gx_marker *m)
{
  const struct gx_function *fn = m->fn;
  gx_id *users = gx_spare_ids (&m->scratch, fn->uses.count);
  for (gx_id s = 0; s < fn->statements.count; s++)
    m->roles[s].only_extracted = true;
  for (gx_id u = 0; u < fn->uses.count; u++)
    {
      gx_id user = users[u] = fn->uses.at[u].statement;
      gx_id definer = gx_definer (m, u);
      struct gx_role *role = &m->roles[definer];
      bool beyond_p
          = user == GX_NONE
            || fn->uses.at[u].block != fn->statements.at[definer].block;
      gx_id at = beyond_p ? INT32_MAX : user;
      role->last_use = at > role->last_use ? at : role->last_use;
      role->only_extracted
          &= user != GX_NONE
             && fn->statements.at[user].kind == GX_STATEMENT_EXTRACT;
    }
  m->uses
      = gx_group_by (&m->scratch, fn->statements.count, users, fn->uses.count);
}

static void
make_ender (struct gx_role *role, enum gx_run_end end)
{
  role->kind = GX_ROLE_ENDER;
  role->end = end;
}

static void
classify_access (struct gx_marker *m, gx_id id, const struct tally *tally)
{
  struct gx_role *role = &m->roles[id];
  int bits = m->fn->statements.at[id].element_bits;
  role->compound = tally->effects > 1;
  role->end = tally->calls ? GX_END_CALL : GX_END_MEMORY;
  if (role->access == GX_ACCESS_LOAD && !role->compound && bits
      && bits < GX_LEAST_ELEMENT_BITS)
    {
      make_ender (role, GX_END_NARROW_LOAD);
      GX_PUSH (m->arena, m->loops.narrow_loads, id);
    }
}

/* Set the role of statement ID from its TALLY.  A gather or an atomic
   operation is a call in GIMPLE, but counts as an access.  */

static void
classify (struct gx_marker *m, gx_id id, const struct tally *tally)
{
  struct gx_role *role = &m->roles[id];
  enum gx_statement_kind kind = m->fn->statements.at[id].kind;
  bool call_p = tally->calls || (kind == GX_STATEMENT_CALL && !tally->effects);
  role->barrier |= call_p;
  m->loops.indexed_accesses += tally->indexed && role->kind != GX_ROLE_ACCESS;
  if (role->kind == GX_ROLE_ACCESS)
    classify_access (m, id, tally);
  else if (kind == GX_STATEMENT_JUMP)
    make_ender (role, GX_END_BLOCK);
  else if (call_p)
    make_ender (role, GX_END_CALL);
  else if (tally->effects)
    make_ender (role, GX_END_MEMORY);
  else if (!tally->varies)
    make_ender (role, GX_END_UNIFORM);
  else if (tally->boolean)
    make_ender (role, GX_END_BOOLEAN);
}

void
gx_find_roles (struct gx_marker *m)
{
  gx_id count = m->fn->statements.count;
  struct classifier c
      = { .m = m,
          .tallies = GX_NEW (&m->scratch, struct tally, count),
          .originals = gx_spare_ids (&m->scratch, m->fn->insns.count) };
  m->roles = GX_NEW (&m->scratch, struct gx_role, count);
  note_effects (&c);
  note_values (&c);
  note_uses (m);
  for (gx_id s = 0; s < count; s++)
    classify (m, s, &c.tallies[s]);
}
