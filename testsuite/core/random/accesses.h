/* Straight code full of accesses, with the truth about each statement.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_ACCESSES_H
#define GX_TESTSUITE_ACCESSES_H

#include "core/resources.h"
#include "dice.h"

/* What a statement does.  */
enum act
{
  ACT_LOAD,         /* An integer.  */
  ACT_LOAD_POINTER, /* Which is a new resource.  */
  ACT_LOAD_VECTOR,
  ACT_LOAD_NARROW,
  ACT_STORE,
  ACT_ATOMIC,
  ACT_COPY_MEMORY,
  ACT_CALL_POINTER,
  ACT_CALL,
  ACT_OFFSET, /* A pointer plus an integer.  */
  ACT_COPY,   /* Of a pointer.  */
  ACT_ARITHMETIC,
  ACT_UNIFORM,
  ACT_COMPARE,
  ACT_EXTRACT,
  ACT_REDUCE, /* Another use of a vector.  */
  ACT_PARAMETER,
  N_ACTS
};

/* Statements and the values that they define have the same ids.  */
struct truth
{
  enum act act;
  gx_id operands[2]; /* Or GX_NONE.  The first is the address, if any.  */
  gx_id resource;    /* Of a pointer: the load of its base, or GX_NONE.  */
  gx_id original;    /* What it is a copy of, or itself.  */
  bool feeds_phi;
};

/* The one function of UNIT has unknown callers, so its arguments vary.  */
struct code
{
  struct gx_unit unit;
  struct gx_function *fn;
  gx_id block;
  GX_VEC (struct truth) truths;
  gx_id_vec pointers, integers, vectors;
};

/* The statements of the parameters.  */
enum
{
  TABLE,
  INDEX
};

void begin_code (struct code *code);
void begin_block (struct code *code);
gx_id add_act (struct code *code, enum act act, gx_id a, gx_id b);

/* Make INSN, which is in the current block, a statement's only instruction. */
gx_id add_statement_of (struct code *code, gx_id insn);

void add_random_act (struct code *code, struct dice *dice);
void end_code (struct code *code);

/* Analyse CODE.  The answer lasts as long as its unit.  */
struct gx_resource_loops mark_code (struct code *code);

#endif
