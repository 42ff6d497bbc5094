/* The parts of the splitting of OpenACC kernels regions.

   split.cc          the hook: for each region, read, plan and apply
   split-prepare.cc  makes plain loops of array copies and collapsed nests
   split-read.cc     describes the statements to the planner, core/split.h
   split-trees.cc    builds scopes and expressions, and renames variables
   split-bands.cc    builds the parallel loops
   split-overlaps.cc builds the tests for overlapping arrays
   split-scalars.cc  lets the host's code see scalars that are on the device
   split-launches.cc the pass that makes the data region, before omplower

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_SPLIT_H
#define GX_GIMPLE_HOST_SPLIT_H

#include "gimple/host/region-lifter.h"

extern "C"
{
#include "core/split.h"
}

/* The model of a function that has kernels regions.  */
struct gx_split_function
{
  explicit gx_split_function (tree function);
  ~gx_split_function () { gx_arena_release (&arena); }

  /* Return the declaration of SYMBOL.  */
  tree
  operator[] (const gx_symbol *symbol)
  {
    return *decls.get (symbol);
  }

  const gx_loop_source &
  loop (gx_id item)
  {
    return *sources.loops.get (item);
  }

  gx_arena arena = {};
  gx_expr_lifter exprs;
  gx_item_sources sources;
  gx_host_region model;
  const gx_uses *uses;
  hash_map<const gx_symbol *, tree> decls;

  /* The variables of which the device may have the current value, and those
     that clauses or the sizes of types read.  */
  hash_set<tree> mapped, pinned;

  /* What the sizes of types hold that are declared in no region.  A SAVE_EXPR
     among them has its value before any region starts.  */
  hash_set<tree> saved_sizes;
};

/* Where a statement is in the code.  A loop of the C family has many slots. */
struct gx_statement_slots
{
  unsigned first, end;     /* In SLOTS.  */
  unsigned body, body_end; /* Of a loop, likewise.  */
};

/* CODE clears APART if an overlap of a band is real.  The band must have an
   iteration, and FIRST and SECOND the first two values of its outer index.  */
struct gx_overlap_test
{
  tree code, apart, first, second;
  tree variables; /* A chain of those three.  */
};

struct gx_split_region
{
  gx_split_region (gx_split_function &function, gx_id item);

  gx_split_function &function;
  gx_split plan = {};
  auto_vec<tree *> slots;
  auto_vec<gx_statement_slots> places;     /* By statement.  */
  hash_set<tree> built;                    /* The directives of the bands.  */
  auto_vec<struct gx_launch_note *> notes; /* On the kernels.  */
  const char *obstacle = nullptr; /* Why it cannot be split at all.  */
};

/* split-prepare.cc.  */

void gx_prepare_kernels (tree region);

/* split-read.cc.  */

/* Fill in the statements of REGION.  */
void gx_read_statements (gx_split_region &region);

/* Return the code in the slots from FIRST up to END, and leave them empty.  */
tree gx_take_slots (gx_split_region &region, unsigned first, unsigned end);

/* split-trees.cc.  */

/* A BIND_EXPR that is being built.  */
struct gx_scope
{
  explicit gx_scope (location_t location) : location (location) {}

  /* Return a new variable of TYPE; one that has VALUE; and one that is to take
     the place of DECL, or of what that refers to.  */
  tree variable (tree type);
  tree hold (tree value);
  tree replacement (tree decl);

  void add (tree statement);
  void assign (tree target, tree value);
  tree finish ();

  location_t location;
  tree variables = NULL_TREE, body = NULL_TREE;
};

/* Return the variable DECL, or what it refers to.  */
tree gx_object_of (tree decl);

/* Whether that is a scalar which a plain variable can stand for.  */
bool gx_plain_scalar_p (tree decl);

/* Gangs combine their results with one atomic operation on the whole scalar.
   Return the alignment in bits that this needs of DECL, if its type has less,
   as a complex number may; otherwise 0.  */
unsigned gx_atomic_alignment (tree decl);

/* In *CODE, replace each variable that is a key of NAMES and is not declared
   there.  Remove from NAMES those that are.  */
void gx_rename_variables (gx_split_function &function, tree *code,
                          hash_map<tree, tree> &names);

/* Return a new clause with CODE and the first operand DECL, before CHAIN.  */
tree gx_new_clause (location_t location, omp_clause_code code, tree decl,
                    tree chain);

/* Return A CODE B, with B in the type of A; CONDITION ? A : B, likewise; and a
   statement that runs STATEMENT on CONDITION.  */
tree gx_binary (tree_code code, tree a, tree b);
tree gx_choice (tree condition, tree a, tree b);
tree gx_only_if (tree condition, tree statement);

/* split-bands.cc.  */

/* Whether the index of the counted loop with HEAD increases.  */
bool gx_counts_up_p (const gx_loop_head &head);

/* Replace the loops of BAND with a parallel loop.  TEST is its own.  */
void gx_build_band (gx_split_region &region, const gx_band &band,
                    const gx_overlap_test &test);

/* Replace the loop STATEMENT, which has a directive, with a plain loop.  */
void gx_build_host_loop (gx_split_region &region, gx_id statement);

/* split-overlaps.cc.  */

/* Return the test of BAND, if it has one.  This copies the trees of accesses,
   so it must come before any band is built.  */
gx_overlap_test gx_build_overlap_test (gx_split_region &region,
                                       const gx_band &band);

/* split-scalars.cc.  */

/* Make the host's code in *CODE use the device's copy of each scalar that has
   one, if OFFLOADS is true.  Its variables go in SCOPE.  */
void gx_follow_present_scalars (gx_split_function &function, gx_scope &scope,
                                tree *code, tree offloads);

/* split-launches.cc.  */

enum gx_launch_role
{
  GX_LAUNCH_WHOLE,  /* A region that stays GCC's.  */
  GX_LAUNCH_DATA,   /* It stands for the data region around what follows.  */
  GX_LAUNCH_SERIAL, /* A kernel with one gang.  */
  GX_LAUNCH_PARALLEL
};

/* What the pass must know of a kernels construct.  */
struct gx_launch_note
{
  gx_launch_role role;
  bool repeats = false, synchronous = false; /* As in gx_split.  */
  tree code = NULL_TREE; /* All of a data region, until it is gimplified.  */
  unsigned next_uid; /* A later variable is the gimplifier's, and only read. */
  hash_set<int_hash<unsigned, -1U, -2U>> unwritten; /* Scalars, by DECL_UID. */
};

/* Return a new note with ROLE, for the construct REGION.  */
gx_launch_note &gx_note_launch (tree region, gx_launch_role role);

#endif
