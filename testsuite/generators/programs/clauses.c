/* Clauses: how each is spelt, and which directives of a construct take it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

/* A clause goes on each directive that has one of LEAVES.  A null text means
   that the programming model has no such clause.  $0 is the clause's number,
   which the compiler may not know.  */
struct placement
{
  const char *text;
  unsigned leaves;
};

static const struct
{
  struct placement openmp, openacc;
} clauses[] = {
  [PRIVATE] = { { "private($v)", LOOP }, { "private($v)", LOOP } },
  [FIRSTPRIVATE] = { { "firstprivate($v)", OFFLOAD | TEAMS | PARALLEL },
                     { "firstprivate($v)", OFFLOAD } },
  [LASTPRIVATE] = { { "lastprivate($v)", LOOP }, { NULL, 0 } },
  [CONDITIONAL] = { { "lastprivate(conditional: $v)", LOOP }, { NULL, 0 } },
  [LINEAR] = { { "linear($v: $d)", LOOP }, { NULL, 0 } },
  [REDUCTION] = { { "reduction($r: $v)", TEAMS | WORKER | LANE | CONCURRENT },
                  { "reduction($r: $v)", LOOP } },
  [SHARED] = { { "shared($v)", TEAMS | PARALLEL }, { NULL, 0 } },
  [DEFAULT] = { { "default(shared)", TEAMS | PARALLEL }, { NULL, 0 } },
  [COPY_IN] = { { "map(to: $v)", OFFLOAD }, { "copyin($v)", OFFLOAD } },
  [COPY_OUT] = { { "map(from: $v)", OFFLOAD }, { "copyout($v)", OFFLOAD } },
  [COPY] = { { "map(tofrom: $v)", OFFLOAD }, { "copy($v)", OFFLOAD } },
  [COLLAPSE] = { { "collapse($d)", LOOP }, { "collapse($d)", LOOP } },
  [SAFELEN] = { { "safelen($d)", LANE }, { NULL, 0 } },
  [SIMDLEN] = { { "simdlen($d)", LANE }, { NULL, 0 } },
  [STATIC_SCHEDULE] = { { "schedule(static, $0)", WORKER }, { NULL, 0 } },
  [DYNAMIC_SCHEDULE] = { { "schedule(dynamic, $0)", WORKER }, { NULL, 0 } },
  [DIST_SCHEDULE] = { { "dist_schedule(static, $0)", GANG }, { NULL, 0 } },
  [N_GANGS] = { { "num_teams($0)", TEAMS }, { "num_gangs($d)", OFFLOAD } },
  [N_WORKERS]
  = { { "num_threads($0)", PARALLEL }, { "num_workers($d)", OFFLOAD } },
  [N_LANES] = { { NULL, 0 }, { "vector_length($d)", OFFLOAD } },
  [THREAD_LIMIT] = { { "thread_limit($0)", TEAMS }, { NULL, 0 } },
  [IF_PARALLEL] = { { "if(parallel: $0 > 1)", PARALLEL }, { NULL, 0 } },
  [NOWAIT] = { { "nowait depend(inout: $v)", OFFLOAD }, { NULL, 0 } },
};

/* Return the leaves of C whose directive takes a private clause.  Where each
   gang or thread runs its iterations one by one, a copy for each will do.  */

static unsigned
private_leaves (const struct construct *c)
{
  const struct scope *s = c->outside;
  unsigned levels = c->leaves & LEVELS;
  if (!(c->leaves & LOOP))
    return OFFLOAD;
  if (!chance (s->dice, 40))
    return LOOP;
  if (levels == GANG)
    return has (s->program, OPENMP) ? TEAMS : OFFLOAD;
  return levels == WORKER && has (s->program, OPENMP) ? PARALLEL : LOOP;
}

/* Add CLAUSE, for VARIABLE and with NUMBER, to the directives of C that take
   it, if any do.  */

void
add_clause (struct construct *c, enum clause clause, struct variable *variable,
            int number)
{
  struct placement placement = has (c->outside->program, OPENMP)
                                   ? clauses[clause].openmp
                                   : clauses[clause].openacc;
  if (clause == PRIVATE)
    placement.leaves = private_leaves (c);
  /* What "distribute" copies must be shared among the teams.  */
  if (clause == FIRSTPRIVATE && (c->leaves & GANG))
    placement.leaves &= ~PARALLEL;
  for (int i = 0; i < c->n_directives; i++)
    if (c->directives[i].leaves & placement.leaves)
      {
        struct node *node = new_node (placement.text, placement.text);
        node->variable = variable;
        node->number = number;
        add (node, number_or_unknown (c->outside, number));
        add (c->directives[i].clauses, node);
      }
}

/* Add a clause to C, an OpenMP construct, that leaves each of its teams at
   most COUNT threads.  */

static void
limit_threads (struct construct *c, int count)
{
  struct dice *dice = c->outside->dice;
  c->threads = count;
  add_clause (c,
              count == 1 && chance (dice, 30)            ? IF_PARALLEL
              : (c->leaves & TEAMS) && chance (dice, 50) ? THREAD_LIMIT
                                                         : N_WORKERS,
              NULL, count);
}

/* Add clauses to C that say how its work is shared out.  */

void
add_tuning (struct construct *c)
{
  struct dice *dice = c->outside->dice;
  bool openacc = has (c->outside->program, OPENACC);

  /* More gangs than one would each run a loop that is not shared among them.
     Few teams and threads leave more iterations for the lanes of each.  */
  if (!(c->leaves & (openacc ? GANG : TEAMS)))
    c->teams = 1;
  else if (chance (dice, 80))
    c->teams = 1 + roll (dice, MOST_TEAMS);
  if (c->teams)
    add_clause (c, N_GANGS, NULL, c->teams);

  /* libm takes more registers than each of 1,024 threads can have.  */
  if (openacc && !has (c->outside->program, LIBM)
      && chance (dice, has (c->outside->program, VECTORS) ? 50 : 5))
    add_clause (c, N_WORKERS, NULL, 32);
  else if (chance (dice, 75))
    {
      int count = 1 + roll (dice, MOST_THREADS);
      if (openacc)
        add_clause (c, N_WORKERS, NULL, count);
      else
        limit_threads (c, count);
    }
  if (!(c->leaves & (PARALLEL | CONCURRENT)))
    c->threads = 1;
  if (c->threads != 1 && chance (dice, 10))
    add_clause (c, IF_PARALLEL, NULL, 2);
  if (chance (dice, 40))
    add_clause (c, N_LANES, NULL, chance (dice, 70) ? 32 : 64);

  if (chance (dice, 15))
    {
      enum clause length = chance (dice, 70) ? SAFELEN : SIMDLEN;
      add_clause (c, length, NULL, 1 << roll (dice, 7));
    }
  if (chance (dice, 20))
    {
      enum clause schedule
          = chance (dice, 70) ? STATIC_SCHEDULE : DYNAMIC_SCHEDULE;
      add_clause (c, schedule, NULL,
                  chance (dice, 50) ? 1 : 2 + roll (dice, 39));
    }
  if (chance (dice, 5))
    add_clause (c, DEFAULT, NULL, 0);
  if (chance (dice, 10))
    add_clause (c, DIST_SCHEDULE, NULL, 1 + roll (dice, 40));
  c->deferred = !openacc && (c->leaves & OFFLOAD) && chance (dice, 10);
  if (c->deferred)
    add_clause (c, NOWAIT, c->outside->hash, 0);
}
