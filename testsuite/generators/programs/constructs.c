/* Random constructs: their directives, their loops and their bodies.

   A construct is one or more directives with nothing between them.  It takes
   some levels of parallelism, and its body may have constructs on the levels
   below those.  No construct has code that several teams or threads run
   redundantly, so each means what its body means without the directives.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

#include <string.h>

static const struct kind
{
  int weight;
  unsigned needs;
  const char *directives[MOST_DIRECTIVES];
} kinds[] = {
  { 8, OPENMP, { "target simd" } },
  { 1, OPENMP, { "target", "simd" } },
  { 8, OPENMP, { "target teams distribute parallel for simd" } },
  { 2, OPENMP, { "target", "teams distribute parallel for simd" } },
  { 2, OPENMP, { "target teams", "distribute parallel for simd" } },
  { 1, OPENMP, { "target", "teams", "distribute parallel for simd" } },
  { 2, OPENMP, { "target teams distribute simd" } },
  { 3, OPENMP, { "target parallel for simd" } },
  { 2, OPENMP, { "target", "parallel", "for simd" } },
  { 12, OPENMP, { "target teams distribute parallel for" } },
  { 2, OPENMP, { "target", "teams distribute parallel for" } },
  { 2, OPENMP, { "target teams", "distribute parallel for" } },
  { 1, OPENMP, { "target", "teams", "distribute parallel for" } },
  { 3, OPENMP, { "target teams loop" } },
  { 1, OPENMP, { "target", "teams loop" } },
  { 1, OPENMP, { "target parallel loop" } },
  { 4, OPENMP, { "target parallel for" } },
  { 1, OPENMP, { "target", "parallel for" } },
  { 1, OPENMP, { "target parallel", "for" } },
  { 3, OPENMP, { "target teams distribute" } },
  { 1, OPENMP, { "target", "teams", "distribute" } },
  { 5, OPENMP, { "target" } },
  { 8, OPENMP, { "simd" } },
  { 3, OPENMP, { "parallel for simd" } },
  { 1, OPENMP, { "parallel", "for simd" } },
  { 2, OPENMP, { "parallel for" } },
  { 1, OPENMP, { "parallel", "for" } },

  { 3, OPENACC, { "parallel loop gang worker vector" } },
  { 2, OPENACC, { "parallel loop gang vector" } },
  { 6, OPENACC, { "parallel loop gang worker" } },
  { 6, OPENACC, { "parallel loop gang" } },
  { 2, OPENACC, { "parallel loop worker" } },
  { 1, OPENACC, { "parallel loop worker vector" } },
  { 1, OPENACC, { "parallel loop vector" } },
  { 2, OPENACC, { "parallel", "loop gang" } },
  { 2, OPENACC, { "parallel", "loop gang worker" } },
  { 1, OPENACC, { "parallel", "loop gang vector" } },
  { 2, OPENACC, { "parallel" } },
  { 6, OPENACC, { "loop vector" } },
  { 4, OPENACC, { "loop worker" } },
  { 2, OPENACC, { "loop worker vector" } },
};

static const struct
{
  const char *word;
  unsigned needs, leaves;
} words[] = {
  { "target", OPENMP, OFFLOAD },
  { "teams", OPENMP, TEAMS },
  { "distribute", OPENMP, GANG | LOOP },
  { "parallel", OPENMP, PARALLEL },
  { "for", OPENMP, WORKER | LOOP },
  { "simd", OPENMP, LANE | LOOP },
  { "loop", OPENMP, CONCURRENT | LOOP },
  { "parallel", OPENACC, OFFLOAD },
  { "loop", OPENACC, LOOP },
  { "gang", OPENACC, GANG },
  { "worker", OPENACC, WORKER },
  { "vector", OPENACC, LANE },
};

/* Give C the directives of KIND, as P reads them.  */

static void
set_kind (const struct program *p, struct construct *c,
          const struct kind *kind)
{
  *c = (struct construct){ .iterations = 1 };
  for (int i = 0; i < MOST_DIRECTIVES && kind->directives[i]; i++)
    {
      struct directive *directive = &c->directives[c->n_directives++];
      directive->words = kind->directives[i];
      directive->clauses = new_node (NULL, NULL);
      for (int w = 0; w < LENGTH (words); w++)
        if (has (p, words[w].needs)
            && strstr (directive->words, words[w].word))
          directive->leaves |= words[w].leaves;
      c->leaves |= directive->leaves;
    }
}

/* Return a new construct that can stand in S, or null.  */

static struct construct *
choose_construct (struct scope *s)
{
  struct construct *c = allocate (sizeof *c);
  const struct kind *found = NULL;
  int total = 0;
  for (const struct kind *kind = kinds; kind < kinds + LENGTH (kinds); kind++)
    {
      set_kind (s->program, c, kind);
      /* OpenMP allows no atomic construct in a loop construct.  */
      if ((c->leaves & CONCURRENT) && has (s->program, ATOMICS))
        continue;
      if (has (s->program, kind->needs) && s->device == !(c->leaves & OFFLOAD)
          && !(c->leaves & LEVELS & ~s->levels)
          && roll (s->dice, total += kind->weight) < kind->weight)
        found = kind;
    }
  if (!found)
    return NULL;
  set_kind (s->program, c, found);
  c->outside = s;
  struct directive *last = &c->directives[c->n_directives - 1];
  last->guarded
      = (c->leaves & ~last->leaves & PARALLEL) && chance (s->dice, 40);
  return c;
}

/* The headers of a loop whose index takes $0 values that are $d apart.  The
   body is $1.  Where the index ends near the limit of its type, POSITION is an
   expression of it that starts at 0.  */
/* clang-format off */
static const struct header
{
  struct spelling loop, position;
} headers[] = {
  { .loop = { "for (int $v = 0; $v < $0 * $d; $v += $d)\n$1",
              "do $v = 0, $0 * $d - 1, $d\n$1end do\n" } },
  { .loop = { "for (int $v = ($0 - 1) * $d; $v >= 0; $v -= $d)\n$1",
              "do $v = ($0 - 1) * $d, 0, -$d\n$1end do\n" } },
  { { "for (int $v = 0x7ffffffc - $0 * $d; $v < 0x7ffffffc; $v += $d)\n$1",
      "do $v = huge (0) - 3 - $0 * $d, huge (0) - 4, $d\n$1end do\n" },
    { "(0x7ffffffb - $0)", "(huge (0) - 4 - $0)" } },
  { { "for (long $v = 3 - __LONG_MAX__ + $0 * $d; $v > 3 - __LONG_MAX__; $v -= $d)\n$1",
      "do $v = 3 - huge (0) + $0 * $d, 4 - huge (0), -$d\n$1end do\n" },
    { "(int) ($0 - (4 - __LONG_MAX__))", "($0 - (4 - huge (0)))" } },
  { { "for (unsigned $v = -4U - $0 * $d; $v <= -5U; $v += $d)\n$1", NULL },
    { "(int) (-5U - $0)", NULL } },
  { { "for (unsigned long $v = 3 + $0 * $d; $v > 3; $v -= $d)\n$1", NULL },
    { "(int) ($0 - 4)", NULL } },
  { { "for (short $v = 32764 - $0 * $d; $v < 32764; $v += $d)\n$1", NULL },
    { "(32763 - $0)", NULL } },
};
/* clang-format on */

/* Return a random header for a loop of C.  GCC's own lanes step past the end
   of a simd loop, and so may overflow.  */

static const struct header *
choose_header (const struct construct *c)
{
  const struct scope *s = c->outside;
  if (has (s->program, OPENMP) && !(c->leaves & (LANE | CONCURRENT))
      && chance (s->dice, 30))
    {
      const struct header *header = &headers[roll (s->dice, LENGTH (headers))];
      if (header->loop.fortran || !has (s->program, FORTRAN))
        return header;
    }
  return &headers[chance (s->dice, 15)];
}

/* Give C one more loop of COUNT iterations with STEP, inside any that it has.
   Now and then it has none instead.  Make the index visible in INSIDE if it is
   small.  Return the loop, with no body yet.  */

static struct node *
add_loop (struct construct *c, struct scope *inside, int count, int step)
{
  const struct header *header = choose_header (c);
  bool empty = has (inside->program, OPENMP) && chance (inside->dice, 4);
  c->empty |= empty;
  struct node *loop
      = pair (header->loop.c, header->loop.fortran,
              number_or_unknown (inside, empty ? 0 : count), NULL);
  loop->number = step;
  loop->variable = declare (c->outside, int_type, INDEX);

  struct node *number = whole (loop->variable);
  if (header->position.c)
    number = pair (header->position.c, header->position.fortran, number, NULL);
  else
    bind (inside, loop->variable, READ);
  if (step > 1)
    number = pair ("$0 / $1", "$0 / $1", number, constant (step));
  if (c->n_loops++)
    {
      number = pair ("($0 * $d + $1)", "($0 * $d + $1)", c->iteration, number);
      number->number = count;
    }
  c->iteration = number;
  c->iterations *= count;
  return loop;
}

/* Give C its loops, whose body is the block of INSIDE, and return the
   outermost.  They have many iterations if WIDE.  */

static struct node *
add_loops (struct construct *c, struct scope *inside, bool wide)
{
  /* Around the width of a warp, or of a few.  */
  static const int many[] = { 1, 7, 31, 32, 33, 37, 45, 64, 70, 100 };
  struct dice *dice = inside->dice;
  int count = wide ? many[roll (dice, LENGTH (many))] : 2 + roll (dice, 4);
  int step = count * 3 < VALUES && chance (dice, 15) ? 3 : 1;
  struct node around = { 0 }, *last = &around;
  while (count >= 4 && c->n_loops < 2
         && chance (dice, c->leaves & OFFLOAD ? 30 : 12))
    {
      int outer = count >= 6 ? 2 + roll (dice, 2) : 2;
      last = add (last, add_loop (c, inside, outer, 1));
      count /= outer;
      /* gfortran crashes on a collapsed simd loop with a longer step.  */
      if (has (inside->program, FORTRAN))
        step = 1;
    }
  add (add (last, add_loop (c, inside, count, step)), inside->block);
  if (c->n_loops > 1)
    add_clause (c, COLLAPSE, NULL, c->n_loops);
  return around.operands[0];
}

/* Return the scope of the body of C.  */

static struct scope
open_body (struct construct *c)
{
  struct scope inside = open_block (c->outside);
  inside.construct = c;
  inside.device = true;
  inside.levels &= c->leaves & (LANE | CONCURRENT) ? 0
                   : c->leaves & WORKER            ? LANE
                                                   : ~GANG;
  for (int i = 0; i < inside.n_visible; i++)
    {
      enum access *access = &inside.visible[i].access;
      *access = *access == WRITE ? READ : *access == REDUCE ? HIDDEN : *access;
    }
  return inside;
}

/* NOLINTBEGIN(misc-no-recursion): each construct takes a level.  */

/* Add a construct to S, with the code before and after it that its variables
   need.  NODE is not used.  */

bool
make_construct (struct scope *s, struct node *node)
{
  (void) node;
  struct construct *c = choose_construct (s);
  if (!c)
    return false;
  struct scope inside = open_body (c);
  c->iteration = constant (0);

  /* A loop has few iterations if there are loops inside.  Most of OpenMP's
     outermost ones have many, and at most short simd loops inside.  */
  bool flat = has (s->program, OPENMP) && (c->leaves & OFFLOAD)
              && (c->leaves & LOOP) && chance (s->dice, 70);
  if (flat)
    inside.levels &= LANE;
  bool wide = flat || (!inside.levels && inside.runs <= 16);
  struct node *code
      = c->leaves & LOOP ? add_loops (c, &inside, wide) : inside.block;
  inside.runs *= c->iterations;
  add_tuning (c);
  choose_roles (c, &inside);
  inside.n_inherited = inside.n_visible;

  start_hash (&inside, c->iteration);
  enter_roles (c, &inside);
  if (chance (s->dice, 70))
    define_any (&inside, common_type (&inside, ANY_SHAPE & ~SCALAR));
  if (inside.levels)
    for (int i = chance (s->dice, flat ? 15 : 90) ? 1 + roll (s->dice, 2) : 0;
         i > 0; i--)
      make_construct (&inside, NULL);
  add_statements (&inside, 2 + roll (s->dice, 4));
  close_block (&inside);
  leave_roles (c, &inside);

  struct node *statement
      = c->deferred
            ? pair ("$c$0$!taskwait\n", "$c$0$C$!taskwait\n", code, NULL)
            : pair ("$c$0", "$c$0$C", code, NULL);
  statement->construct = c;
  emit (s, statement);
  finish_roles (c);
  return true;
}

/* NOLINTEND(misc-no-recursion)  */
