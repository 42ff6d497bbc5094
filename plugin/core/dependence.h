/* Loop-carried dependences, for the fixes that advise a parallel loop.

   This works on a function's SOURCE: its IR as it came from the host, with the
   directives expanded but the loops not yet optimised.  It finds either an
   obstacle, or the clauses that the loop needs and the assumptions that the
   user must confirm.  It is a heuristic for advice, and no transformation may
   rely on it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_DEPENDENCE_H
#define GX_CORE_DEPENDENCE_H

#include "core/flow.h"

struct gx_loop
{
  gx_id counter; /* The PHI or load that its exit tests, or GX_NONE.  */
  uint64_t home; /* If that is in memory, the value number of its address. */
  gx_id test;    /* The branch that tests it.  */
  const char *index;    /* The user's name for it, or null.  */
  gx_axes shared;       /* The axes on which it is partitioned.  */
  bool collapsed;       /* The counter stands for several indices.  */
  bool encloses_shared; /* A loop in it is partitioned.  */
  bool chunks;          /* It is GCC's own, around one of OpenACC's.  */
  int first_line;       /* Of the user's statements in it; or 0.  */
  gx_id size;           /* Its loads, stores and calls.  */
  gx_id stores;         /* Its stores, and calls of the user's functions.  */
};

/* The loops of a function.  */
struct gx_nest
{
  const struct gx_function *fn;
  bool openacc;
  struct gx_flow flow;
  struct gx_graph uses;
  struct gx_loop *loops;        /* By cycle.  */
  struct gx_nest_value *values; /* By instruction.  */
};

/* OPENACC says which directives FN was written with.  */
struct gx_nest *gx_find_loops (struct gx_arena *arena,
                               const struct gx_function *fn, bool openacc);

enum gx_obstacle
{
  GX_NO_OBSTACLE,
  GX_OBSTACLE_UNCOUNTED, /* It is not a counted loop.  */
  GX_OBSTACLE_CARRIED, /* An iteration uses what another stores in CULPRIT. */
  GX_OBSTACLE_STORAGE, /* They all use the thread's own copy of CULPRIT.  */
  GX_OBSTACLE_CALL,    /* CULPRIT is a construct or a function in it.  */
  GX_OBSTACLE_STACK    /* CULPRIT says why it would not keep its lanes.  */
};

struct gx_reduction
{
  const char *name;
  enum gx_code code;
  bool in_memory; /* NAME may be a scalar, or an array or pointer.  */
};

/* Each name may be "an array" or the like.  */
struct gx_verdict
{
  enum gx_obstacle obstacle;
  const char *culprit;

  /* What the loop needs, if there is no obstacle.  */
  GX_VEC (struct gx_reduction) reductions;
  GX_VEC (const char *) scratch; /* Each iteration needs its own.  */
  const char *scattered;         /* Its updates must be atomic.  */

  /* What is assumed, unless it is null.  */
  const char *distinct; /* No iteration uses an element that another stores. */
  const char *temporary; /* No value in it outlives an iteration.  */
  const char *callee;    /* Its calls are independent.  */
  bool unaliased;        /* Its arrays are assumed not to overlap.  */
};

/* Judge the loop CYCLE of NEST, a function of UNIT.  If VOUCHED, a directive
   asserts that its iterations are independent, so only thread-private storage
   is tested.  */
struct gx_verdict gx_judge_loop (struct gx_arena *arena,
                                 const struct gx_unit *unit,
                                 const struct gx_nest *nest, gx_id cycle,
                                 bool vouched);

/* The operator by which the header PHI of NEST is a reduction over its loop,
   or GX_CODE_OTHER.  */
enum gx_code gx_reduction_code (const struct gx_nest *nest, gx_id phi);

/* The operator by which the value of LOAD, in NEST, is changed and stored
   back, as in "a[k] += x", if that is all its use; else GX_CODE_OTHER.  */
enum gx_code gx_update_code (const struct gx_nest *nest, gx_id load);

/* Whether an atomic construct in the language of FN can update by CODE.  */
static inline bool
gx_atomic_code_p (const struct gx_function *fn, enum gx_code code)
{
  return code != GX_CODE_OTHER
         && (fn->fortran || (code != GX_CODE_MIN && code != GX_CODE_MAX));
}

/* The vector loop around CYCLE of NEST, or 0.  */
gx_id gx_lanes_around (const struct gx_nest *nest, gx_id cycle);

/* The loop of NEST along which ACCESS has unit stride, or 0.  */
gx_id gx_contiguous_loop (const struct gx_nest *nest, gx_id access);

/* Whether CYCLE of NEST is partitioned, and holds nothing but a vector loop
   whose bounds do not depend on it.  */
bool gx_interchangeable_p (const struct gx_nest *nest, gx_id cycle);

/* Whether CYCLE of NEST is directly inside a parallel loop, has all the stores
   of that, and has bounds that do not depend on it.  */
bool gx_collapsible_p (const struct gx_nest *nest, gx_id cycle);

static inline bool
gx_in_loop_p (const struct gx_nest *nest, gx_id cycle, gx_id insn)
{
  gx_id block = nest->fn->insns.at[insn].block;
  return gx_reachable_p (&nest->flow, block)
         && gx_cycle_contains_p (&nest->flow.cycles, cycle, block);
}

#endif
