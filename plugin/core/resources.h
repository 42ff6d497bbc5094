/* Resource loops: find the runs of accesses that could share one loop over the
   lanes' distinct base addresses.

   A "resource" is a base address, or a call's target, that differs between
   lanes, as ROWS[K] does in rows[k][j] if K varies.  Hardware that needs a
   uniform base repeats such an access for each distinct value, in what
   graphics compilers call a waterfall loop.  This analysis marks where those
   loops would start and end; it changes no code.

   doc/resource-loops.md has the rules, and resources/marker.h the steps.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_RESOURCES_H
#define GX_CORE_RESOURCES_H

#include "core/uniformity.h"

/* A lone access is START | END, and the last of several is INSIDE | END.  */
enum gx_mark
{
  GX_MARK_OUTSIDE = 0,
  GX_MARK_START = 1,
  GX_MARK_INSIDE = 2,
  GX_MARK_END = 4
};

/* A load of narrower elements belongs to no run.  */
#define GX_LEAST_ELEMENT_BITS 32

enum gx_access_kind
{
  GX_ACCESS_LOAD,
  GX_ACCESS_STORE,
  GX_ACCESS_ATOMIC,
  GX_ACCESS_CALL
};

/* How lanes come to have different bases, and the operand that varies.  */
enum gx_choice_kind
{
  GX_CHOICE_NONE,
  GX_CHOICE_LOAD,   /* The address from which the base is loaded.  */
  GX_CHOICE_BRANCH, /* The condition of the branch that decides a PHI.  */
  GX_CHOICE_SELECT, /* The condition of a select.  */
  GX_CHOICE_USE     /* The base itself: after a loop, or as a call's target. */
};

struct gx_choice
{
  enum gx_choice_kind kind;
  gx_id insn, operand;
};

enum gx_run_end
{
  /* The next access through a resource cannot join.  */
  GX_END_OTHER_RESOURCE,
  GX_END_OTHER_KIND,
  GX_END_USED_LATER, /* A statement before it is used after it.  */

  /* A later statement cannot stand inside.  */
  GX_END_RESULT_USED,
  GX_END_CALL,
  GX_END_MEMORY,
  GX_END_NARROW_LOAD,
  GX_END_UNIFORM,
  GX_END_BOOLEAN,

  GX_END_BLOCK,
  GX_END_COMPOUND /* The access's own statement makes a second one.  */
};

struct gx_run
{
  gx_id first, last; /* Statements.  */
  gx_id accesses;
  enum gx_access_kind kind;
  gx_id resource; /* The instruction that gives it.  */
  struct gx_choice choice;
  enum gx_run_end end;
  gx_id ender; /* The statement that is the cause of END, or GX_NONE.  */

  /* The first of the runs that share a loop with this one, once independent
     loads are reordered.  */
  gx_id leader;
};

struct gx_resource_loops
{
  const uint8_t *marks;        /* By statement.  */
  GX_VEC (struct gx_run) runs; /* In the order of the statements.  */
  gx_id after_reordering;      /* How many runs are their own leaders.  */

  /* The statements that load narrow elements through a resource, in order.  */
  gx_id_vec narrow_loads;

  /* How many statements have an address that varies by lane, but no resource.
   */
  gx_id indexed_accesses;
};

/* MODEL has the uniformity of FN.  The answer is kept in ARENA.  */
struct gx_resource_loops gx_mark_resource_loops (struct gx_arena *arena,
                                                 const struct gx_function *fn,
                                                 const struct gx_model *model);

#endif
