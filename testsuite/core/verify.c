/* The verifier of the core IR accepts sound functions, and refuses each of
   many ways to break one.  And a failed assertion aborts.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"
#include "check.h"
#include "core/graph.h"
#include "core/verify.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum
{
  HEAD = 2,
  LEFT,
  RIGHT,
  TAIL,
  N_BLOCKS
};

/* A diamond with a call in one arm, and the ids of its instructions.  */
struct sample
{
  struct gx_unit unit;
  struct gx_function *fn;
  gx_id param, one, address, sum, call, load, phi, twice, from_left;
};

static struct sample
make_sample (void)
{
  struct sample s = { 0 };
  struct gx_function *fn = s.fn = new_function (&s.unit, 1, N_BLOCKS);
  s.param = parameter (fn, 32, 0);
  s.one = constant (fn, 32, 1);
  s.address = put (fn, GX_ENTRY_BLOCK, GX_OP_ADDRESS, 64,
                   gx_add_object (fn, (struct gx_object){ .copies = GX_LANE }),
                   GX_NONE, GX_NONE);
  gx_add_edge (fn, GX_ENTRY_BLOCK, HEAD);
  branch (fn, HEAD, s.param, s.one, LEFT, RIGHT);
  s.sum = binary (fn, LEFT, GX_OP_ADD, s.param, s.one);
  s.call = put (fn, LEFT, GX_OP_CALL, 32, 0, s.sum, GX_NONE);
  s.load = put (fn, RIGHT, GX_OP_LOAD, 32, 4, s.address, GX_NONE);
  s.phi = new_phi (fn, TAIL, 2);
  bring (fn, s.from_left = gx_add_edge (fn, LEFT, TAIL), s.phi, s.call);
  bring (fn, gx_add_edge (fn, RIGHT, TAIL), s.phi, s.load);
  s.twice = binary (fn, TAIL, GX_OP_ADD, s.phi, s.phi);
  gx_add_edge (fn, TAIL, GX_EXIT_BLOCK);
  finish (fn, s.twice);

  gx_id note = gx_add_note (fn, s.sum, (struct gx_note){ 0 });
  gx_id value = gx_add_value (
      fn, (struct gx_value){ .statement = gx_add_statement (fn, LEFT, note),
                             .insn = s.sum });
  gx_id user = gx_add_statement (fn, LEFT, GX_NONE);
  gx_add_statement (fn, TAIL, GX_NONE);
  gx_add_use (fn, (struct gx_use){ value, LEFT, user });
  gx_add_site (fn, (struct gx_call_site){ .statement = user });
  return s;
}

/* Check that after CHANGE to the sample S, whose function is FN, the verifier
   gives a fault that contains WORDS.  */
#define REFUSES(change, words)                                                \
  do                                                                          \
    {                                                                         \
      struct sample s = make_sample ();                                       \
      struct gx_function *fn = s.fn;                                          \
      change;                                                                 \
      judge (&s, #change, words);                                             \
    }                                                                         \
  while (false)
#define INSN(name) fn->insns.at[s.name]

static void
judge (struct sample *s, const char *change, const char *words)
{
  const char *fault = gx_verify_function (&s->unit.arena, s->fn, &s->unit);
  if (!check (fault && strstr (fault, words), "refuses %s", change))
    puts (fault ? fault : "no fault");
  gx_unit_release (&s->unit);
}

static void
break_blocks (void)
{
  REFUSES (fn->blocks.count = 1, "block 1 is missing");
  REFUSES (fn->edges.at[1].to = N_BLOCKS, "edge 1 has an end out of range");
  REFUSES (gx_add_edge (fn, TAIL, GX_ENTRY_BLOCK), "enters the entry");
  REFUSES (gx_add_edge (fn, GX_EXIT_BLOCK, LEFT), "leaves the exit");
  REFUSES (fn->edges.at[s.from_left].slot = 1, "wrong slot");
  REFUSES (fn->blocks.at[LEFT].n_edges_in = 2, "block 3 miscounts");
  REFUSES (INSN (call).next = s.sum, "broken chain");
  REFUSES (INSN (call).next = 1000, "broken chain");
  REFUSES (INSN (sum).block = RIGHT, "broken chain");
  REFUSES (fn->blocks.at[LEFT].last = s.sum, "wrong last instruction");
  REFUSES (fn->blocks.at[LEFT].first = s.call, "is in no block");
  REFUSES (gx_insert (fn, TAIL, s.twice, GX_OP_PHI, 2, NULL), "a PHI after");
  REFUSES (gx_add_edge (fn, LEFT, RIGHT), "several successors and no branch");
  REFUSES (binary (fn, HEAD, GX_OP_ADD, s.one, s.one), "branch inside");
  REFUSES (INSN (load).op = GX_OP_RETURN, "must be a return");
  REFUSES (binary (fn, GX_EXIT_BLOCK, GX_OP_ADD, s.one, s.one),
           "must be a return");
}

static void
break_instructions (void)
{
  REFUSES (INSN (sum).op = GX_OP_FIRST_FREE, "field out of range");
  REFUSES (INSN (sum).flags = GX_INSN_FIRST_FREE, "field out of range");
  REFUSES (INSN (sum).bits = 65, "field out of range");
  REFUSES (INSN (sum).adds = 8, "field out of range");
  REFUSES (INSN (sum).n_operands = 1, "number of operands");
  REFUSES (INSN (load).op = GX_OP_STORE, "number of operands");
  REFUSES (gx_add_operand (fn, s.one, s.param), "number of operands");
  REFUSES (gx_add_operand (fn, s.phi, s.one), "number of operands");
  REFUSES (INSN (sum).operands[0] = GX_NONE, "operand out of range");
  REFUSES (INSN (phi).operands[1] = 1000, "operand out of range");
  REFUSES (INSN (param).imm = 1, "immediate out of range");
  REFUSES (INSN (address).imm = 1, "immediate out of range");
  REFUSES (INSN (call).imm = 1, "immediate out of range");
  REFUSES (put (fn, LEFT, GX_OP_FORK, 0, GX_N_AXES, GX_NONE, GX_NONE),
           "immediate out of range");
  REFUSES (INSN (sum).note = 1, "note out of range");
  REFUSES (INSN (sum).operands[0] = s.sum, "not dominated");
  REFUSES (INSN (sum).operands[0] = s.call, "not dominated");
  REFUSES (INSN (twice).operands[0] = s.sum, "not dominated");
  REFUSES (bring (fn, s.from_left, s.phi, s.load), "not dominated");
}

static void
break_statements (void)
{
  REFUSES (fn->notes.at[0].insn = 1000, "note 0 has an id");
  REFUSES (fn->statements.at[0].block = N_BLOCKS, "statement 0 has an id");
  REFUSES (fn->statements.at[0].note = 1, "statement 0 has an id");
  REFUSES (gx_add_statement (fn, LEFT, GX_NONE), "statement 3 is apart");
  REFUSES (fn->values.at[0].statement = 3, "value 0 has an id");
  REFUSES (fn->values.at[0].insn = GX_NONE, "value 0 has an id");
  REFUSES (fn->uses.at[0].value = 1, "use 0 has an id");
  REFUSES (fn->uses.at[0].block = RIGHT, "use 0 is not in the block");
  REFUSES (fn->sites.at[0].statement = 3, "call site 0 has an id");
  REFUSES (fn->sites.at[0].callee = GX_NONE, "does not fit its kind");
  REFUSES (fn->sites.at[0].kind = GX_SITE_EXTERNAL, "does not fit its kind");
}

/* Whether a process that takes from an empty queue is aborted.  */

static bool
assertion_aborts_p (void)
{
  pid_t child = fork ();
  if (child == 0)
    {
      setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
      gx_dequeue (&(struct gx_queue){ 0 });
      _exit (0);
    }
  int status;
  return waitpid (child, &status, 0) == child && WIFSIGNALED (status)
         && WTERMSIG (status) == SIGABRT;
}

int
main (void)
{
  struct sample s = make_sample ();
  check (!gx_verify_function (&s.unit.arena, s.fn, &s.unit),
         "accepts the sample");
  gx_unit_release (&s.unit);
  break_blocks ();
  break_instructions ();
  break_statements ();
  check (assertion_aborts_p (), "a failed assertion aborts");
  return check_status ();
}
