/* Plan the splitting of an OpenACC kernels region.

   The region's statements are shared out between the host and a sequence of
   kernels:

       half = dt / 2;                     host
       while (error > limit)              host
         {
           m = s->n;                      kernel 0, in each gang
           for (i = 0; i < m; i++)        kernel 0, gangs and vector lanes
             b[i] = half * a[i];
           error = b[0] - a[0];           kernel 1, one thread
         }

   Between kernels, the host has the value of each scalar that is in no data
   clause.  It runs the control flow around the parallel nests, and the
   assignments that need nothing else.

   A *band* is one or more perfectly nested loops that are collapsed into one
   parallel loop.  split/loops.c decides which loops may be parallel,
   split/bands.c gives them levels, and split/kernels.c forms the kernels.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SPLIT_H
#define GX_CORE_SPLIT_H

#include "core/carried.h"

enum gx_split_kind
{
  GX_SPLIT_OTHER,
  GX_SPLIT_EMPTY,      /* It does nothing.  */
  GX_SPLIT_ASSIGNMENT, /* To a variable.  It can be copied.  */
  GX_SPLIT_JUMP,       /* A goto or a label.  */

  /* These hold other statements.  */
  GX_SPLIT_BLOCK,
  GX_SPLIT_BRANCH, /* A block for each arm.  */
  GX_SPLIT_LOOP    /* With the assignment of its first index.  */
};

typedef GX_VEC (const struct gx_symbol *) gx_symbol_vec;

/* The statements are a tree in preorder, like the items.  */
struct gx_split_statement
{
  enum gx_split_kind kind;
  gx_id parent, end;
  gx_id first_item, end_item;

  /* The least and the greatest statement that has a label, or a jump to one,
     in common with this one or with those that it holds.  */
  gx_id reach[2];
  gx_id loop;   /* The item of a loop.  */
  bool storage; /* It declares an array or a structure, or has a private one.*/

  /* The plan for a loop: its band, or else why it is serial.  A loop in the
     body of a vector loop has neither.  */
  gx_id band;
  const char *obstacle;
  bool on_host; /* The host runs its head.  */
};

struct gx_band_reduction
{
  const struct gx_symbol *symbol;
  enum gx_code code; /* GX_CODE_OTHER: that of the user's clause.  */
};

struct gx_band
{
  gx_id_vec loops; /* Statements, from the outermost.  */
  gx_id fastest;   /* Which of LOOPS changes from one lane to the next.  */
  bool gang, vector;
  bool final_index; /* The outermost index is read afterwards.  */
  gx_symbol_vec privates;
  gx_symbol_vec lasts; /* Those privates whose last values are kept.  */
  GX_VEC (struct gx_band_reduction) reductions;

  /* Unless this is null, the band is parallel only if its overlaps are not
     real.  Each footprint is bounded.  */
  const struct gx_carried *test;
};

struct gx_kernel_plan
{
  gx_id_vec statements; /* In order.  The last is where the kernel goes.  */
  bool parallel;        /* The last is a band on gangs.  */
  bool fetches;         /* It evaluates the condition of its one statement.  */
  gx_id last_effect;    /* Its store or call that is furthest down.  */
  gx_symbol_vec firstprivates;
  gx_symbol_vec locals;    /* Nothing outside sees their values.  */
  gx_symbol_vec unwritten; /* Of the other scalars: those it only reads.  */
};

struct gx_split
{
  /* The input.  USES indexes the whole function, and REGION is an item.
     Statement 0 is a block.  */
  const struct gx_uses *uses;
  gx_id region;
  GX_VEC (struct gx_split_statement) statements;

  /* Whether a data clause of the function names SYMBOL, so that the device may
     have its value; and whether code that is not in the model may read it.  */
  bool (*mapped_p) (void *data, const struct gx_symbol *symbol);
  bool (*pinned_p) (void *data, const struct gx_symbol *symbol);

  /* Whether SYMBOL can be given the alignment that a reduction needs.  */
  bool (*aligned_p) (void *data, const struct gx_symbol *symbol);
  void *data;

  /* The plan.  Without a band, it is better to leave the region alone.  */
  GX_VEC (struct gx_band) bands;
  GX_VEC (struct gx_kernel_plan) kernels;
  gx_id confined;   /* A statement that could not be opened for its nests.  */
  bool repeats;     /* The kernels need a data region around them.  */
  bool stores;      /* The host's code declares an array or a structure.  */
  bool synchronous; /* The host needs a result before the region ends.  */
};

/* Fill in the plan of SPLIT, in ARENA.  */
void gx_plan_split (struct gx_arena *arena, struct gx_split *split);

/* Return the scalars that the items from FIRST up to END of USES read and
   cannot change.  A Fortran pointer stands for its target.  */
gx_symbol_vec gx_unwritten_scalars (struct gx_arena *arena,
                                    const struct gx_uses *uses, gx_id first,
                                    gx_id end);

/* Return the remark on the loop STATEMENT of SPLIT, or null.  */
const char *gx_describe_loop_plan (struct gx_arena *arena,
                                   const struct gx_split *split,
                                   gx_id statement);

/* Return the remark on KERNEL of SPLIT, or null if those on loops say all.  */
const char *gx_describe_kernel_plan (const struct gx_split *split,
                                     const struct gx_kernel_plan *kernel);

#endif
