/* Write a random offload program; see model.h.

   Usage: generate SEED [CUT...]

   The program depends on the arguments alone, and goes to program.c, program.C
   or program.f90 in the current folder.  The first line that is printed has
   the file's name; "compile" or "link", for the step that is to load the
   plugin, or "unflattened" for "compile" with flatten=no; and the compiler's
   flags.  The others list the cuts that are left; see reduce.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "print.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The million seeds from this one on give programs for block kernels.  */
enum
{
  FIRST_BLOCK_SEED = 1000000
};

/* The share of programs that get each feature, among those that have all of
   NEEDS and none of BARS.  OpenACC cannot call a function that is not marked
   as a routine, and its stack is too small to recurse on.  */
static const struct
{
  enum feature feature;
  int percent;
  unsigned needs, bars;
} features[] = {
  { CLASSES, 45, CXX | OPENMP, 0 },
  { LIBRARY, 55, CXX | OPENMP, 0 },
  { ALGORITHMS, 65, LIBRARY, 0 },
  { LIBM, 20, 0, 0 },
  { ATOMICS, 22, 0, 0 },
  { CALLS, 55, 0, 0 },
  { RECURSION, 15, CALLS | OPENMP, BLOCKS },
  { POINTERS, 60, 0, 0 },
  { VECTORS, 15, 0, FORTRAN },
  { STRINGS, 35, FORTRAN, 0 },
  { VOLATILES, 12, 0, 0 },
  { LARGE_ARRAYS, 15, 0, 0 },
  { VARIABLE_LENGTHS, 8, OPENMP, CXX | BLOCKS },
  { THREAD_NUMBERS, 15, OPENMP, BLOCKS },
};

static void
choose_features (struct program *p)
{
  static const enum feature languages[]
      = { PLAIN_C, PLAIN_C, PLAIN_C, CXX, CXX, CXX, FORTRAN, FORTRAN };
  static const int shares[] = { 0, 0, 30, 70, 100 };
  p->features = languages[roll (&p->dice, LENGTH (languages))];
  if (p->seed / FIRST_BLOCK_SEED == 1)
    p->features |= BLOCKS;
  p->features |= has (p, BLOCKS) || chance (&p->dice, has (p, CXX) ? 85 : 65)
                     ? OPENMP
                     : OPENACC;
  for (int i = 0; i < LENGTH (features); i++)
    if (has (p, features[i].needs) && !(p->features & features[i].bars)
        && chance (&p->dice, features[i].percent))
      p->features |= features[i].feature;
  p->privatized = shares[roll (&p->dice, LENGTH (shares))];
}

/* Return the flags with which to compile P.  */

static char *
choose_flags (struct program *p)
{
  static const char *const levels[]
      = { "-O0", "-O1", "-O1", "-O2", "-O2", "-O2", "-O2", "-O3", "-Os" };
  /* GCC's PTX is invalid for a call that returns an empty class.  */
  int lowest = has (p, ALGORITHMS) || has (p, BLOCKS);
  const char *level
      = levels[lowest + roll (&p->dice, LENGTH (levels) - lowest)];
  const char *reuse = chance (&p->dice, 10) ? " -fstack-reuse=none" : "";
  const char *debug = chance (&p->dice, 12) ? " -g" : "";
  const char *inlining
      = !has (p, ALGORITHMS) && chance (&p->dice, 6) ? " -fno-inline" : "";
  const char *tracer = chance (&p->dice, 6) ? " -ftracer" : "";
  const char *isa = chance (&p->dice, 25)
                        ? " -foffload-options=nvptx-none=-misa=sm_70"
                        : "";
  char *flags;
  if (asprintf (&flags, "%s %s %s%s%s%s%s%s",
                has (p, FORTRAN) ? "-ffree-line-length-none"
                : has (p, CXX)   ? "-std=c++14 -fno-exceptions -Wno-psabi"
                                 : "-std=c2x -Wno-psabi",
                has (p, OPENMP) ? "-fopenmp" : "-fopenacc", level, reuse,
                debug, inlining, tracer, isa)
      < 0)
    abort ();
  return flags;
}

/* Return the number in ARGUMENT, which can be null.  */

static uint64_t
parse (const char *argument)
{
  char *end = NULL;
  uint64_t number = argument ? strtoull (argument, &end, 10) : 0;
  if (!end || end == argument || *end)
    errx (2, "usage: generate SEED [CUT...]");
  return number;
}

int
main (int argc, char **argv)
{
  uint64_t seed = parse (argv[1]);

  static struct program p;
  p.seed = seed;
  p.dice = make_dice (seed);
  choose_features (&p);
  char *flags = choose_flags (&p);
  /* Atomic constructs in simd loops need the repair in the host compiler.  A
     flat kernel leaves the other repairs of such loops nothing to do.  */
  const char *loading = "link";
  if (has (&p, BLOCKS))
    loading = "compile";
  else if (chance (&p.dice, 75) || has (&p, OPENMP | ATOMICS))
    loading
        = has (&p, OPENMP) && chance (&p.dice, 30) ? "unflattened" : "compile";
  choose_types (&p);
  for (int i = 0; i < 2; i++)
    add_kernel (&p);
  /* Most of its repairs are made in the host compiler.  */
  if (strcmp (loading, "link") != 0 && !has (&p, BLOCKS))
    add_directive_kernel (&p);
  for (int i = 2; i < argc; i++)
    cut (&p, (int) parse (argv[i]));

  const char *name = has (&p, FORTRAN) ? "program.f90"
                     : has (&p, CXX)   ? "program.C"
                                       : "program.c";
  struct printer out
      = { &p, has (&p, FORTRAN) ? &fortran_language : &c_language,
          .file = fopen (name, "w") };
  if (!out.file)
    err (1, "%s", name);
  char title[200];
  snprintf (title, sizeof title, "Seed %" PRIu64 ": %s", seed, flags);
  out.language->program (&out, title);
  if (fclose (out.file))
    err (1, "%s", name);
  printf ("%s %s %s\n", name, loading, flags);
  list_cuts (&p);
  free (flags);
  return 0;
}
