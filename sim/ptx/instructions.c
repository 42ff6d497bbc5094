/* Read instructions.  A mnemonic is split into its space, its vector length,
   its types and a name, which is all the rest: "atom.shared.add.u32" has the
   name "atom.add".  A name must be in the table here or in arithmetic.c, so no
   modifier is ever ignored.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "decoder.h"

enum
{
  MAX_TYPES = 3,

  /* The variant of a load or a store that is volatile.  */
  STRONG = 1
};

/* An instruction as it is being read.  */
struct draft
{
  struct sim_decoder *decoder;
  struct sim_lexer *lexer;
  struct sim_lexer start;
  char name[32];
  struct sim_type types[MAX_TYPES];
  int n_types;
  struct sim_insn insn;
};

static const struct sim_type word = { 'u', 32 };

_Noreturn static void
unknown (const struct draft *draft)
{
  struct sim_text line = sim_rest_of_line (draft->start.text.at);
  sim_stop ("unknown instruction in %.*s: %.*s",
            SIM_TEXT (draft->decoder->function->name), SIM_TEXT (line));
}

static gx_id
emit (struct draft *draft)
{
  struct sim_function *function = draft->decoder->function;
  gx_id id = GX_PUSH (&function->module->arena, function->insns, draft->insn);
  draft->insn.continued = true;
  return id;
}

static void
emit_compute (struct draft *draft, sim_compute *compute,
              struct sim_operand result, struct sim_operand a,
              struct sim_operand b)
{
  if (result.reg == GX_NONE)
    unknown (draft);
  draft->insn.op = SIM_COMPUTE;
  draft->insn.compute = compute;
  draft->insn.operands[0] = result;
  draft->insn.operands[1] = a;
  draft->insn.operands[2] = b;
  emit (draft);
}

static struct sim_operand
constant (uint64_t value)
{
  return (struct sim_operand){ GX_NONE, value };
}

/* Read a source of TYPE.  A special register is first copied to a new one. */
static struct sim_operand
read_source (struct draft *draft, struct sim_type type)
{
  struct draft copy = *draft;
  if (sim_find_binding (draft->decoder)
      || !sim_accept_special (draft->decoder, &copy.insn.variant))
    return sim_read_source (draft->decoder, type);
  copy.insn.op = SIM_SPECIAL;
  copy.insn.operands[0].reg = draft->decoder->function->n_registers++;
  emit (&copy);
  draft->insn.continued = true;
  return copy.insn.operands[0];
}

/* Read COUNT sources of TYPE, each after a comma, into the operands from
   FIRST on.  */
static void
read_sources (struct draft *draft, int first, int count, struct sim_type type)
{
  for (int i = first; i < first + count; i++)
    {
      sim_expect (draft->lexer, ",");
      draft->insn.operands[i] = read_source (draft, type);
    }
}

static void
read_result (struct draft *draft)
{
  draft->insn.operands[0].reg = sim_read_register (draft->decoder);
}

static void
read_operation (struct draft *draft)
{
  const struct sim_operation *operation
      = sim_find_operation (draft->name, draft->types, draft->n_types);
  if (!operation || draft->insn.space || draft->insn.n_elements > 1
      || strncmp (draft->name, "atom", 4) == 0)
    unknown (draft);
  draft->insn.op = SIM_COMPUTE;
  draft->insn.compute = operation->compute;
  draft->insn.variant = operation->variant;
  read_result (draft);
  read_sources (draft, 1, operation->n_sources, draft->insn.from);
  emit (draft);
}

/* Read the source of a move that is an address, and add OFFSET to it.  */
static void
move_address (struct draft *draft, struct sim_operand result, uint64_t offset)
{
  struct sim_operand base = sim_read_base (draft->decoder, &offset);
  emit_compute (draft, sim_add, result, base, constant (offset));
}

static void
read_conversion_of_address (struct draft *draft)
{
  uint64_t window = sim_window (draft->insn.space);
  if (!draft->insn.space || draft->insn.space == SIM_PARAM)
    unknown (draft);
  read_result (draft);
  sim_expect (draft->lexer, ",");
  move_address (draft, draft->insn.operands[0],
                draft->insn.variant ? -window : window);
}

static void
move_vector (struct draft *draft)
{
  struct sim_operand to[4], from[4];
  int count = draft->insn.n_elements;
  sim_read_elements (draft->decoder, draft->insn.type, count, to);
  sim_expect (draft->lexer, ",");
  sim_read_elements (draft->decoder, draft->insn.type, count, from);
  for (int i = 0; i < count; i++)
    {
      /* The elements are moved in turn.  */
      for (int later = i + 1; later < count; later++)
        if (from[later].reg == to[i].reg)
          unknown (draft);
      emit_compute (draft, sim_move, to[i], from[i], constant (0));
    }
}

/* Whether a vector comes next, in braces or as a register of its own.  */
static bool
at_vector (struct draft *draft)
{
  const struct sim_binding *binding = sim_find_binding (draft->decoder);
  if (!binding || binding->n_elements == 1)
    return sim_text_is (draft->lexer->text, "{");
  struct sim_lexer ahead = *draft->lexer;
  sim_next (&ahead);
  return *ahead.text.at != '.';
}

static void
read_halves (struct draft *draft, struct sim_operand halves[2])
{
  if (draft->insn.type.bits != 64)
    unknown (draft);
  sim_read_elements (draft->decoder, word, 2, halves);
}

static void
unpack (struct draft *draft)
{
  struct sim_operand halves[2];
  read_halves (draft, halves);
  read_sources (draft, 1, 1, draft->insn.type);
  struct sim_operand whole = draft->insn.operands[1];
  emit_compute (draft, sim_move, halves[0], whole, constant (0));
  emit_compute (draft, sim_upper_half, halves[1], whole, constant (0));
}

static void
move_scalar (struct draft *draft)
{
  struct sim_operand result = sim_read_result (draft->decoder), halves[2];
  sim_expect (draft->lexer, ",");
  const struct sim_binding *binding = sim_find_binding (draft->decoder);
  if (binding && binding->space == SIM_LOCAL)
    move_address (draft, result, 0);
  else if (at_vector (draft))
    {
      read_halves (draft, halves);
      emit_compute (draft, sim_pack, result, halves[0], halves[1]);
    }
  else if (!binding && result.reg != GX_NONE
           && sim_accept_special (draft->decoder, &draft->insn.variant))
    {
      draft->insn.op = SIM_SPECIAL;
      draft->insn.operands[0] = result;
      emit (draft);
    }
  else
    emit_compute (draft, sim_move, result,
                  sim_read_source (draft->decoder, draft->insn.type),
                  constant (0));
}

static void
read_move (struct draft *draft)
{
  if (draft->insn.n_elements > 1)
    move_vector (draft);
  else if (at_vector (draft))
    unpack (draft);
  else
    move_scalar (draft);
}

/* Read an address in brackets into operand 0.  */
static void
read_address (struct draft *draft)
{
  struct sim_insn *insn = &draft->insn;
  sim_expect (draft->lexer, "[");
  insn->offset = sim_window (insn->space);
  if (insn->space != SIM_PARAM)
    insn->operands[0] = sim_read_base (draft->decoder, &insn->offset);
  else if (insn->n_elements == 1 && insn->op != SIM_ATOMIC)
    insn->operands[0].reg = sim_read_parameter (draft->decoder);
  else
    unknown (draft);
  sim_expect (draft->lexer, "]");
}

static void
read_load (struct draft *draft)
{
  struct sim_insn *insn = &draft->insn;
  insn->strong = insn->variant == STRONG;
  sim_read_elements (draft->decoder, insn->type, insn->n_elements,
                     &insn->operands[1]);
  for (int i = 1; i <= insn->n_elements; i++)
    if (insn->operands[i].reg == GX_NONE)
      unknown (draft);
  sim_expect (draft->lexer, ",");
  read_address (draft);
  if (insn->space == SIM_PARAM)
    emit_compute (draft, sim_convert, insn->operands[1], insn->operands[0],
                  constant (0));
  else
    emit (draft);
}

static void
read_store (struct draft *draft)
{
  struct sim_insn *insn = &draft->insn;
  insn->strong = insn->variant == STRONG;
  read_address (draft);
  sim_expect (draft->lexer, ",");
  sim_read_elements (draft->decoder, insn->type, insn->n_elements,
                     &insn->operands[1]);
  if (insn->space == SIM_PARAM)
    emit_compute (draft, sim_move, insn->operands[0], insn->operands[1],
                  constant (0));
  else
    emit (draft);
}

static void
read_atomic (struct draft *draft)
{
  struct sim_insn *insn = &draft->insn;
  const struct sim_operation *operation
      = sim_find_operation (draft->name, draft->types, draft->n_types);
  if (!operation || insn->n_elements > 1 || insn->type.bits < 32)
    unknown (draft);
  insn->compute = operation->compute;
  insn->variant = operation->variant;
  insn->strong = true;
  insn->operands[1] = sim_read_result (draft->decoder);
  sim_expect (draft->lexer, ",");
  read_address (draft);
  read_sources (draft, 2, operation->n_sources, insn->type);
  emit (draft);
}

/* Read a shuffle or a vote.  Only the forms with ".sync" name their members;
   the others are left with none.  */
static void
read_exchange (struct draft *draft)
{
  int count = draft->insn.op == SIM_SHUFFLE ? 3 : 1;
  if (draft->insn.op == SIM_SHUFFLE && draft->insn.type.bits != 32)
    unknown (draft);
  read_result (draft);
  read_sources (draft, 1, count + (strstr (draft->name, ".sync") != NULL),
                word);
  emit (draft);
}

static void
read_barrier (struct draft *draft)
{
  draft->insn.operands[0] = sim_read_source (draft->decoder, word);
  if (draft->insn.op == SIM_BARRIER && sim_text_is (draft->lexer->text, ","))
    read_sources (draft, 1, 1, word);
  emit (draft);
}

/* Read "RESULT, NUMBER, THREADS, [!]VOTE".  */
static void
read_poll (struct draft *draft)
{
  struct sim_operand *operands = draft->insn.operands;
  operands[2].reg = sim_read_register (draft->decoder);
  read_sources (draft, 0, 2, word);
  sim_expect (draft->lexer, ",");
  operands[4] = constant (sim_accept (draft->lexer, "!"));
  operands[3].reg = sim_read_register (draft->decoder);
  emit (draft);
}

static void
read_branch (struct draft *draft)
{
  struct sim_jump jump = { emit (draft), { SIM_END, { "", 0 } } };
  if (draft->name[0] == 'b')
    {
      jump.label = *draft->lexer;
      sim_expect_word (draft->lexer);
    }
  GX_PUSH (&draft->decoder->scratch, draft->decoder->jumps, jump);
}

/* GCC passes a static chain in a register, and all else in parameters.  */
static gx_id
read_argument (struct sim_decoder *decoder)
{
  const struct sim_binding *binding = sim_find_binding (decoder);
  return binding && binding->space != SIM_PARAM ? sim_read_register (decoder)
                                                : sim_read_parameter (decoder);
}

static void
read_arguments (struct draft *draft)
{
  struct sim_decoder *decoder = draft->decoder;
  if (sim_accept (draft->lexer, ")"))
    return;
  do
    GX_PUSH (&decoder->function->module->arena, draft->insn.arguments,
             read_argument (decoder));
  while (sim_accept (draft->lexer, ","));
  sim_expect (draft->lexer, ")");
}

/* Read "[(RESULT),] FUNCTION [, (ARGUMENTS)] [, PROTOTYPE]".  */
static void
read_call (struct draft *draft)
{
  struct sim_lexer *lexer = draft->lexer;
  if (sim_accept (lexer, "("))
    {
      draft->insn.operands[0].reg = sim_read_parameter (draft->decoder);
      sim_expect (lexer, ")");
      sim_expect (lexer, ",");
    }
  draft->insn.operands[1] = sim_read_source (draft->decoder, word);
  while (sim_accept (lexer, ","))
    if (sim_accept (lexer, "("))
      read_arguments (draft);
    else
      sim_expect_word (lexer);
  emit (draft);
}

static void
read_alloca (struct draft *draft)
{
  sim_expect_allocations (draft->decoder);
  read_result (draft);
  read_sources (draft, 1, 1, draft->insn.type);
  emit (draft);
}

/* Read "stacksave", or "stackrestore" if the variant is 1.  */
static void
read_stack_pointer (struct draft *draft)
{
  struct sim_operand both[2]
      = { { sim_read_register (draft->decoder), 0 }, { SIM_TOP_REGISTER, 0 } };
  emit_compute (draft, sim_move, both[draft->insn.variant],
                both[!draft->insn.variant], constant (0));
}

static void
read_nothing (struct draft *draft)
{
  emit (draft);
}

struct form
{
  const char *name;
  void (*read) (struct draft *);
  int n_types;
  enum sim_op op;
  uint8_t variant;
};

static const struct form forms[] = {
  { "mov", read_move, 1, SIM_COMPUTE, 0 },
  { "ld", read_load, 1, SIM_LOAD, 0 },
  { "ld.cg", read_load, 1, SIM_LOAD, 0 },
  { "ld.volatile", read_load, 1, SIM_LOAD, STRONG },
  { "st", read_store, 1, SIM_STORE, 0 },
  { "st.volatile", read_store, 1, SIM_STORE, STRONG },
  { "cvta", read_conversion_of_address, 1, SIM_COMPUTE, 0 },
  { "cvta.to", read_conversion_of_address, 1, SIM_COMPUTE, 1 },
  { "bra", read_branch, 0, SIM_BRANCH, 0 },
  { "bra.uni", read_branch, 0, SIM_BRANCH, 1 },
  { "ret", read_branch, 0, SIM_BRANCH, 0 },
  { "ret.uni", read_branch, 0, SIM_BRANCH, 1 },
  { "call", read_call, 0, SIM_CALL, 0 },
  { "call.uni", read_call, 0, SIM_CALL, 0 },
  { "alloca", read_alloca, 1, SIM_ALLOCA, 0 },
  { "stacksave", read_stack_pointer, 1, SIM_COMPUTE, 0 },
  { "stackrestore", read_stack_pointer, 1, SIM_COMPUTE, 1 },
  { "exit", read_nothing, 0, SIM_EXIT, 0 },
  { "trap", read_nothing, 0, SIM_TRAP, 0 },
  { "membar.cta", read_nothing, 0, SIM_FENCE, 0 },
  { "membar.gl", read_nothing, 0, SIM_FENCE, 0 },
  { "membar.sys", read_nothing, 0, SIM_FENCE, 0 },
  { "bar.warp.sync", read_barrier, 0, SIM_WARP_SYNC, 0 },
  { "bar.sync", read_barrier, 0, SIM_BARRIER, SIM_WAIT },
  { "bar.arrive", read_barrier, 0, SIM_BARRIER, SIM_GO_ON },
  { "bar.red.popc", read_poll, 1, SIM_BARRIER, SIM_COUNT_VOTES },
  { "bar.red.and", read_poll, 1, SIM_BARRIER, SIM_AND_VOTES },
  { "bar.red.or", read_poll, 1, SIM_BARRIER, SIM_OR_VOTES },
  { "barrier.sync", read_barrier, 0, SIM_BARRIER, SIM_WAIT },
  { "barrier.sync.aligned", read_barrier, 0, SIM_BARRIER, SIM_WAIT },
  { "shfl.up", read_exchange, 1, SIM_SHUFFLE, SIM_UP },
  { "shfl.down", read_exchange, 1, SIM_SHUFFLE, SIM_DOWN },
  { "shfl.bfly", read_exchange, 1, SIM_SHUFFLE, SIM_BUTTERFLY },
  { "shfl.idx", read_exchange, 1, SIM_SHUFFLE, SIM_INDEX },
  { "shfl.sync.up", read_exchange, 1, SIM_SHUFFLE, SIM_UP },
  { "shfl.sync.down", read_exchange, 1, SIM_SHUFFLE, SIM_DOWN },
  { "shfl.sync.bfly", read_exchange, 1, SIM_SHUFFLE, SIM_BUTTERFLY },
  { "shfl.sync.idx", read_exchange, 1, SIM_SHUFFLE, SIM_INDEX },
  { "vote.ballot", read_exchange, 1, SIM_VOTE, SIM_BALLOT },
  { "vote.any", read_exchange, 1, SIM_VOTE, SIM_ANY },
  { "vote.all", read_exchange, 1, SIM_VOTE, SIM_ALL },
  { "vote.sync.ballot", read_exchange, 1, SIM_VOTE, SIM_BALLOT },
  { "vote.sync.any", read_exchange, 1, SIM_VOTE, SIM_ANY },
  { "vote.sync.all", read_exchange, 1, SIM_VOTE, SIM_ALL },
};

static const struct form *
find_form (const char *name)
{
  static const struct form atomic = { "atom", read_atomic, 1, SIM_ATOMIC, 0 };
  if (strncmp (name, "atom.", 5) == 0)
    return &atomic;
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    if (forms[i].name[0] == name[0] && strcmp (forms[i].name, name) == 0)
      return &forms[i];
  return NULL;
}

static void
extend_name (struct draft *draft, struct sim_text part)
{
  size_t length = strlen (draft->name);
  if (length + (size_t) part.length >= sizeof draft->name)
    unknown (draft);
  memcpy (draft->name + length, part.at, (size_t) part.length);
}

static void
read_modifier (struct draft *draft)
{
  struct sim_lexer *lexer = draft->lexer;
  struct sim_insn *insn = &draft->insn;
  if (draft->n_types < MAX_TYPES
      && sim_accept_type (lexer, &draft->types[draft->n_types]))
    {
      insn->from = draft->types[draft->n_types++];
      insn->type = draft->types[0];
      return;
    }
  const char *before = lexer->text.at;
  if (insn->n_elements == 1)
    insn->n_elements = (uint8_t) sim_accept_vector (lexer);
  if (insn->space == SIM_GENERIC)
    insn->space = sim_accept_space (lexer);
  if (lexer->text.at == before)
    extend_name (draft, sim_next (lexer));
}

static void
read_mnemonic (struct draft *draft)
{
  struct sim_lexer *lexer = draft->lexer;
  if (sim_accept (lexer, "@"))
    {
      draft->insn.guard_negated = sim_accept (lexer, "!");
      draft->insn.guard = sim_read_register (draft->decoder);
    }
  extend_name (draft, sim_expect_word (lexer));
  while (lexer->kind == SIM_DOTTED)
    read_modifier (draft);
}

struct sim_insn
sim_blank_insn (const struct sim_decoder *decoder)
{
  struct sim_insn insn = { .guard = GX_NONE,
                           .n_elements = 1,
                           .text = decoder->lexer.text.at,
                           .file = decoder->file,
                           .line = decoder->line };
  for (int i = 0; i < SIM_MAX_OPERANDS; i++)
    insn.operands[i] = constant (0);
  return insn;
}

void
sim_read_instruction (struct sim_decoder *decoder)
{
  struct draft draft = { .decoder = decoder,
                         .lexer = &decoder->lexer,
                         .start = decoder->lexer,
                         .insn = sim_blank_insn (decoder) };
  read_mnemonic (&draft);

  const struct form *form = find_form (draft.name);
  if (!form)
    read_operation (&draft);
  else if (form->n_types != draft.n_types)
    unknown (&draft);
  else
    {
      draft.insn.op = form->op;
      draft.insn.variant = form->variant;
      form->read (&draft);
    }
  if (!sim_accept (&decoder->lexer, ";"))
    unknown (&draft);
}
