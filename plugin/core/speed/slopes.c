/* Estimate the lane stride that most warps see; slopes.h calls it a slope.

   A proved stride is taken as it is.  Other values get a slope from their
   operands', in reverse postorder until nothing changes, as if no sum wrapped
   and each row of a collapsed loop were longer than a warp:

       n = lane + 32 * gang      1
       i = n / columns           0
       j = n % columns           1
       j * rows + i              rows

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/speed/slopes.h"

enum
{
  MOST_SWEEPS = 16,
  SHORTEST_ROW = 32
};

static const struct gx_slope unknown = { GX_SLOPE_UNKNOWN, GX_NONE, 0 },
                             symbolic = { GX_SLOPE_SYMBOLIC, GX_NONE, 0 };

static struct gx_slope
constant (int64_t step)
{
  return (struct gx_slope){ GX_SLOPE_CONSTANT, GX_NONE, step };
}

static bool
same_p (struct gx_slope a, struct gx_slope b)
{
  return a.kind == b.kind && a.factor == b.factor && a.step == b.step;
}

struct gx_slope
gx_use_slope (const struct gx_slopes *slopes, gx_id insn, gx_id operand)
{
  struct gx_variation proved = gx_use_variation (slopes->model, insn, operand);
  if (proved.stride == GX_STRIDE_CONSTANT)
    return constant (proved.step);
  if (gx_use_exit_axes (slopes->model, insn, operand) & GX_LANE)
    return unknown;
  return slopes->values[slopes->fn->insns.at[insn].operands[operand]];
}

static struct gx_slope
scaled (struct gx_slope slope, int64_t times)
{
  slope.step = (int64_t) ((uint64_t) slope.step * (uint64_t) times);
  return slope;
}

static struct gx_slope
sum (struct gx_slope a, struct gx_slope b)
{
  if (gx_flat_p (a) || gx_flat_p (b))
    return gx_flat_p (a) ? b : a;
  if (a.kind == GX_SLOPE_CONSTANT && b.kind == GX_SLOPE_CONSTANT)
    return constant ((int64_t) ((uint64_t) a.step + (uint64_t) b.step));
  struct gx_slope worse = a.kind >= b.kind ? a : b;
  worse.step = 0;
  return worse;
}

/* SLOPE times the value FACTOR, which all lanes have in common.  */

static struct gx_slope
times_value (const struct gx_function *fn, struct gx_slope slope, gx_id factor)
{
  if (fn->insns.at[factor].op == GX_OP_CONST)
    return scaled (slope, fn->insns.at[factor].imm);
  if (slope.kind == GX_SLOPE_CONSTANT && slope.step)
    return (struct gx_slope){ GX_SLOPE_SYMBOLIC, factor, slope.step };
  slope.step = 0;
  return slope;
}

static struct gx_slope
product (const struct gx_slopes *s, gx_id id)
{
  const gx_id *operands = s->fn->insns.at[id].operands;
  struct gx_slope a = gx_use_slope (s, id, 0), b = gx_use_slope (s, id, 1);
  return gx_flat_p (b)   ? times_value (s->fn, a, operands[1])
         : gx_flat_p (a) ? times_value (s->fn, b, operands[0])
                         : unknown;
}

/* Whether the division, remainder, shift or mask ID splits consecutive numbers
   into rows of at least a warp, as for a collapsed loop.  */

static bool
long_rows_p (const struct gx_slopes *s, gx_id id)
{
  const struct gx_insn *insn = &s->fn->insns.at[id];
  const struct gx_insn *by = &s->fn->insns.at[insn->operands[1]];
  struct gx_slope dividend = gx_use_slope (s, id, 0);
  if (dividend.kind != GX_SLOPE_CONSTANT
      || (dividend.step != 1 && dividend.step != -1)
      || !gx_flat_p (gx_use_slope (s, id, 1)))
    return false;
  if (by->op != GX_OP_CONST)
    return insn->imm == GX_PURE_QUOTIENT || insn->imm == GX_PURE_REMAINDER;
  if (insn->imm == GX_PURE_HIGH_BITS)
    return by->imm >= __builtin_ctz (SHORTEST_ROW);
  if (insn->imm == GX_PURE_LOW_BITS)
    return by->imm % SHORTEST_ROW == SHORTEST_ROW - 1;
  return by->imm >= SHORTEST_ROW;
}

/* Return the slope of an arbitrary operation ID: 0 if all its operands'
   are.  */

static struct gx_slope
opaque (const struct gx_slopes *s, gx_id id)
{
  const struct gx_insn *insn = &s->fn->insns.at[id];
  if (insn->adds & GX_LANE)
    return unknown;
  for (gx_id k = 0; k < insn->n_operands; k++)
    if (!gx_flat_p (gx_use_slope (s, id, k)))
      return unknown;
  return constant (0);
}

static struct gx_slope
pure (const struct gx_slopes *s, gx_id id)
{
  int64_t kind = s->fn->insns.at[id].imm;
  if (kind == GX_PURE_OTHER || !long_rows_p (s, id))
    return opaque (s, id);
  return kind == GX_PURE_REMAINDER || kind == GX_PURE_LOW_BITS
             ? gx_use_slope (s, id, 0)
             : constant (0);
}

/* Return the slope of the comparison ID.  A bound on an index diverges in one
   warp only, so it counts as uniform.  */

static struct gx_slope
comparison (const struct gx_slopes *s, gx_id id)
{
  return gx_use_slope (s, id, 0).kind <= GX_SLOPE_SYMBOLIC
                 && gx_use_slope (s, id, 1).kind <= GX_SLOPE_SYMBOLIC
             ? constant (0)
             : unknown;
}

static struct gx_slope
load (const struct gx_slopes *s, gx_id id)
{
  struct gx_slope address = gx_use_slope (s, id, 0);
  if (address.kind == GX_SLOPE_UNKNOWN || s->fn->insns.at[id].adds & GX_LANE)
    return unknown;
  return gx_flat_p (address) ? address
                             : (struct gx_slope){ GX_SLOPE_LOADED, id, 0 };
}

/* Return the join of the slopes A and B.  */

static struct gx_slope
either (struct gx_slope a, struct gx_slope b)
{
  if (a.kind == GX_SLOPE_UNSEEN || b.kind == GX_SLOPE_UNSEEN || same_p (a, b))
    return a.kind == GX_SLOPE_UNSEEN ? b : a;
  if (a.kind <= GX_SLOPE_SYMBOLIC && b.kind <= GX_SLOPE_SYMBOLIC)
    return symbolic;
  return a.kind >= b.kind ? a : b;
}

/* Return the slope of a PHI or select whose operands have the slope VALUES.
   If its condition diverges (SPLIT), only a common nonzero stride
   survives.  */

static struct gx_slope
chosen (struct gx_slope values, bool split)
{
  return split && (gx_flat_p (values) || same_p (values, symbolic)) ? unknown
                                                                    : values;
}

/* Whether lanes usually come to BLOCK by different edges.  */

static bool
split_join_p (const struct gx_slopes *s, gx_id block)
{
  const struct gx_flow *flow = gx_model_flow (s->model);
  if (flow->cycles.header[flow->cycles.innermost[block]] == block)
    return false;
  gx_id top = flow->dominators.nodes[block].parent;
  GX_FOR_GROUP (edge, flow->graph.in, block)
    for (gx_id from = flow->graph.from[edge], steps = 0;;
         from = flow->dominators.nodes[from].parent)
      {
        gx_id last = s->fn->blocks.at[from].last;
        if (++steps > MOST_SWEEPS
            || (last != GX_NONE && s->fn->insns.at[last].op == GX_OP_BRANCH
                && !gx_flat_p (gx_use_slope (s, last, 0))))
          return true;
        if (from == top)
          break;
      }
  return false;
}

static struct gx_slope
phi (const struct gx_slopes *s, gx_id id)
{
  const struct gx_insn *insn = &s->fn->insns.at[id];
  struct gx_slope slope = s->values[id];
  GX_FOR_GROUP (edge, gx_model_flow (s->model)->graph.in, insn->block)
    slope = either (slope, gx_use_slope (s, id, s->fn->edges.at[edge].slot));
  return chosen (slope, split_join_p (s, insn->block));
}

static struct gx_slope
derive (const struct gx_slopes *s, gx_id id)
{
  const struct gx_insn *insn = &s->fn->insns.at[id];
  if (gx_conversion_p (insn))
    return gx_use_slope (s, id, 0);
  switch (insn->op)
    {
    case GX_OP_ADD:
    case GX_OP_SUB:
      return sum (
          gx_use_slope (s, id, 0),
          scaled (gx_use_slope (s, id, 1), insn->op == GX_OP_SUB ? -1 : 1));
    case GX_OP_MUL:
      return product (s, id);
    case GX_OP_EQUAL:
    case GX_OP_ORDER:
      return comparison (s, id);
    case GX_OP_SELECT:
      return chosen (either (gx_use_slope (s, id, 1), gx_use_slope (s, id, 2)),
                     !gx_flat_p (gx_use_slope (s, id, 0)));
    case GX_OP_PURE:
      return pure (s, id);
    case GX_OP_PARAM:
      return s->parameters ? s->parameters[insn->imm] : unknown;
    case GX_OP_LOAD:
      return load (s, id);
    case GX_OP_PHI:
      return phi (s, id);
    default:
      return unknown;
    }
}

/* An exit test diverges if its operands have different slopes, although
   comparison counts it as uniform: each lane reaches the bound in a different
   iteration.  */

bool
gx_uneven_exit_p (const struct gx_slopes *slopes, gx_id branch)
{
  if (!gx_flat_p (gx_use_slope (slopes, branch, 0)))
    return true;
  gx_id test = slopes->fn->insns.at[branch].operands[0];
  unsigned op = slopes->fn->insns.at[test].op;
  return (op == GX_OP_EQUAL || op == GX_OP_ORDER)
         && !same_p (gx_use_slope (slopes, test, 0),
                     gx_use_slope (slopes, test, 1));
}

/* Update all slopes once, and return whether any changed.  Unless ESTIMATE,
   take only proved strides.  */

static bool
sweep (struct gx_slopes *s, bool estimate)
{
  bool changed = false;
  GX_FOR_BLOCKS (block, gx_model_flow (s->model))
    GX_FOR_INSNS (id, s->fn, block)
      {
        struct gx_variation proved = gx_value_variation (s->model, id);
        struct gx_slope slope = proved.stride == GX_STRIDE_CONSTANT
                                    ? constant (proved.step)
                                : estimate ? derive (s, id)
                                           : unknown;
        if (proved.stride == GX_STRIDE_SYMBOLIC
            && slope.kind > GX_SLOPE_SYMBOLIC)
          slope = symbolic;
        changed |= !same_p (slope, s->values[id]);
        s->values[id] = slope;
      }
  return changed;
}

struct gx_slopes
gx_find_slopes (struct gx_arena *arena, const struct gx_function *fn,
                const struct gx_model *model,
                const struct gx_slope *parameters)
{
  struct gx_slopes slopes
      = { fn, model, parameters,
          GX_NEW (arena, struct gx_slope, fn->insns.count) };
  for (int sweeps = 0; sweeps < MOST_SWEEPS; sweeps++)
    if (!sweep (&slopes, true))
      return slopes;
  sweep (&slopes, false);
  return slopes;
}
