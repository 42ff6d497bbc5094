/* Propagate constants, as no optimiser has done at -O0.

       k = 0;                           The second branch is never taken, so
       if (lane < 4) x = k + 1;         X is 1 on every path that threads can
       else          x = 1;             take, and is uniform.
       if (k > 0)    x = lane;

   This is Wegman and Zadeck, "Constant Propagation with Conditional Branches"
   (TOPLAS 1991).  The graph keeps all its edges, as its loops say which
   threads are converged.  Instead, constants replace the uses of the values
   that have them, branches that no thread reaches are uniform, and an edge
   that none takes brings its PHIs nothing new.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/fold.h"
#include "core/uniformity/model.h"

enum level
{
  UNSEEN,
  CONSTANT,
  CHANGING
};

struct number
{
  enum level level;
  int64_t value;
};

static const struct number changing = { CHANGING, 0 };

/* A PHI that gets a value by an edge that is taken.  */
struct feed
{
  gx_id phi, next;
};

struct folder
{
  struct gx_arena scratch;
  struct gx_model *model;
  struct gx_graph uses;
  struct number *numbers; /* By value.  */
  bool *entered, *taken;  /* By block, and by edge.  */
  gx_id *first_feed;      /* By value.  */
  GX_VEC (struct feed) feeds;
  struct gx_queue changed, edges;
};

static void
merge (struct folder *f, gx_id id, struct number more)
{
  struct number *number = &f->numbers[id];
  if (more.level == UNSEEN || number->level == CHANGING
      || (more.level == number->level && more.value == number->value))
    return;
  if (number->level == CONSTANT && more.level == CONSTANT
      && !gx_rule_p (f->model, GX_RULE_TWO_CONSTANTS))
    return;
  *number = number->level == UNSEEN ? more : changing;
  gx_enqueue (&f->changed, id);
}

/* Return what INSN, which is no PHI, is as far as its operands are known.  */

static struct number
evaluate (const struct folder *f, const struct gx_insn *insn)
{
  if (insn->op == GX_OP_CONST && insn->bits)
    return (struct number){ CONSTANT, insn->imm };
  if (!insn->bits || insn->adds || !insn->n_operands || insn->op > GX_OP_PURE)
    return changing;
  struct number a = f->numbers[insn->operands[0]], b = a;
  if (insn->op == GX_OP_SELECT)
    return a.level == CONSTANT ? f->numbers[insn->operands[a.value ? 1 : 2]]
                               : a;
  if (insn->n_operands > 1 && insn->op != GX_OP_UNWRAPPED)
    b = f->numbers[insn->operands[1]];
  if (a.level == CHANGING || b.level == CHANGING)
    return changing;
  if (a.level == UNSEEN || b.level == UNSEEN)
    return (struct number){ UNSEEN, 0 };
  return gx_fold (&f->model->fn, insn, a.value, b.value, &a.value) ? a
                                                                   : changing;
}

static void
take (struct folder *f, gx_id edge)
{
  if (!f->taken[edge])
    gx_enqueue (&f->edges, edge);
  f->taken[edge] = true;
}

/* Take the edges that BRANCH may pick.  */

static void
visit_branch (struct folder *f, const struct gx_insn *branch)
{
  const struct gx_model *model = f->model;
  struct number tested = f->numbers[branch->operands[0]];
  unsigned bits = gx_insn (model, branch->operands[0])->bits;
  if (tested.level == UNSEEN)
    return;
  bool known = tested.level == CONSTANT && !branch->adds;
  GX_FOR_GROUP (edge, model->flow.graph.out, branch->block)
    if (known && model->fn.edges.at[edge].when == GX_WHEN_EQUAL
        && gx_wrap ((uint64_t) model->fn.edges.at[edge].value, bits)
               == tested.value)
      {
        take (f, edge);
        return;
      }
  GX_FOR_GROUP (edge, model->flow.graph.out, branch->block)
    if (!known || model->fn.edges.at[edge].when != GX_WHEN_EQUAL)
      take (f, edge);
}

static void
visit (struct folder *f, gx_id id)
{
  const struct gx_insn *insn = gx_insn (f->model, id);
  if (insn->op == GX_OP_BRANCH)
    visit_branch (f, insn);
  else
    merge (f, id, evaluate (f, insn));
}

/* Let PHI have VALUE, which comes by an edge that is taken.  */

static void
bring (struct folder *f, gx_id phi, gx_id value)
{
  const struct gx_insn *insn = gx_insn (f->model, phi);
  bool plain = !insn->adds && insn->bits == gx_insn (f->model, value)->bits;
  merge (f, phi, plain ? f->numbers[value] : changing);
}

static void
enter (struct folder *f, gx_id block)
{
  const struct gx_model *model = f->model;
  if (f->entered[block])
    return;
  f->entered[block] = true;
  bool branches = false;
  GX_FOR_INSNS (id, &model->fn, block)
    if (gx_insn (model, id)->op != GX_OP_PHI)
      {
        visit (f, id);
        branches |= gx_insn (model, id)->op == GX_OP_BRANCH;
      }
  GX_FOR_GROUP (edge, model->flow.graph.out, block)
    if (!branches)
      take (f, edge);
}

static void
cross (struct folder *f, gx_id id)
{
  const struct gx_edge *edge = &f->model->fn.edges.at[id];
  GX_FOR_PHIS (phi, &f->model->fn, edge->to)
    {
      gx_id value = gx_insn (f->model, phi)->operands[edge->slot];
      struct feed feed = { phi, f->first_feed[value] };
      f->first_feed[value] = GX_PUSH (&f->scratch, f->feeds, feed);
      bring (f, phi, value);
    }
  enter (f, edge->to);
}

static void
pass_on (struct folder *f, gx_id value)
{
  for (gx_id i = f->first_feed[value]; i != GX_NONE; i = f->feeds.at[i].next)
    bring (f, f->feeds.at[i].phi, value);
  GX_FOR_GROUP (use, f->uses.out, value)
    {
      const struct gx_insn *user = gx_insn (f->model, f->uses.to[use]);
      if (user->op != GX_OP_PHI && f->entered[user->block])
        visit (f, f->uses.to[use]);
    }
}

static gx_id
new_constant (struct gx_model *model, unsigned bits, int64_t value)
{
  gx_id id = GX_NONE;
  gx_derive (model, GX_ENTRY_BLOCK, &id, GX_OP_CONST, 0, NULL);
  gx_insn (model, id)->bits = (uint8_t) bits;
  gx_insn (model, id)->imm = value;
  return id;
}

/* Replace the uses of each value that is a constant by that.  */

static void
replace_values (const struct folder *f)
{
  struct gx_model *model = f->model;
  gx_id count = model->fn.insns.count;
  struct gx_arena scratch = { 0 };
  gx_id *constants = gx_new_ids (&scratch, count);
  for (gx_id id = 0; id < count; id++)
    {
      struct gx_insn *insn = gx_insn (model, id);
      bool constant
          = f->numbers[id].level == CONSTANT && insn->op != GX_OP_CONST;
      if (constant || (insn->op == GX_OP_BRANCH && !f->entered[insn->block]))
        insn->flags |= GX_INSN_SETTLED;
      if (constant)
        constants[id] = new_constant (model, insn->bits, f->numbers[id].value);
    }
  for (gx_id id = 0; id < count; id++)
    for (gx_id k = 0; k < gx_insn (model, id)->n_operands; k++)
      {
        gx_id *operand = &gx_insn (model, id)->operands[k];
        if (*operand != GX_NONE && constants[*operand] != GX_NONE)
          *operand = constants[*operand];
      }
  gx_arena_release (&scratch);
}

/* Let the edges that are never taken bring PHI what one of the others does, or
   else a constant.  BROUGHT has, by value, the last PHI that gets it.  */

static void
quieten_phi (const struct folder *f, gx_id phi, gx_id *brought)
{
  struct gx_model *model = f->model;
  const struct gx_insn insn = *gx_insn (model, phi);
  const struct gx_edge *edges = model->fn.edges.at;
  gx_id live = GX_NONE;
  GX_FOR_GROUP (edge, model->flow.graph.in, insn.block)
    if (f->taken[edge])
      brought[live = insn.operands[edges[edge].slot]] = phi;
  GX_FOR_GROUP (edge, model->flow.graph.in, insn.block)
    {
      gx_id *operand = &insn.operands[edges[edge].slot];
      if (live == GX_NONE || brought[*operand] == phi)
        continue;
      if (gx_tree_contains_p (&model->flow.dominators,
                              gx_insn (model, live)->block, edges[edge].from))
        *operand = live;
      else if (insn.bits && !(insn.flags & GX_INSN_POINTER))
        *operand = new_constant (model, insn.bits, 0);
    }
}

void
gx_propagate_constants (struct gx_model *model)
{
  const struct gx_function *fn = &model->fn;
  struct folder f = { .model = model };
  f.uses = gx_make_use_graph (&f.scratch, fn);
  f.numbers = GX_NEW (&f.scratch, struct number, fn->insns.count);
  f.entered = GX_NEW (&f.scratch, bool, fn->blocks.count);
  f.taken = GX_NEW (&f.scratch, bool, fn->edges.count);
  f.first_feed = gx_new_ids (&f.scratch, fn->insns.count);
  f.changed = gx_make_queue (&f.scratch, fn->insns.count);
  f.edges = gx_make_queue (&f.scratch, fn->edges.count);
  enter (&f, GX_ENTRY_BLOCK);
  while (f.changed.count || f.edges.count)
    if (f.changed.count)
      pass_on (&f, gx_dequeue (&f.changed));
    else
      cross (&f, gx_dequeue (&f.edges));

  replace_values (&f);
  gx_id *brought = gx_new_ids (&f.scratch, fn->insns.count);
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_PHIS (phi, fn, block)
      quieten_phi (&f, phi, brought);
  gx_arena_release (&f.scratch);
}
