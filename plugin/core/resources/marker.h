/* The state that the phases of resource-loop marking share.

     1. bases.c    finds the base of each address, and whether it varies;
     2. roles.c    classifies each statement;
     3. runs.c     groups accesses into runs, and marks them;
     4. reorder.c  counts the loops that reordering the loads would leave.

   Each phase takes time linear in the size of the function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_RESOURCES_MARKER_H
#define GX_CORE_RESOURCES_MARKER_H

#include "core/resources.h"

/* How likely a value is to be an address.  In a sum, the term of highest rank
   is the base, and the others are offsets.  */
enum gx_base_rank
{
  GX_RANK_OFFSET,  /* It has no base.  */
  GX_RANK_INTEGER, /* A wide integer of unknown origin.  */
  GX_RANK_CAST,    /* An integer that has been made a pointer.  */
  GX_RANK_POINTER
};

/* Two values with one ROOT differ only by offsets.  The base is a resource if
   it has a choice.  A zeroed base is that of an offset.  */
struct gx_base
{
  enum gx_base_rank rank;
  gx_id root;
  struct gx_choice choice;
};

/* A role that is neither an access nor plain ends any run.  */
enum gx_role_kind
{
  GX_ROLE_PLAIN,
  GX_ROLE_ACCESS, /* Through a resource.  */
  GX_ROLE_ENDER
};

struct gx_role
{
  enum gx_role_kind kind;
  enum gx_run_end end;        /* Of an ender, or of a compound access.  */
  enum gx_access_kind access; /* Of an access.  */
  struct gx_base base;        /* Likewise.  */
  bool compound;              /* It accesses memory twice, or calls as well. */
  bool barrier;               /* No load may be moved across it.  */

  bool only_extracted; /* Nothing but extracts uses what it defines.  */
  gx_id last_use;      /* Of what it defines; INT32_MAX if beyond the block. */
};

struct gx_marker
{
  struct gx_arena *arena; /* For the answer.  */
  struct gx_arena scratch;
  const struct gx_function *fn;
  const struct gx_model *model;
  struct gx_base *bases; /* By instruction.  */
  struct gx_role *roles; /* By statement.  */
  struct gx_groups uses; /* By statement.  */
  struct gx_resource_loops loops;
};

void gx_find_bases (struct gx_marker *m);

/* The base of operand number OPERAND, as INSN sees it.  */
struct gx_base gx_base_of_use (const struct gx_marker *m, gx_id insn,
                               gx_id operand);

void gx_find_roles (struct gx_marker *m);
void gx_reorder_loads (struct gx_marker *m);

/* The statement that defines the value of USE.  */
static inline gx_id
gx_definer (const struct gx_marker *m, gx_id use)
{
  return m->fn->values.at[m->fn->uses.at[use].value].statement;
}

static inline bool
gx_lane_use_p (const struct gx_marker *m, gx_id insn, gx_id operand)
{
  return gx_use_variation (m->model, insn, operand).axes & GX_LANE;
}

#endif
