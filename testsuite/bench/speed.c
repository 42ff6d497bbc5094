/* How long the uniformity analysis takes on one large program.

   Usage: speed print PATTERN SIZE    Print the program as LLVM IR.
          speed time PATTERN SIZE     Print the processor time of one analysis,
                                      in seconds.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "core/uniformity.h"
#include "llvm.h"
#include "patterns.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum
{
  SMALLEST = 10,
  LARGEST = 10000000
};

static double
seconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

/* A time would mean little if the work limit had cut the analysis short.  */

static bool
time_analysis (const struct gx_unit *unit)
{
  double start = seconds ();
  struct gx_uniformity *uniformity
      = gx_analyse_uniformity (unit, (struct gx_uniformity_settings){ 0 });
  double end = seconds ();
  bool coarse = gx_coarse_p (gx_model_of (uniformity, 0));
  gx_uniformity_release (uniformity);
  if (coarse)
    fputs ("speed: the analysis reached its work limit\n", stderr);
  else
    printf ("%.6f\n", end - start);
  return !coarse;
}

int
main (int argc, char **argv)
{
  struct gx_unit unit = { 0 };
  long size = argc == 4 ? strtol (argv[3], NULL, 10) : 0;
  bool done = SMALLEST <= size && size <= LARGEST
              && make_pattern (&unit, argv[2], (int) size);
  if (done && strcmp (argv[1], "time") == 0)
    done = time_analysis (&unit);
  else if (done && strcmp (argv[1], "print") == 0 && unit.functions.count == 1)
    {
      print_llvm_header ();
      print_llvm_kernel (unit.functions.at[0], 0);
    }
  else
    {
      fputs ("usage: speed print|time PATTERN SIZE\n", stderr);
      done = false;
    }
  gx_unit_release (&unit);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
