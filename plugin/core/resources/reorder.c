/* Which runs could share a loop if independent loads were reordered.

   This is greedy list scheduling, and moves no code.  A "stretch" is the part
   of a block between two statements that no load may cross, such as stores and
   calls.  Its loops are put in a row, and each other statement is placed just
   after the last loop on which it depends.  Then each run of loads in turn
   tries the latest loop of its resource:

     - it moves up into that loop, if all that it needs stands before;
     - else the loop moves down to it, if no run needs the loop's results;
     - else it gets a new loop at the end of the row.

        A[0]  B[0]  A[1]  B[1]     both move up: two loops
        A[0]  x = B[0]  A[x]       A[0] moves down: two loops
        x = A[0]  A[x]             two loops

   So a legal order with that many loops exists, but it may not be optimal.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/resources/marker.h"

/* Places in the row count from 1, through the whole function.  */
struct loop
{
  gx_id place; /* Or 0 if there is none yet.  */
  gx_id leader;
  bool pinned; /* Some run needs its results.  */
};

struct orderer
{
  struct gx_marker *m;
  gx_id *stretches;    /* By statement.  */
  bool *needed;        /* By statement: a run in its stretch depends on it.  */
  gx_id *after;        /* By statement: the last place that it needs.  */
  struct loop *latest; /* By resource.  */
  gx_id n_places;
};

static void
find_stretches (struct orderer *o)
{
  const struct gx_statement *statements = o->m->fn->statements.at;
  const struct gx_role *roles = o->m->roles;
  for (gx_id s = 1; s < o->m->fn->statements.count; s++)
    o->stretches[s] = o->stretches[s - 1]
                      + (roles[s].barrier || roles[s - 1].barrier
                         || statements[s].block != statements[s - 1].block);
}

/* Mark the statements on which a later access in their stretch depends.  */

static void
find_needed (struct orderer *o)
{
  for (gx_id s = o->m->fn->statements.count; s-- > 0;)
    if (o->needed[s] || o->m->roles[s].kind == GX_ROLE_ACCESS)
      GX_FOR_GROUP (use, o->m->uses, s)
        {
          gx_id definer = gx_definer (o->m, use);
          o->needed[definer] |= o->stretches[definer] == o->stretches[s];
        }
}

/* Set and return the last place that statement ID needs.  */

static gx_id
place_after_operands (struct orderer *o, gx_id id)
{
  GX_FOR_GROUP (use, o->m->uses, id)
    if (o->after[gx_definer (o->m, use)] > o->after[id])
      o->after[id] = o->after[gx_definer (o->m, use)];
  return o->after[id];
}

/* Find a loop for run NUMBER, which needs the loops up to place AFTER.  Any
   access but a plain load is alone in its stretch, so it gets a new loop.  */

static struct loop *
choose_loop (struct orderer *o, gx_id number, gx_id after)
{
  const struct gx_run *runs = o->m->loops.runs.at;
  struct loop *loop = &o->latest[runs[number].resource];
  bool near_p = loop->place
                && o->stretches[runs[loop->leader].first]
                       == o->stretches[runs[number].last];
  if (near_p && after < loop->place)
    return loop;
  if (!near_p || loop->pinned)
    {
      *loop = (struct loop){ .leader = number };
      o->m->loops.after_reordering++;
    }
  loop->place = ++o->n_places;
  return loop;
}

/* Assign run NUMBER to a loop, and place its statements after that.  */

static void
place_run (struct orderer *o, gx_id number)
{
  struct gx_run *run = &o->m->loops.runs.at[number];
  gx_id after = 0;
  for (gx_id s = run->first; s <= run->last; s++)
    if (place_after_operands (o, s) > after
        && o->m->roles[s].kind == GX_ROLE_ACCESS)
      after = o->after[s];

  struct loop *loop = choose_loop (o, number, after);
  run->leader = loop->leader;
  for (gx_id s = run->first; s <= run->last; s++)
    if (o->m->roles[s].kind == GX_ROLE_ACCESS)
      {
        o->after[s] = loop->place;
        loop->pinned |= o->needed[s];
      }
    else
      place_after_operands (o, s);
}

void
gx_reorder_loads (struct gx_marker *m)
{
  if (!m->loops.runs.count)
    return;
  gx_id count = m->fn->statements.count, next = 0;
  struct orderer o
      = { .m = m,
          .stretches = GX_NEW (&m->scratch, gx_id, count),
          .needed = GX_NEW (&m->scratch, bool, count),
          .after = GX_NEW (&m->scratch, gx_id, count),
          .latest = GX_NEW (&m->scratch, struct loop, m->fn->insns.count) };
  find_stretches (&o);
  find_needed (&o);
  for (gx_id number = 0; number < m->loops.runs.count; number++)
    {
      for (; next < m->loops.runs.at[number].first; next++)
        place_after_operands (&o, next);
      place_run (&o, number);
      next = m->loops.runs.at[number].last + 1;
    }
}
