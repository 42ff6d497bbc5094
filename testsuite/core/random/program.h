/* Random programs in the core IR.

   The IR leaves some meanings open, and these programs fix them.  A PURE is a
   hash of its operands, less than IMM unless that is 0; if IMM is DISGUISE, it
   is its operand.  One with a code computes that.  EQUAL and ORDER are == and
   <.  A partial access is to the low four bits, and one of unknown size is to
   a whole value.  A branch takes the edge that its operand gives, read as
   unsigned, modulo their number.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_PROGRAM_H
#define GX_TESTSUITE_PROGRAM_H

#include "shape.h"

#include <stdio.h>

enum
{
  MAX_FUNCTIONS = 4,
  MAX_OPERANDS = 3, /* Except in a PHI.  */
  MAX_OBJECTS = 3,
  OBJECT_SIZE = 32,
  DISGUISE = -1
};

/* A global pointer.  All threads store the addresses of their own objects
   there, and each reads back what it stored.  */
#define MAILBOX INT64_C (0x7000000000)

/* The multiplier of the hash in a PURE.  */
#define PURE_FACTOR UINT64_C (0x2545f4914f6cdd1d)

enum feature
{
  WITH_AXES = 1 << 0,   /* Gangs and workers, and not just lanes.  */
  WITH_MEMORY = 1 << 1, /* Objects, stores, atomics and unknown code.  */
  WITH_CALLS = 1 << 2,
  WITH_FORKS = 1 << 3, /* Also spawns, if there are calls.  */
  WITH_EVERYTHING = (1 << 4) - 1
};

/* With a focus, few branches diverge, and each can always go any way.  */
enum focus
{
  FOCUS_NONE,
  FOCUS_FLOW,      /* Values vary only by the paths that threads take.  */
  FOCUS_JOINS,     /* The same, and all are constants.  */
  FOCUS_STRIDES,   /* Arithmetic on the lane, near where it wraps.  */
  FOCUS_MEMORY,    /* Objects that point to each other and are passed around.
                      This needs memory and calls.  */
  FOCUS_CONSTANTS, /* Arithmetic on constants, which decides many branches.  */
  N_FOCUSES
};

struct recipe
{
  enum style style;
  unsigned features;
  int size; /* About how many blocks the kernel has.  */
  enum focus focus;
};

/* Function 0 is the kernel.  The edges of each function are those of its
   shape, in that order, and then its idle ones.  */
struct program
{
  struct gx_unit unit;
  struct shape shapes[MAX_FUNCTIONS];
  gx_axes axes; /* All on which it can run.  */
};

/* program.c.  Release the result with gx_unit_release.  */
void make_program (struct program *program, struct dice *dice,
                   struct recipe recipe);

/* print.c.  */
void print_unit (FILE *stream, const struct gx_unit *unit);

#endif
