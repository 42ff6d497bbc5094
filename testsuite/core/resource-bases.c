/* The resources that GCC 12 seldom or never makes: selects, gathers over a
   vector of bases, and loops that pass a base from one PHI to the next.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"
#include "check.h"
#include "random/accesses.h"

static struct code code;

static gx_id
emit (enum gx_op op, gx_id a, gx_id b)
{
  return put (code.fn, code.block, op, 64, 0, a, b);
}

static gx_id
global (void)
{
  return put (code.fn, GX_ENTRY_BLOCK, GX_OP_PURE, 64, 0, GX_NONE, GX_NONE);
}

static gx_id
argument (gx_id statement)
{
  return code.fn->values.at[statement].insn;
}

static gx_id
lane_offset (void)
{
  return emit (GX_OP_SIGN_EXTEND, argument (INDEX), GX_NONE);
}

/* A 64-bit integer that each lane loads from its own place.  */

static gx_id
loaded (void)
{
  return emit (GX_OP_LOAD, argument (TABLE), GX_NONE);
}

static gx_id
loaded_pointer (void)
{
  return flagged (code.fn, loaded (), GX_INSN_POINTER);
}

static gx_id
choose (gx_id condition, gx_id a, gx_id b)
{
  gx_id id = emit (GX_OP_SELECT, condition, a);
  gx_add_operand (code.fn, id, b);
  return id;
}

static void
load_from (gx_id address)
{
  add_statement_of (
      &code, put (code.fn, code.block, GX_OP_LOAD, 32, 4, address, GX_NONE));
}

/* Check that the code has RUNS runs, of which the first has ACCESSES accesses
   and CHOICE.  Start new code.  */

static void
expect (const char *what, gx_id runs, gx_id accesses,
        enum gx_choice_kind choice)
{
  end_code (&code);
  struct gx_resource_loops loops = mark_code (&code);
  check (loops.runs.count == runs
             && (!runs
                 || (loops.runs.at->accesses == accesses
                     && loops.runs.at->choice.kind == choice)),
         "%s", what);
  gx_unit_release (&code.unit);
  begin_code (&code);
}

static void
expect_none (const char *what)
{
  expect (what, 0, 0, GX_CHOICE_NONE);
}

static void
check_selects (void)
{
  gx_id a = global (), b = global ();
  load_from (choose (argument (INDEX), a, b));
  expect ("a divergent select of two bases", 1, 1, GX_CHOICE_SELECT);

  a = global ();
  b = emit (GX_OP_ADD, a, lane_offset ());
  load_from (choose (argument (INDEX), a, b));
  expect_none ("a divergent select within one base");

  a = global ();
  load_from (choose (argument (INDEX), a, constant (code.fn, 64, 0)));
  expect_none ("a divergent select of a base or null");

  a = global ();
  b = emit (GX_OP_ADD, global (), lane_offset ());
  load_from (choose (constant (code.fn, 1, 1), a, b));
  expect_none ("a uniform select of uniform bases");

  a = global ();
  b = loaded_pointer ();
  load_from (choose (constant (code.fn, 1, 1), a, b));
  expect ("a uniform select of a resource", 1, 1, GX_CHOICE_LOAD);
}

/* The address of a gather, as the lifter makes it.  */

static void
gather (gx_id base, gx_id offsets, int scale)
{
  gx_id scaled = emit (GX_OP_MUL, offsets, constant (code.fn, 64, scale));
  load_from (emit (GX_OP_ADD, base, scaled));
}

static void
check_gathers (void)
{
  gx_id bases = loaded ();
  gather (constant (code.fn, 64, 0), bases, 1);
  gather (constant (code.fn, 64, 8), bases, 1);
  expect ("gathers over a vector of loaded bases", 1, 2, GX_CHOICE_LOAD);

  gx_id offsets = loaded ();
  gather (global (), offsets, 1);
  gather (constant (code.fn, 64, 0), offsets, 4);
  expect_none ("gathers over a vector of loaded offsets");
}

static void
check_arithmetic (void)
{
  gx_id p = loaded_pointer ();
  load_from (p);
  load_from (emit (GX_OP_PURE, p, constant (code.fn, 64, -16)));
  load_from (emit (GX_OP_SUB, p, lane_offset ()));
  expect ("masks and differences keep a base", 1, 3, GX_CHOICE_LOAD);

  p = loaded_pointer ();
  gx_id a = global ();
  load_from (emit (GX_OP_ADD, emit (GX_OP_SUB, p, a), a));
  expect_none ("the difference of two pointers is an offset");

  gx_id pair = flagged (
      code.fn,
      put (code.fn, code.block, GX_OP_LOAD, 0, 16, argument (TABLE), GX_NONE),
      GX_INSN_WIDE);
  load_from (emit (GX_OP_PURE, pair, GX_NONE));
  load_from (emit (GX_OP_PURE, pair, GX_NONE));
  expect ("the pointers in a loaded vector differ", 2, 1, GX_CHOICE_LOAD);
}

/* A loop in which each of LENGTH pointers takes the next one's value.  All
   start as one resource, and the last is loaded anew.  */

static void
check_shifting (int length)
{
  gx_id start = loaded_pointer (), first = code.fn->insns.count;
  begin_block (&code);
  gx_id loop = code.block;
  for (int i = 0; i < length; i++)
    emit (GX_OP_PHI, start, first + i + 1);
  loaded_pointer ();
  load_from (start);
  load_from (first);
  code.block = gx_add_block (code.fn);
  branch (code.fn, loop, argument (INDEX), argument (INDEX), loop, code.block);
  char what[64];
  snprintf (what, sizeof what, "a new base arrives through %d PHIs", length);
  expect (what, 2, 1, GX_CHOICE_LOAD);
}

int
main (void)
{
  begin_code (&code);
  check_selects ();
  check_gathers ();
  check_arithmetic ();
  for (int length = 1; length <= 64; length *= 4)
    check_shifting (length);
  gx_unit_release (&code.unit);
  return check_status ();
}
