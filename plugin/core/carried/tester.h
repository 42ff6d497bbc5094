/* The parts of the test for loop-carried dependences.

   1. objects.c splits each access into a base, which is a variable or a
      pointer, and a path of members and subscripts.  The rules on aliases
      decide for accesses with different bases.
   2. values.c writes subscripts and bounds as polynomials in the indices and
      the invariants, following the assignments to scalars.
   3. pairs.c equates the subscripts of two accesses with one base, in two
      iterations.  It splits an equation such as i * n + j = i' * n + j' into
      cases that are linear, and solve.c shows that none has a solution; or
      finds one, which pairs.c checks and makes a witness.
   4. loops.c classifies the scalars, goes through the pairs, and answers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_CARRIED_TESTER_H
#define GX_CORE_CARRIED_TESTER_H

#include "core/carried.h"
#include "core/carried/algebra.h"

/* An access, or a load within an expression.  */
struct gx_reference
{
  gx_id item;
  const struct gx_symbol *variable; /* The base is this variable, */
  const struct gx_expr *pointer;    /* or what this points at, or unknown.  */
  enum gx_route route;              /* From the pointer.  */
  int length;
  const struct gx_expr **path; /* The parts, from the base outwards.  */
  bool leaf;                   /* It ends at a pointer or a descriptor.  */
  bool copy;                   /* Each iteration has its own variable.  */
};

struct gx_tester
{
  struct gx_arena arena; /* For the length of the test.  */
  const struct gx_uses *uses;
  const struct gx_item *items;
  gx_id loop;
  gx_id scope; /* The compute construct around LOOP, or item 0.  */
  gx_id call;  /* A call in LOOP that is not pure, or GX_NONE.  */
  gx_id jump;  /* The first jump in LOOP, or GX_NONE.  */
  gx_id exit;  /* A jump that leaves it, or a label that enters it.  */
  GX_VEC (struct gx_reference) writes;   /* Of other than local scalars.  */
  GX_VEC (const struct gx_expr *) loads; /* Those taken for invariants.  */
  long budget; /* The work that may still be done, in comparisons.  */
};

/* objects.c.  */

void gx_start_tester (struct gx_tester *t, const struct gx_uses *uses,
                      gx_id loop);

/* Return the parts of EXPR, which is accessed by ITEM or is within it.  */
struct gx_reference gx_split_reference (struct gx_tester *t,
                                        const struct gx_expr *expr,
                                        gx_id item);

/* Whether ITEM accesses a scalar that no other name can reach, or only reads
   where a Fortran array is.  */
bool gx_local_scalar_p (const struct gx_item *item);

bool gx_same_base_p (const struct gx_reference *a,
                     const struct gx_reference *b);

/* Whether the different bases of A and B may overlap.  */
bool gx_may_alias_p (const struct gx_tester *t, const struct gx_reference *a,
                     const struct gx_reference *b);

/* Return for how many parts the paths of A and B, which have one base, can be
   compared; or -1 if they lead to different members.  */
int gx_common_path (const struct gx_reference *a,
                    const struct gx_reference *b);

/* Whether EXPR keeps its value through the loop, unless it is written through
   another base.  */
bool gx_invariant_p (struct gx_tester *t, const struct gx_expr *expr);

/* Whether a variable in EXPR is written in the items from FIRST up to END.  */
bool gx_changes_between_p (const struct gx_uses *uses,
                           const struct gx_expr *expr, gx_id first, gx_id end);

/* Whether the load EXPR has the same value at the item AT, which is before the
   tested loop, as all through that loop.  */
bool gx_kept_load_p (struct gx_tester *t, const struct gx_expr *expr,
                     gx_id at);

/* Whether the object EXPR stays in one place through the loop.  */
bool gx_fixed_place_p (struct gx_tester *t, const struct gx_expr *expr);

/* Whether the item ID runs in each iteration of each loop, from the tested one
   inwards, that holds it.  */
bool gx_certain_p (const struct gx_tester *t, gx_id id);

/* values.c.  */

/* A variable of the polynomials.  */
struct gx_unknown
{
  const struct gx_expr *expr; /* An index or an invariant; otherwise null.  */
  gx_id loop;                 /* Of an index; otherwise GX_NONE.  */
  int side;      /* For an index within the tested loop: 1 or 2.  */
  bool varies;   /* It may differ between the two accesses.  */
  bool ranged;   /* The system has the limits of its type.  */
  bool bounding; /* It is in the bounds of a loop.  */

  /* For an index: its values are those that the system allows, and its bounds
     are linear and do not vary.  */
  bool exact, linear, rectangular;

  /* For the result of an operation: that and its operands.  GX_EXPR_SHR is a
     division that rounds down, and GX_EXPR_CALL any that has no constraints.
   */
  enum gx_expr_kind operation;
  gx_poly operands[2];
};

/* The constraints on one or two iterations of the tested loop.  */
struct gx_problem
{
  struct gx_tester *t;
  struct gx_algebra a;
  GX_VEC (struct gx_unknown) unknowns; /* The first is not used.  */
  gx_constraint_vec system;
  int fuel;       /* How many more nodes may be visited.  */
  bool loads;     /* Some value is from memory, or may change in a call.  */
  bool divisions; /* Some divisor is not a constant.  */
};

void gx_start_problem (struct gx_problem *p, struct gx_tester *t);
void gx_finish_problem (struct gx_problem *p);

/* Return the value of EXPR at the item AT, for the access SIDE; or null.  */
gx_poly gx_value_of (struct gx_problem *p, const struct gx_expr *expr,
                     gx_id at, int side);

/* Return the variable for the index of LOOP, for the access SIDE; or 0.  */
int gx_index_variable (struct gx_problem *p, gx_id loop, int side);

/* Return the greatest number of factors that vary in a term of POLY.  The
   result of an operation, and a null POLY, count for two.  */
int gx_varying_degree (const struct gx_problem *p, gx_poly poly);

/* Return the step of LOOP as a constant, or 0.  */
int64_t gx_constant_step (const struct gx_item *loop);

/* Whether the index of LOOP goes one way until its test fails.  */
bool gx_monotonic_p (const struct gx_tester *t, gx_id loop);

/* Return the item at which the first value of the index of LOOP is taken.  */
gx_id gx_entry_of (const struct gx_tester *t, gx_id loop);

/* pairs.c.  */

/* Whether WRITE and OTHER, which have one base, may access the same memory in
   different iterations.  If so, set *WITNESS to one in ARENA, or to null.  */
bool gx_pair_conflicts_p (struct gx_tester *t, struct gx_arena *arena,
                          const struct gx_reference *write,
                          const struct gx_reference *other,
                          const struct gx_iteration_pair **witness);

/* Which iterations two accesses are to meet in.  */
struct gx_meeting
{
  /* A loop around each, which may be one.  Unless either is GX_NONE, the
     numbers of their iterations must differ...  */
  gx_id write_loop, other_loop;
  bool write_first; /* ...and if this is set, the write's must be less.  */
};

/* Return a witness in ARENA that WRITE and OTHER, which have one base, access
   the same memory as MEETING says; or null.  The tested item need be no loop,
   and the conditions around the accesses are taken to hold.  A loop whose
   count is not constant is in one of its first iterations, so the witness
   needs no large size that the program may never have.  */
const struct gx_iteration_pair *
gx_find_meeting (struct gx_tester *t, struct gx_arena *arena,
                 const struct gx_reference *write,
                 const struct gx_reference *other, struct gx_meeting meeting);

/* Whether R is a variable or a member that is no array, and WALKER an element
   that differs in each iteration.  Then one is not the other: of the elements
   of two iterations, one would be outside the object.  */
bool gx_beyond_scalar_p (struct gx_tester *t, const struct gx_reference *r,
                         const struct gx_reference *walker);

/* shapes.c.  */

/* Whether the iterations of the loop are known when it starts.  */
bool gx_counted_p (struct gx_tester *t);

#endif
