/* Small control-flow graphs, random ones, and slow and obvious answers about
   them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_SHAPE_H
#define GX_TESTSUITE_SHAPE_H

#include "core/ir.h"
#include "dice.h"

enum
{
  MAX_BLOCKS = 64,
  MAX_SUCCESSORS = 4,
  MAX_LOOPS = 2 * MAX_BLOCKS
};

typedef uint64_t block_set;
#define ONLY(block) (UINT64_C (1) << (block))

static inline bool
member_p (block_set set, int block)
{
  return set >> block & 1;
}

struct shape_block
{
  int n_successors;
  int successors[MAX_SUCCESSORS];

  /* The axes that run at its start and at its end.  If those differ, it holds
     a fork or a join.  */
  gx_axes axes_in, axes_out;
};

/* Block 0 is the entry and block 1 the exit, as in the core IR.  */
struct shape
{
  int n_blocks;
  struct shape_block blocks[MAX_BLOCKS];
};

enum style
{
  STYLE_STRUCTURED,  /* Nested statements, with exits from any depth.  */
  STYLE_GOTO,        /* Any jump that keeps the graph reducible.  */
  STYLE_IRREDUCIBLE, /* Any jump.  */
  N_STYLES
};

/* shape.c.  A graph of about SIZE blocks, entered on the axes RUNNING, which
   may fork on the axes FORKS.  */
void make_shape (struct shape *shape, struct dice *dice, enum style style,
                 int size, gx_axes running, gx_axes forks);

/* Add the blocks and edges of SHAPE to FN, which has none.  */
void copy_shape (struct gx_function *fn, const struct shape *shape);

/* reference.c.  The blocks that FROM reaches, FROM included, without leaving
   WITHIN.  */
block_set reach (const struct shape *shape, int from, block_set within);

/* Set DOMINATED[B] to the blocks that cannot be reached without B.  */
void find_dominated (const struct shape *shape, block_set *dominated);

/* The immediate dominator of BLOCK, or -1.  */
int nearest_dominator (const struct shape *shape, const block_set *dominated,
                       int block);

bool reducible_p (const struct shape *shape);

/* The blocks of WITHIN that lie on a cycle in it with BLOCK.  */
block_set cycle_around (const struct shape *shape, int block,
                        block_set within);

/* The blocks of SET that a reachable block outside it leads to.  */
block_set entries_of (const struct shape *shape, block_set set);

/* One way to count iterations.  A loop comes before those inside it.  */
struct loops
{
  int count;
  struct
  {
    block_set blocks;
    block_set latches; /* Their edges to HEADER begin an iteration.  */
    int header;
  } at[MAX_LOOPS];
};

/* Choose any entry as the header of each cycle.  Natural loops stay loops.  */
void choose_loops (struct loops *loops, const struct shape *shape,
                   struct dice *dice);

#endif
