/* Kernels whose teams are blocks of threads.

   A team has serial code, and parallel regions among that, also in branches
   and loops.  A region is a worksharing loop from constructs.c, or has phases
   with barriers between them.  In a phase each thread reads what another one
   wrote in the last, and stores into the other of two tiles.

   A phase loops over the thread numbers, so the program is also right if it
   gets fewer threads.  It fails if it gets more than GCC's 32, and yet not
   those that it has asked for.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

/* What the code of one team shares.  */
struct team
{
  int threads;
  bool limited; /* It has a thread_limit, of THREADS.  */
  struct variable *tiles[2];
};

/* Return a node with the spellings C and FORTRAN, and with VARIABLE and
 * NUMBER.
 */

static struct node *
node_for (const char *c, const char *fortran, struct variable *variable,
          int number)
{
  struct node *node = new_node (c, fortran);
  node->variable = variable;
  node->number = number;
  return node;
}

/* Add to S a variable that is 0, and that no random code can see.  */

static struct variable *
new_total (struct scope *s)
{
  struct variable *total = declare (s, int_type, AUTOMATIC);
  emit_definition (s, total, assignment (whole (total), constant (0)));
  return total;
}

/* Return the scope of a block in S that runs RUNS times at once, and so may
   only read what is outside.  Its hash starts as FIRST.  */

static struct scope
open_concurrent (const struct scope *s, int runs, struct node *first)
{
  struct scope inside = open_block (s);
  inside.device = true;
  inside.runs *= runs;
  for (int i = 0; i < inside.n_visible; i++)
    if (inside.visible[i].access == WRITE)
      inside.visible[i].access = READ;
  start_hash (&inside, first);
  struct variable *own = declare (&inside, int_type, AUTOMATIC);
  emit_definition (&inside, own,
                   pair ("$0 = $1 * 7 & 127;\n", "$0 = iand ($1 * 7, 127)\n",
                         whole (own), first));
  bind (&inside, own, WRITE);
  return inside;
}

/* Add the low bits of the hash of S to TOTAL, atomically if ATOMIC.  */

static void
add_to_total (struct scope *s, struct variable *total, bool atomic)
{
  struct node *update
      = pair ("$0 += $1 & 127;\n", "$0 = $0 + iand ($1, 127)\n", whole (total),
              whole (s->hash));
  emit (s,
        atomic ? pair ("$!atomic\n$0", "$!atomic\n$0", update, NULL) : update);
}

/* The variables of a parallel region that has phases.  */
struct region
{
  const struct team *team;
  int threads;
  struct variable *sum, *counter;
};

/* Add to S the phase number PHASE of REGION, with the barrier after it.  */

static void
add_phase (struct scope *s, const struct region *region, int phase)
{
  static const struct spelling loops[]
      = { { "$+for (int $v = omp_get_thread_num (); $v < $d; $v += "
            "omp_get_num_threads ())\n"
            "$=for (int $v = 0; $v < $d; $v++)\n$0$!barrier\n",
            "$+do $v = omp_get_thread_num (), $d - 1, omp_get_num_threads ()\n"
            "$=do $v = 0, $d - 1\n$0end do\n$!barrier\n" },
          { "$!for\nfor (int $v = 0; $v < $d; $v++)\n$0",
            "$!do\ndo $v = 0, $d - 1\n$0end do\n" },
          { "$!for schedule(static) nowait\nfor (int $v = $d - 1; $v >= 0; "
            "$v--)\n$0$!barrier\n",
            "$!do schedule(static)\ndo $v = $d - 1, 0, -1\n$0end do\n$!end do "
            "nowait\n$!barrier\n" } };
  int threads = region->threads;
  struct variable *me = declare (s, int_type, INDEX);
  struct scope inside = open_concurrent (s, threads, whole (me));
  if (phase)
    {
      struct node *other
          = pair ("($0 * 5 + $1) % $d", "mod ($0 * 5 + $1, $d)", whole (me),
                  constant (roll (s->dice, threads)));
      other->number = threads;
      hash_place (&inside,
                  element (whole (region->team->tiles[!(phase % 2)]), other));
    }
  if (chance (s->dice, 40))
    define_any (&inside, common_type (&inside, ANY_SHAPE));
  s->program->fuel = 3;
  add_statements (&inside, 1 + roll (s->dice, 2));
  close_block (&inside);
  emit_definition (
      &inside, region->team->tiles[phase % 2],
      pair ("$0 = $1 & 127;\n", "$0 = iand ($1, 127)\n",
            element (whole (region->team->tiles[phase % 2]), whole (me)),
            whole (inside.hash)));
  if (chance (s->dice, 50))
    add_to_total (&inside, region->sum, false);
  if (chance (s->dice, 25))
    add_to_total (&inside, region->counter, true);

  struct spelling loop
      = loops[chance (s->dice, 60) ? 0 : roll (s->dice, LENGTH (loops))];
  struct node *node = node_for (loop.c, loop.fortran, me, threads);
  add (node, inside.block);
  emit_definition (s, region->team->tiles[phase % 2], node);
}

/* Add to S a block that one thread of REGION runs, and all wait for.  */

static void
add_single (struct scope *s, const struct region *region)
{
  struct scope inside = open_concurrent (s, 1, new_node ("z", "z"));
  add_statements (&inside, 1);
  close_block (&inside);
  add_to_total (&inside, region->counter, false);
  emit (s, chance (s->dice, 50)
               ? pair ("$!single\n$0", "$!single\n$0$!end single\n",
                       inside.block, NULL)
               : pair ("$!master\n$0$!barrier\n",
                       "$!master\n$0$!end master\n$!barrier\n", inside.block,
                       NULL));
}

/* Add to S a parallel region of TEAM that has phases.  */

static void
add_phases (struct scope *s, const struct team *team)
{
  bool sized = !team->limited || chance (s->dice, 35);
  struct region region
      = { team,
          sized && chance (s->dice, 70) ? 1 + roll (s->dice, team->threads)
                                        : team->threads,
          new_total (s), new_total (s) };
  struct scope inside = open_block (s);
  inside.levels = 0;
  struct node *check = node_for ("$+if (omp_get_num_threads () > 32 && "
                                 "omp_get_num_threads () != $d) $v++;\n",
                                 "$+if (omp_get_num_threads () > 32 .and. "
                                 "omp_get_num_threads () /= $d) $v = $v + 1\n",
                                 region.sum, region.threads);
  if (chance (s->dice, 70))
    emit (&inside, check);
  int phases = 1 + roll (s->dice, 3);
  for (int phase = 0; phase < phases; phase++)
    {
      add_phase (&inside, &region, phase);
      if (chance (s->dice, 20))
        add_single (&inside, &region);
    }

  struct node *node = node_for (
      "$!parallel reduction(+: $v)$1\n$0",
      "$!parallel reduction(+: $v)$1\n$0$!end parallel\n", region.sum, 0);
  add (node, inside.block);
  add (node, sized ? pair (" num_threads($0)", " num_threads($0)",
                           number_or_unknown (s, region.threads), NULL)
                   : new_node ("", ""));
  struct variable *last = team->tiles[(phases - 1) % 2];
  emit_definition (s, last, node);
  hash_place (
      s, element (whole (last), constant (roll (s->dice, region.threads))));
  hash_value (s, whole (region.sum));
  hash_value (s, whole (region.counter));
}

/* NOLINTBEGIN(misc-no-recursion): it goes two blocks deep.  */

/* Add to S some serial code of TEAM, and a parallel region.  DEPTH blocks of
   the team's are around that.  */

static void
add_step (struct scope *s, const struct team *team, int depth)
{
  s->program->fuel = 3;
  if (chance (s->dice, 50))
    define_any (s, common_type (s, ANY_SHAPE));
  if (chance (s->dice, 70))
    add_statements (s, 1 + roll (s->dice, 2));
  if (depth < 2 && chance (s->dice, 30))
    {
      struct scope inner = open_block (s);
      struct variable *index
          = chance (s->dice, 50) ? declare (s, int_type, INDEX) : NULL;
      struct node *test = index ? NULL : condition (s);
      if (index)
        bind (&inner, index, READ);
      inner.n_inherited = inner.n_visible;
      inner.runs *= index ? 2 : 1;
      add_step (&inner, team, depth + 1);
      close_block (&inner);
      emit (s, index ? counted_loop (index, 2, inner.block)
                     : pair ("if ($0)\n$1", "if ($0) then\n$1end if\n", test,
                             inner.block));
    }
  else if (team->limited && chance (s->dice, 35))
    make_construct (s, NULL);
  else
    add_phases (s, team);
}

/* NOLINTEND(misc-no-recursion)  */

void
add_teams (struct scope *s)
{
  static const int sizes[]
      = { 2, 7, 31, 32, 33, 40, 64, 65, 96, 100, 128, 200, 256, 300, 1024 };
  struct team team = { .threads = sizes[roll (s->dice, LENGTH (sizes))],
                       .limited = chance (s->dice, 80) };
  int teams = 1 + roll (s->dice, team.threads > 256 ? 3 : 5);
  struct variable *total = new_total (s);
  struct variable *index = declare (s, int_type, INDEX);
  struct variable *hashes
      = declare (s, array_type (s->program, int_type, teams), AUTOMATIC);

  struct scope inside = open_concurrent (s, teams, whole (index));
  inside.levels = team.limited ? WORKER : 0;
  for (int i = 0; i < 2; i++)
    team.tiles[i] = declare (
        &inside, array_type (s->program, int_type, team.threads), AUTOMATIC);
  for (int i = 1 + roll (s->dice, 2); i > 0; i--)
    add_step (&inside, &team, 0);
  close_block (&inside);
  add_to_total (&inside, total, false);
  emit_definition (&inside, hashes,
                   assignment (element (whole (hashes), whole (index)),
                               whole (inside.hash)));

  struct node *node
      = chance (s->dice, 50)
            ? node_for (
                "$!target teams distribute $1\nfor (int $v = 0; $v < $d; "
                "$v++)\n$0",
                "$!target teams distribute $1\ndo $v = 0, $d - 1\n$0end do\n",
                index, teams)
            : node_for (
                "$!target teams $1 num_teams($2)\n"
                "$+for (int $v = omp_get_team_num (); $v < $d; $v += $d)\n"
                "$=for (int $v = 0; $v < $d; $v++)\n$0",
                "$!target teams $1 num_teams($2) private($v)\n"
                "$+do $v = omp_get_team_num (), $d - 1, $d\n"
                "$=do $v = 0, $d - 1\n$0end do\n$!end target teams\n",
                index, teams);
  add (node, inside.block);
  const char *clauses = team.limited ? "reduction(+: $v) thread_limit($0)"
                                     : "reduction(+: $v)";
  add (add (node, node_for (clauses, clauses, total, 0)),
       number_or_unknown (s, team.threads));
  add (node, number_or_unknown (s, teams));
  emit_definition (s, hashes, node);
  hash_place (s, whole (hashes));
  hash_value (s, whole (total));
}
