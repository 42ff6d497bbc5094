/* Decide whether the iterations of one loop can run in parallel.

   1. List the loop's accesses, and find which values are not invariant.
   2. Reject the calls that lanes cannot make in parallel.
   3. Require a counted loop with one exit.
   4. Classify each header PHI as an index, a reduction or a loop-carried
      dependence, and check the values that are live after the loop.
   5. Test each store against each access with the same base pointer.  Memory
      at a fixed address may be a reduction, or privatisable.

   Different base pointers are assumed not to alias, and the verdict says so.
   The first obstacle found is the one reported.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/dependence/tester.h"
#include "core/speed/slopes.h"

#include <stdio.h>
#include <string.h>

enum
{
  MOST_PAIRS = 20000 /* Of accesses, in one loop.  */
};

struct judge
{
  struct gx_tester t;
  struct gx_arena *arena;
  const struct gx_unit *unit;
  const struct gx_function *fn;
  const struct gx_loop *loop;
  bool vouched;
  gx_id_vec accesses; /* The loop's loads, stores and atomics.  */
  bool *clobbered;    /* By object: its life ends in the loop.  */
  bool *marks;        /* By instruction; all false between uses.  */
  bool stores;        /* To memory that is not local.  */
  int pairs_left;
  struct gx_verdict verdict;
};

static void
set_obstacle (struct judge *j, enum gx_obstacle obstacle, const char *culprit)
{
  if (j->verdict.obstacle)
    return;
  j->verdict.obstacle = obstacle;
  j->verdict.culprit = culprit;
}

static void
add_reduction (struct judge *j, struct gx_reduction reduction)
{
  for (gx_id i = 0; i < j->verdict.reductions.count; i++)
    if (strcmp (j->verdict.reductions.at[i].name, reduction.name) == 0)
      return;
  GX_PUSH (j->arena, j->verdict.reductions, reduction);
}

static void
add_scratch (struct judge *j, const char *name)
{
  if (!j->vouched)
    j->verdict.temporary
        = j->verdict.temporary && strcmp (j->verdict.temporary, name) != 0
              ? "these private variables"
              : name;
  for (gx_id i = 0; i < j->verdict.scratch.count; i++)
    if (strcmp (j->verdict.scratch.at[i], name) == 0)
      return;
  GX_PUSH (j->arena, j->verdict.scratch, name);
}

/* Record in *ASSUMED that the assumption is made of the array NAME.  */

static void
assume (const char **assumed, const char *name)
{
  *assumed = *assumed && strcmp (*assumed, name) != 0 ? "an array" : name;
}

static bool
inside_p (const struct judge *j, gx_id id)
{
  return gx_in_loop_p (j->t.nest, j->t.cycle, id);
}

static const struct gx_nest_value *
address_of (const struct judge *j, gx_id access)
{
  return &j->t.nest->values[j->fn->insns.at[access].operands[0]];
}

static bool
writes_p (const struct gx_insn *insn)
{
  return insn->op != GX_OP_LOAD && !(insn->flags & GX_INSN_READ_ONLY);
}

/* List the loop's accesses, and find what varies in it.  */

static void
scan_loop (struct judge *j)
{
  const struct gx_flow *flow = &j->t.nest->flow;
  GX_FOR_BLOCKS (block, flow)
    if (gx_cycle_contains_p (&flow->cycles, j->t.cycle, block))
      GX_FOR_INSNS (id, j->fn, block)
        {
          const struct gx_insn *insn = &j->fn->insns.at[id];
          if (insn->op < GX_OP_LOAD || insn->op > GX_OP_ATOMIC)
            continue;
          gx_id object = address_of (j, id)->object;
          if (!(insn->flags & GX_INSN_CLOBBER))
            GX_PUSH (j->arena, j->accesses, id);
          else if (object != GX_NONE)
            j->clobbered[object] = true;
          j->stores |= object == GX_NONE && writes_p (insn);
        }
  GX_FOR_BLOCKS (block, flow)
    if (gx_cycle_contains_p (&flow->cycles, j->t.cycle, block))
      GX_FOR_INSNS (id, j->fn, block)
        {
          const struct gx_insn *insn = &j->fn->insns.at[id];
          bool varies = insn->op == GX_OP_PHI || insn->op > GX_OP_LOAD;
          for (gx_id k = 0; k < insn->n_operands; k++)
            varies |= j->t.varies[insn->operands[k]];
          for (gx_id i = 0;
               !varies && insn->op == GX_OP_LOAD && i < j->accesses.count; i++)
            varies = writes_p (&j->fn->insns.at[j->accesses.at[i]])
                     && address_of (j, j->accesses.at[i])->number
                            == address_of (j, id)->number;
          j->t.varies[id] = varies;
        }
}

/* Require a single exit, which tests against an invariant bound.  An edge that
   leads to a trap does not count.  */

static void
judge_exits (struct judge *j)
{
  const struct gx_flow *flow = &j->t.nest->flow;
  const struct gx_insn *branch = &j->fn->insns.at[j->loop->test];
  const gx_id *compared = j->fn->insns.at[branch->operands[0]].operands;
  bool counted = !j->t.varies[compared[0]] || !j->t.varies[compared[1]];
  GX_FOR_BLOCKS (block, flow)
    if (block != branch->block
        && gx_cycle_contains_p (&flow->cycles, j->t.cycle, block))
      GX_FOR_GROUP (edge, flow->graph.out, block)
        counted &= gx_cycle_contains_p (&flow->cycles, j->t.cycle,
                                        flow->graph.to[edge])
                   || !gx_group_size (&flow->graph.out, flow->graph.to[edge]);
  if (!counted)
    set_obstacle (j, GX_OBSTACLE_UNCOUNTED, NULL);
}

/* How a variable's value is used after the loop.  */
struct live_out
{
  bool used;
  bool by_user; /* In a statement of the user's, and not of a clause.  */
  gx_id store;  /* One that stores it unchanged, or GX_NONE.  */
};

static void
join_web (struct judge *j, gx_id_vec *web, gx_id value)
{
  if (!j->marks[value])
    GX_PUSH (j->arena, *web, value);
  j->marks[value] = true;
}

/* Return how VALUE, and the values that PHIs connect with it, are used after
   the loop.  A statement that GCC makes of a clause has the clause's location,
   above the loop, or none of its own; the user's come below.  */

static struct live_out
live_out_of (struct judge *j, gx_id value)
{
  const struct gx_graph *uses = &j->t.nest->uses;
  struct live_out live_out = { .store = GX_NONE };
  gx_id_vec web = { 0 };
  join_web (j, &web, value);
  for (gx_id i = 0; i < web.count; i++)
    {
      const struct gx_insn *insn = &j->fn->insns.at[web.at[i]];
      for (gx_id k = 0; insn->op == GX_OP_PHI && k < insn->n_operands; k++)
        if (inside_p (j, insn->operands[k]))
          join_web (j, &web, insn->operands[k]);
      GX_FOR_GROUP (use, uses->out, web.at[i])
        {
          gx_id user = uses->to[use];
          const struct gx_place *place = &gx_note_of (j->fn, user)->place;
          if (inside_p (j, user))
            continue;
          if (j->fn->insns.at[user].op == GX_OP_PHI)
            {
              join_web (j, &web, user);
              continue;
            }
          live_out.used = true;
          live_out.by_user
              |= place->line >= j->loop->first_line
                 && place->handle
                        != gx_note_of (j->fn, web.at[i])->place.handle;
          if (j->fn->insns.at[user].op == GX_OP_STORE)
            live_out.store = user;
        }
    }
  for (gx_id i = 0; i < web.count; i++)
    j->marks[web.at[i]] = false;
  return live_out;
}

/* Return the name of the scalar in memory that LIVE_OUT stores to, or
   null.  */

static const char *
home_of (const struct judge *j, struct live_out live_out)
{
  const struct gx_note *note
      = live_out.store == GX_NONE ? NULL : gx_note_of (j->fn, live_out.store);
  return note && note->reach == GX_REACH_SCALAR ? note->base : NULL;
}

/* Whether VALUE has a use inside the loop, other than a PHI, if INSIDE; else
   whether it has any use outside.  */

static bool
used_p (const struct judge *j, gx_id value, bool inside)
{
  const struct gx_graph *uses = &j->t.nest->uses;
  GX_FOR_GROUP (use, uses->out, value)
    if (inside_p (j, uses->to[use]) == inside
        && (!inside || j->fn->insns.at[uses->to[use]].op != GX_OP_PHI))
      return true;
  return false;
}

/* Judge the header PHI of a partitioned loop, for the variable NAME, whose
   reduction operator is CODE if it has one.  A reduction clause covers the
   lanes too.  So does lastprivate, which just stores the value, but only if no
   iteration reads that of the one before.  */

static void
judge_shared_phi (struct judge *j, gx_id phi, const char *name,
                  enum gx_code code)
{
  struct live_out live_out = live_out_of (j, phi);
  if (!live_out.used || live_out.by_user
      || (live_out.store != GX_NONE && !j->t.nest->openacc
          && used_p (j, phi, true)))
    set_obstacle (j, GX_OBSTACLE_STORAGE, name);
  else if (code)
    add_reduction (j, (struct gx_reduction){ name, code, false });
}

/* Judge the header PHI.  One with no name is GCC's own, unless it holds a
   variable that was in memory.  */

static void
judge_phi (struct judge *j, gx_id phi)
{
  const struct gx_nest_value *value = &j->t.nest->values[phi];
  const char *name = gx_note_of (j->fn, phi)->name;
  enum gx_code code = gx_reduction_code (j->t.nest, phi);
  if (phi == j->loop->counter || value->index
      || (!name
          && (j->vouched || (value->step != GX_NONE && !code)
              || !used_p (j, phi, true))))
    return;
  if (j->vouched)
    {
      judge_shared_phi (j, phi, name, code);
      return;
    }
  bool in_memory = !name;
  if (!name && value->start != GX_NONE
      && j->fn->insns.at[value->start].op == GX_OP_LOAD)
    name = gx_note_of (j->fn, value->start)->base;
  name = name ? name : home_of (j, live_out_of (j, phi));
  if (code && name)
    add_reduction (j, (struct gx_reduction){ name, code, in_memory });
  else
    set_obstacle (j, GX_OBSTACLE_CARRIED, name ? name : "a variable");
}

/* Whether VALUE is the counter of a loop, or one step from that.  */

static bool
counter_p (const struct judge *j, gx_id value)
{
  const struct gx_nest *nest = j->t.nest;
  const struct gx_insn *insn = &j->fn->insns.at[value];
  if (insn->op == GX_OP_ADD && !j->t.varies[insn->operands[1]])
    value = insn->operands[0];
  gx_id cycle = nest->flow.cycles.innermost[j->fn->insns.at[value].block];
  return cycle > 0
         && (nest->loops[cycle].counter == value
             || nest->values[value].counter != GX_NONE);
}

/* Judge the values that are live after the loop, which need the last
   iteration's value.  One that is only stored back to memory may be a
   temporary that nothing reads.  A boolean with no name is GCC's flag for
   whether to make that store.  */

static void
judge_last_values (struct judge *j)
{
  for (gx_id id = 0; id < j->fn->insns.count; id++)
    {
      const struct gx_insn *insn = &j->fn->insns.at[id];
      const char *name = gx_note_of (j->fn, id)->name;
      if (!j->t.varies[id] || !used_p (j, id, false) || counter_p (j, id)
          || (!name && insn->bits == 1))
        continue;
      struct live_out live_out = live_out_of (j, id);
      bool temporary = !name && insn->op != GX_OP_PHI && home_of (j, live_out);
      name = name ? name : home_of (j, live_out);
      bool reduced = false;
      for (gx_id i = 0; name && i < j->verdict.reductions.count; i++)
        reduced |= strcmp (name, j->verdict.reductions.at[i].name) == 0;
      if (!live_out.used || reduced)
        continue;
      if (temporary)
        add_scratch (j, name);
      else
        set_obstacle (j, GX_OBSTACLE_CARRIED, name ? name : "a variable");
    }
}

static const char *
array_name (const struct judge *j, gx_id access)
{
  gx_id object = address_of (j, access)->object;
  const char *name = object != GX_NONE ? j->fn->objects.at[object].name
                                       : gx_note_of (j->fn, access)->base;
  if (name)
    return name;
  char words[sizeof "the array at line -2147483648"];
  snprintf (words, sizeof words, "the array at line %d",
            gx_note_of (j->fn, access)->place.line);
  return gx_copy_string (j->arena, words, strlen (words));
}

/* Whether ADDRESS is in a local that is private to an iteration, or can be
   made so.  In the second case, add it to the verdict.  */

static bool
local_p (struct judge *j, const struct gx_nest_value *address)
{
  if (address->object == GX_NONE)
    return false;
  const struct gx_object *object = &j->fn->objects.at[address->object];
  if (j->clobbered[address->object] || address->simd_lane
      || object->space == GX_SPACE_BUFFER)
    return true;
  if (gx_used_outside_p (j->t.nest, address->object, j->t.cycle))
    return false;
  j->clobbered[address->object] = true;
  if (object->name)
    add_scratch (j, object->name);
  return true;
}

/* Whether a store in the loop to the address of LOAD dominates it.  */

static bool
stored_first_p (const struct judge *j, gx_id load)
{
  for (gx_id i = 0; j->accesses.at[i] != load; i++)
    {
      const struct gx_insn *insn = &j->fn->insns.at[j->accesses.at[i]];
      if (insn->op == GX_OP_STORE
          && address_of (j, j->accesses.at[i])->number
                 == address_of (j, load)->number
          && gx_tree_contains_p (&j->t.nest->flow.dominators, insn->block,
                                 j->fn->insns.at[load].block))
        return true;
    }
  return false;
}

/* How the loop uses the memory that one store writes.  */
struct conflicts
{
  enum gx_overlap worst;
  int loads, stores;
  enum gx_code code; /* By which all the stores update it, if they do.  */
  bool exposed;      /* Some load may see what an earlier iteration stored.  */
  bool aliased;      /* The loop walks through another pointer too.  */
};

/* Test STORE against each access of the loop, and summarise the conflicts.  */

static struct conflicts
conflicts_of (struct judge *j, gx_id store)
{
  const struct gx_insn *insns = j->fn->insns.at;
  const struct gx_nest_value *values = j->t.nest->values;
  gx_id root = address_of (j, store)->root;
  struct conflicts s = { .worst = GX_DISJOINT };
  bool updates = true;
  for (gx_id i = 0; i < j->accesses.count; i++)
    {
      gx_id other = j->accesses.at[i], its = address_of (j, other)->root;
      enum gx_overlap overlap = GX_UNDECIDED;
      if (insns[store].op == GX_OP_ATOMIC && insns[other].op == GX_OP_ATOMIC)
        continue;
      if (root != GX_NONE && its != GX_NONE
          && values[root].number != values[its].number)
        {
          s.aliased
              |= j->t.varies[insns[other].operands[0]]
                 && address_of (j, other)->object == GX_NONE
                 && !(gx_note_of (j->fn, store)->reach == GX_REACH_ARRAY
                      && gx_note_of (j->fn, other)->reach == GX_REACH_ARRAY);
          continue;
        }
      if (j->pairs_left-- > 0)
        overlap = gx_test_addresses (&j->t, insns[store].operands[0],
                                     insns[other].operands[0]);
      s.worst = overlap > s.worst ? overlap : s.worst;
      if (overlap == GX_DISJOINT)
        continue;
      updates &= insns[other].op != GX_OP_ATOMIC;
      s.stores += insns[other].op != GX_OP_LOAD;
      if (insns[other].op != GX_OP_LOAD)
        continue;
      enum gx_code code = gx_update_code (j->t.nest, other);
      updates &= !s.loads++ || code == s.code;
      s.code = code;
      s.exposed |= j->pairs_left <= 0 || !stored_first_p (j, other);
    }
  if (!updates || s.loads != s.stores)
    s.code = GX_CODE_OTHER;
  return s;
}

/* Whether ADDRESS is that of the index of the loop, or of one in it.  */

static bool
index_p (const struct judge *j, const struct gx_nest_value *address)
{
  const struct gx_cycles *cycles = &j->t.nest->flow.cycles;
  for (gx_id cycle = j->t.cycle; cycle < cycles->count; cycle++)
    if (j->t.nest->loops[cycle].home == address->number
        && gx_tree_contains_p (&cycles->nesting, j->t.cycle, cycle))
      return true;
  return false;
}

/* Classify the memory that STORE writes as independent, a reduction,
   privatisable, updated atomically, assumed distinct, or an obstacle.  */

static void
judge_store (struct judge *j, gx_id store)
{
  const struct gx_nest_value *address = address_of (j, store);
  if (index_p (j, address) || local_p (j, address)
      || (j->vouched && !address->own && address->object == GX_NONE))
    return;
  const char *name = array_name (j, store);
  struct conflicts s = conflicts_of (j, store);
  if (j->vouched)
    {
      if (s.worst != GX_DISJOINT)
        set_obstacle (j, GX_OBSTACLE_STORAGE, name);
      return;
    }
  if (s.aliased && !j->fn->fortran && address->object == GX_NONE
      && s.worst != GX_FIXED)
    j->verdict.unaliased = true;
  if (s.worst == GX_FIXED && s.code)
    add_reduction (j, (struct gx_reduction){ name, s.code, true });
  else if (s.worst == GX_FIXED && s.loads && !s.exposed)
    add_scratch (j, name);
  else if (s.worst == GX_FIXED || s.worst == GX_OVERLAPPING)
    set_obstacle (j, GX_OBSTACLE_CARRIED, name);
  else if (s.worst == GX_SCATTERED && gx_atomic_code_p (j->fn, s.code)
           && address->object == GX_NONE
           && (!j->verdict.scattered
               || strcmp (j->verdict.scattered, name) == 0))
    j->verdict.scattered = name;
  else if (s.worst != GX_DISJOINT)
    assume (&j->verdict.distinct, name);
}

/* Describe SITE if lanes cannot make that call in parallel; else return
   null.  */

static const char *
forbidden_call (const struct gx_call_site *site)
{
  static const struct
  {
    const char *part, *what;
  } calls[] = { { "GOMP_critical", "a critical construct" },
                { "GOMP_atomic", "an atomic construct that takes a lock" },
                { "GOMP_ordered", "an ordered construct" },
                { "GOMP_", "another OpenMP construct" },
                { "omp_", "a call of the OpenMP API" },
                { "printf", "output" },
                { "puts", "output" },
                { "putchar", "output" },
                { "_gfortran_st_", "output" } };
  if (site->kind == GX_SITE_SPAWN)
    return "a parallel construct";
  if (site->kind == GX_SITE_INDIRECT)
    return "an indirect call";
  for (size_t i = 0; site->name && i < sizeof calls / sizeof *calls; i++)
    for (const char *at = site->name; (at = strstr (at, calls[i].part)); at++)
      if (at == site->name || at[-1] == '_')
        return calls[i].what;
  return NULL;
}

/* Whether FN writes memory other than its own frame, or also reads it if
   READS.  An address counts as in the frame if it is a sum that starts there.
 */

static bool
touches_memory_p (const struct gx_function *fn, bool reads)
{
  for (gx_id id = 0; id < fn->insns.count; id++)
    {
      const struct gx_insn *insn = &fn->insns.at[id];
      if (insn->op != GX_OP_STORE
          && (insn->op != GX_OP_LOAD || !reads
              || insn->flags & GX_INSN_CONSTANT))
        continue;
      do
        insn = &fn->insns.at[insn->operands[0]];
      while (insn->op == GX_OP_ADD || insn->op == GX_OP_COPY);
      if (insn->op != GX_OP_ADDRESS)
        return true;
    }
  return false;
}

/* Judge the function CALLEE and all that it calls.  SEEN marks those already
   judged.  */

static void
judge_callee (struct judge *j, gx_id callee, bool *seen)
{
  const char *name = j->unit->functions.at[callee]->source_name;
  gx_id_vec pending = { 0 };
  for (GX_PUSH (j->arena, pending, callee); pending.count;)
    {
      gx_id f = pending.at[--pending.count];
      const struct gx_function *fn = j->unit->functions.at[f];
      if (seen[f])
        continue;
      seen[f] = true;
      if (!fn->source)
        {
          set_obstacle (j, GX_OBSTACLE_CALL,
                        "a call that the plugin cannot see into");
          continue;
        }
      fn = fn->source;
      if (!(fn->entry_axes & GX_LANE) && !fn->outlined)
        set_obstacle (j, GX_OBSTACLE_CALL,
                      "a call of a routine that is not seq");
      if (!j->vouched && touches_memory_p (fn, j->stores))
        j->verdict.callee = j->verdict.callee && j->verdict.callee != name
                                ? "its functions"
                                : name;
      for (gx_id i = 0; i < fn->sites.count; i++)
        if (forbidden_call (&fn->sites.at[i]))
          set_obstacle (j, GX_OBSTACLE_CALL,
                        forbidden_call (&fn->sites.at[i]));
        else if (fn->sites.at[i].callee != GX_NONE)
          GX_PUSH (j->arena, pending, fn->sites.at[i].callee);
    }
}

/* Judge the pointers that the call INSN passes, as it may write through
   them.  */

static void
judge_arguments (struct judge *j, const struct gx_insn *insn)
{
  const struct gx_function *callee
      = insn->op == GX_OP_CALL ? j->unit->functions.at[insn->imm]->source
                               : NULL;
  if (callee && !callee->sites.count && !touches_memory_p (callee, false))
    return;
  for (gx_id k = 0; k < insn->n_operands; k++)
    {
      const struct gx_nest_value *address
          = &j->t.nest->values[insn->operands[k]];
      if (address->root == GX_NONE || local_p (j, address))
        continue;
      const char *name = address->object == GX_NONE
                             ? NULL
                             : j->fn->objects.at[address->object].name;
      if (j->vouched && (address->own || address->object != GX_NONE))
        set_obstacle (j, GX_OBSTACLE_STORAGE, name ? name : "an array");
      else if (!j->vouched && !callee)
        assume (&j->verdict.distinct, "an array");
    }
}

/* Judge the calls in the loop: their callees, and the pointers that they
   get.  */

static void
judge_calls (struct judge *j)
{
  const struct gx_flow *flow = &j->t.nest->flow;
  bool *seen = GX_NEW (j->arena, bool, j->unit->functions.count);
  for (gx_id i = 0; i < j->fn->sites.count; i++)
    {
      const struct gx_call_site *site = &j->fn->sites.at[i];
      gx_id block = j->fn->statements.at[site->statement].block;
      if (!gx_reachable_p (flow, block)
          || !gx_cycle_contains_p (&flow->cycles, j->t.cycle, block))
        continue;
      if (forbidden_call (site))
        set_obstacle (j, GX_OBSTACLE_CALL, forbidden_call (site));
      else if (site->callee != GX_NONE)
        judge_callee (j, site->callee, seen);
    }
  for (gx_id id = 0; id < j->fn->insns.count; id++)
    {
      const struct gx_insn *insn = &j->fn->insns.at[id];
      if (!inside_p (j, id))
        continue;
      if (insn->op == GX_OP_PURE && insn->adds == GX_LANE
          && insn->n_operands == 1)
        set_obstacle (j, GX_OBSTACLE_CALL, "an ordered construct");
      else if ((insn->op == GX_OP_CALL || insn->op == GX_OP_EXTERN)
               && !(insn->flags & GX_INSN_READ_ONLY)
               && gx_group_size (&flow->graph.out, insn->block)
               && insn->code != GX_CODE_SIMD_LANE)
        judge_arguments (j, insn);
    }
}

struct gx_verdict
gx_judge_loop (struct gx_arena *arena, const struct gx_unit *unit,
               const struct gx_nest *nest, gx_id cycle, bool vouched)
{
  const struct gx_function *fn = nest->fn;
  struct judge j
      = { .t = { nest, cycle, GX_NEW (arena, bool, fn->insns.count) },
          .arena = arena,
          .unit = unit,
          .fn = fn,
          .loop = &nest->loops[cycle],
          .vouched = vouched,
          .clobbered = GX_NEW (arena, bool, fn->objects.count),
          .marks = GX_NEW (arena, bool, fn->insns.count),
          .pairs_left = MOST_PAIRS };
  if (j.loop->counter == GX_NONE)
    return (struct gx_verdict){ .obstacle = GX_OBSTACLE_UNCOUNTED };
  scan_loop (&j);
  judge_calls (&j);
  if (!j.loop->shared)
    judge_exits (&j);
  GX_FOR_PHIS (phi, fn, nest->flow.cycles.header[cycle])
    judge_phi (&j, phi);
  if (!j.loop->shared)
    judge_last_values (&j);
  for (gx_id i = 0; i < j.accesses.count && !j.verdict.obstacle; i++)
    if (writes_p (&fn->insns.at[j.accesses.at[i]]))
      judge_store (&j, j.accesses.at[i]);
  return j.verdict;
}
