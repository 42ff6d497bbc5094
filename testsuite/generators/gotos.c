/* Print random C programs full of gotos, for gpuxform.dg/gotos.exp.

   Usage: gotos SEED COUNT

   The macros are those of gpuxform.dg/gotos/inputs/gotos.h.  Each probe has a
   line to itself, and each block says which cycles it is in, so that a run can
   tell which lanes are in the same iteration.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../core/random/dice.h"
#include "core/cycles.h"

#include <stdio.h>
#include <stdlib.h>

enum
{
  MOST_BLOCKS = 14,
  MOST_EDGES = 3 * MOST_BLOCKS
};

/* The variables from FIRST_STEADY on start uniform, and mostly get their
   values from one another, so that there is uniformity to prove.  */
static const char *const variables[] = { "x", "y", "p", "q", "r", "s" };
enum
{
  FIRST_STEADY = 2
};

struct program
{
  struct dice dice;
  gx_id n_blocks, n_edges;
  gx_id from[MOST_EDGES], to[MOST_EDGES];
  struct gx_graph graph;
  struct gx_cycles cycles;
};

static void
add_edge (struct program *p, gx_id from, gx_id to)
{
  p->from[p->n_edges] = from;
  p->to[p->n_edges++] = to;
}

/* Each block but the last goes on to the next, and may jump instead.  */

static void
make_graph (struct program *p, struct gx_arena *arena)
{
  p->n_edges = 0;
  p->n_blocks = 4 + roll (&p->dice, MOST_BLOCKS - 3);
  for (gx_id block = 0; block < p->n_blocks - 1; block++)
    {
      int jumps = chance (&p->dice, 70) ? 1 : 0;
      jumps += jumps && chance (&p->dice, 15);
      while (jumps-- > 0)
        if (block > 0 && chance (&p->dice, 40))
          add_edge (p, block, block - roll (&p->dice, block < 4 ? block : 4));
        else
          add_edge (p, block,
                    block + 1 + roll (&p->dice, p->n_blocks - block - 1));
      add_edge (p, block, block + 1);
    }
  p->graph = gx_make_graph (arena, p->n_blocks, p->n_edges, p->from, p->to);
  struct gx_search search = gx_depth_first (arena, &p->graph, 0);
  p->cycles = gx_find_cycles (arena, &p->graph, &search);
}

/* A header with two back edges can be read as one loop or as two, and GCC does
   either.  Which lanes are together then has no one answer.  */

static bool
ambiguous_p (const struct program *p)
{
  for (gx_id cycle = 1; cycle < p->cycles.count; cycle++)
    {
      int back_edges = 0;
      GX_FOR_GROUP (edge, p->graph.in, p->cycles.header[cycle])
        back_edges += gx_cycle_contains_p (&p->cycles, cycle, p->from[edge]);
      if (back_edges > 1)
        return true;
    }
  return false;
}

static const char *
variable (struct program *p, bool steady)
{
  int first = steady ? FIRST_STEADY : 0;
  return variables[first + roll (&p->dice, LENGTH (variables) - first)];
}

static void
print_expression (struct program *p, bool steady)
{
  const char *a = variable (p, steady), *b = variable (p, steady);
  int small = 1 + roll (&p->dice, 5);
  switch (roll (&p->dice, 11))
    {
    case 0:
      printf ("%d", small);
      break;
    case 1:
    case 2:
      printf ("ADD (%s, %d)", a, small);
      break;
    case 3:
      printf ("ADD (%s, %s)", a, b);
      break;
    case 4:
      printf ("SUB (%s, %s)", a, b);
      break;
    case 5:
      printf ("ADD (MUL (%s, n), %d)", steady ? "n" : "lane", small);
      break;
    case 6:
      printf ("(%s ^ %s) & 31", a, b);
      break;
    case 7:
      printf ("data[%s & 63]", a);
      break;
    case 8:
      printf ("table[%s & 3]", a);
      break;
    case 9:
      printf ("(signed char) ((unsigned) %s * %du)", a, small * 4);
      break;
    default:
      printf ("%s", a);
    }
}

static void
print_statement (struct program *p)
{
  int kind = roll (&p->dice, 10);
  const char *name = variable (p, false);
  if (kind < 3)
    printf ("  PROBE (%s);\n", name);
  else if (kind == 3)
    printf ("  PROBE ((int) (%s + 0x7ffffff0u));\n", name);
  else
    {
      bool steady = name[0] < 'x' && chance (&p->dice, 95);
      if (kind == 4)
        printf ("  table[%s & 3] = ", variable (p, steady));
      else
        printf ("  %s = ", name);
      print_expression (p, steady);
      puts (";");
    }
}

/* A jump backwards counts, so that most loops end.  */

static void
print_jump (struct program *p, gx_id edge)
{
  bool steady = chance (&p->dice, 65);
  const char *a = variable (p, steady);
  int small = 2 + roll (&p->dice, 3);
  if (p->to[edge] <= p->from[edge] && chance (&p->dice, 80))
    printf ("  if ((%s = ADD (%s, 1)) %% %d)", a, a, small);
  else if (chance (&p->dice, 50))
    printf ("  if (data[%s & 63] %% %d == 0)", a, small);
  else
    printf ("  if (%s < %s)", a, variable (p, steady));
  printf (" goto b%d;\n", p->to[edge]);
}

static void
print_block (struct program *p, gx_id block)
{
  gx_id innermost = p->cycles.innermost[block];
  unsigned around = 0;
  for (gx_id cycle = innermost; cycle != 0;
       cycle = gx_cycle_parent (&p->cycles, cycle))
    around |= 1U << cycle;
  printf ("b%d:\n  ENTER (%#x, %d);\n", block, around,
          p->cycles.header[innermost] == block ? innermost : 0);
  for (int count = 1 + roll (&p->dice, 4); count > 0; count--)
    print_statement (p);
  GX_FOR_GROUP (edge, p->graph.out, block)
    if (p->to[edge] != block + 1)
      print_jump (p, edge);
}

static void
print_program (uint64_t seed, int number)
{
  struct gx_arena arena = { 0 };
  struct program p = { .dice = make_dice (hash (seed, (uint64_t) number)) };
  do
    make_graph (&p, &arena);
  while (ambiguous_p (&p));
  printf ("\nBEGIN (program%d)\n"
          "  int x = lane, y = data[lane & 63], p = n, q = 0, r = 1, s = "
          "data[0];\n"
          "  int table[4] = { 0, n, 2, 3 };\n",
          number);
  for (gx_id block = 0; block < p.n_blocks; block++)
    print_block (&p, block);
  for (int i = 0; i < LENGTH (variables); i++)
    printf ("  PROBE (%s);\n", variables[i]);
  printf ("END (program%d)\n", number);
  gx_arena_release (&arena);
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    {
      fputs ("usage: gotos SEED COUNT\n", stderr);
      return EXIT_FAILURE;
    }
  puts ("#include \"gotos.h\"");
  for (int i = 0; i < strtol (argv[2], NULL, 10); i++)
    print_program (strtoull (argv[1], NULL, 10), i);
  return fflush (stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
