/* A linked program, and its functions in the form in which they run.

   Linking finds the symbols and lays out the variables.  The body of a
   function stays text until it is first called.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_PROGRAM_H
#define SIM_PROGRAM_H

#include "lex.h"
#include "common/counters.h"
#include "common/environment.h"
#include "common/memory.h"

enum
{
  SIM_LANES = 32,
  SIM_MAX_OPERANDS = 5
};

/* The registers that every function has.  The last two are for marks.c.  */
enum
{
  SIM_FRAME_REGISTER,   /* The local address of its frame.  */
  SIM_TOP_REGISTER,     /* The end of that, with what alloca has added.  */
  SIM_CONTEXT_REGISTER, /* A hash of the calls that led here.  */
  SIM_CALL_REGISTER,    /* The same for the next call, or 0.  */
  SIM_FIRST_REGISTER
};

/* Bit N stands for lane N.  */
typedef uint32_t sim_mask;

#define SIM_FOR_LANES(lane, mask)                                             \
  for (unsigned lane##_left = (mask), (lane) = 0;                             \
       lane##_left && ((lane) = (unsigned) __builtin_ctz (lane##_left), 1);   \
       lane##_left &= lane##_left - 1)

/* A value in each lane.  SPREAD is 0 if AT has one for all, or else 31.  */
struct sim_values
{
  const uint64_t *at;
  unsigned spread;
};

static inline uint64_t
sim_lane (struct sim_values values, unsigned lane)
{
  return values.at[lane & values.spread];
}

/* The bits of a register above its type's are arbitrary.  Return VALUE with
   those bits filled as TYPE asks.  */
static inline uint64_t
sim_extend (struct sim_type type, uint64_t value)
{
  unsigned spare = 64U - type.bits;
  return type.kind == 's' ? (uint64_t) ((int64_t) (value << spare) >> spare)
                          : value << spare >> spare;
}

/* The register REG, or VALUE if that is GX_NONE.  */
struct sim_operand
{
  gx_id reg;
  uint64_t value;
};

/* What an instruction does, and its operands.  */
enum sim_op
{
  SIM_COMPUTE,   /* result, up to three sources */
  SIM_SPECIAL,   /* result; VARIANT is a sim_special */
  SIM_LOAD,      /* base, each element */
  SIM_STORE,     /* base, each element */
  SIM_ATOMIC,    /* base, result, up to two sources; VARIANT is 1 for a swap */
  SIM_FENCE,     /* none */
  SIM_SHUFFLE,   /* result, value, lane, bounds, members; a sim_shuffle */
  SIM_VOTE,      /* result, predicate, members; a sim_vote */
  SIM_WARP_SYNC, /* members */
  SIM_CHECK,     /* value, iteration; TARGET is the claim's number */
  SIM_OPEN_SOFT, /* frame pointer, caller's stack pointer; see frames.c */
  SIM_MOVE_SOFT, /* stack pointer */
  SIM_ALLOCA,    /* result, size */
  SIM_BARRIER,   /* number, threads, result, vote, negation; a sim_arrival */
  SIM_BRANCH,    /* none; VARIANT is 1 if all lanes must agree */
  SIM_CALL,      /* result, the function's address */
  SIM_EXIT,      /* none */
  SIM_TRAP,      /* none */
  SIM_LEAVE      /* The end of each function, to which "ret" branches.  */
};

enum sim_special
{
  SIM_TID = 0, /* These four have an x, a y and a z.  */
  SIM_NTID = 3,
  SIM_CTAID = 6,
  SIM_NCTAID = 9,
  SIM_LANEID = 12,
  SIM_CLOCK,
  SIM_DYNAMIC_SIZE
};

enum sim_shuffle
{
  SIM_UP,
  SIM_DOWN,
  SIM_BUTTERFLY,
  SIM_INDEX
};

/* What a warp does at a barrier.  The last three also wait, and then give the
   count, the conjunction or the disjunction of all threads' votes.  */
enum sim_arrival
{
  SIM_GO_ON,
  SIM_WAIT,
  SIM_COUNT_VOTES,
  SIM_AND_VOTES,
  SIM_OR_VOTES
};

enum sim_vote
{
  SIM_BALLOT,
  SIM_ANY,
  SIM_ALL
};

struct sim_insn;

/* Set OUT[LANE] from the three sources IN, for each lane of MASK.  */
typedef void sim_compute (const struct sim_insn *insn, uint64_t *out,
                          const struct sim_values *in, sim_mask mask);

struct sim_insn
{
  enum sim_op op;
  gx_id guard; /* The predicate, or GX_NONE.  */
  bool guard_negated;
  bool continued;       /* It finishes the instruction before it.  */
  bool strong;          /* An access that cannot race with its like.  */
  uint8_t variant;      /* Its meaning depends on OP and COMPUTE.  */
  uint8_t reported;     /* The kinds of event that global.c has seen here.  */
  uint8_t n_elements;   /* Of a load or a store.  */
  struct sim_type type; /* The first in the mnemonic.  */
  struct sim_type from; /* The last.  */
  enum sim_space space;
  sim_compute *compute;
  struct sim_operand operands[SIM_MAX_OPERANDS];
  uint64_t offset;     /* Added to the base, it gives a generic address.  */
  gx_id target;        /* Of a branch.  */
  gx_id reconverge;    /* Where the lanes reconverge after a branch.  */
  gx_id_vec arguments; /* The registers that a call passes.  */
  const char *text;
  gx_id file, line; /* From ".loc", or 0.  */
};

/* What the plugin says of the lanes' values at a mark.  */
struct sim_claim
{
  struct sim_type type;
  bool symbolic, refuted;
  uint64_t stride;
  struct sim_text subject;
};

/* One text of PTX.  */
struct sim_object
{
  const char *text;
  struct sim_names statics;
  GX_VEC (struct sim_text) files;     /* By the number in ".file".  */
  GX_VEC (struct sim_claim *) claims; /* By mark; NULL where there is none.  */
};

/* A local variable of FUNCTION, its frame on a soft stack, or all that it has
   from alloca.  */
struct sim_frame_object
{
  const struct sim_function *function;
  struct sim_text name;
  enum sim_space space; /* SIM_LOCAL, or SIM_GLOBAL on a warp's soft stack.  */
  bool soft;

  /* A variable's generic address in a frame at offset 0, and its size.  */
  uint64_t start, size;
};

/* What follows from the functions that a kernel can call.  */
struct sim_reach
{
  bool bounded;   /* None recurses, uses alloca or is called by a pointer.  */
  bool allocates; /* One uses alloca.  */
  uint64_t shared_size;
};

/* What the directives of a kernel ask, or 0 where they do not.  */
struct sim_bounds
{
  uint64_t max_threads, max_registers;
  uint64_t block[3];
};

struct sim_function
{
  struct sim_text name;
  struct sim_module *module;
  struct sim_object *object;
  bool kernel;
  const char *text; /* After ".func" or ".entry".  NULL if it is undefined.  */
  const char *body, *end; /* Its opening brace, and what follows the last.  */
  struct sim_bounds bounds;
  struct sim_reach *reach; /* For sim_reach_of.  */

  /* What ptxas says, if it has seen the function.  */
  bool assembled;
  uint32_t frame_size;
  uint32_t registers_used; /* In a kernel, with its callees.  */

  /* The rest is set by sim_decode.  */
  GX_VEC (struct sim_insn) insns;
  gx_id n_registers;
  gx_id result; /* The register, or GX_NONE.  */
  gx_id first_parameter;
  GX_VEC (struct sim_type) parameters;
  uint32_t local_size, local_alignment;
  const struct sim_frame_object *allocations; /* NULL if it has no alloca.  */

  /* If it uses a soft stack: its stack pointer, and its frame on the stack of
     a warp and on that of a lane.  */
  gx_id stack_register;
  bool moves_pointer; /* Else its soft frame includes room for its callees.  */
  const struct sim_frame_object *soft_frames[2];

  uint64_t (*counts)[SIM_N_COUNTERS]; /* By instruction.  */
};

struct sim_symbol
{
  struct sim_text name;
  enum sim_space space; /* SIM_GENERIC for a function.  */
  uint64_t address;     /* In SPACE.  */
  uint64_t size;
  bool weak;
};

/* A variable as it is declared, after the name of its space.  */
struct sim_declaration
{
  struct sim_text name;
  struct sim_type type;
  uint64_t size, alignment;
};

/* The initial VALUES of the variable at ADDRESS.  */
struct sim_initializer
{
  const struct sim_object *object;
  struct sim_lexer values;
  struct sim_declaration declaration;
  uint64_t address;
};

struct sim_module
{
  struct gx_arena arena;
  GX_VEC (struct sim_symbol) symbols;
  struct sim_names globals;
  GX_VEC (struct sim_function *) functions;
  GX_VEC (struct sim_initializer) initializers;
  GX_VEC (struct sim_object *) objects;
  GX_VEC (struct sim_frame_object *) frame_objects;
  uint32_t shared_size; /* Of its variables; the dynamic part follows.  */
  GX_VEC (struct sim_text) dynamic_names; /* They name that part.  */
  bool has_claims;
  char *error_log; /* For the message if its link fails, or NULL.  */
  size_t error_log_size;
};

/* link.c  */

struct sim_module *sim_new_module (void);

/* Add a copy of the SIZE bytes of PTX at TEXT.  */
void sim_add_object (struct sim_module *module, const char *text, size_t size);

/* Initialise the variables, once all objects are there.  */
void sim_finish_module (struct sim_module *module);
void sim_free_module (struct sim_module *module);

/* Return what NAME means in OBJECT, or in any object if that is NULL.  */
const struct sim_symbol *sim_find_symbol (const struct sim_module *module,
                                          const struct sim_object *object,
                                          struct sim_text name);

/* Return the function at ADDRESS, or NULL.  */
struct sim_function *sim_function_at (const struct sim_module *module,
                                      uint64_t address);

struct sim_declaration sim_parse_declaration (struct sim_lexer *lexer);

/* Pass the name of a space and return it, or return SIM_GENERIC.  */
enum sim_space sim_accept_space (struct sim_lexer *lexer);

static inline uint64_t
sim_align (uint64_t offset, uint64_t alignment)
{
  return (offset + alignment - 1) & -alignment;
}

/* decode.c  */

void sim_decode (struct sim_function *function);

/* marks.c  */

/* Read a claim, after ".claim".  */
void sim_read_claim (struct sim_module *module, struct sim_object *object,
                     struct sim_lexer *lexer);

/* reach.c  */

const struct sim_reach *sim_reach_of (struct sim_function *kernel);

/* reconverge.c  */

/* Set RECONVERGE in each branch of FUNCTION.  */
void sim_find_reconvergence (struct sim_function *function);

#endif
