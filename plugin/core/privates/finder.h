/* What the parts of the search for hazards share.

     hazards.c      the entry point, and the hazards of calls and atomics
     lost-stores.c  the stores that a join loses
     scratch.c      the arrays that are better left in the frame

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_PRIVATES_FINDER_H
#define GX_CORE_PRIVATES_FINDER_H

#include "core/evidence.h"
#include "core/privates.h"

/* Provenance has a bit for only so many variables at a time.  */
enum
{
  BATCH = GX_MEMORY_N_VARIABLES - 1
};

struct finder
{
  struct gx_private_function *function;
  const struct gx_function *fn;
  struct gx_arena arena;
  struct gx_evidence evidence;
  gx_id_vec forks; /* Those that have a join.  */
  int searches;    /* How many lost-stores.c has made.  */

  /* For the current batch.  */
  struct gx_provenance provenance;
  struct gx_summary *effects; /* By instruction.  */
  gx_id_vec accesses;         /* Those that may reach one of its variables. */

  /* The current variable.  */
  struct gx_private *variable;
  gx_memory bit;
};

/* The instructions that may reach the current variable.  */
#define FOR_ACCESSES(id, f)                                                   \
  for (gx_id id##_at = 0, (id) = 0;                                           \
       id##_at < (f)->accesses.count                                          \
       && ((id) = (f)->accesses.at[id##_at], true);                           \
       id##_at++)                                                             \
    if ((f)->effects[id].touches & (f)->bit)

/* Add FORK to the current variable's LOSING if its join loses a store to that
   variable, and record the hazard.  */
void gx_find_lost_stores (struct finder *f, gx_id fork);

/* Refuse to move those of the COUNT VARIABLES that the threads of a loop use
   as their own.  */
void gx_spare_scratch (struct finder *f, struct gx_private *variables,
                       gx_id count);

/* Whether the instruction ID runs under FORK.  */

static inline bool
under_p (const struct finder *f, gx_id id, gx_id fork)
{
  return gx_under_fork_p (f->function, f->fn->insns.at[id].block, fork);
}

/* Whether FORK is inside the scope of the current variable.  */

static inline bool
inner_fork_p (const struct finder *f, gx_id fork)
{
  return under_p (f, fork, f->variable->scope);
}

/* Whether the instruction ID may write the current variable.  */

static inline bool
writes_p (const struct finder *f, gx_id id)
{
  return f->effects[id].writes & f->bit;
}

/* Whether it may read that.  */

static inline bool
reads_p (const struct finder *f, gx_id id)
{
  return f->effects[id].touches & f->bit
         && f->fn->insns.at[id].op != GX_OP_STORE;
}

/* The bytes of the current variable that the instruction ID may reach.  */

static inline struct gx_byte_range
extent_of (const struct finder *f, gx_id id)
{
  const struct gx_insn *insn = &f->fn->insns.at[id];
  if (insn->note != GX_NONE
      && (insn->op == GX_OP_LOAD || insn->op == GX_OP_STORE))
    {
      const struct gx_statement_facts *facts
          = &f->function->statements[insn->note];
      struct gx_byte_range named
          = insn->op == GX_OP_LOAD ? facts->read : facts->written;
      if (named.object == f->variable->object)
        return named;
    }
  return (struct gx_byte_range){ GX_NONE, 0, f->variable->record.bytes,
                                 false };
}

static inline bool
overlap_p (struct gx_byte_range a, struct gx_byte_range b)
{
  return a.begin < b.end && b.begin < a.end;
}

/* The iterations of the loop of FORK, or 0 if they are not known.  */

static inline int64_t
iterations_of (const struct finder *f, gx_id fork)
{
  GX_FOR_BLOCKS (block, &f->evidence.flow)
    if (f->function->iterations[block]
        && gx_under_fork_p (f->function, block, fork))
      return f->function->iterations[block];
  return 0;
}

/* Whether the instruction ID surely reaches the current variable.  */

static inline bool
certain_p (const struct finder *f, gx_id id)
{
  return f->effects[id].touches == f->bit;
}

/* Record that the instruction CAUSE gives the current variable HAZARD.  */

static inline void
note_hazard (const struct finder *f, enum gx_hazard hazard, gx_id cause)
{
  f->variable->record.hazard = hazard;
  f->variable->record.cause = gx_note_of (f->fn, cause)->place;
}

/* Make VARIABLE, which is in the batch, the current one.  */

static inline void
make_current (struct finder *f, struct gx_private *variable)
{
  f->variable = variable;
  for (int i = 0; i < BATCH; i++)
    if (f->provenance.variables[i] == variable->object)
      f->bit = UINT64_C (1) << (GX_MEMORY_FIRST_VARIABLE + i);
}

#endif
