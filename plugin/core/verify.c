/* Verify a function of the core IR.  Under -fchecking the lifter does this to
   each function and draft, so that its faults show before an analysis trips
   over them.

   Each phase relies only on what the earlier ones have checked:

   1. The edges, and their slots.
   2. The chain of instructions in each block.
   3. Each instruction's operands, immediate and position.
   4. That each definition dominates its uses.
   5. The notes, statements, values, uses and call sites.

   Types are not checked.  An unreachable block may be empty, as the lifter
   keeps GCC's block numbers and skips those blocks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/verify.h"

#include "core/flow.h"

struct verifier
{
  struct gx_arena scratch;
  const struct gx_function *fn;
  gx_id n_functions;
  gx_id *position; /* By instruction: its index in its block.  */

  /* The fault, and the thing that has it.  */
  const char *fault, *thing;
  gx_id id;
};

/* Unless CONDITION holds, blame thing number ID_ for FAULT_, and return false.
   The verifier is V.  */
#define REQUIRE(condition, id_, fault_)                                       \
  if (!(condition))                                                           \
  return v->id = (id_), v->fault = (fault_), false

/* The least and the most operands of each opcode.  */
static const gx_id arities[GX_OP_FIRST_FREE][2] = {
  [GX_OP_PHI] = { 0, INT32_MAX },
  [GX_OP_COPY] = { 1, 1 },
  [GX_OP_ADD] = { 2, 2 },
  [GX_OP_SUB] = { 2, 2 },
  [GX_OP_MUL] = { 2, 2 },
  [GX_OP_SIGN_EXTEND] = { 1, 1 },
  [GX_OP_ZERO_EXTEND] = { 1, 1 },
  [GX_OP_TRUNCATE] = { 1, 1 },
  [GX_OP_UNWRAPPED] = { 1, INT32_MAX },
  [GX_OP_EQUAL] = { 2, 2 },
  [GX_OP_ORDER] = { 2, 2 },
  [GX_OP_SELECT] = { 3, 3 },
  [GX_OP_PURE] = { 0, INT32_MAX },
  [GX_OP_LOAD] = { 1, 1 },
  [GX_OP_STORE] = { 2, 2 },
  [GX_OP_ATOMIC] = { 1, INT32_MAX },
  [GX_OP_EXTERN] = { 0, INT32_MAX },
  [GX_OP_CALL] = { 0, INT32_MAX },
  [GX_OP_SPAWN] = { 2, 2 },
  [GX_OP_PROBE] = { 1, 1 },
  [GX_OP_BRANCH] = { 1, 1 },
  [GX_OP_RETURN] = { 0, 1 },
};

static bool
below_p (int64_t id, gx_id count)
{
  return id >= 0 && id < count;
}

static bool
none_or_below_p (gx_id id, gx_id count)
{
  return id == GX_NONE || below_p (id, count);
}

static bool
verify_edges (struct verifier *v)
{
  const struct gx_function *fn = v->fn;
  v->thing = "block";
  REQUIRE (fn->blocks.count > GX_EXIT_BLOCK, GX_EXIT_BLOCK, "is missing");
  gx_id *seen = GX_NEW (&v->scratch, gx_id, fn->blocks.count);
  v->thing = "edge";
  for (gx_id e = 0; e < fn->edges.count; e++)
    {
      const struct gx_edge *edge = &fn->edges.at[e];
      REQUIRE (below_p (edge->from, fn->blocks.count)
                   && below_p (edge->to, fn->blocks.count),
               e, "has an end out of range");
      REQUIRE (edge->to != GX_ENTRY_BLOCK && edge->from != GX_EXIT_BLOCK, e,
               "enters the entry or leaves the exit");
      REQUIRE (edge->slot == seen[edge->to]++, e, "has the wrong slot");
    }
  v->thing = "block";
  for (gx_id b = 0; b < fn->blocks.count; b++)
    REQUIRE (seen[b] == fn->blocks.at[b].n_edges_in, b,
             "miscounts its incoming edges");
  return true;
}

static bool
verify_chains (struct verifier *v)
{
  const struct gx_function *fn = v->fn;
  v->position = gx_new_ids (&v->scratch, fn->insns.count);
  v->thing = "block";
  for (gx_id b = 0; b < fn->blocks.count; b++)
    {
      gx_id last = GX_NONE, count = 0;
      GX_FOR_INSNS (id, fn, b)
        {
          REQUIRE (below_p (id, fn->insns.count) && v->position[id] == GX_NONE
                       && fn->insns.at[id].block == b,
                   b, "has a broken chain of instructions");
          REQUIRE (fn->insns.at[id].op != GX_OP_PHI || last == GX_NONE
                       || fn->insns.at[last].op == GX_OP_PHI,
                   b, "has a PHI after another instruction");
          v->position[last = id] = count++;
        }
      REQUIRE (last == fn->blocks.at[b].last, b,
               "has the wrong last instruction");
    }
  return true;
}

/* Whether the immediate of INSN names something that exists, if it must.  */

static bool
valid_immediate_p (const struct verifier *v, const struct gx_insn *insn)
{
  switch (insn->op)
    {
    case GX_OP_PARAM:
      return below_p (insn->imm, v->fn->n_params);
    case GX_OP_ADDRESS:
      return below_p (insn->imm, v->fn->objects.count);
    case GX_OP_CALL:
    case GX_OP_SPAWN:
      return below_p (insn->imm, v->n_functions);
    case GX_OP_FORK:
    case GX_OP_JOIN:
      return below_p (insn->imm, GX_N_AXES);
    default:
      return true;
    }
}

static bool
verify_insns (struct verifier *v)
{
  const struct gx_function *fn = v->fn;
  v->thing = "instruction";
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      const struct gx_insn *insn = &fn->insns.at[id];
      REQUIRE (v->position[id] != GX_NONE, id, "is in no block");
      REQUIRE (insn->op < GX_OP_FIRST_FREE && insn->flags < GX_INSN_FIRST_FREE
                   && insn->bits <= 64
                   && (insn->adds | insn->drops) <= GX_ALL_AXES,
               id, "has a field out of range");
      const struct gx_block *block = &fn->blocks.at[insn->block];
      REQUIRE (insn->op == GX_OP_PHI
                   ? insn->n_operands == block->n_edges_in
                   : insn->n_operands >= arities[insn->op][0]
                         && insn->n_operands <= arities[insn->op][1],
               id, "has the wrong number of operands");
      for (gx_id k = 0; k < insn->n_operands; k++)
        REQUIRE (below_p (insn->operands[k], fn->insns.count), id,
                 "has an operand out of range");
      REQUIRE (valid_immediate_p (v, insn), id,
               "has an immediate out of range");
      REQUIRE (none_or_below_p (insn->note, fn->notes.count), id,
               "has a note out of range");
      REQUIRE ((insn->op == GX_OP_RETURN)
                   == (id == fn->blocks.at[GX_EXIT_BLOCK].last),
               id, "must be a return if and only if it ends the exit block");
      REQUIRE (insn->op != GX_OP_BRANCH || id == block->last, id,
               "is a branch inside a block");
    }
  return true;
}

/* Whether, in FLOW, the instruction DEF comes on every path before index
   POSITION of BLOCK.  */

static bool
dominates_p (const struct verifier *v, const struct gx_flow *flow, gx_id def,
             gx_id block, gx_id position)
{
  gx_id home = v->fn->insns.at[def].block;
  return home == block
             ? v->position[def] < position
             : gx_reachable_p (flow, home)
                   && gx_tree_contains_p (&flow->dominators, home, block);
}

/* A PHI uses each operand at the end of the predecessor for its slot.  */

static bool
verify_flow (struct verifier *v)
{
  const struct gx_function *fn = v->fn;
  struct gx_flow flow = gx_make_whole_flow (&v->scratch, fn);
  v->thing = "block";
  REQUIRE (fn->blocks.at[GX_EXIT_BLOCK].last != GX_NONE, GX_EXIT_BLOCK,
           "lacks the return");
  GX_FOR_BLOCKS (b, &flow)
    {
      gx_id last = fn->blocks.at[b].last;
      REQUIRE (
          gx_group_size (&flow.graph.out, b) < 2
              || (last != GX_NONE && fn->insns.at[last].op == GX_OP_BRANCH),
          b, "has several successors and no branch");
    }
  v->thing = "instruction";
  GX_FOR_BLOCKS (b, &flow)
    GX_FOR_INSNS (id, fn, b)
      {
        const struct gx_insn *insn = &fn->insns.at[id];
        bool dominated = true;
        if (insn->op == GX_OP_PHI)
          GX_FOR_GROUP (e, flow.graph.in, b)
            dominated
                &= dominates_p (v, &flow, insn->operands[fn->edges.at[e].slot],
                                flow.graph.from[e], INT32_MAX);
        else
          for (gx_id k = 0; k < insn->n_operands; k++)
            dominated &= dominates_p (v, &flow, insn->operands[k], b,
                                      v->position[id]);
        REQUIRE (dominated, id, "is not dominated by an operand");
      }
  return true;
}

static bool
verify_statements (struct verifier *v)
{
  const struct gx_function *fn = v->fn;
  v->thing = "note";
  for (gx_id i = 0; i < fn->notes.count; i++)
    REQUIRE (none_or_below_p (fn->notes.at[i].insn, fn->insns.count), i,
             "has an id out of range");
  bool *begun = GX_NEW (&v->scratch, bool, fn->blocks.count);
  v->thing = "statement";
  for (gx_id i = 0; i < fn->statements.count; i++)
    {
      const struct gx_statement *statement = &fn->statements.at[i];
      REQUIRE (below_p (statement->block, fn->blocks.count)
                   && none_or_below_p (statement->note, fn->notes.count),
               i, "has an id out of range");
      REQUIRE (!begun[statement->block]
                   || statement[-1].block == statement->block,
               i, "is apart from the others of its block");
      begun[statement->block] = true;
    }
  return true;
}

static bool
verify_values_and_sites (struct verifier *v)
{
  const struct gx_function *fn = v->fn;
  v->thing = "value";
  for (gx_id i = 0; i < fn->values.count; i++)
    REQUIRE (below_p (fn->values.at[i].statement, fn->statements.count)
                 && below_p (fn->values.at[i].insn, fn->insns.count),
             i, "has an id out of range");
  v->thing = "use";
  for (gx_id i = 0; i < fn->uses.count; i++)
    {
      const struct gx_use *use = &fn->uses.at[i];
      REQUIRE (below_p (use->value, fn->values.count)
                   && below_p (use->block, fn->blocks.count)
                   && none_or_below_p (use->statement, fn->statements.count),
               i, "has an id out of range");
      REQUIRE (use->statement == GX_NONE
                   || fn->statements.at[use->statement].block == use->block,
               i, "is not in the block of its statement");
    }
  v->thing = "call site";
  for (gx_id i = 0; i < fn->sites.count; i++)
    {
      const struct gx_call_site *site = &fn->sites.at[i];
      REQUIRE (below_p (site->statement, fn->statements.count), i,
               "has an id out of range");
      REQUIRE (site->kind <= GX_SITE_TASK
                   ? below_p (site->callee, v->n_functions)
                   : site->kind != GX_SITE_ADDRESS && site->callee == GX_NONE,
               i, "has a callee that does not fit its kind");
    }
  return true;
}

const char *
gx_verify_function (struct gx_arena *arena, const struct gx_function *fn,
                    const struct gx_unit *unit)
{
  struct verifier v = { .fn = fn, .n_functions = unit->functions.count };
  bool valid = verify_edges (&v) && verify_chains (&v) && verify_insns (&v)
               && verify_flow (&v) && verify_statements (&v)
               && verify_values_and_sites (&v);
  gx_arena_release (&v.scratch);
  return valid ? NULL : gx_format (arena, "%s %d %s", v.thing, v.id, v.fault);
}
