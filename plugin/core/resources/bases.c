/* Find the base of each address, and whether it differs between lanes.

   A base passes through copies, casts and sums, and through a PHI or a select
   if all that come there have the same one.  So it survives GCC's turning
   p[j] into an integer induction variable:

        p = rows[k]              root p, chosen by a load
        a = (unsigned long) p    root p
        b = PHI <a, c>           root p
        c = b + 4                root p

   The analysis is optimistic.  A pass over the function assumes that each loop
   PHI keeps the base that enters it.  A PHI for which a back edge disproves
   this gets a root of its own, and the pass is repeated.  Nearly all functions
   need one pass or two; after MAX_PASSES, every loop PHI gets its own root.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/resources/marker.h"

enum
{
  MAX_PASSES = 8
};

struct finder
{
  struct gx_marker *m;
  const struct gx_flow *flow;
  const gx_id *deciders;
  struct gx_base *carried; /* By PHI: its own base, if back edges need one.  */
  bool last_pass;
};

/* The bases of the operands of a PHI or a select, merged.  */
struct merged
{
  struct gx_base base; /* The best, with the choice of any.  */
  bool several;        /* There are two bases.  */
  bool baseless;       /* There is an operand with none, such as null.  */
};

static const struct gx_insn *
insn_of (const struct gx_marker *m, gx_id id)
{
  return &m->fn->insns.at[id];
}

static bool
chosen_p (struct gx_base base)
{
  return base.choice.kind != GX_CHOICE_NONE;
}

/* Temporal divergence makes a base a resource only if the loop that lanes
   leave defines the base itself, and not just an offset from it.  */

struct gx_base
gx_base_of_use (const struct gx_marker *m, gx_id insn, gx_id operand)
{
  struct gx_base base = m->bases[insn_of (m, insn)->operands[operand]];
  if (base.rank == GX_RANK_OFFSET || chosen_p (base))
    return base;
  const struct gx_cycles *cycles = &gx_model_flow (m->model)->cycles;
  gx_id home = cycles->innermost[insn_of (m, base.root)->block];
  if (!gx_cycle_contains_p (cycles, home, insn_of (m, insn)->block)
      && gx_use_exit_axes (m->model, insn, operand) & GX_LANE)
    base.choice = (struct gx_choice){ GX_CHOICE_USE, insn, operand };
  return base;
}

/* The base of a value that comes from no other.  */

static struct gx_base
fresh_base (const struct gx_marker *m, gx_id id)
{
  const struct gx_insn *insn = insn_of (m, id);
  bool address_p = insn->op == GX_OP_ADDRESS
                   || (insn->op == GX_OP_PURE && insn->bits == 64
                       && !insn->n_operands && !insn->adds);
  if (address_p || insn->flags & GX_INSN_POINTER)
    return (struct gx_base){ .rank = GX_RANK_POINTER, .root = id };
  if (insn->flags & GX_INSN_WIDE)
    return (struct gx_base){ .rank = GX_RANK_INTEGER, .root = id };
  return (struct gx_base){ 0 };
}

/* Return the base of the load ID.  It is a resource if the address varies by
   lane, unless the value has a known stride, like a private copy of a + i.  */

static struct gx_base
loaded_base (const struct gx_marker *m, gx_id id)
{
  struct gx_base base = fresh_base (m, id);
  if (base.rank != GX_RANK_OFFSET && gx_lane_use_p (m, id, 0)
      && gx_value_variation (m->model, id).stride == GX_STRIDE_UNKNOWN)
    base.choice = (struct gx_choice){ GX_CHOICE_LOAD, id, 0 };
  return base;
}

/* Of two integers, the uniform one is taken for the base.  */

static struct gx_base
base_of_sum (struct gx_base a, struct gx_base b)
{
  if (a.rank != b.rank)
    return a.rank > b.rank ? a : b;
  return a.rank == GX_RANK_INTEGER && chosen_p (a) && !chosen_p (b) ? b : a;
}

static struct gx_base
base_of_difference (struct gx_base a, struct gx_base b)
{
  return b.rank >= GX_RANK_CAST ? (struct gx_base){ 0 } : a;
}

/* A gather's scale is 1 if its offsets are whole addresses.  */

static struct gx_base
base_of_product (const struct gx_marker *m, gx_id id)
{
  const struct gx_insn *factor = insn_of (m, insn_of (m, id)->operands[1]);
  return factor->op == GX_OP_CONST && factor->imm == 1
             ? gx_base_of_use (m, id, 0)
             : (struct gx_base){ 0 };
}

/* An operation such as p & -16 keeps its operand's base.  One that takes a
   pointer out of a vector, or has two to choose from, gives a new base that is
   a resource if they are.  */

static struct gx_base
base_of_operation (const struct gx_marker *m, gx_id id)
{
  const struct gx_insn *insn = insn_of (m, id);
  struct gx_base best = { 0 };
  int pointers = 0;
  if (!insn->n_operands)
    return fresh_base (m, id);
  for (gx_id i = 0; i < insn->n_operands; i++)
    {
      struct gx_base base = gx_base_of_use (m, id, i);
      pointers += base.rank >= GX_RANK_CAST;
      best = base_of_sum (best, base);
    }
  if (best.rank != GX_RANK_OFFSET
      && (pointers > 1 || insn->bits != insn_of (m, best.root)->bits
          || !insn->bits))
    best.root = id;
  return best;
}

static void
merge_base (struct merged *merged, struct gx_base base)
{
  struct gx_base *best = &merged->base;
  if (base.rank == GX_RANK_OFFSET)
    merged->baseless = true;
  else if (best->rank == GX_RANK_OFFSET)
    *best = base;
  else
    {
      merged->several |= base.root != best->root;
      best->rank = base.rank > best->rank ? base.rank : best->rank;
      best->choice = chosen_p (*best) ? best->choice : base.choice;
    }
}

/* Return the base of the PHI or select ID, given the MERGED bases of its
   operands.  CHOICE is the divergent condition that picks one, if any.  */

static struct gx_base
conclude (struct merged merged, gx_id id, struct gx_choice choice)
{
  if (merged.base.rank != GX_RANK_OFFSET
      && (merged.several || merged.baseless))
    merged.base.root = id;
  if (merged.several && choice.kind != GX_CHOICE_NONE)
    merged.base.choice = choice;
  return merged.base;
}

static struct gx_base
selected_base (const struct gx_marker *m, gx_id id)
{
  struct merged merged = { 0 };
  merge_base (&merged, gx_base_of_use (m, id, 1));
  merge_base (&merged, gx_base_of_use (m, id, 2));
  return conclude (merged, id,
                   (struct gx_choice){ gx_lane_use_p (m, id, 0)
                                           ? GX_CHOICE_SELECT
                                           : GX_CHOICE_NONE,
                                       id, 0 });
}

static bool
back_edge_p (const struct finder *f, gx_id edge)
{
  const gx_id *rank = f->flow->search.rank;
  return rank[f->flow->graph.from[edge]] >= rank[f->flow->graph.to[edge]];
}

/* Return the merged base of the arguments of PHI, with those of the back edges
   only if ALL_P.  */

static struct gx_base
merged_base (const struct finder *f, gx_id phi, bool all_p)
{
  const struct gx_marker *m = f->m;
  struct merged merged = { 0 };
  GX_FOR_GROUP (edge, f->flow->graph.in, insn_of (m, phi)->block)
    if (all_p || !back_edge_p (f, edge))
      merge_base (&merged,
                  gx_base_of_use (m, phi, m->fn->edges.at[edge].slot));
    else
      merged.baseless |= f->last_pass;
  gx_id branch = f->deciders[phi];
  return conclude (merged, phi,
                   (struct gx_choice){ branch != GX_NONE ? GX_CHOICE_BRANCH
                                                         : GX_CHOICE_NONE,
                                       branch, 0 });
}

static struct gx_base
base_of_phi (const struct finder *f, gx_id phi)
{
  struct merged merged = { .base = merged_base (f, phi, false) };
  merge_base (&merged, f->carried[phi]);
  if (f->carried[phi].rank != GX_RANK_OFFSET)
    merged.base.root = phi;
  return merged.base;
}

static struct gx_base
base_of (const struct finder *f, gx_id id)
{
  const struct gx_marker *m = f->m;
  switch (insn_of (m, id)->op)
    {
    case GX_OP_PHI:
      return base_of_phi (f, id);
    case GX_OP_SELECT:
      return selected_base (m, id);
    case GX_OP_LOAD:
      return loaded_base (m, id);
    case GX_OP_COPY:
    case GX_OP_UNWRAPPED:
      return gx_base_of_use (m, id, 0);
    case GX_OP_ADD:
      return base_of_sum (gx_base_of_use (m, id, 0),
                          gx_base_of_use (m, id, 1));
    case GX_OP_SUB:
      return base_of_difference (gx_base_of_use (m, id, 0),
                                 gx_base_of_use (m, id, 1));
    case GX_OP_MUL:
      return base_of_product (m, id);
    case GX_OP_PURE:
      return base_of_operation (m, id);
    case GX_OP_PARAM:
    case GX_OP_ADDRESS:
    case GX_OP_ATOMIC:
    case GX_OP_EXTERN:
    case GX_OP_CALL:
      return fresh_base (m, id);
    default:
      return (struct gx_base){ 0 };
    }
}

/* Adjust BASE to the type and the uniformity of the value ID.  */

static struct gx_base
normalise (const struct gx_marker *m, gx_id id, struct gx_base base)
{
  const struct gx_insn *insn = insn_of (m, id);
  if (insn->bits && insn->bits < 64 && !(insn->flags & GX_INSN_POINTER))
    return (struct gx_base){ 0 };
  if (insn->flags & GX_INSN_POINTER && base.rank < GX_RANK_CAST)
    {
      base.root = base.rank == GX_RANK_OFFSET ? id : base.root;
      base.rank = GX_RANK_CAST;
    }
  if (chosen_p (base) && !(gx_value_variation (m->model, id).axes & GX_LANE))
    base = (struct gx_base){ .rank = base.rank, .root = id };
  return base;
}

/* Check PHI against its back edges.  Return whether its base must change.  */

static bool
correct (struct finder *f, gx_id phi)
{
  struct gx_base assumed = f->m->bases[phi];
  struct gx_base found = normalise (f->m, phi, merged_base (f, phi, true));
  if (found.rank <= assumed.rank && chosen_p (found) <= chosen_p (assumed)
      && (found.root == assumed.root || assumed.root == phi
          || found.rank == GX_RANK_OFFSET))
    return false;
  f->carried[phi] = found;
  f->carried[phi].root = phi;
  return true;
}

void
gx_find_bases (struct gx_marker *m)
{
  const struct gx_function *fn = m->fn;
  struct finder f
      = { .m = m,
          .flow = gx_model_flow (m->model),
          .deciders = gx_deciding_branches (&m->scratch, m->model),
          .carried = GX_NEW (&m->scratch, struct gx_base, fn->insns.count) };
  m->bases = GX_NEW (&m->scratch, struct gx_base, fn->insns.count);
  bool changed = true;
  for (int pass = 1; changed && !f.last_pass; pass++)
    {
      f.last_pass = pass == MAX_PASSES;
      GX_FOR_BLOCKS (block, f.flow)
        GX_FOR_INSNS (id, fn, block)
          m->bases[id] = normalise (m, id, base_of (&f, id));
      changed = false;
      GX_FOR_BLOCKS (block, f.flow)
        GX_FOR_PHIS (phi, fn, block)
          changed |= correct (&f, phi);
    }
}
