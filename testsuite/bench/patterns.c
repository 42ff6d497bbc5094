/* Programs of any size, in shapes that can make an analysis slow.  Every
   branch in them is divergent, except the latch of "exits".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "patterns.h"

#include "../core/build.h"

#include <string.h>

struct kernel
{
  struct gx_unit *unit;
  struct gx_function *fn;
  gx_id lane, n, one;
  gx_id block; /* Where the code goes on.  */
};

static gx_id
new_block (struct kernel *k)
{
  return gx_add_block (k->fn);
}

static gx_id
plus_one (struct kernel *k, gx_id block, gx_id value)
{
  return binary (k->fn, block, GX_OP_ADD, value, k->one);
}

/* Go on in a new block, where A from the first edge meets B from the second.
 */

static gx_id
merge (struct kernel *k, gx_id from_a, gx_id a, gx_id from_b, gx_id b)
{
  k->block = new_block (k);
  gx_id phi = new_phi (k->fn, k->block, 2);
  bring (k->fn, gx_add_edge (k->fn, from_a, k->block), phi, a);
  bring (k->fn, gx_add_edge (k->fn, from_b, k->block), phi, b);
  return phi;
}

/* Test LANE < VALUE, and go on in one arm.  Return the other.  */

static gx_id
split (struct kernel *k, gx_id value)
{
  gx_id arm = new_block (k), next = new_block (k);
  branch (k->fn, k->block, k->lane, value, arm, next);
  k->block = next;
  return arm;
}

static void
diamonds (struct kernel *k, int size)
{
  for (gx_id x = k->n; k->fn->blocks.count < size;)
    {
      gx_id arm = split (k, x);
      x = merge (k, arm, plus_one (k, arm, x), k->block, x);
    }
}

/* Begin a loop with a counter, and return that.  */

static gx_id
open_loop (struct kernel *k)
{
  gx_id header = new_block (k), counter = new_phi (k->fn, header, 2);
  bring (k->fn, gx_add_edge (k->fn, k->block, header), counter, k->one);
  k->block = header;
  return counter;
}

static void
close_loop (struct kernel *k, gx_id counter, gx_id bound)
{
  gx_id next = plus_one (k, k->block, counter), after = new_block (k);
  gx_id header = k->fn->insns.at[counter].block;
  bring (k->fn, branch (k->fn, k->block, next, bound, header, after), counter,
         next);
  k->block = after;
  plus_one (k, after, next);
}

/* Each of many arms brings its own value to one PHI.  */

static void
lead_to (struct kernel *k, gx_id phi, gx_id arm, gx_id value)
{
  gx_id edge = gx_add_edge (k->fn, arm, k->fn->insns.at[phi].block);
  bring (k->fn, edge, phi, plus_one (k, arm, value));
}

static void
end_at (struct kernel *k, gx_id phi)
{
  lead_to (k, phi, k->block, k->n);
  k->block = k->fn->insns.at[phi].block;
}

static void
exits (struct kernel *k, int size)
{
  gx_id phi = new_phi (k->fn, new_block (k), size / 2 + 1);
  gx_id counter = open_loop (k);
  for (int i = 0; i < size / 2; i++)
    lead_to (k, phi, split (k, counter), counter);
  close_loop (k, counter, k->n);
  end_at (k, phi);
}

static void
else_ifs (struct kernel *k, int size)
{
  gx_id phi = new_phi (k->fn, new_block (k), size / 2 + 1);
  for (int i = 0; i < size / 2; i++)
    lead_to (k, phi, split (k, k->n), k->n);
  end_at (k, phi);
}

static void
nested_ifs (struct kernel *k, int size)
{
  gx_id *arms = gx_new_ids (&k->unit->arena, size / 3), x = k->n;
  for (int depth = 0; depth < size / 3; depth++)
    arms[depth] = split (k, k->n);
  for (int depth = size / 3; depth-- > 0;)
    x = merge (k, k->block, plus_one (k, k->block, x), arms[depth], k->n);
}

static void
nested_loops (struct kernel *k, int size)
{
  gx_id *counters = gx_new_ids (&k->unit->arena, size / 2);
  for (int depth = 0; depth < size / 2; depth++)
    counters[depth] = open_loop (k);
  for (int depth = size / 2; depth-- > 0;)
    close_loop (k, counters[depth], k->lane);
}

static void
big_switch (struct kernel *k, int size)
{
  gx_id phi = new_phi (k->fn, new_block (k), size), top = k->block;
  put (k->fn, top, GX_OP_BRANCH, 0, GX_ORIGIN_USER, k->lane, GX_NONE);
  for (int i = 0; i < size; i++)
    {
      gx_id arm = new_block (k);
      gx_add_edge (k->fn, top, arm);
      lead_to (k, phi, arm, k->n);
    }
  k->block = k->fn->insns.at[phi].block;
}

/* Each function calls the next in one arm of a branch on its argument.  */

static void
calls (struct kernel *k, int size)
{
  put (k->fn, k->block, GX_OP_CALL, 32, 1, k->lane, GX_NONE);
  for (int id = 1; id <= size; id++)
    {
      struct kernel f = { .fn = new_function (k->unit, 1, 2) };
      f.lane = parameter (f.fn, 32, 0);
      f.one = constant (f.fn, 32, 1);
      gx_id arm = split (&f, f.one), x = plus_one (&f, arm, f.lane);
      if (id < size)
        x = put (f.fn, arm, GX_OP_CALL, 32, id + 1, x, GX_NONE);
      finish (f.fn, merge (&f, arm, x, f.block, f.one));
      gx_add_edge (f.fn, f.block, GX_EXIT_BLOCK);
    }
}

bool
make_pattern (struct gx_unit *unit, const char *name, int size)
{
  static const struct
  {
    const char *name;
    void (*make) (struct kernel *, int);
  } patterns[] = { { "diamonds", diamonds },
                   { "exits", exits },
                   { "else-ifs", else_ifs },
                   { "nested-ifs", nested_ifs },
                   { "nested-loops", nested_loops },
                   { "switch", big_switch },
                   { "calls", calls } };
  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
    if (strcmp (name, patterns[i].name) == 0)
      {
        struct kernel k = { .unit = unit, .fn = new_function (unit, 1, 2) };
        k.lane = position (k.fn, GX_LANE);
        k.n = parameter (k.fn, 32, 0);
        k.one = constant (k.fn, 32, 1);
        patterns[i].make (&k, size);
        gx_add_edge (k.fn, k.block, GX_EXIT_BLOCK);
        finish (k.fn, GX_NONE);
        return true;
      }
  return false;
}
