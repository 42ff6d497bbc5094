/* What the parts of the program generator share.

   If any statement could read any variable, soon all would vary and the
   analysis would claim nothing.  So half the variables are calm: statements
   that assign to those read only calm ones, and no thread's position.  They
   come to vary through control flow, memory and calls, where the rules under
   test apply.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_WRITER_H
#define GX_TESTSUITE_WRITER_H

#include "program.h"
#include "ssa.h"

enum type
{
  TYPE_8,
  TYPE_32,
  TYPE_64,
  TYPE_POINTER,
  N_TYPES,
  VARIABLES_PER_TYPE = MAX_VARIABLES / N_TYPES
};

struct signature
{
  enum type result, params[MAX_OPERANDS];
};

struct writer
{
  struct program *program;
  struct dice *dice;
  unsigned features;
  struct signature signatures[MAX_FUNCTIONS];
  enum type favourite; /* Most integers have this type, so that they meet.  */
  int calm_branches;   /* In percent.  */
  enum focus focus;
  unsigned extras; /* Random bits, which allow some rarer statements.  */
  gx_id storer;    /* With a focus on memory, the callee that stores most.  */

  /* The statement in hand.  */
  gx_id function;
  struct gx_function *fn;
  gx_id_vec assigns; /* See make_ssa.  */
  gx_id block;
  gx_axes running; /* The most axes that can be running it.  */
  bool calm;
};

static inline unsigned
bits_of (enum type type)
{
  return type == TYPE_8 ? 8 : type == TYPE_32 ? 32 : 64;
}

static inline struct gx_insn *
insn_of (const struct writer *w, gx_id id)
{
  return &w->fn->insns.at[id];
}

/* arithmetic.c.  Add an instruction.  Its operands are those of A, B and C
   that come before the first GX_NONE.  */
gx_id emit (struct writer *w, enum gx_op op, enum type type, int64_t imm,
            gx_id a, gx_id b, gx_id c);
gx_id emit_constant (struct writer *w, enum type type, int64_t value);
gx_id emit_hash (struct writer *w, enum type type, int64_t bound, gx_id a,
                 gx_id b);

enum type any_integer_type (struct writer *w);

/* An operand that reads a variable, and an assignment to one.  */
gx_id any_variable (struct writer *w, enum type type);
void assign (struct writer *w, enum type type, gx_id value);

gx_id any_constant (struct writer *w, enum type type);
gx_id any_position (struct writer *w, enum type type);
gx_id any_conversion (struct writer *w, enum type type);
gx_id any_comparison (struct writer *w);
gx_id any_condition (struct writer *w, int n_edges);
gx_id add_step (struct writer *w, enum type type);
void add_arithmetic (struct writer *w);
void add_probe (struct writer *w);

/* effects.c.  */
gx_id address_of (struct writer *w, int object);
gx_id any_address (struct writer *w);
void add_mail (struct writer *w);
void add_memory_statement (struct writer *w);
void add_call (struct writer *w);

/* focus.c.  A condition that depends on no variable.  */
gx_id free_condition (struct writer *w, int n_edges);
void fill_object (struct writer *w, int object);

/* Return a value of TYPE_64 that is read from the two fields of an object.  */
gx_id pass_structure (struct writer *w);

/* Store such a PARAM in an object, and read a field of it.  */
void receive_structure (struct writer *w, gx_id param);
void add_focused_statement (struct writer *w);

#endif
