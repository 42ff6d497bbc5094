/* The core IR: what the analyses need to know of a program, in SSA form.

   An instruction and the value that it defines share one id.  One GIMPLE
   statement becomes a few instructions, which share its note:

                                  %4 = mul %i, 8
       x_3 = MEM[p_1][i_2];  =>   %5 = add %p, %4
                                  %6 = load %5

   The IR is for analysis only, and no code is made from it.  So it keeps the
   integer operations that preserve a stride, and has one opcode for all other
   arithmetic.  Beside the instructions, a function lists GIMPLE's own
   statements, SSA names and calls, for register pressure and the call graph.

   Nothing here refers to GCC's memory, so a function outlives its GIMPLE body.
   core/verify.c has the rules that every function obeys.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_IR_H
#define GX_CORE_IR_H

#include "core/arena.h"

/* The axes along which threads differ: OpenMP's team, thread and simd lane. */
enum gx_axis
{
  GX_AXIS_GANG,
  GX_AXIS_WORKER,
  GX_AXIS_LANE,
  GX_N_AXES
};

typedef uint8_t gx_axes;
enum
{
  GX_GANG = 1 << GX_AXIS_GANG,
  GX_WORKER = 1 << GX_AXIS_WORKER,
  GX_LANE = 1 << GX_AXIS_LANE,
  GX_ALL_AXES = GX_GANG | GX_WORKER | GX_LANE
};

/* No device has more lanes than this in one worker.  */
#define GX_MAX_LANES 1024

enum gx_op
{
  /* No operands.  */
  GX_OP_CONST,    /* The integer IMM.  */
  GX_OP_PARAM,    /* Parameter number IMM.  */
  GX_OP_ADDRESS,  /* The address of object number IMM.  */
  GX_OP_POSITION, /* The thread's index on the one axis in ADDS.  It is
                     below IMM, unless that is 0.  */

  /* Functions of their operands.  Integers have BITS bits and wrap.  */
  GX_OP_PHI, /* One operand for each edge into the block, by its SLOT.  */
  GX_OP_COPY,
  GX_OP_ADD,
  GX_OP_SUB,
  GX_OP_MUL,
  GX_OP_SIGN_EXTEND,
  GX_OP_ZERO_EXTEND,
  GX_OP_TRUNCATE,
  GX_OP_UNWRAPPED, /* Operand 0, which as a signed number does not wrap from
                      lane to lane unless one of the other operands does.  */
  GX_OP_EQUAL,     /* Equality or inequality.  */
  GX_OP_ORDER,     /* Any of <, <=, >, >=.  */
  GX_OP_SELECT,    /* Condition, value if true, value if false.  */
  GX_OP_PURE,      /* Any other function; a constant, if it has no operand.
                      IMM is a gx_pure.  */

  /* Memory.  The address is operand 0, and IMM bytes are accessed there, or
     an unknown number if IMM is 0.  */
  GX_OP_LOAD,
  GX_OP_STORE,  /* Operand 1 is the value.  */
  GX_OP_ATOMIC, /* Any further operands may be stored.  */

  GX_OP_EXTERN, /* Code that the unit does not hold; see its flags.  */
  GX_OP_CALL,   /* A call of function number IMM.  */
  GX_OP_SPAWN,  /* Run function IMM (operand 0) on each worker; the
                   second operand says how many there are.  */
  GX_OP_FORK,   /* From here, all threads on axis IMM run on their own.  */
  GX_OP_JOIN,   /* From here, they are one again.  */
  GX_OP_PROBE,  /* The user asks about operand 0; IMM is a gx_probe.  */
  GX_OP_BRANCH, /* Operand 0 picks the edge; IMM is a gx_origin.  */
  GX_OP_RETURN, /* Ends the exit block; the result is its operand, if any.  */
  GX_OP_FIRST_FREE /* For an analysis, on its own copy.  */
};

enum gx_insn_flag
{
  GX_INSN_NO_WRAP = 1 << 0,      /* Signed overflow cannot happen.  */
  GX_INSN_NON_NEGATIVE = 1 << 1, /* The result's top bit is zero.  */
  GX_INSN_SIGNED = 1 << 2,       /* ORDER, PURE, PROBE: of signed operands.  */
  GX_INSN_INTEGER = 1 << 3,      /* PROBE: of an integer or a pointer.  */
  GX_INSN_POINTER = 1 << 4,      /* The result has a pointer type.  */
  GX_INSN_WIDE = 1 << 5,         /* The result might hold an address.  */
  GX_INSN_CONSTANT = 1 << 6,     /* Reads nothing that a kernel can write.  */
  GX_INSN_PARTIAL = 1 << 7,      /* Accesses only some bits of its bytes.  */
  GX_INSN_CLOBBER = 1 << 8,      /* STORE: the object's lifetime ends.  */
  GX_INSN_ACQUIRES = 1 << 9,     /* May take a lock, or act like that.  */
  GX_INSN_RETAINS = 1 << 10,     /* May store its operands anywhere.  */
  GX_INSN_UNLISTED = 1 << 11,    /* An access that reports leave out.  */
  GX_INSN_READ_ONLY = 1 << 12,   /* ATOMIC, EXTERN: writes no memory.  */
  GX_INSN_COMPLETE = 1 << 13,  /* The thread waits until its write is done.  */
  GX_INSN_BARRIER = 1 << 14,   /* CALL: the callee has a barrier.  */
  GX_INSN_FIRST_FREE = 1 << 15 /* For an analysis, on its own copy.  */
};

/* How an instruction synchronises threads.  */
enum gx_sync
{
  GX_SYNC_LANES = 1 << 0,   /* Lanes meet, and see each other's writes.  */
  GX_SYNC_WORKERS = 1 << 1, /* Workers meet.  */
  GX_SYNC_FENCE = 1 << 2    /* Earlier writes are ordered for the gang.  */
};

/* Which function it is, as far as advice on speed cares.  */
enum gx_pure
{
  GX_PURE_OTHER,
  GX_PURE_QUOTIENT,
  GX_PURE_REMAINDER,
  GX_PURE_HIGH_BITS, /* A shift to the right.  */
  GX_PURE_LOW_BITS   /* A bitwise and.  */
};

/* What an instruction computes, where its gx_op leaves that open.  */
enum gx_code
{
  GX_CODE_OTHER,
  GX_CODE_EQ,
  GX_CODE_NE,
  GX_CODE_LT,
  GX_CODE_LE,
  GX_CODE_GT,
  GX_CODE_GE,
  GX_CODE_PLUS,
  GX_CODE_MINUS,
  GX_CODE_MULT,
  GX_CODE_DIV,
  GX_CODE_MOD,
  GX_CODE_RSHIFT,
  GX_CODE_MIN,
  GX_CODE_MAX,
  GX_CODE_AND,
  GX_CODE_IOR,
  GX_CODE_XOR,
  GX_CODE_SIZE,        /* The number of threads on the axis in operand 0.  */
  GX_CODE_TEAM_SIZE,   /* The number of threads in an OpenMP team.  */
  GX_CODE_AMONG,       /* Whether the thread's number is below operand 0.  */
  GX_CODE_SHARES_WORK, /* It asks libgomp for the thread's next work.  */
  GX_CODE_TEAMS,    /* It starts a team; operand 2 limits its size, or is 0. */
  GX_CODE_SIMD_LANE /* The index into GCC's arrays for a simd loop.  */
};

enum gx_probe
{
  GX_PROBE_SHOW,
  GX_PROBE_EXPECT_UNIFORM
};

/* Who wrote a branch.  */
enum gx_origin
{
  GX_ORIGIN_USER,
  GX_ORIGIN_SCHEDULING, /* It shares out the iterations of a parallel loop.  */
  GX_ORIGIN_NEUTERING,  /* It idles all workers but one.  */
  GX_ORIGIN_COMPILER    /* Any other that GCC made.  */
};

struct gx_insn
{
  gx_id *operands;
  int64_t imm;
  gx_id n_operands;
  gx_id block;
  gx_id next; /* In the block.  */
  gx_id note; /* Or GX_NONE.  */
  uint32_t flags;
  uint8_t op;
  uint8_t bits;  /* The width of an integer or a pointer up to 64; else 0.  */
  gx_axes adds;  /* It may vary on these whatever its operands are...  */
  gx_axes drops; /* ...and never varies on these.  */
  uint8_t sync;  /* Bits of gx_sync.  */
  uint8_t code;  /* A gx_code.  */
};

/* A source location.  */
struct gx_place
{
  const char *file; /* Null if unknown.  */
  int line, column;
  uint64_t handle; /* GCC's location_t.  */
};

/* What an access goes to.  */
enum gx_reach
{
  GX_REACH_SCALAR, /* Or whatever a pointer points at, with no offset.  */
  GX_REACH_ARRAY,  /* An element of a variable that is an array.  */
  GX_REACH_ELEMENT /* An element of what a pointer points into.  */
};

/* What output says of a statement.  Any of the strings may be null.  */
struct gx_note
{
  struct gx_place place;
  const char *name; /* The user's name for the value.  */
  const char *what; /* What it is, as in "the vector loop".  */
  const char *base; /* The variable that it accesses.  */
  const char *text; /* The statement, kept only for dumps.  */
  gx_id insn;       /* The instruction that stands for the statement.  */
  gx_id instance;   /* Tells apart the inlined copies of one probe.  */
  gx_id serial;     /* And the probes of one macro.  */
  bool whole;       /* It accesses all of BASE, and not through it.  */
  uint8_t reach;    /* A gx_reach.  */
};

struct gx_block
{
  gx_id first, last; /* Its instructions: PHIs first, a branch last.  */
  gx_id n_edges_in;
};

/* For which values of its operand a branch takes an edge.  */
enum gx_when
{
  GX_WHEN_UNKNOWN,
  GX_WHEN_EQUAL, /* For the edge's VALUE.  */
  GX_WHEN_OTHERWISE
};

struct gx_edge
{
  gx_id from, to;
  gx_id slot;   /* Its index among the edges into TO.  */
  bool idle;    /* Only threads whose results are discarded take it.  */
  uint8_t when; /* A gx_when.  */
  int32_t value;
};

enum gx_space
{
  GX_SPACE_FRAME,
  GX_SPACE_BUFFER, /* One of GCC's own, in the memory that a gang shares.  */
  GX_SPACE_WINDOW, /* All that memory, for an address that counts from 0.  */
  GX_SPACE_SHARED  /* A variable there.  */
};

/* Storage of which there is more than one copy on the device.  */
struct gx_object
{
  const char *name;
  gx_axes copies; /* Threads that differ on one of these have their own.  */
  bool traceable; /* This function's accesses, in order, give its content.  */
  int64_t bytes;  /* Or 0 if not known.  */
  enum gx_space space;
};

enum gx_statement_kind
{
  GX_STATEMENT_PLAIN,    /* Arithmetic, a load or a store.  */
  GX_STATEMENT_ROUTINE,  /* Arithmetic that becomes a routine of its own.  */
  GX_STATEMENT_EXTRACT,  /* It takes a fixed part of a vector value.  */
  GX_STATEMENT_CALL,     /* Or an asm.  */
  GX_STATEMENT_INDIRECT, /* A call of the last operand of its EXTERN.  */
  GX_STATEMENT_JUMP      /* A branch or a return.  */
};

/* Register pressure needs less than the instructions, and at another grain:
   GIMPLE's own statements, and the SSA names that each defines and uses.  The
   statements of a block are consecutive, and PHIs come first.  */
struct gx_statement
{
  gx_id block;
  gx_id note; /* Or GX_NONE.  */
  enum gx_statement_kind kind;
  int element_bits; /* Of the scalar or vector that it sets, else 0.  */
};

enum gx_value_kind
{
  GX_VALUE_INTEGER,
  GX_VALUE_FLOAT,
  GX_VALUE_TRUTH
};

struct gx_value
{
  const char *label; /* The SSA name, kept only for dumps.  */
  const char *name;  /* The user's, or null.  */
  gx_id statement;   /* Its definition.  */
  gx_id insn;
  int32_t bytes; /* For one lane.  */
  enum gx_value_kind kind;
  bool lanes; /* It is a vector whose elements are lanes.  */
};

/* A PHI's use has no statement, and is at the end of the predecessor.  */
struct gx_use
{
  gx_id value, block, statement;
};

/* The ways in which one function leads to another: the kinds of edge in the
   call graph.  */
enum gx_site_kind
{
  GX_SITE_DIRECT,   /* It calls a function that the unit defines.  */
  GX_SITE_SPAWN,    /* It has libgomp run a parallel region on each worker.  */
  GX_SITE_TASK,     /* It has libgomp run a task, at once or later.  */
  GX_SITE_INDIRECT, /* It calls through a pointer.  */
  GX_SITE_EXTERNAL, /* It calls a function that the unit does not define.  */
  GX_SITE_ADDRESS   /* It takes an address, which a library may call back.  No
                       gx_call_site is of this kind.  */
};

/* A call that stays one in the assembly.  */
struct gx_call_site
{
  const char *name; /* Of the library function that it calls, for the user. */
  gx_id statement;
  enum gx_site_kind kind;
  gx_id callee;       /* If direct, a spawn or a task; else GX_NONE.  */
  uint32_t signature; /* If indirect: that of the functions that fit.  */
  const char *symbol; /* NAME, for the linker.  */
  bool built_in;      /* GCC may have instructions for it.  */
};

enum gx_storage
{
  GX_STORAGE_FRAME,
  GX_STORAGE_SHARED
};

/* A variable that stays in memory.  */
struct gx_variable
{
  const char *name; /* Null if the compiler made it.  */
  enum gx_storage storage;
  int64_t bytes;
};

enum gx_function_kind
{
  GX_FUNCTION,
  GX_KERNEL,
  GX_PARALLEL_BODY
};

enum gx_construct
{
  GX_CONSTRUCT_OTHER,
  GX_CONSTRUCT_KERNELS, /* OpenACC's.  */
  GX_CONSTRUCT_SERIAL
};

/* How a function was written and compiled, whatever has come of that.  */
struct gx_intent
{
  enum gx_construct construct;
  int optimization; /* The level of -O.  */
  int simd_lanes;   /* The most that a simd loop takes; 0 if none takes any. */
  int safelen;      /* The greatest of its simd loops; 0 if it has none.  */
  bool simt;        /* GCC has tried to give lanes to a simd loop.  */
};

/* What a function of OpenMP code on nvptx asks of the stacks by itself.  */
struct gx_own_stack
{
  int64_t soft_bytes; /* Its frame on the soft stack.  */
  int64_t lane_bytes; /* What its simd loops keep on the hardware's.  */
  bool moves;         /* It writes the soft stack's pointer.  */
  bool calls_copies;  /* Of library functions; see core/lane-storage.h.  */
  bool has_lanes;     /* It has a SIMT region.  */
  bool ordered;       /* It had an ordered construct with the simd clause.  */
};

/* Block 0 is the entry, and no edge leads to it.  Block 1 is the exit.  A
   block with several edges out ends in a branch.  */
enum
{
  GX_ENTRY_BLOCK,
  GX_EXIT_BLOCK
};

struct gx_function
{
  struct gx_arena arena;
  const char *name;        /* The compiler's, as in "saxpy._omp_fn.0".  */
  const char *source_name; /* The user's, as in "saxpy".  */
  struct gx_place place;
  enum gx_function_kind kind;
  bool outlined;    /* GCC has made it from the body of a construct.  */
  bool flat;        /* It is a flat kernel, or is compiled for one to call.  */
  int team_threads; /* If it is a block kernel, the most that a team has.  */
  bool fortran;     /* It was written in that language.  */
  struct gx_intent intent;
  const struct gx_source_facts *facts; /* See core/region/facts.h; or null. */
  struct gx_function *source; /* As it came from the host; or null.  */
  gx_axes entry_axes;         /* The most on which its callers can differ.  */
  bool unknown_callers;       /* Its address is taken, for instance.  */
  bool gang_routine;      /* So it can have shared variables of its own.  */
  bool has_barrier;       /* Itself, or in a callee compiled earlier.  */
  bool joins_keep_values; /* Threads keep their values from join to fork.  */
  bool returns_forked;    /* Its lanes may differ after it, even if it began as
                             one.  */
  gx_id n_params;
  GX_VEC (struct gx_block) blocks; /* None if it has no body.  */
  GX_VEC (struct gx_edge) edges;
  GX_VEC (struct gx_insn) insns;
  GX_VEC (struct gx_object) objects;
  GX_VEC (struct gx_note) notes;

  GX_VEC (struct gx_statement) statements;
  GX_VEC (struct gx_value) values;
  GX_VEC (struct gx_use) uses;
  GX_VEC (struct gx_call_site) sites;
  GX_VEC (struct gx_variable) variables;
  GX_VEC (struct gx_private_record) privates; /* See core/privates.h.  */
  struct gx_private_storage *storage;         /* Likewise; or null.  */
  GX_VEC (struct gx_web_record) webs; /* See core/decompose/record.h.  */
  GX_VEC (struct gx_move) moves;      /* See core/moves.h.  */
  GX_VEC (struct gx_serial_loop) serial_loops; /* See core/lane-storage.h.  */
  struct gx_fence_plan *fences; /* See core/fences.h; or null.  */
  int thread_bound; /* The block that a directive fits it to, or 0.  */
  uint32_t signature;
  int64_t frame_bytes;        /* As GCC has laid it out.  */
  int64_t lane_storage_bytes; /* The part that is private to simd lanes.  */
  int64_t stack_limit;        /* The stack that a kernel declares, or 0.  */
  struct gx_own_stack stack;
  bool frame_grows;      /* It has an array of variable length, or alloca.  */
  int launch[GX_N_AXES]; /* A kernel's sizes, or 0 if chosen at run time.  */
};

/* All the device code of one link.  A zeroed unit is empty.  */
struct gx_unit
{
  struct gx_arena arena;
  GX_VEC (struct gx_function *) functions;
  gx_id_vec compiled; /* Those that have their bodies, in that order.  */

  /* Those whose address the program takes, compiled yet or not.  */
  gx_id_vec pointed_to;
};

/* Add to UNIT a function NAME with no body, and return its id.  */
gx_id gx_add_function (struct gx_unit *unit, const char *name);
void gx_mark_compiled (struct gx_unit *unit, gx_id function);
void gx_mark_pointed_to (struct gx_unit *unit, gx_id function);
void gx_unit_release (struct gx_unit *unit);

gx_id gx_add_block (struct gx_function *fn);
gx_id gx_add_edge (struct gx_function *fn, gx_id from, gx_id to);
gx_id gx_add_object (struct gx_function *fn, struct gx_object object);

/* Add an instruction at the end of BLOCK.  If OPERANDS is null, its
   N_OPERANDS operands are GX_NONE.  */
gx_id gx_append (struct gx_function *fn, gx_id block, enum gx_op op,
                 gx_id n_operands, const gx_id *operands);

/* The same, after instruction AFTER of BLOCK, or first if that is GX_NONE.  */
gx_id gx_insert (struct gx_function *fn, gx_id block, gx_id after,
                 enum gx_op op, gx_id n_operands, const gx_id *operands);

void gx_set_operands (struct gx_function *fn, gx_id insn, gx_id n_operands,
                      const gx_id *operands);
void gx_add_operand (struct gx_function *fn, gx_id insn, gx_id operand);

/* Make INSN, unless it is GX_NONE, stand for the statement of NOTE.  */
gx_id gx_add_note (struct gx_function *fn, gx_id insn, struct gx_note note);

gx_id gx_add_statement (struct gx_function *fn, gx_id block, gx_id note);
gx_id gx_add_value (struct gx_function *fn, struct gx_value value);
void gx_add_use (struct gx_function *fn, struct gx_use use);
void gx_add_site (struct gx_function *fn, struct gx_call_site site);
void gx_add_variable_in_memory (struct gx_function *fn,
                                struct gx_variable variable);

/* Give COPY its own blocks and instructions, and share the rest with FN.  */
void gx_copy_function (struct gx_function *copy, const struct gx_function *fn);

/* The note of INSN; if it has none, one that says nothing.  */
const struct gx_note *gx_note_of (const struct gx_function *fn, gx_id insn);

/* VALUE cut to BITS bits, and sign-extended again.  */
static inline int64_t
gx_wrap (uint64_t value, unsigned bits)
{
  if (bits == 0 || bits >= 64)
    return (int64_t) value;
  uint64_t sign = UINT64_C (1) << (bits - 1);
  return (int64_t) (((value & (sign * 2 - 1)) ^ sign) - sign);
}

#define GX_FOR_INSNS(insn, fn, block)                                         \
  for (gx_id (insn) = (fn)->blocks.at[block].first; (insn) != GX_NONE;        \
       (insn) = (fn)->insns.at[insn].next)

#define GX_FOR_PHIS(insn, fn, block)                                          \
  for (gx_id (insn) = (fn)->blocks.at[block].first;                           \
       (insn) != GX_NONE && (fn)->insns.at[insn].op == GX_OP_PHI;             \
       (insn) = (fn)->insns.at[insn].next)

#endif
