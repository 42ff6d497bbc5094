/* What the parts of the decoder share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_DECODER_H
#define SIM_DECODER_H

#include "program.h"

/* A name that a function declares.  A parameter is kept in a register.  */
struct sim_binding
{
  struct sim_text name;
  gx_id hidden;         /* The binding that had the name before.  */
  enum sim_space space; /* SIM_GENERIC for a register.  */
  struct sim_type type;
  int n_elements;   /* A vector has consecutive registers.  */
  gx_id place;      /* The register.  */
  uint64_t address; /* Of a local variable, in a frame at offset 0.  */
};

struct sim_jump
{
  gx_id insn;
  struct sim_lexer label; /* At SIM_END for "ret".  */
};

struct sim_decoder
{
  struct sim_function *function;
  struct gx_arena scratch;
  struct sim_lexer lexer;
  struct sim_names names, labels;
  GX_VEC (struct sim_binding) bindings;
  GX_VEC (struct sim_jump) jumps;
  gx_id_vec iterations; /* By cycle of the marks: its register.  */
  gx_id file, line;

  /* The registers of a soft frame, or GX_NONE.  */
  gx_id frame_pointer, caller_stack_pointer;
};

/* decode.c  */

/* Give the function the object in which alloca's results lie.  */
void sim_expect_allocations (struct sim_decoder *decoder);

/* operands.c  */

const struct sim_binding *sim_find_binding (const struct sim_decoder *decoder);

/* Read a scalar register.  */
gx_id sim_read_register (struct sim_decoder *decoder);

/* Read a register, or "_" for GX_NONE.  */
struct sim_operand sim_read_result (struct sim_decoder *decoder);

/* Read a register, a number of TYPE, or the address of a symbol.  */
struct sim_operand sim_read_source (struct sim_decoder *decoder,
                                    struct sim_type type);

/* Read the COUNT parts of a vector into ELEMENTS.  */
void sim_read_elements (struct sim_decoder *decoder, struct sim_type type,
                        int count, struct sim_operand *elements);

/* Read "BASE + OFFSET", without brackets.  Add the offset to *OFFSET.  */
struct sim_operand sim_read_base (struct sim_decoder *decoder,
                                  uint64_t *offset);

/* Read the name of a parameter, and return its register.  */
gx_id sim_read_parameter (struct sim_decoder *decoder);

/* Read a special register into *SPECIAL, if one is there.  */
bool sim_accept_special (struct sim_decoder *decoder, uint8_t *special);

/* instructions.c  */

/* Read one instruction, and add what it stands for to the function.  */
void sim_read_instruction (struct sim_decoder *decoder);

/* Return an instruction that starts at the current token, with no operand. */
struct sim_insn sim_blank_insn (const struct sim_decoder *decoder);

/* marks.c  */

void sim_read_mark (struct sim_decoder *decoder);

/* arithmetic.c  */

/* An instruction that computes a value from others.  */
struct sim_operation
{
  const char *name;  /* The mnemonic without its types.  */
  const char *kinds; /* The kinds allowed for each type, between spaces.  */
  sim_compute *compute;
  uint8_t n_sources;
  uint8_t variant;
};

/* Return the operation NAME for the COUNT types TYPES, or NULL.  */
const struct sim_operation *
sim_find_operation (const char *name, const struct sim_type *types, int count);

/* The parts of instructions that take several steps or are not in PTX.  */
sim_compute sim_move, sim_convert, sim_add, sim_pack, sim_upper_half, sim_hash;

#endif
