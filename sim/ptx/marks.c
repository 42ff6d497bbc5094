/* Read the marks and the claims that the plugin's option "verify" leaves in
   comments; see plugin/gimple/device/mark.cc and plugin/report/claims.c.

   Lanes run a statement together if they have come through the same calls and
   are in the same iteration of each cycle around it.  Each lane keeps that
   history as hashes, in registers: one for the calls, and one for each cycle
   of the function.  A cycle's header makes a new hash of the cycle's own, and
   copies it to the cycles inside.  So most marks become plain instructions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "decoder.h"

enum
{
  MAX_NUMBER = 1 << 24
};

static gx_id
read_id (struct sim_lexer *lexer)
{
  uint64_t number = sim_expect_number (lexer);
  if (number >= MAX_NUMBER)
    sim_reject (lexer, "the number of a mark is too large");
  sim_accept (lexer, ",");
  return (gx_id) number;
}

void
sim_read_claim (struct sim_module *module, struct sim_object *object,
                struct sim_lexer *lexer)
{
  struct sim_claim *claim = GX_NEW (&module->arena, struct sim_claim, 1);
  gx_id number = read_id (lexer);
  claim->type.kind
      = sim_text_is (sim_expect_word (lexer), "signed") ? 's' : 'u';
  uint64_t bits = sim_expect_number (lexer);
  claim->type.bits = (uint8_t) bits;
  claim->symbolic = sim_accept (lexer, "symbolic");
  claim->stride = claim->symbolic ? 0 : sim_expect_number (lexer);
  if (bits == 0 || bits > 64 || lexer->kind != SIM_STRING)
    sim_reject (lexer, "bad claim");
  struct sim_text quoted = sim_next (lexer);
  claim->subject = (struct sim_text){ quoted.at + 1, quoted.length - 2 };
  sim_expect (lexer, ";");

  while (object->claims.count <= number)
    GX_PUSH (&module->arena, object->claims, NULL);
  object->claims.at[number] = claim;
  module->has_claims = true;
}

static struct sim_operand
in_register (gx_id reg)
{
  return (struct sim_operand){ reg, 0 };
}

static struct sim_operand
literal (gx_id value)
{
  return (struct sim_operand){ GX_NONE, (uint64_t) value };
}

/* Return the register with the hash of CYCLE.  */
static struct sim_operand
iteration_of (struct sim_decoder *decoder, gx_id cycle)
{
  while (decoder->iterations.count <= cycle)
    GX_PUSH (&decoder->scratch, decoder->iterations,
             decoder->function->n_registers++);
  return in_register (decoder->iterations.at[cycle]);
}

static struct sim_insn *
emit (struct sim_decoder *decoder, const struct sim_insn *mark,
      struct sim_operand first, struct sim_operand second)
{
  struct sim_function *function = decoder->function;
  gx_id id = GX_PUSH (&function->module->arena, function->insns, *mark);
  struct sim_insn *insn = &function->insns.at[id];
  insn->operands[0] = first;
  insn->operands[1] = second;
  return insn;
}

static void
read_value (struct sim_decoder *decoder, const struct sim_insn *mark)
{
  const struct sim_object *object = decoder->function->object;
  gx_id number = read_id (&decoder->lexer);
  struct sim_operand iteration
      = iteration_of (decoder, read_id (&decoder->lexer));
  struct sim_operand value = in_register (sim_read_register (decoder));
  if (number >= object->claims.count || !object->claims.at[number])
    return;
  struct sim_insn *insn = emit (decoder, mark, value, iteration);
  insn->op = SIM_CHECK;
  insn->target = number;
}

static void
read_iteration (struct sim_decoder *decoder, const struct sim_insn *mark)
{
  gx_id cycle = read_id (&decoder->lexer), last = read_id (&decoder->lexer);
  struct sim_operand own = iteration_of (decoder, cycle);
  struct sim_insn *step = emit (decoder, mark, own, own);
  step->compute = sim_hash;
  step->operands[2] = literal (cycle);
  for (gx_id inner = cycle + 1; inner <= last; inner++)
    emit (decoder, mark, iteration_of (decoder, inner), own);
}

static void
read_call (struct sim_decoder *decoder, const struct sim_insn *mark)
{
  gx_id number = read_id (&decoder->lexer);
  struct sim_operand iteration
      = iteration_of (decoder, read_id (&decoder->lexer));
  struct sim_insn *insn = emit (decoder, mark, in_register (SIM_CALL_REGISTER),
                                in_register (SIM_CONTEXT_REGISTER));
  insn->compute = sim_hash;
  insn->operands[2] = iteration;
  insn->operands[3] = literal (number);
}

/* Only one lane has run the marks so far, so all start afresh.  The clock
   gives a number that is new.  */
static void
read_fork (struct sim_decoder *decoder, const struct sim_insn *mark)
{
  struct sim_insn *insn
      = emit (decoder, mark, in_register (SIM_CONTEXT_REGISTER), literal (0));
  insn->op = SIM_SPECIAL;
  insn->variant = SIM_CLOCK;
  for (gx_id cycle = read_id (&decoder->lexer); cycle-- > 0;)
    emit (decoder, mark, iteration_of (decoder, cycle), literal (0));
}

void
sim_read_mark (struct sim_decoder *decoder)
{
  struct sim_lexer *lexer = &decoder->lexer;
  struct sim_insn mark = sim_blank_insn (decoder);
  mark.continued = true;
  mark.op = SIM_COMPUTE;
  mark.compute = sim_move;
  sim_expect (lexer, "mark");
  if (sim_accept (lexer, ".value"))
    read_value (decoder, &mark);
  else if (sim_accept (lexer, ".iteration"))
    read_iteration (decoder, &mark);
  else if (sim_accept (lexer, ".call"))
    read_call (decoder, &mark);
  else if (sim_accept (lexer, ".fork"))
    read_fork (decoder, &mark);
  else
    sim_reject (lexer, "unknown mark");
  sim_expect (lexer, ";");
}
