/* Recover the user's loops from expanded directives: their induction
   variables, their partitioning and their reductions.

   A loop is partitioned ("shared") on an axis if its counter starts from the
   thread's position on that axis:

       start = chunk * omp_get_thread_num ();
       for (i = start; i < start + chunk; i++)

   The counter of such a loop does not pass that dependence on.  So any other
   value that is computed from a position belongs to the thread, and not to an
   iteration.

   1. Find the start and step of each header PHI, and each loop's counter.
   2. In reverse postorder, give each value a hashed value number and a base
      pointer, and find how each loop is partitioned.
   3. Find the counters that live in memory.

   A reduction is recognised on demand, as a chain of uses that applies one
   associative operator.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/dependence/tester.h"
#include "core/speed/slopes.h"
#include "core/speed/work.h"

#include <string.h>

static uint64_t
mix (uint64_t number, uint64_t more)
{
  number = (number ^ more) * UINT64_C (0x9e3779b97f4a7c15) + more;
  return (number ^ number >> 29) * UINT64_C (0xbf58476d1ce4e5b9);
}

/* VALUE of FN without conversions, or a PHI that chooses between equals.  */

static const struct gx_insn *
stripped (const struct gx_function *fn, gx_id value)
{
  const struct gx_insn *insn = &fn->insns.at[gx_strip_conversions (fn, value)];
  for (gx_id k = 1; insn->op == GX_OP_PHI && k < insn->n_operands; k++)
    if (insn->operands[k] != insn->operands[0])
      return insn;
  return insn->op == GX_OP_PHI
             ? &fn->insns.at[gx_strip_conversions (fn, insn->operands[0])]
             : insn;
}

/* Whether VALUE of NEST is PHI, or another PHI with the same operands.  */

static bool
same_phi_p (const struct gx_nest *nest, gx_id value, gx_id phi)
{
  const struct gx_insn *a = &nest->fn->insns.at[value],
                       *b = &nest->fn->insns.at[phi];
  return a->op == GX_OP_PHI && a->block == b->block
         && memcmp (a->operands, b->operands,
                    (size_t) b->n_operands * sizeof *b->operands)
                == 0;
}

/* Find the start and the step of PHI, in the header of CYCLE.  */

static void
describe_phi (struct gx_nest *nest, gx_id cycle, gx_id phi)
{
  const struct gx_function *fn = nest->fn;
  const struct gx_flow *flow = &nest->flow;
  gx_id next = gx_value_brought (fn, flow, phi, true);
  struct gx_nest_value *value = &nest->values[phi];
  value->start = gx_value_brought (fn, flow, phi, false);
  const struct gx_insn *sum = next == GX_NONE ? NULL : stripped (fn, next);
  if (!sum || (sum->op != GX_OP_ADD && sum->op != GX_OP_SUB))
    return;
  value->descends = sum->op == GX_OP_SUB;
  for (int k = 0; k < 2 - value->descends; k++)
    {
      gx_id step = gx_strip_conversions (fn, sum->operands[1 - k]);
      if (same_phi_p (nest, gx_strip_conversions (fn, sum->operands[k]), phi)
          && !gx_in_loop_p (nest, cycle, step))
        value->step = step;
    }
}

/* The counter of CYCLE that VALUE is, or is one step from; or GX_NONE.  */

static gx_id
counter_in (const struct gx_nest *nest, gx_id cycle, gx_id value)
{
  const struct gx_insn *insn = stripped (nest->fn, value);
  bool sum = insn->op == GX_OP_ADD || insn->op == GX_OP_SUB;
  for (int k = 0; k <= sum; k++)
    {
      gx_id id
          = gx_strip_conversions (nest->fn, sum ? insn->operands[k] : value);
      if (nest->fn->insns.at[id].block == nest->flow.cycles.header[cycle]
          && nest->values[id].step != GX_NONE)
        return id;
    }
  return GX_NONE;
}

/* The name of COUNTER, which the branch TEST compares.  If GCC has made the
   counter, that of the first variable that is a linear function of it.  */

static const char *
index_name (const struct gx_nest *nest, gx_id counter, gx_id test)
{
  const struct gx_function *fn = nest->fn;
  gx_id cycle = nest->flow.cycles.innermost[fn->insns.at[counter].block];
  gx_id values[8] = { counter };
  size_t count = 1;
  for (size_t i = 0; i < count; i++)
    {
      const struct gx_note *note = gx_note_of (fn, values[i]);
      if (note->name || fn->insns.at[test].imm == GX_ORIGIN_USER)
        return note->name;
      GX_FOR_GROUP (use, nest->uses.out, values[i])
        {
          const struct gx_insn *user = &fn->insns.at[nest->uses.to[use]];
          if (count < sizeof values / sizeof *values
              && !(user->flags & GX_INSN_POINTER)
              && (gx_conversion_p (user)
                  || (user->op == GX_OP_ADD
                      && !(gx_in_loop_p (nest, cycle, user->operands[0])
                           && gx_in_loop_p (nest, cycle, user->operands[1])))))
            values[count++] = nest->uses.to[use];
        }
    }
  return NULL;
}

/* If BLOCK ends by comparing a counter in order to leave its loop, note that.
 */

static void
find_counter (struct gx_nest *nest, gx_id block)
{
  const struct gx_function *fn = nest->fn;
  gx_id cycle = nest->flow.cycles.innermost[block];
  struct gx_loop *loop = &nest->loops[cycle];
  if (loop->counter != GX_NONE || !gx_leaves_cycle_p (&nest->flow, block))
    return;
  loop->test = fn->blocks.at[block].last;
  const struct gx_insn *test
      = &fn->insns.at[fn->insns.at[loop->test].operands[0]];
  if (test->op == GX_OP_EQUAL || test->op == GX_OP_ORDER)
    for (int k = 0; k < 2 && loop->counter == GX_NONE; k++)
      loop->counter = counter_in (nest, cycle, test->operands[k]);
  if (loop->counter != GX_NONE)
    loop->index = index_name (nest, loop->counter, loop->test);
}

/* Whether the value number of INSN is a hash of its operands' numbers.  */

static bool
numbered_by_operands_p (const struct gx_insn *insn)
{
  return insn->op == GX_OP_CONST || insn->op == GX_OP_ADD
         || insn->op == GX_OP_SUB || insn->op == GX_OP_MUL
         || insn->op == GX_OP_LOAD
         || (insn->op == GX_OP_PURE && insn->code != GX_CODE_OTHER);
}

/* Compute the gx_nest_value of ID from its operands.  Those on back edges are
   still blank.  */

static void
describe_value (struct gx_nest *nest, gx_id id)
{
  const struct gx_insn *insn = &nest->fn->insns.at[id];
  struct gx_nest_value *value = &nest->values[id];
  bool offset = insn->op == GX_OP_ADD || insn->op == GX_OP_PHI
                || gx_conversion_p (insn);
  bool call = insn->op == GX_OP_EXTERN || insn->op == GX_OP_CALL;
  value->number = numbered_by_operands_p (insn)
                      ? mix (mix (insn->op, insn->code), (uint64_t) insn->imm)
                      : mix (GX_OP_FIRST_FREE, (uint64_t) id);
  value->own = insn->op == GX_OP_POSITION              ? insn->adds
               : call && insn->flags & GX_INSN_POINTER ? GX_GANG | GX_WORKER
                                                       : 0;
  value->moves
      = insn->op == GX_OP_PHI && nest->flow.cycles.innermost[insn->block];
  value->simd_lane = insn->code == GX_CODE_SIMD_LANE;
  value->object = insn->op == GX_OP_ADDRESS ? (gx_id) insn->imm : GX_NONE;
  for (gx_id k = 0; k < insn->n_operands; k++)
    {
      const struct gx_nest_value *operand = &nest->values[insn->operands[k]];
      if (numbered_by_operands_p (insn))
        value->number = mix (value->number, operand->number);
      value->own |= operand->own;
      value->moves |= operand->moves;
      value->simd_lane |= operand->simd_lane && insn->op != GX_OP_LOAD;
      if (offset && value->object == GX_NONE)
        value->object = operand->object;
      if (offset && value->root == GX_NONE
          && (insn->op != GX_OP_PHI || value->step != GX_NONE))
        value->root = operand->root;
    }
  if (gx_conversion_p (insn))
    value->number = nest->values[insn->operands[0]].number;

  /* libgomp hands out chunks through temporaries.  */
  gx_id from = insn->op == GX_OP_LOAD ? nest->values[insn->operands[0]].object
                                      : GX_NONE;
  if (from != GX_NONE && !nest->fn->objects.at[from].name && insn->bits)
    value->own |= nest->openacc ? 0 : GX_WORKER;

  /* The address of a global variable is a constant of 64 bits.  */
  if (value->root == GX_NONE
      && (insn->flags & GX_INSN_POINTER || insn->op == GX_OP_ADDRESS
          || (insn->op == GX_OP_PURE && !insn->n_operands
              && insn->bits == 64)))
    value->root = id;
}

/* Find how CYCLE is partitioned, once the PHIs of its header are described.
   In OpenMP the user can ask for a position too, and libgomp can hand out
   chunks; there the test must be one that GCC made.  */

static void
find_directive (struct gx_nest *nest, gx_id cycle)
{
  struct gx_loop *loop = &nest->loops[cycle];
  if (loop->counter == GX_NONE)
    return;
  gx_axes axes = nest->values[loop->counter].own;
  if (nest->openacc)
    loop->shared = axes;
  else if (nest->fn->insns.at[loop->test].imm == GX_ORIGIN_SCHEDULING)
    loop->shared = axes ? axes : GX_WORKER;
  gx_id parent = gx_cycle_parent (&nest->flow.cycles, cycle);
  struct gx_loop *outer = &nest->loops[parent];
  outer->chunks |= nest->openacc && outer->counter != GX_NONE && !outer->index
                   && !outer->shared
                   && nest->fn->insns.at[outer->test].imm != GX_ORIGIN_USER
                   && gx_group_size (&nest->uses.out, outer->counter) <= 2;
  for (; loop->shared && parent;
       parent = gx_cycle_parent (&nest->flow.cycles, parent))
    nest->loops[parent].encloses_shared = true;
  GX_FOR_PHIS (phi, nest->fn, nest->flow.cycles.header[cycle])
    {
      struct gx_nest_value *value = &nest->values[phi];
      bool index = !loop->index && value->own && phi != loop->counter;
      if (!loop->shared || (phi != loop->counter && !index))
        continue;
      loop->collapsed |= index;
      value->own = 0;
      value->index = index;
    }
}

/* Count INSN, the instruction ID, for the loops around it.  */

static void
measure (struct gx_nest *nest, const struct gx_insn *insn, gx_id id)
{
  const struct gx_place *place = &gx_note_of (nest->fn, id)->place;
  bool access = insn->op >= GX_OP_LOAD && insn->op <= GX_OP_SPAWN;
  for (gx_id cycle = nest->flow.cycles.innermost[insn->block]; cycle;
       cycle = gx_cycle_parent (&nest->flow.cycles, cycle))
    {
      struct gx_loop *loop = &nest->loops[cycle];
      loop->size += access;
      loop->stores += access && insn->op != GX_OP_LOAD
                      && insn->op != GX_OP_EXTERN
                      && !(insn->flags & GX_INSN_CLOBBER);
      if (loop->counter != GX_NONE
          && place->line > gx_note_of (nest->fn, loop->test)->place.line
          && (!loop->first_line || place->line < loop->first_line))
        loop->first_line = place->line;
    }
}

/* The load that STORE of NEST adds a constant to, if it stores the sum back;
   else GX_NONE.  */

static gx_id
incremented_load (const struct gx_nest *nest, const struct gx_insn *store)
{
  const struct gx_insn *insns = nest->fn->insns.at;
  const struct gx_insn *sum
      = store->op == GX_OP_STORE ? &insns[store->operands[1]] : NULL;
  return sum && sum->op == GX_OP_ADD
                 && insns[sum->operands[1]].op == GX_OP_CONST
                 && insns[sum->operands[0]].op == GX_OP_LOAD
                 && nest->values[insns[sum->operands[0]].operands[0]].number
                        == nest->values[store->operands[0]].number
             ? sum->operands[0]
             : GX_NONE;
}

/* The index of a loop in "acc kernels" is mapped like any variable, so it may
   stay in memory.  If STORE increments such an index, make all loads of it
   stand for the loop's counter.  */

static void
find_counter_in_memory (struct gx_nest *nest, gx_id store)
{
  const struct gx_function *fn = nest->fn;
  const struct gx_insn *insn = &fn->insns.at[store];
  gx_id cycle = nest->flow.cycles.innermost[insn->block];
  gx_id load = incremented_load (nest, insn);
  struct gx_loop *loop = &nest->loops[cycle];
  if (load == GX_NONE || loop->counter != GX_NONE || loop->test == GX_NONE
      || gx_note_of (fn, store)->reach != GX_REACH_SCALAR)
    return;
  const struct gx_insn *test
      = &fn->insns.at[fn->insns.at[loop->test].operands[0]];
  bool tested = false;
  for (gx_id k = 0; k < test->n_operands; k++)
    tested |= test->operands[k] == insn->operands[1]
              || nest->values[test->operands[k]].number
                     == nest->values[load].number;
  if (!tested)
    return;
  loop->counter = load;
  loop->index = gx_note_of (fn, store)->base;
  loop->home = nest->values[insn->operands[0]].number;
  GX_FOR_PHIS (phi, fn, nest->flow.cycles.header[cycle])
    if (gx_value_brought (fn, &nest->flow, phi, true) == insn->operands[1])
      loop->counter = phi;
  nest->values[loop->counter].step
      = fn->insns.at[insn->operands[1]].operands[1];
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (nest->values[id].number == nest->values[load].number
        && gx_in_loop_p (nest, cycle, id))
      nest->values[id].counter = loop->counter;
}

struct gx_nest *
gx_find_loops (struct gx_arena *arena, const struct gx_function *fn,
               bool openacc)
{
  struct gx_nest *nest = GX_NEW (arena, struct gx_nest, 1);
  nest->fn = fn;
  nest->openacc = openacc;
  nest->flow = gx_make_flow (arena, fn);
  nest->uses = gx_make_use_graph (arena, fn);
  const struct gx_cycles *cycles = &nest->flow.cycles;
  nest->loops = GX_NEW (arena, struct gx_loop, cycles->count);
  nest->values = GX_NEW (arena, struct gx_nest_value, fn->insns.count);
  for (gx_id id = 0; id < fn->insns.count; id++)
    nest->values[id] = (struct gx_nest_value){ .object = GX_NONE,
                                               .root = GX_NONE,
                                               .start = GX_NONE,
                                               .step = GX_NONE,
                                               .counter = GX_NONE };
  for (gx_id cycle = 0; cycle < cycles->count; cycle++)
    {
      nest->loops[cycle]
          = (struct gx_loop){ .counter = GX_NONE, .test = GX_NONE };
      if (cycle)
        GX_FOR_PHIS (phi, fn, cycles->header[cycle])
          describe_phi (nest, cycle, phi);
    }
  GX_FOR_BLOCKS (block, &nest->flow)
    find_counter (nest, block);
  GX_FOR_BLOCKS (block, &nest->flow)
    {
      GX_FOR_PHIS (phi, fn, block)
        describe_value (nest, phi);
      if (cycles->header[cycles->innermost[block]] == block)
        find_directive (nest, cycles->innermost[block]);
      GX_FOR_INSNS (id, fn, block)
        if (fn->insns.at[id].op != GX_OP_PHI)
          {
            describe_value (nest, id);
            measure (nest, &fn->insns.at[id], id);
          }
    }
  GX_FOR_BLOCKS (block, &nest->flow)
    GX_FOR_INSNS (id, fn, block)
      find_counter_in_memory (nest, id);
  return nest;
}

/* The operator that INSN applies to its operand number K, if the order of such
   operations does not matter; else GX_CODE_OTHER.  */

static enum gx_code
operator_of (const struct gx_insn *insn, gx_id k)
{
  if (insn->op == GX_OP_SUB || insn->code == GX_CODE_MINUS)
    return k == 0 ? GX_CODE_PLUS : GX_CODE_OTHER;
  if (insn->op == GX_OP_ADD || insn->op == GX_OP_MUL)
    return insn->op == GX_OP_ADD ? GX_CODE_PLUS : GX_CODE_MULT;
  return insn->code == GX_CODE_PLUS || insn->code == GX_CODE_MULT
                 || (insn->code >= GX_CODE_MIN && insn->code <= GX_CODE_XOR)
             ? insn->code
             : GX_CODE_OTHER;
}

/* The values that a reduction passes through.  */
struct chain
{
  gx_id links[64];
  size_t count;
};

static bool
linked_p (const struct chain *chain, gx_id value)
{
  for (size_t i = 0; i < chain->count; i++)
    if (chain->links[i] == value)
      return true;
  return false;
}

/* Whether the link ID of CHAIN, in NEST, only passes the running value on, or
   applies *CODE to it.  Set *CODE if it is not set.  */

static bool
sound_link_p (const struct gx_nest *nest, const struct chain *chain, gx_id id,
              enum gx_code *code)
{
  const struct gx_insn *insn = &nest->fn->insns.at[id];
  const struct gx_insn *first = &nest->fn->insns.at[chain->links[0]];
  gx_id linked = 0, last = 0;
  for (gx_id k = 0; k < insn->n_operands; k++)
    if (linked_p (chain, insn->operands[k]))
      linked++, last = k;
  if (insn->op == GX_OP_STORE)
    return first->op == GX_OP_LOAD && linked == 1 && last == 1
           && nest->values[insn->operands[0]].number
                  == nest->values[first->operands[0]].number;
  if (insn->op == GX_OP_PHI)
    return linked == insn->n_operands;
  if (gx_conversion_p (insn))
    return true;
  if (*code == GX_CODE_OTHER)
    *code = operator_of (insn, last);
  return linked == 1 && *code != GX_CODE_OTHER
         && *code == operator_of (insn, last);
}

/* Extend CHAIN to all that depends on it inside CYCLE of NEST, and return the
   one operator that is applied on the way, or GX_CODE_OTHER.  */

static enum gx_code
follow_chain (const struct gx_nest *nest, gx_id cycle, struct chain *chain)
{
  for (size_t i = 0; i < chain->count; i++)
    GX_FOR_GROUP (use, nest->uses.out, chain->links[i])
      {
        gx_id user = nest->uses.to[use];
        if (!gx_in_loop_p (nest, cycle, user) || linked_p (chain, user))
          continue;
        if (chain->count == sizeof chain->links / sizeof *chain->links)
          return GX_CODE_OTHER;
        chain->links[chain->count++] = user;
      }
  enum gx_code code = GX_CODE_OTHER;
  for (size_t i = 1; i < chain->count; i++)
    if (!sound_link_p (nest, chain, chain->links[i], &code))
      return GX_CODE_OTHER;
  return code;
}

enum gx_code
gx_reduction_code (const struct gx_nest *nest, gx_id phi)
{
  struct chain chain = { { phi }, 1 };
  enum gx_code code = follow_chain (
      nest, nest->flow.cycles.innermost[nest->fn->insns.at[phi].block],
      &chain);
  return linked_p (&chain, gx_value_brought (nest->fn, &nest->flow, phi, true))
             ? code
             : GX_CODE_OTHER;
}

enum gx_code
gx_update_code (const struct gx_nest *nest, gx_id load)
{
  struct chain chain = { { load }, 1 };
  enum gx_code code = follow_chain (nest, 0, &chain);
  for (size_t i = 0; i < chain.count; i++)
    if (nest->fn->insns.at[chain.links[i]].op == GX_OP_STORE)
      return code;
  return GX_CODE_OTHER;
}

gx_id
gx_lanes_around (const struct gx_nest *nest, gx_id cycle)
{
  do
    cycle = gx_cycle_parent (&nest->flow.cycles, cycle);
  while (cycle && !(nest->loops[cycle].shared & GX_LANE));
  return cycle;
}

/* Whether VALUE of NEST may be computed from the header PHI.  */

static bool
depends_p (const struct gx_nest *nest, gx_id value, gx_id phi)
{
  gx_id cycle = nest->flow.cycles.innermost[nest->fn->insns.at[phi].block];
  gx_id pending[128] = { value };
  const size_t room = sizeof pending / sizeof *pending;
  size_t count = 1;
  for (size_t i = 0; i < count; i++)
    {
      const struct gx_insn *insn = &nest->fn->insns.at[pending[i]];
      const struct gx_nest_value *known = &nest->values[pending[i]];
      if (!gx_in_loop_p (nest, cycle, pending[i]))
        continue;
      if (pending[i] == phi || count + (size_t) insn->n_operands > room)
        return true;
      if (insn->op == GX_OP_PHI && known->step != GX_NONE
          && known->start != GX_NONE)
        pending[count++] = known->start;
      else
        for (gx_id k = 0; k < insn->n_operands; k++)
          pending[count++] = insn->operands[k];
    }
  return false;
}

bool
gx_interchangeable_p (const struct gx_nest *nest, gx_id cycle)
{
  const struct gx_loop *outer = &nest->loops[cycle];
  for (gx_id c = cycle + 1; outer->shared && c < nest->flow.cycles.count; c++)
    {
      const struct gx_loop *inner = &nest->loops[c];
      if (!(inner->shared & GX_LANE)
          || !gx_tree_contains_p (&nest->flow.cycles.nesting, cycle, c))
        continue;
      return inner->stores == outer->stores
             && !depends_p (nest, nest->fn->insns.at[inner->test].operands[0],
                            outer->counter);
    }
  return false;
}

bool
gx_collapsible_p (const struct gx_nest *nest, gx_id cycle)
{
  const struct gx_cycles *cycles = &nest->flow.cycles;
  const struct gx_loop *inner = &nest->loops[cycle];
  gx_id outer = gx_cycle_parent (cycles, cycle);
  gx_id test = nest->loops[outer].test;
  if (test == GX_NONE || nest->fn->insns.at[test].imm != GX_ORIGIN_SCHEDULING
      || inner->counter == GX_NONE
      || inner->stores != nest->loops[outer].stores)
    return false;
  GX_FOR_PHIS (phi, nest->fn, cycles->header[outer])
    if (depends_p (nest, nest->fn->insns.at[inner->test].operands[0], phi))
      return false;
  return true;
}

/* Whether the instruction ID of NEST reads, writes or hands on OBJECT.  */

static bool
uses_object_p (const struct gx_nest *nest, gx_id id, gx_id object)
{
  const struct gx_insn *insn = &nest->fn->insns.at[id];
  if (insn->op >= GX_OP_LOAD && insn->op <= GX_OP_SPAWN
      && !(insn->flags & GX_INSN_CLOBBER))
    for (gx_id k = 0; k < insn->n_operands; k++)
      if (nest->values[insn->operands[k]].object == object)
        return true;
  return false;
}

/* GCC has two copies of a simd loop.  A statement whose place is among those
   of CYCLE is taken to be of the other copy.  */

bool
gx_used_outside_p (const struct gx_nest *nest, gx_id object, gx_id cycle)
{
  const struct gx_function *fn = nest->fn;
  uint64_t first = UINT64_MAX, last = 0;
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (uses_object_p (nest, id, object) && gx_in_loop_p (nest, cycle, id))
      {
        uint64_t place = gx_note_of (fn, id)->place.handle;
        first = place < first ? place : first;
        last = place > last ? place : last;
      }
  for (gx_id id = 0; id < fn->insns.count; id++)
    if (uses_object_p (nest, id, object) && !gx_in_loop_p (nest, cycle, id))
      {
        uint64_t place = gx_note_of (fn, id)->place.handle;
        if (!fn->intent.simt || place < first || place > last)
          return true;
      }
  return false;
}
