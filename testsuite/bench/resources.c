/* How the time of resource-loop marking grows with the size of one block.

   Each pattern would be quadratic for some simpler method.  A line gives the
   nanoseconds for each statement at each size, and the last over the first.
   Large blocks outgrow the caches, so the last line times a plain copy of the
   instructions, which is linear for certain.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../core/random/accesses.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum
{
  RUNS = 7,
  SMALLEST = 10000,
  LARGEST = 1000000
};

static gx_id
add_resource (struct code *code)
{
  return add_act (code, ACT_LOAD_POINTER, TABLE, GX_NONE);
}

static void
make_random (struct code *code, int size)
{
  struct dice dice = make_dice (1);
  while (code->truths.count < size)
    add_random_act (code, &dice);
}

/* Each address is an offset from the last.  */

static void
make_one_run (struct code *code, int size)
{
  for (gx_id p = add_resource (code); code->truths.count < size;)
    {
      p = add_act (code, ACT_OFFSET, p, INDEX);
      add_act (code, ACT_LOAD, p, GX_NONE);
    }
}

/* One run, with all the extracts of its first vector inside.  */

static void
make_extracts (struct code *code, int size)
{
  gx_id p = add_resource (code);
  gx_id vector = add_act (code, ACT_LOAD_VECTOR, p, GX_NONE);
  while (code->truths.count < size)
    {
      add_act (code, ACT_EXTRACT, vector, GX_NONE);
      add_act (code, ACT_LOAD, p, GX_NONE);
    }
}

/* A, B, C, ..., and then all again.  */

static void
make_interleaved (struct code *code, int size)
{
  gx_id first = code->truths.count, count = size / 3;
  for (gx_id i = 0; i < count; i++)
    add_resource (code);
  for (gx_id i = 0; i < 2 * count; i++)
    add_act (code, ACT_LOAD, first + i % count, GX_NONE);
}

typedef void maker (struct code *, int);
typedef void job (const struct gx_function *, const struct gx_model *);

static void
mark (const struct gx_function *fn, const struct gx_model *model)
{
  struct gx_arena arena = { 0 };
  gx_mark_resource_loops (&arena, fn, model);
  gx_arena_release (&arena);
}

static void
copy (const struct gx_function *fn, const struct gx_model *model)
{
  (void) model;
  struct gx_function duplicate;
  gx_copy_function (&duplicate, fn);
  gx_arena_release (&duplicate.arena);
}

/* Smaller blocks are marked more often, to give the clock as much to count. */

static double
least_nanoseconds (job *work, const struct code *code,
                   const struct gx_model *model)
{
  int repeats = LARGEST / code->truths.count + 1;
  clock_t least = 0;
  for (int run = 0; run < RUNS; run++)
    {
      clock_t start = clock ();
      for (int i = 0; i < repeats; i++)
        work (code->fn, model);
      clock_t spent = clock () - start;
      least = run == 0 || spent < least ? spent : least;
    }
  return 1e9 * (double) least / CLOCKS_PER_SEC / repeats / code->truths.count;
}

static double
measure (job *work, maker *make, int size)
{
  struct code code;
  begin_code (&code);
  make (&code, size);
  end_code (&code);
  struct gx_uniformity *uniformity = gx_analyse_uniformity (
      &code.unit, (struct gx_uniformity_settings){ 0 });
  double time = least_nanoseconds (work, &code, gx_model_of (uniformity, 0));
  gx_uniformity_release (uniformity);
  gx_unit_release (&code.unit);
  return time;
}

static void
report (const char *name, job *work, maker *make)
{
  double first = 0, last = 0;
  printf ("%-12s", name);
  for (int size = SMALLEST; size <= LARGEST; size *= 10)
    {
      last = measure (work, make, size);
      first = size == SMALLEST ? last : first;
      printf (" %8.0f", last);
    }
  printf (" %8.2f\n", last / first);
}

int
main (void)
{
  printf ("%-12s", "statements");
  for (int size = SMALLEST; size <= LARGEST; size *= 10)
    printf (" %8d", size);
  printf (" %8s\n", "ratio");
  report ("random", mark, make_random);
  report ("one run", mark, make_one_run);
  report ("extracts", mark, make_extracts);
  report ("interleaved", mark, make_interleaved);
  report ("copying", copy, make_one_run);
  return EXIT_SUCCESS;
}
