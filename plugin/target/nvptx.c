/* The description of NVIDIA devices: built-ins, synchronisation, registers and
   the limits of each architecture.

   In OpenACC each lane is a CUDA thread, with its own frame in local memory.
   In OpenMP each thread is a whole warp: its lanes share one frame on the soft
   stack, and differ only inside the SIMT region of a simd loop.  A function
   that is called from such a region gets a frame for each lane.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/target.h"

static const struct gx_call_model calls[] = {
  { .name = ".GOMP_SIMT_ENTER_ALLOC", .kind = GX_CALL_LANES_BEGIN },
  { .name = ".GOMP_SIMT_EXIT", .kind = GX_CALL_LANES_END },
  { .name = ".GOMP_SIMT_LANE",
    .kind = GX_CALL_POSITION,
    .adds = GX_LANE,
    .schedules = true,
    .what = "the simd loop" },
  { .name = ".GOMP_SIMT_ORDERED_PRED",
    .adds = GX_LANE,
    .schedules = true,
    .what = "the ordered region" },
  { .name = ".GOMP_SIMT_XCHG_BFLY", .adds = GX_LANE, .what = "the reduction" },
  { .name = ".GOMP_SIMT_XCHG_IDX", .kind = GX_CALL_FROM_LANE },
  { .name = ".GOMP_SIMT_VOTE_ANY", .drops = GX_LANE },
  { .name = ".GOMP_SIMT_LAST_LANE", .drops = GX_LANE },
  { .name = "nvptx_shuffle*", .adds = GX_LANE, .what = "the reduction" },
  { .name = "nvptx_cmp_swap*", .kind = GX_CALL_ATOMIC },
  { .name = "nvptx_membar_*", .kind = GX_CALL_LIBRARY, .acquires = true },
  { .name = "nvptx_worker_addr", .kind = GX_CALL_STORAGE, .adds = GX_GANG },
  { .name = "nvptx_vector_addr",
    .kind = GX_CALL_STORAGE,
    .adds = GX_GANG | GX_WORKER },
  { .name = "__gpuxform_take_gang_*",
    .kind = GX_CALL_STORAGE,
    .adds = GX_GANG },
  { .name = "__gpuxform_take_worker_*",
    .kind = GX_CALL_STORAGE,
    .adds = GX_GANG | GX_WORKER },
  { .name = "__gpuxform_take_lane_*",
    .kind = GX_CALL_STORAGE,
    .adds = GX_ALL_AXES },
  { .name = "__gpuxform_give_*", .kind = GX_CALL_LIBRARY },
  { .name = NULL }
};

enum
{
  BARRIER = GX_SYNC_LANES | GX_SYNC_WORKERS | GX_SYNC_FENCE
};

static const struct gx_sync_model syncs[]
    = { { "__atomic_thread_fence", GX_SYNC_FENCE },
        { "__sync_synchronize", GX_SYNC_FENCE },
        { "nvptx_membar_*", GX_SYNC_FENCE },
        { "membar.cta", GX_SYNC_FENCE },
        { "membar.gl", GX_SYNC_FENCE },
        { "membar.sys", GX_SYNC_FENCE },
        { "bar.warp.sync 0xffffffff", GX_SYNC_LANES },
        { "bar.sync 0", BARRIER },
        { "barrier.sync 0", BARRIER },
        { NULL, 0 } };

static void
weigh (const struct gx_value *value, int64_t *files)
{
  if (value->kind == GX_VALUE_TRUTH)
    files[GX_SIDE_FILE] = 1;
  else
    files[GX_MAIN_FILE] = (value->bytes + 3) / 4;
}

enum
{
  FEWEST_REGISTERS = 24
};

/* Set FILES to the registers that ptxas will allocate for DEMAND.  The factors
   are fitted; see doc/figures.md.  In an entry point ptxas optimises for
   occupancy, and keeps uniform integers elsewhere or rematerialises them.  In
   other functions, which include all OpenMP code, it does not.  A division or
   an inline function of libm needs temporaries beside what is live.  */

static void
estimate (const struct gx_demand *demand, int64_t *files)
{
  int64_t within = demand->kernel && !demand->openmp
                       ? 13 + demand->pinned * 9 / 8
                       : demand->own[GX_MAIN_FILE] * 9 / 4;
  int64_t across = demand->across[GX_MAIN_FILE] * 11 / 4;
  int64_t routine = demand->at_routine ? 26 + demand->at_routine * 9 / 8 : 0;
  int64_t most = within > across ? within : across;
  most = most > routine ? most : routine;
  files[GX_MAIN_FILE] = most > FEWEST_REGISTERS ? most : FEWEST_REGISTERS;
  files[GX_SIDE_FILE] = demand->own[GX_SIDE_FILE];
}

/* ptxas gives these, with all that they call, at most 60 registers of the 64
   that the largest block allows.  The sine takes 98.  */
static const char light_functions[]
    = " abort acos asin atan atan2 cbrt ceil copysign cosh erf erfc exp exp2"
      " expm1 fabs floor fma fmax fmin fmod free hypot log log10 log1p log2"
      " malloc memcpy memmove memset nearbyint pow rint round sinh sqrt tanh"
      " trunc ";

#define NVIDIA(name, warps, blocks, kilobytes, step, extra)                   \
  {                                                                           \
    name, warps, blocks, { 512, 0 }, { 8, 1 }, (kilobytes) *1024, step,       \
        extra, false, 0                                                       \
  }

static const struct gx_architecture architectures[]
    = { NVIDIA ("sm_80", 64, 32, 164, 128, 1024),
        NVIDIA ("sm_70", 64, 32, 96, 256, 0),
        NVIDIA ("sm_75", 32, 16, 64, 256, 0),
        NVIDIA ("sm_86", 48, 16, 100, 128, 1024),
        NVIDIA ("sm_89", 48, 24, 100, 128, 1024),
        NVIDIA ("sm_90", 64, 32, 228, 128, 1024),
        { .name = NULL } };

const struct gx_target gx_nvptx
    = { .name = "nvptx-none",
        .frame_copies
        = { [GX_OPENMP] = GX_GANG | GX_WORKER, [GX_OPENACC] = GX_ALL_AXES },
        .callee_frame_copies = GX_LANE,
        .calls = calls,
        .syncs = syncs,
        .worker_sync = BARRIER,
        .fences = { .order = "bar.warp.sync 0xffffffff;",
                    .exit = "membar.cta;",
                    .routine_entry = "bar.sync 0;",
                    .order_in_step = "membar.cta;" },
        .most_shared_bytes = INT64_C (48) * 1024,
        .allocator = { .file_names = { "registers", "predicates" },
                       .lanes = 32,
                       .weigh = weigh,
                       .estimate = estimate,
                       .margin = 25,
                       .library_registers = FEWEST_REGISTERS,
                       .kernel_limit = { 255, 7 },
                       .callee_limit = { 255, 7 },
                       .block_registers = 65536,
                       .openmp_floor = 74 },
        .light_functions = light_functions,
        .side_file_key = "predicates",
        .architectures = architectures,
        .sector_bytes = 32,
        .sector_name = "sectors",
        .register_threshold = 128,
        .default_workers = { [GX_OPENMP] = 8, [GX_OPENACC] = 32 },
        .least_shared_bytes = { [GX_OPENMP] = 396 } };
