/* The uniformity analysis's model of one function.

   A value can vary between threads for three reasons.  The terms are those of
   Rosemann, Moll and Hack, "An Abstract Interpretation for SPMD Divergence on
   Reducible Control Flow Graphs" (POPL 2021), and of LLVM:

       data dependence       x = lane + 1;
       sync dependence       if (lane < 4) x = 1; else x = 2;  use (x);
       temporal divergence   for (x = 0; a[x] != lane; x++);   use (x);

   The analysis copies the function, and turns all three into explicit edges of
   one graph.  Solving is then sparse, optimistic propagation along the edges,
   as in GCC's CCP.  The phases, each a file:

      1. constants.c   constants are propagated;
      2. pointers.c    points-to and escape analysis of locals and parameters;
      3. references.c  loads through pointer parameters become arguments;
      4. slots.c       locals that do not escape become SSA values,
         outputs.c     and so does what is written through parameters;
      5. state.c       the rest of memory becomes one SSA variable;
      6. aligned.c     the counters that cannot wrap within a warp;
      7. linear.c      terms that cancel are removed from sums,
         induction.c   and from loop tests;
      8. joins.c       edges for sync dependence and divergent loop exits;
      9. temporal.c    edges for temporal divergence;
     10. spans.c       the axes that are partitioned at each instruction;
     11. formula.c     the result, as a sum that keeps strides;
     12. solve.c       propagation, with the functions in transfer.c;
     13. inputs.c      the function's summary, for its callers;
     14. control.c     the blocks under divergent control.

   unit.c runs them over the call graph.  Instructions keep their ids and their
   operands in the copy, or values equal to them; more operands may follow.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_UNIFORMITY_MODEL_H
#define GX_CORE_UNIFORMITY_MODEL_H

#include "core/uniformity/fact.h"

enum
{
  /* Its operand, used outside the loop that defines it, like a PHI of
     loop-closed SSA.  It is in no block.  */
  GX_OP_LEAVE = GX_OP_FIRST_FREE,
  /* The state of memory (last operand) after the gx_effect IMM.  */
  GX_OP_EFFECT
};

enum gx_effect
{
  GX_EFFECT_STORE,     /* The other operands may be stored anywhere.  */
  GX_EFFECT_STORE_OWN, /* They may be stored into a thread's own storage.  */
  GX_EFFECT_TEAM_SIZE  /* The other operand is the size of the next team.  */
};

enum
{
  /* The value is the state of memory.  On a CALL: the state after it.  */
  GX_INSN_STATE = GX_INSN_FIRST_FREE,
  /* The last operand is the state of memory.  */
  GX_INSN_READS_STATE = GX_INSN_FIRST_FREE << 1,
  /* Both operands point into one object, whose address cancels.  */
  GX_INSN_ONE_OBJECT = GX_INSN_FIRST_FREE << 2,
  /* Operand IMM points into an object, and the other is an offset.  */
  GX_INSN_OFFSET = GX_INSN_FIRST_FREE << 3,
  /* The last operand is the same value, more simply computed.  */
  GX_INSN_SIMPLIFIED = GX_INSN_FIRST_FREE << 4,
  /* A load from a traced object.  Operand 1 is the content.  */
  GX_INSN_TRACED = GX_INSN_FIRST_FREE << 5,
  /* A load that the callers make.  Operand 1 is the parameter that has it.  */
  GX_INSN_PROMOTED = GX_INSN_FIRST_FREE << 6,
  /* A load made for a callee.  */
  GX_INSN_HOISTED = GX_INSN_FIRST_FREE << 7,
  /* A test that varies on no axis on which its last operand does not.  */
  GX_INSN_BOUNDED = GX_INSN_FIRST_FREE << 8,
  /* On a CALL: what the callee writes through its parameter number CODE.  */
  GX_INSN_OUTPUT = GX_INSN_FIRST_FREE << 9,
  /* With a stride of 1, it does not wrap from lane to lane.  */
  GX_INSN_ALIGNED = GX_INSN_FIRST_FREE << 10,
  /* It is a constant, or never runs, whatever its operands are.  */
  GX_INSN_SETTLED = GX_INSN_FIRST_FREE << 11
};

/* A load that a function leaves to its callers: from where PARAM points or,
   unless WHOLE is 0, from the WHOLE bytes that it holds.  */
struct gx_reference
{
  gx_id param;
  int64_t offset, size, whole;
  uint8_t bits;
};

/* What a function does with an object, or with what a parameter points to.  */
struct gx_root
{
  bool escapes;
  bool mixed; /* An address taken for one into it may point elsewhere.  */
  bool written;
};

/* A gate is a node of the dependence graph that stands for "threads have
   diverged here".  It passes the axes that reach it to other gates and to
   values.  Gate B, for each block B, is fed by that block's branch.  Branches
   share gates, which keeps the graph about linear in size.  */
struct gx_gates
{
  gx_id count;
  gx_id_vec from, to; /* In TO, ~V stands for the value V.  */
  gx_id *exit;   /* By edge: some threads leave a loop here, some stay.  */
  gx_id *exited; /* By edge, if there are cycles: the outermost it leaves.  */
  gx_id *irreducible; /* By irreducible cycle: it is divergent.  */
};

/* Sets of parameters, in which the last bit stands for all from there on.  */
struct gx_inputs
{
  uint64_t on_lanes, elsewhere;
  bool loads_address;
};

/* The summary of a result of the function: its fact when all arguments are
   uniform, and the arguments on which it depends.  */
struct gx_outcome
{
  struct gx_fact fact;
  struct gx_inputs inputs;
};

/* All that a function writes through one parameter, as a VALUE or GX_NONE.  */
struct gx_output
{
  gx_id value;
  struct gx_outcome outcome;
};

/* A value from which the result is computed.  OPERANDS are earlier terms.  One
   with none is a leaf, and has an OUTCOME.  */
struct gx_term
{
  gx_id value;
  gx_id operands[2];
  struct gx_outcome outcome;
};

#define GX_MAX_TERMS 24

/* An operand of an instruction in some function.  */
struct gx_site
{
  gx_id function, insn, operand;
};

/* The calling context: the axes on which callers run in parallel, those on
   which they are under divergent control, and the facts of the arguments.  */
struct gx_context
{
  gx_axes active, control;
  struct gx_fact *params;
};

/* Why a value came to vary on one axis.  FROM is an operand's value or a
   branch, or GX_NONE if it began here.  ROOT is where following FROM ends.  */
struct gx_cause
{
  gx_id from, root;
};

struct gx_model
{
  struct gx_uniformity *unit;
  gx_id id;
  struct gx_function fn; /* The copy; its arena holds all the rest.  */
  struct gx_flow flow;
  bool recursive, called, has_context, coarse;
  int64_t work_left;

  /* The parameters are the function's own, one for each reference, and the
     state of memory.  */
  GX_VEC (struct gx_reference) references;
  struct gx_root *param_roots;
  gx_id result, final_state; /* Or GX_NONE.  */
  gx_id_vec calls;

  struct gx_gates gates;
  struct gx_groups gate_links; /* Indices into GATES.FROM, by gate.  */
  struct gx_groups users;      /* By value.  */
  gx_id *spans[GX_N_AXES];     /* By value: its span; see spans.c.  */
  gx_axes *forked;             /* By value.  */
  gx_axes *block_forked;       /* By block: anywhere in it.  */

  struct gx_outcome result_outcome, state_outcome;
  struct gx_output *outputs;       /* By parameter; null if there is none.  */
  GX_VEC (struct gx_term) formula; /* The result is last; or it is empty.  */
  struct gx_context context;
  struct gx_site (*param_causes)[GX_N_AXES];

  struct gx_fact *facts;
  struct gx_cause (*causes)[GX_N_AXES];
  gx_axes *gate_axes;
  gx_axes *control;
};

struct gx_uniformity
{
  struct gx_uniformity_settings settings;
  struct gx_arena arena;
  gx_id count;
  struct gx_model *models;

  /* The axes on which threads may take turns under a lock.  This includes the
     lane only if the unit itself has a fence or an acquiring atomic, since no
     library function serialises lanes.  */
  gx_axes lock_axes;
};

static inline bool
gx_rule_p (const struct gx_model *model, enum gx_rule rule)
{
  return !(model->unit->settings.rules_off >> rule & 1);
}

static inline struct gx_insn *
gx_insn (const struct gx_model *model, gx_id insn)
{
  return &model->fn.insns.at[insn];
}

static inline struct gx_model *
gx_callee (const struct gx_model *model, const struct gx_insn *call)
{
  return &model->unit->models[call->imm];
}

static inline gx_id
gx_n_inputs (const struct gx_model *model)
{
  return model->fn.n_params + model->references.count + 1;
}

/* The operand of CALL that goes to input number INPUT of CALLEE.  */
static inline gx_id
gx_argument (const struct gx_insn *call, const struct gx_model *callee,
             gx_id input)
{
  return input < callee->fn.n_params
             ? input
             : input + call->n_operands - gx_n_inputs (callee);
}

/* The summary of the callee's result that CALL, in MODEL, stands for.  */
static inline const struct gx_outcome *
gx_outcome_of (const struct gx_model *model, const struct gx_insn *call)
{
  const struct gx_model *callee = gx_callee (model, call);
  return call->flags & GX_INSN_STATE    ? &callee->state_outcome
         : call->flags & GX_INSN_OUTPUT ? &callee->outputs[call->code].outcome
                                        : &callee->result_outcome;
}

static inline uint64_t
gx_input_bit (int64_t input)
{
  return UINT64_C (1) << (input < 63 ? input : 63);
}

/* Charge STEPS to MODEL's work limit.  Return false once that is spent.  */
static inline bool
gx_afford_p (struct gx_model *model, int64_t steps)
{
  model->work_left -= steps;
  model->coarse |= model->work_left < 0;
  return model->work_left >= 0;
}

/* model.c.  The callees' models must be built, unless they are recursive.  */
void gx_build_model (struct gx_model *model);

/* Add a value after *AFTER in BLOCK, and make it the new *AFTER.  */
gx_id gx_derive (struct gx_model *model, gx_id block, gx_id *after,
                 unsigned op, gx_id n_operands, const gx_id *operands);

/* VALUE with copies, and PHIs of one value, looked through.  */
gx_id gx_original (const struct gx_model *model, gx_id value);

/* Whether INSN can give another value on the same operands.  */
bool gx_changeable_p (const struct gx_insn *insn);

/* constants.c, aligned.c, linear.c, induction.c, spans.c.  */
void gx_propagate_constants (struct gx_model *model);
void gx_mark_aligned (struct gx_model *model);
void gx_simplify_sums (struct gx_model *model);
void gx_simplify_loop_tests (struct gx_model *model);
void gx_find_spans (struct gx_model *model);

/* formula.c.  */
void gx_find_formula (struct gx_model *model);

/* Return the fact of the result of CALLEE by its formula.  FACTS, by term, has
   those of the leaves, and gets the others.  */
struct gx_fact gx_apply_formula (const struct gx_model *callee,
                                 struct gx_fact *facts);

/* transfer.c.  ACTIVE is that of the context.  gx_read gives the fact of VALUE
   as USER sees it, after any broadcast.  gx_finish_fact applies to FACT the
   axes that instruction ID adds and drops.  */
struct gx_fact gx_read (const struct gx_model *model, gx_axes active,
                        gx_id user, gx_id value);
struct gx_fact gx_transfer (const struct gx_model *model,
                            const struct gx_context *context, gx_id id);
struct gx_fact gx_finish_fact (const struct gx_model *model, gx_axes active,
                               gx_id id, struct gx_fact fact);

/* Whether the value of INSN can depend on the operand that has NUMBER.  */
bool gx_depends_p (const struct gx_model *model, const struct gx_insn *insn,
                   gx_id number);

/* solve.c, inputs.c, control.c.  */
void gx_solve (struct gx_model *model, const struct gx_context *context);

/* Return, by value of MODEL, the inputs that it depends on, in SCRATCH.  */
const struct gx_inputs *gx_find_inputs (struct gx_arena *scratch,
                                        const struct gx_model *model);
void gx_find_control (struct gx_model *model);

#endif
