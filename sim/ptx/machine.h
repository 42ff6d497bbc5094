/* The state of a running kernel.

   A launch has some resident blocks, whose warps take turns.  The lanes of a
   warp are on one or more paths, and those of a path run in lockstep; see
   paths.c.  Without a seed one block is resident, and a warp always runs its
   newest path.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "program.h"
#include "settings.h"

enum
{
  SIM_MAX_WARPS = 32,
  SIM_MAX_RESIDENT = 4,
  SIM_MAX_ARGUMENTS = 16,
  SIM_N_BARRIERS = 16,
  SIM_MAX_STACK = 512 * 1024, /* For a lane.  */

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

/* A point at which diverged lanes reconverge.  */
struct sim_join
{
  const struct sim_insn *at;
  struct sim_frame *frame;
  struct sim_join *outer; /* The next that its lanes make for, or NULL.  */
  sim_mask lanes, arrived;
};

/* The addresses of a frame on a soft stack, and where that stack ends.  */
struct sim_soft_frame
{
  uint64_t low, high, floor;
};

/* One call of a function, by some lanes of a warp.  */
struct sim_frame
{
  struct sim_function *function;
  sim_mask lanes;
  gx_id capacity;
  struct sim_register *registers;
  uint64_t (*rows)[SIM_LANES]; /* By register, if it is spread.  */
  struct sim_frame *caller;    /* NULL in the kernel.  */
  const struct sim_insn *call; /* In CALLER.  */
  struct sim_join end;

  /* The rest is set by frames.c.  */
  gx_id depth;
  uint32_t local_top;  /* Without what alloca adds, as is the next.  */
  uint64_t stack_used; /* Of the hardware's stack, with the callers.  */
  struct sim_soft_frame soft;
  uint32_t lane_floor; /* Of the stack of the simd loop that it last began.  */
};

/* Some lanes that run in step.  */
struct sim_path
{
  const struct sim_insn *next;
  struct sim_frame *frame;
  struct sim_join *join; /* The innermost, which is in FRAME.  */
  sim_mask lanes;
  sim_mask awaited; /* If not 0, it waits at NEXT for these lanes.  */

  /* How often it has tried for a lock while memory had this hash.  */
  unsigned n_tries;
  uint64_t tried_hash;
};

struct sim_warp
{
  struct sim_launch *launch;
  struct sim_block *block;
  gx_id index;
  sim_mask alive;
  bool waiting; /* At a barrier.  */

  /* It runs OpenMP code outside any simd loop, where all lanes do one lane's
     work.  This is kept only while counting or checking global memory.  */
  bool repeating;
  uint64_t warp_horizon, block_horizon; /* See global.c.  */

  /* Where the path that is running is.  */
  struct sim_frame *frame;
  const struct sim_insn *insn;

  gx_id n_paths;
  gx_id favourite; /* With a seed, the path that runs if it can.  */
  unsigned pace;   /* With a seed, the logarithm of its longest turn.  */
  struct sim_path paths[SIM_LANES];
  struct sim_frame *spare_frames;
  struct sim_join *spare_joins;

  char *local;
  uint32_t local_capacity; /* For each lane.  */
  uint32_t stack_floor;    /* Of its soft stack.  */

  /* The soft frame of the kernel's callee, once that has returned.  libgomp
     keeps its threads there, and they write to it as they end.  */
  struct sim_soft_frame lasting;
};

struct sim_barrier
{
  uint32_t arrived, waiting; /* Sets of warps.  */
  unsigned expected;         /* A number of warps, or 0 for all.  */
  unsigned ayes, noes;       /* Numbers of threads.  */
};

struct sim_block
{
  unsigned id[3];
  uint32_t number;                   /* Among all of the launch.  */
  uint64_t grid_horizon, grid_offer; /* See global.c.  */
  struct sim_warp warps[SIM_MAX_WARPS];
  struct sim_barrier barriers[SIM_N_BARRIERS];
  char *shared;
  struct sim_races *races;
};

struct sim_launch
{
  struct sim_function *kernel;
  unsigned grid[3], block[3];
  uint32_t dynamic_size; /* Shared memory beyond the variables.  */
  uint64_t arguments[SIM_MAX_ARGUMENTS];

  bool counting, checking_races, checking_global;
  bool observed;               /* Any of those three.  */
  uint64_t stacks, stack_size; /* OpenMP's soft stacks, or 0.  */

  /* The table in which GCC keeps whether each warp is in a simd loop.  */
  const struct sim_symbol *modes;

  uint64_t n_claims_checked;

  struct sim_block *resident[SIM_MAX_RESIDENT];
  gx_id n_resident;
  gx_id n_warps;        /* In each block.  */
  bool at_random;       /* The seed decides who runs in this round.  */
  uint64_t memory_hash; /* It changes when memory does.  */
  bool trapped;
};

/* The SIZE bytes from the generic address START, which are one object.  BYTES
   is NULL in local memory, where each lane has its own.  */
struct sim_extent
{
  uint64_t start, size;
  char *bytes;
  enum sim_space space;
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

/* Return the byte at OFFSET in the local memory of LANE.  */
static inline char *
sim_local_bytes (const struct sim_warp *warp, unsigned lane, uint32_t offset)
{
  size_t piece = offset / SIM_LOCAL_PIECE;
  return warp->local + (piece * SIM_LANES + lane) * SIM_LOCAL_PIECE
         + offset % SIM_LOCAL_PIECE;
}

/* Return the number in the SIZE bytes at BYTES.  With a constant size each
   copy is one move.  */
static inline uint64_t
sim_fetch (const char *bytes, unsigned size)
{
  uint64_t whole;
  uint32_t half;
  uint16_t quarter;
  switch (size)
    {
    case 8:
      memcpy (&whole, bytes, 8);
      return whole;
    case 4:
      memcpy (&half, bytes, 4);
      return half;
    case 2:
      memcpy (&quarter, bytes, 2);
      return quarter;
    default:
      return (uint8_t) *bytes;
    }
}

/* Store VALUE in the SIZE bytes at BYTES, which are aligned.  The hash of
   memory is a weighted sum of its 8-byte words.  */
static inline void
sim_put (struct sim_launch *launch, char *bytes, unsigned size, uint64_t value)
{
  uint64_t spare = 64 - 8 * size, place = (uintptr_t) bytes;
  uint64_t change = (value << spare >> spare) - sim_fetch (bytes, size);
  uint64_t weight = place / 8 * UINT64_C (0x9e3779b97f4a7c15);
  launch->memory_hash
      += (change << place % 8 * 8) * ((weight ^ weight >> 29) | 1);
  if (size == 8)
    memcpy (bytes, &value, 8);
  else if (size == 4)
    memcpy (bytes, &value, 4);
  else if (size == 2)
    memcpy (bytes, &value, 2);
  else
    memcpy (bytes, &value, 1);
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

/* paths.c  */

/* Start a path for LANES at NEXT, which makes for JOIN.  */
void sim_add_path (struct sim_warp *warp, const struct sim_insn *next,
                   struct sim_join *join, sim_mask lanes);

/* Move LANES from PATH to a new last path at NEXT.  The two reconverge at
   UNTIL.  */
void sim_part (struct sim_warp *warp, struct sim_path *path, sim_mask lanes,
               const struct sim_insn *next, const struct sim_insn *until);

/* End PATH, which has come to its join or to the end of its function.  */
void sim_join (struct sim_warp *warp, struct sim_path *path);

/* End LANES of PATH for good.  */
void sim_retire (struct sim_warp *warp, struct sim_path *path, sim_mask lanes);

/* Let the nearest lanes that wait for PATH at a join go on without it.  Return
   false if there are none.  */
bool sim_yield (struct sim_warp *warp, const struct sim_path *path);

/* Make one path of A and B, which are at one place, and return it.  */
struct sim_path *sim_merge (struct sim_warp *warp, struct sim_path *a,
                            struct sim_path *b);

/* calls.c  */

/* The memory of the warps, which lasts from launch to launch.  */
extern struct gx_arena sim_warp_arena;

void sim_start_warp (struct sim_warp *warp, sim_mask lanes);
void sim_call (struct sim_warp *warp, struct sim_path *path, sim_mask mask);

/* Let LANES return from FRAME.  */
void sim_return (struct sim_warp *warp, const struct sim_frame *frame,
                 sim_mask lanes);
void sim_free_frame (struct sim_warp *warp, struct sim_frame *frame);

/* frames.c  */

/* The hardware's stack, for a kernel whose need the driver cannot tell.  */
extern uint64_t sim_stack_limit;

/* Give the new FRAME its part of the hardware's stack.  */
void sim_reserve_frame (struct sim_warp *warp, struct sim_frame *frame);

void sim_alloca (struct sim_warp *warp, sim_mask mask);
void sim_open_soft_frame (struct sim_warp *warp, sim_mask mask);
void sim_move_soft_stack (struct sim_warp *warp, sim_mask mask);

/* Return the object that holds the SIZE bytes at ADDRESS, which has the tag of
   an object in a frame.  If there is none, blame LANE and stop the run.  */
struct sim_extent sim_find_in_frames (const struct sim_warp *warp,
                                      unsigned lane, uint64_t address,
                                      unsigned size);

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

/* Return true if the current instruction, which is a store, tells that the
   warp enters or leaves a simd loop.  */
bool sim_switches_mode_p (const struct sim_warp *warp, sim_mask mask);

/* Return the living lanes that must run the instruction together.  */
sim_mask sim_lanes_awaited (const struct sim_warp *warp, sim_mask mask);

/* Stop the run unless the living lanes of WANTED are all in MASK.  */
void sim_require_lanes (const struct sim_warp *warp, sim_mask mask,
                        sim_mask wanted);

/* Open each barrier of BLOCK that waits for nobody any more.  */
void sim_open_barriers (const struct sim_launch *launch,
                        struct sim_block *block);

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

/* global.c  */

void sim_global_start_block (const struct sim_launch *launch,
                             struct sim_block *block);
void sim_global_end_launch (void);

/* Check the part of the current instruction of WARP in which LANE accesses the
   SIZE bytes at ADDRESS.  LANE is SIM_LANES if it stands for its whole warp.
   SILENT says that a store changes nothing.  */
void sim_global_access (struct sim_warp *warp, unsigned lane, uint64_t address,
                        unsigned size, bool silent);

/* Note that the lanes of WARP have met, or else its WHOLE_BLOCK.  */
void sim_global_meet (struct sim_warp *warp, bool whole_block);
void sim_global_fence (struct sim_warp *warp);

/* Forget the accesses to the allocation at ADDRESS, which is being freed.  */
void sim_global_forget (uint64_t address);

/* races.c  */

void sim_races_start_block (const struct sim_launch *launch,
                            struct sim_block *block);
void sim_races_access (const struct sim_warp *warp, sim_mask mask,
                       const uint64_t *addresses);
void sim_races_fence (const struct sim_warp *warp);
void sim_races_sync_warp (const struct sim_warp *warp, sim_mask mask);
void sim_races_arrive (const struct sim_warp *warp, unsigned barrier);
void sim_races_open (const struct sim_block *block, unsigned barrier,
                     uint32_t waiting);

#endif
