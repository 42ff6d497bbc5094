/* How the time and memory of the register pressure analysis grow.

   Usage: pressure PATTERN SIZE    Print milliseconds and megabytes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum
{
  RUNS = 7,
  WINDOW = 200, /* How far back a statement's second operand is.  */
  BLOCK_SIZE = 10
};

static struct gx_function *
add_function (struct gx_unit *unit)
{
  gx_id id = gx_add_function (unit, "f");
  struct gx_function *fn = unit->functions.at[id];
  fn->kind = id ? GX_FUNCTION : GX_KERNEL;
  gx_add_block (fn);
  gx_add_block (fn);
  return fn;
}

/* A statement that uses the last value, and the one DISTANCE before its own.
 */

static gx_id
add_statement (struct gx_function *fn, gx_id block, gx_id distance)
{
  gx_id statement = gx_add_statement (fn, block, GX_NONE);
  gx_id value = gx_add_value (
      fn, (struct gx_value){ .statement = statement, .bytes = 4 });
  if (value >= 1)
    gx_add_use (fn, (struct gx_use){ value - 1, block, statement });
  if (value >= distance)
    gx_add_use (fn, (struct gx_use){ value - distance, block, statement });
  return statement;
}

static void
make_chain (struct gx_unit *unit, int size)
{
  for (gx_id f = 0; f < size; f++)
    {
      struct gx_function *fn = add_function (unit);
      for (int i = 0; i < BLOCK_SIZE; i++)
        add_statement (fn, GX_ENTRY_BLOCK, 3);
      if (f + 1 < size)
        gx_add_site (fn, (struct gx_call_site){ .statement = BLOCK_SIZE / 2,
                                                .callee = f + 1 });
    }
}

/* Small loops in a row, in which each value lives for DISTANCE statements.  */

static void
make_function (struct gx_unit *unit, int size, gx_id distance)
{
  struct gx_function *fn = add_function (unit);
  for (gx_id block = GX_ENTRY_BLOCK; fn->statements.count < size;)
    {
      gx_id next = gx_add_block (fn);
      gx_add_edge (fn, block, next);
      gx_add_edge (fn, next, next);
      block = next;
      for (int i = 0; i < BLOCK_SIZE; i++)
        add_statement (fn, block, distance);
    }
}

static bool
always_p (const void *data, gx_id function, gx_id insn)
{
  (void) data, (void) function, (void) insn;
  return true;
}

static double
megabytes (void)
{
  struct rusage usage;
  getrusage (RUSAGE_SELF, &usage);
  return (double) usage.ru_maxrss / 1024;
}

static double
least_milliseconds (const struct gx_unit *unit)
{
  clock_t least = 0;
  for (int run = 0; run < RUNS; run++)
    {
      clock_t start = clock ();
      gx_pressure_release (
          gx_analyse_pressure (unit, &gx_nvptx.allocator, false,
                               (struct gx_lane_oracle){ always_p, NULL }));
      clock_t spent = clock () - start;
      least = run == 0 || spent < least ? spent : least;
    }
  return 1000.0 * (double) least / CLOCKS_PER_SEC;
}

int
main (int argc, char **argv)
{
  struct gx_unit unit = { 0 };
  int size = argc == 3 ? (int) strtol (argv[2], NULL, 10) : 0;
  double before = megabytes ();
  if (size > 1 && strcmp (argv[1], "chain") == 0)
    make_chain (&unit, size);
  else if (size > 1 && strcmp (argv[1], "function") == 0)
    make_function (&unit, size, WINDOW);
  else if (size > 1 && strcmp (argv[1], "half-live") == 0)
    make_function (&unit, size, size / 2);
  else
    {
      fputs ("usage: pressure chain|function|half-live SIZE\n", stderr);
      return EXIT_FAILURE;
    }
  double time = least_milliseconds (&unit);
  printf ("%-10s %7d %8.1f ms %6.1f MB\n", argv[1], size, time,
          megabytes () - before);
  gx_unit_release (&unit);
  return EXIT_SUCCESS;
}
