/* Find the counters that cannot wrap from one lane to the next.

       i = warp * 32 + lane;  do a[i] = 0; while ((i += warps * 32) < n);

   If I is unsigned it may wrap, so its stride would not survive the widening
   to an address.  But it is the lane's number plus a multiple of 32, and there
   are 32 lanes, so they all wrap together.  Low zero bits are propagated
   optimistically, as in GCC's bitwise CCP.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity/model.h"

/* A multiple of 2^ZEROS, plus the lane's number if LANE.  */
struct residue
{
  bool seen, lane;
  int zeros;
};

/* No alignment beyond that of GX_MAX_LANES is of use.  */
enum
{
  MOST_ZEROS = 10
};

static const struct residue anything = { true, false, 0 };

static struct residue
meet (struct residue a, struct residue b)
{
  if (!a.seen || !b.seen)
    return a.seen ? a : b;
  return a.lane != b.lane ? anything : a.zeros < b.zeros ? a : b;
}

static int
zeros_of (struct residue residue)
{
  return residue.lane ? 0 : residue.zeros;
}

static struct residue
combine (const struct gx_insn *insn, struct residue a, struct residue b)
{
  if (!a.seen || !b.seen)
    return (struct residue){ 0 };
  if (insn->op != GX_OP_ADD && insn->op != GX_OP_SUB)
    return (struct residue){ true, false, zeros_of (a) + zeros_of (b) };
  if (b.lane && (a.lane || insn->op == GX_OP_SUB))
    return anything;
  return (struct residue){ true, a.lane || b.lane,
                           a.zeros < b.zeros ? a.zeros : b.zeros };
}

/* Return the residue of INSN, which is no PHI, given ALL.  LANES is the bound
   on the lane's number.  */

static struct residue
evaluate (const struct gx_insn *insn, const struct residue *all, int64_t lanes)
{
  if (insn->op == GX_OP_POSITION && insn->adds == GX_LANE
      && insn->imm == lanes)
    return (struct residue){ true, true, MOST_ZEROS };
  if (insn->adds)
    return anything;
  switch (insn->op)
    {
    case GX_OP_CONST:
      return (struct residue){
        true, false, __builtin_ctzll ((uint64_t) insn->imm | 1U << MOST_ZEROS)
      };
    case GX_OP_COPY:
    case GX_OP_SIGN_EXTEND:
    case GX_OP_ZERO_EXTEND:
    case GX_OP_TRUNCATE:
    case GX_OP_UNWRAPPED:
      return all[insn->operands[0]];
    case GX_OP_PURE:
      if (insn->code != GX_CODE_MULT || insn->n_operands != 2)
        return anything;
      /* Fall through.  */
    case GX_OP_ADD:
    case GX_OP_SUB:
    case GX_OP_MUL:
      return combine (insn, all[insn->operands[0]], all[insn->operands[1]]);
    default:
      return anything;
    }
}

/* Lower the residue of ID in ALL by MORE, and queue it if that is a change.
   The sign bit does not count, so that a warp does not straddle it.  */

static void
lower (const struct gx_model *model, struct residue *all,
       struct gx_queue *changed, gx_id id, struct residue more)
{
  int bits = gx_insn (model, id)->bits;
  int most = bits > MOST_ZEROS ? MOST_ZEROS : bits ? bits - 1 : 0;
  more.zeros = more.zeros < most ? more.zeros : most;
  struct residue old = all[id];
  all[id] = meet (old, more);
  if (old.seen != all[id].seen || old.lane != all[id].lane
      || old.zeros != all[id].zeros)
    gx_enqueue (changed, id);
}

/* Return the bound that MODEL has on the lane's number, or 0.  */

static int64_t
lane_bound (const struct gx_model *model)
{
  for (gx_id id = 0; id < model->fn.insns.count; id++)
    {
      const struct gx_insn *insn = gx_insn (model, id);
      if (insn->op == GX_OP_POSITION && insn->adds == GX_LANE && insn->imm)
        return insn->imm;
    }
  return 0;
}

void
gx_mark_aligned (struct gx_model *model)
{
  int64_t lanes = lane_bound (model);
  if (!lanes)
    return;
  struct gx_arena scratch = { 0 };
  gx_id count = model->fn.insns.count;
  struct gx_graph uses = gx_make_use_graph (&scratch, &model->fn);
  struct residue *all = GX_NEW (&scratch, struct residue, count);
  struct gx_queue changed = gx_make_queue (&scratch, count);
  GX_FOR_BLOCKS (block, &model->flow)
    GX_FOR_INSNS (id, &model->fn, block)
      if (gx_insn (model, id)->op != GX_OP_PHI)
        lower (model, all, &changed, id,
               evaluate (gx_insn (model, id), all, lanes));
  while (changed.count)
    {
      gx_id value = gx_dequeue (&changed);
      GX_FOR_GROUP (use, uses.out, value)
        {
          const struct gx_insn *user = gx_insn (model, uses.to[use]);
          lower (model, all, &changed, uses.to[use],
                 user->op == GX_OP_PHI && !user->adds
                     ? all[value]
                     : evaluate (user, all, lanes));
        }
    }
  for (gx_id id = 0; id < count; id++)
    if (all[id].lane
        && (INT64_C (1) << all[id].zeros >= lanes
            || !gx_rule_p (model, GX_RULE_ALIGNMENT)))
      gx_insn (model, id)->flags |= GX_INSN_ALIGNED;
  gx_arena_release (&scratch);
}
