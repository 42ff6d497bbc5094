/* The dependence test on two addresses in a loop.

   Each address is expanded to a sum of terms.  A term is a constant, times
   loop-invariant symbols, times at most one iteration number:

       &a[i * n + j]   =   a  +  4 * n * (trip of i)  +  4 * (trip of j)

   The tests are symbolic forms of the ZIV and strong SIV tests in Goff,
   Kennedy and Tseng, "Practical Dependence Testing", on the whole address
   rather than on each subscript:

   - Equal sums that move only with the loop under test are independent.  A
     symbolic stride is assumed not to be 0.
   - So are equal sums whose inner loops cover less than one stride: above, if
     J stays below N.
   - Sums that differ by a small multiple of the stride are dependent.
   - Sums whose constant distance is no multiple of a constant stride are
     independent.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/dependence/tester.h"
#include "core/speed/slopes.h"

enum
{
  MOST_TERMS = 32,
  MOST_STEPS = 128, /* In multiplying out one value.  */
  NEAR_TRIPS = 32   /* A loop is taken to make at least so many.  */
};

struct term
{
  uint64_t factor;
  uint64_t symbols; /* The sum of the value numbers that are multiplied.  */
  gx_id cycle;      /* Whose trip number is, or 0.  */
};

struct sum
{
  struct term terms[MOST_TERMS];
  int count;
  bool irregular; /* It has a part that varies in some other way.  */
};

static void
add_term (struct sum *sum, struct term term)
{
  int i = 0;
  while (i < sum->count
         && (sum->terms[i].symbols != term.symbols
             || sum->terms[i].cycle != term.cycle))
    i++;
  if (i == MOST_TERMS)
    sum->irregular = true;
  else if (i == sum->count)
    sum->terms[sum->count++] = term;
  else
    sum->terms[i].factor += term.factor;
  if (i < MOST_TERMS && !sum->terms[i].factor)
    sum->terms[i] = sum->terms[--sum->count];
}

static struct term
negated (struct term term)
{
  term.factor = -term.factor;
  return term;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than MOST_STEPS.  */

/* Add VALUE times SCALE to SUM, looking through at most *STEPS further
   operations.  */

static void
expand_in (const struct gx_tester *t, struct sum *sum, gx_id value,
           struct term scale, int *steps)
{
  const struct gx_nest *nest = t->nest;
  value = gx_strip_conversions (nest->fn, value);
  if (nest->values[value].counter != GX_NONE)
    value = nest->values[value].counter;
  const struct gx_insn *insn = &nest->fn->insns.at[value];
  const struct gx_nest_value *known = &nest->values[value];
  bool deeper = --*steps > 0;
  if (insn->op == GX_OP_CONST)
    {
      scale.factor *= (uint64_t) insn->imm;
      add_term (sum, scale);
    }
  else if (deeper && (insn->op == GX_OP_ADD || insn->op == GX_OP_SUB))
    {
      expand_in (t, sum, insn->operands[0], scale, steps);
      expand_in (t, sum, insn->operands[1],
                 insn->op == GX_OP_SUB ? negated (scale) : scale, steps);
    }
  else if (deeper && insn->op == GX_OP_MUL)
    {
      struct sum by = { .count = 0 };
      expand_in (t, &by, insn->operands[1], scale, steps);
      sum->irregular |= by.irregular;
      for (int i = 0; i < by.count; i++)
        expand_in (t, sum, insn->operands[0], by.terms[i], steps);
    }
  else if (t->varies ? !t->varies[value] : !known->moves)
    {
      scale.symbols += known->number;
      add_term (sum, scale);
    }
  else if (deeper && known->step != GX_NONE && !scale.cycle)
    {
      if (known->start != GX_NONE)
        expand_in (t, sum, known->start, scale, steps);
      else
        add_term (sum, (struct term){ scale.factor,
                                      scale.symbols + known->number, 0 });
      scale.cycle = nest->flow.cycles.innermost[insn->block];
      expand_in (t, sum, known->step,
                 known->descends ? negated (scale) : scale, steps);
    }
  else
    sum->irregular = true;
}

/* NOLINTEND(misc-no-recursion) */

/* Add VALUE times SCALE to SUM.  */

static void
expand (const struct gx_tester *t, struct sum *sum, gx_id value,
        struct term scale)
{
  int steps = MOST_STEPS;
  expand_in (t, sum, value, scale, &steps);
}

/* What each trip of CYCLE adds to SUM.  */

static struct sum
stride_of (const struct sum *sum, gx_id cycle)
{
  struct sum stride = { .count = 0 };
  for (int i = 0; i < sum->count; i++)
    if (sum->terms[i].cycle == cycle)
      add_term (&stride, (struct term){ sum->terms[i].factor,
                                        sum->terms[i].symbols, 0 });
  return stride;
}

/* Whether DISTANCE is STRIDE times a small number other than 0.  */

static bool
near_multiple_p (const struct sum *distance, const struct sum *stride)
{
  for (int trips = -NEAR_TRIPS; trips <= NEAR_TRIPS; trips++)
    {
      struct sum rest = *distance;
      for (int i = 0; i < stride->count; i++)
        add_term (&rest,
                  (struct term){ stride->terms[i].factor * (uint64_t) trips,
                                 stride->terms[i].symbols, 0 });
      if (trips && !rest.count)
        return true;
    }
  return false;
}

static bool
constant_p (const struct sum *sum)
{
  return sum->count == 1 && !sum->terms[0].symbols && !sum->terms[0].cycle;
}

/* Return the comparison under which the exit test of CYCLE, in NEST, stays in
   the loop.  */

static enum gx_code
staying_relation (const struct gx_nest *nest, gx_id cycle)
{
  static const enum gx_code inverse[]
      = { [GX_CODE_EQ] = GX_CODE_NE, [GX_CODE_NE] = GX_CODE_EQ,
          [GX_CODE_LT] = GX_CODE_GE, [GX_CODE_LE] = GX_CODE_GT,
          [GX_CODE_GT] = GX_CODE_LE, [GX_CODE_GE] = GX_CODE_LT };
  const struct gx_insn *branch = &nest->fn->insns.at[nest->loops[cycle].test];
  enum gx_code code = nest->fn->insns.at[branch->operands[0]].code;
  GX_FOR_GROUP (edge, nest->flow.graph.out, branch->block)
    if (nest->fn->edges.at[edge].when == GX_WHEN_OTHERWISE
        && code <= GX_CODE_GE)
      return gx_cycle_contains_p (&nest->flow.cycles, cycle,
                                  nest->flow.graph.to[edge])
                 ? code
                 : inverse[code];
  return GX_CODE_OTHER;
}

/* Subtract from ROOM the greatest value of TERM, which has the trip number of
   a loop that counts up by one.  Return false if that is not known.  */

static bool
subtract_last_trip (const struct gx_tester *t, struct sum *room,
                    struct term term)
{
  const struct gx_nest *nest = t->nest;
  gx_id cycle = term.cycle;
  if (nest->loops[cycle].counter == GX_NONE || (int64_t) term.factor < 0)
    return false;
  const struct gx_insn *branch = &nest->fn->insns.at[nest->loops[cycle].test];
  const gx_id *compared = nest->fn->insns.at[branch->operands[0]].operands;
  enum gx_code code = staying_relation (nest, cycle);
  bool swapped = code == GX_CODE_GT || code == GX_CODE_GE;

  /* The loop stays while the trip number plus some R is below 0, or at 0.  One
     that tests at its end makes a further trip.  */
  bool tests_first = branch->block == nest->flow.cycles.header[cycle];
  GX_FOR_INSNS (id, nest->fn, branch->block)
    tests_first &= nest->fn->insns.at[id].op != GX_OP_STORE
                   && gx_note_of (nest->fn, id)->reach == GX_REACH_SCALAR;
  int more = (code == GX_CODE_LE || code == GX_CODE_GE) - tests_first;
  term.cycle = 0;
  expand (t, room, compared[swapped], term);
  expand (t, room, compared[!swapped], negated (term));
  add_term (room, (struct term){ -term.factor, term.symbols, cycle });
  add_term (room,
            (struct term){ term.factor * (uint64_t) -more, term.symbols, 0 });
  return code != GX_CODE_OTHER && code != GX_CODE_EQ;
}

/* Whether the loops inside the one under test move ADDRESS by less than STRIDE
   in all.  The values in their bounds are taken not to be negative.  */

static bool
within_stride_p (const struct gx_tester *t, const struct sum *address,
                 const struct sum *stride)
{
  struct sum room = *stride;
  for (int i = 0; i < address->count; i++)
    if (address->terms[i].cycle && address->terms[i].cycle != t->cycle
        && !subtract_last_trip (t, &room, address->terms[i]))
      return false;
  bool spare = false;
  for (int i = 0; i < room.count; i++)
    {
      if (room.terms[i].cycle || (int64_t) room.terms[i].factor < 0)
        return false;
      spare |= !room.terms[i].symbols;
    }
  return spare && !room.irregular;
}

/* For two addresses that are DISTANCE apart, and move by STRIDE.  INNER says
   whether they also move with a loop inside.  */

static enum gx_overlap
test_distance (const struct sum *distance, const struct sum *stride,
               bool inner)
{
  if (!distance->count)
    return !stride->count ? (inner ? GX_OVERLAPPING : GX_FIXED)
                          : (inner ? GX_UNDECIDED : GX_DISJOINT);
  if (!stride->count)
    return constant_p (distance) && !inner ? GX_DISJOINT : GX_UNDECIDED;
  if (near_multiple_p (distance, stride))
    return GX_OVERLAPPING;

  /* Two fields of a structure.  */
  int64_t step = (int64_t) stride->terms[0].factor;
  return !inner && constant_p (distance) && constant_p (stride) && step != -1
                 && (int64_t) distance->terms[0].factor % step
             ? GX_DISJOINT
             : GX_UNDECIDED;
}

enum gx_overlap
gx_test_addresses (const struct gx_tester *t, gx_id a, gx_id b)
{
  const struct term one = { 1, 0, 0 };
  struct sum address = { .count = 0 };
  expand (t, &address, a, one);
  struct sum distance = address;
  expand (t, &distance, b, negated (one));
  if (distance.irregular)
    return t->nest->values[a].number == t->nest->values[b].number
               ? GX_SCATTERED
               : GX_UNDECIDED;
  struct sum stride = stride_of (&address, t->cycle);
  bool inner = false;
  for (int i = 0; i < address.count; i++)
    if (address.terms[i].cycle && address.terms[i].cycle != t->cycle)
      {
        struct sum other = stride_of (&address, address.terms[i].cycle);
        struct sum same = other;
        for (int k = 0; k < stride.count; k++)
          add_term (&same, negated (stride.terms[k]));
        if (!same.count)
          return GX_OVERLAPPING;
        inner = true;
      }
  if (inner && !distance.count && within_stride_p (t, &address, &stride))
    return GX_DISJOINT;
  return test_distance (&distance, &stride, inner);
}

gx_id
gx_contiguous_loop (const struct gx_nest *nest, gx_id access)
{
  const struct gx_insn *insn = &nest->fn->insns.at[access];
  struct sum address = { .count = 0 };
  expand (&(struct gx_tester){ .nest = nest }, &address, insn->operands[0],
          (struct term){ 1, 0, 0 });
  for (int i = 0; i < address.count; i++)
    {
      const struct term *term = &address.terms[i];
      if (term->cycle && !term->symbols
          && gx_in_loop_p (nest, term->cycle, access)
          && (term->factor == (uint64_t) insn->imm
              || -term->factor == (uint64_t) insn->imm))
        return term->cycle;
    }
  return 0;
}
