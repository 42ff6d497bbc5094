/* The state of a running kernel.

   Blocks run one after another.  The warps of a block take turns, and the
   lanes of a warp run in step.  Each warp has a stack of paths: a branch that
   parts the lanes pushes a path for each side, and a path is popped when it
   reaches the place where they meet again.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "program.h"

enum
{
  SIM_MAX_WARPS = 32,
  SIM_N_BARRIERS = 16,

  /* The lanes' local memories are interleaved in pieces of this size.  */
  SIM_LOCAL_PIECE = 16
};

/* A register that is the same in all the lanes of its frame is kept once, and
   computed once.  Outside its simd loops OpenMP code has few others.  */
struct sim_register
{
  uint64_t common;
  unsigned spread; /* 0 if COMMON holds the value, or else 31.  */
};

/* One call of a function, by some lanes of a warp.  */
struct sim_frame
{
  struct sim_function *function;
  sim_mask lanes;
  const struct sim_insn *call; /* The last that it has made.  */
  uint32_t caller_local_top;
  gx_id capacity;
  struct sim_register *registers;
  uint64_t (*rows)[SIM_LANES]; /* By register, if it is spread.  */
};

struct sim_path
{
  const struct sim_insn *next;
  const struct sim_insn *until; /* NULL for a frame's first path.  */
  sim_mask lanes;
};

struct sim_warp
{
  struct sim_launch *launch;
  gx_id index;
  sim_mask alive;
  GX_VEC (struct sim_path) paths;
  GX_VEC (struct sim_frame) frames; /* Those above DEPTH are spare.  */
  gx_id depth;
  bool waiting;            /* At a barrier.  */
  struct sim_frame *frame; /* The innermost.  */
  const struct sim_insn *insn;
  char *local;
  uint32_t local_top, local_capacity; /* For each lane.  */
};

struct sim_barrier
{
  uint32_t arrived, waiting; /* Sets of warps.  */
  unsigned expected;         /* A number of warps, or 0 for all.  */
  unsigned ayes, noes;       /* Numbers of threads.  */
};

struct sim_launch
{
  struct sim_function *kernel;
  unsigned grid[3], block[3];
  uint32_t dynamic_size; /* Shared memory beyond the variables.  */
  const uint64_t *arguments;

  bool counting, checking_races;
  uint64_t stacks; /* The address of OpenMP's stacks, or 0.  */

  uint64_t n_claims_checked;

  /* The running block.  */
  unsigned block_id[3];
  struct sim_warp *warps;
  gx_id n_warps;
  struct sim_barrier barriers[SIM_N_BARRIERS];
  char *shared;
  uint64_t memory_hash; /* It changes when memory does.  */
  bool trapped;
};

static inline struct sim_values
sim_read (const struct sim_frame *frame, const struct sim_operand *operand)
{
  if (operand->reg == GX_NONE)
    return (struct sim_values){ &operand->value, 0 };
  const struct sim_register *reg = &frame->registers[operand->reg];
  return (struct sim_values){ reg->spread ? frame->rows[operand->reg]
                                          : &reg->common,
                              reg->spread };
}

static inline uint32_t
sim_shared_size (const struct sim_launch *launch)
{
  return launch->kernel->module->shared_size + launch->dynamic_size;
}

static inline unsigned
sim_first_lane (sim_mask mask)
{
  return (unsigned) __builtin_ctz (mask);
}

/* registers.c  */

/* Return the row of REG, with a value for each lane.  */
uint64_t *sim_spread (struct sim_frame *frame, gx_id reg);

/* Set REG to VALUE in the lanes of MASK.  */
static inline void
sim_write_common (struct sim_frame *frame, gx_id reg, sim_mask mask,
                  uint64_t value)
{
  if (mask == frame->lanes)
    {
      frame->registers[reg] = (struct sim_register){ value, 0 };
      return;
    }
  uint64_t *row = sim_spread (frame, reg);
  SIM_FOR_LANES (lane, mask)
    row[lane] = value;
}

/* Set REG, unless it is GX_NONE, to VALUES in the lanes of MASK.  */
void sim_write (struct sim_frame *frame, gx_id reg, sim_mask mask,
                struct sim_values values);

/* The same for a value in each lane.  */
static inline void
sim_write_row (struct sim_frame *frame, gx_id reg, sim_mask mask,
               const uint64_t *row)
{
  sim_write (frame, reg, mask, (struct sim_values){ row, SIM_LANES - 1 });
}

/* Return OPERAND, on which the lanes of MASK must agree.  */
uint32_t sim_read_agreed (const struct sim_warp *warp,
                          const struct sim_operand *operand, sim_mask mask);

/* Each function below that takes a warp and a mask runs the warp's current
   instruction in those lanes, of which there is at least one.  */

void sim_read_special (struct sim_warp *warp, sim_mask mask);

/* warp.c  */

/* Run WARP until it waits, ends or has had its turn.  */
void sim_take_turn (struct sim_warp *warp);

void sim_push_path (struct sim_warp *warp, struct sim_path path);

/* calls.c  */

/* The memory of the warps, which lasts from launch to launch.  */
extern struct gx_arena sim_warp_arena;

void sim_start_warp (struct sim_warp *warp, sim_mask lanes);
void sim_call (struct sim_warp *warp, sim_mask mask);
void sim_leave (struct sim_warp *warp);

/* services.c  */

/* Run the driver's own function NAME.  Return false if it has none.  */
bool sim_call_service (struct sim_warp *warp, sim_mask mask,
                       struct sim_text name);

/* access.c  */

void sim_load (struct sim_warp *warp, sim_mask mask);
void sim_store (struct sim_warp *warp, sim_mask mask);
void sim_atomic (struct sim_warp *warp, sim_mask mask);

/* Return the SIZE bytes that LANE sees at the generic ADDRESS.  */
char *sim_locate (const struct sim_warp *warp, unsigned lane, uint64_t address,
                  unsigned size);

/* collective.c  */

void sim_shuffle (struct sim_warp *warp, sim_mask mask);
void sim_vote (struct sim_warp *warp, sim_mask mask);
void sim_sync_warp (struct sim_warp *warp, sim_mask mask);
void sim_arrive (struct sim_warp *warp, sim_mask mask);

/* Open each barrier that waits for nobody any more.  */
void sim_open_barriers (struct sim_launch *launch);

/* launch.c  */

/* Run a kernel to its end.  The caller fills LAUNCH up to ARGUMENTS.  Return
   false if the kernel traps.  */
bool sim_run_kernel (struct sim_launch *launch);

/* fault.c  */

/* Print where INSN of FUNCTION stands, after the words LEAD.  */
void sim_show_place (const char *lead, const struct sim_function *function,
                     const struct sim_insn *insn);

/* Print a message about the current instruction of WARP.  */
void sim_complain (const struct sim_warp *warp, const char *format, ...)
    SIM_PRINTF (2);

/* The same, and stop the run.  */
_Noreturn void sim_fault (const struct sim_warp *warp, const char *format, ...)
    SIM_PRINTF (2);

/* Stop the run, and show where each warp is.  */
_Noreturn void sim_deadlock (const struct sim_launch *launch, const char *why);

/* counters.c  */

/* Count the request that the current instruction makes, for the generic
   addresses ADDRESSES.  */
void sim_count_access (const struct sim_warp *warp, sim_mask mask,
                       const uint64_t *addresses);

/* Add a record of LAUNCH to the file PATH, and clear the counts.  */
void sim_write_counters (const struct sim_launch *launch, const char *path);

/* verify.c  */

void sim_check_claim (struct sim_warp *warp, sim_mask mask);

/* Tell the new frame CALLEE which calls led to it.  CALLER may be NULL.  */
void sim_pass_context (struct sim_frame *caller, struct sim_frame *callee);

/* races.c  */

void sim_races_start_block (const struct sim_launch *launch);
void sim_races_access (const struct sim_warp *warp, sim_mask mask,
                       const uint64_t *addresses);
void sim_races_fence (const struct sim_warp *warp);
void sim_races_sync_warp (const struct sim_warp *warp, sim_mask mask);
void sim_races_arrive (const struct sim_warp *warp, unsigned barrier);
void sim_races_open (unsigned barrier, uint32_t waiting);

#endif
