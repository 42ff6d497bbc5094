/* The description of AMD devices: built-ins, synchronisation, registers and
   the limits of each architecture.

   GCC runs each worker as one wavefront of scalar code.  Lanes appear only as
   the elements of vectors: those of 64, and from GCC 13 on shorter ones too.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "target/target.h"

static const struct gx_call_model calls[] = {
  { .name = "gcn_single_copy_start",
    .kind = GX_CALL_SINGLE_BEGIN,
    .what = "the worker that runs alone" },
  { .name = "gcn_single_copy_end", .kind = GX_CALL_SINGLE_END },
  { .name = "gcn_single_start",
    .adds = GX_WORKER,
    .schedules = true,
    .what = "the worker that runs alone" },
  { .name = "gcn_acc_barrier", .kind = GX_CALL_PURE },
  { .name = "gcn_cmp_swap*", .kind = GX_CALL_ATOMIC },
  { .name = "gcn_dim_size", .kind = GX_CALL_PURE, .code = GX_CODE_SIZE },
  { .name = "gcn_dim_pos", .kind = GX_CALL_POSITION_ON, .schedules = true },
  { .name = NULL }
};

/* GCC's own fences flush a cache and wait for nothing, so they are not here.
 */
#define WAIT "s_waitcnt vmcnt(0) lgkmcnt(0)"

static const struct gx_sync_model syncs[]
    = { { "gcn_acc_barrier", GX_SYNC_WORKERS },
        { "s_barrier", GX_SYNC_WORKERS },
        { WAIT, GX_SYNC_FENCE },
        { "s_waitcnt 0", GX_SYNC_FENCE },
        { NULL, 0 } };

/* From gfx10 on, stores have a counter of their own.  The wavefronts of a
   group may also run on two compute units, each with its own first-level
   cache.  */
#define WAIT_FOR_STORES "s_waitcnt_vscnt null, 0x0"

static const struct gx_sync_model rdna_syncs[]
    = { { "gcn_acc_barrier", GX_SYNC_WORKERS },
        { "s_barrier", GX_SYNC_WORKERS },
        { WAIT " " WAIT_FOR_STORES, GX_SYNC_FENCE },
        { NULL, 0 } };

/* Set FILES to the registers that VALUE takes.  There is no scalar
   floating-point arithmetic, so a float takes VGPRs as a vector does.  A
   boolean is a mask of 64 bits.  */

static void
weigh (const struct gx_value *value, int64_t *files)
{
  bool vector = value->lanes || value->kind == GX_VALUE_FLOAT;
  if (value->kind == GX_VALUE_TRUTH)
    files[GX_SIDE_FILE] = 2;
  else
    files[vector ? GX_MAIN_FILE : GX_SIDE_FILE] = (value->bytes + 3) / 4;
}

/* GCC's calling convention limits a callee to these, and gives at least as
   many to a kernel that makes a call.  Most kernels do, if only to divide.  */
enum
{
  CALLEE_VGPRS = 24,
  CALLEE_SGPRS = 62
};

/* Set FILES to the registers that GCC will allocate for DEMAND.  The terms for
   VGPRs are fitted to its allocator; see doc/figures.md.  */

static void
estimate (const struct gx_demand *demand, int64_t *files)
{
  int64_t vgprs = demand->own[GX_MAIN_FILE] + (demand->calls ? 18 : 4);
  int64_t sgprs = demand->own[GX_SIDE_FILE];
  files[GX_MAIN_FILE] = vgprs > CALLEE_VGPRS ? vgprs : CALLEE_VGPRS;
  files[GX_SIDE_FILE] = sgprs > CALLEE_SGPRS ? sgprs : CALLEE_SGPRS;
}

#define AMD(name, threads)                                                    \
  {                                                                           \
    name, 40, 16, { 256, 800 }, { 4, 16 }, 65536, 512, 0, true, threads       \
  }

/* An RDNA device is described by the work-group processor, which is two
   compute units, and for the 64-lane wavefronts that GCC uses.  */
#define RDNA(name, vgprs, step)                                               \
  {                                                                           \
    name, 64, 32, { vgprs, 0 }, { step, 1 }, 131072, 1024, 0, true, 0         \
  }

static const struct gx_architecture architectures[]
    = { AMD ("fiji", 0),
        AMD ("gfx900", 4),
        AMD ("gfx906", 0),
        AMD ("gfx908", 0),
        AMD ("gfx90c", 0),
        { "gfx90a", 32, 16, { 512, 800 }, { 8, 16 }, 65536, 512, 0, true, 0 },
        RDNA ("gfx1030", 512, 8),
        RDNA ("gfx1036", 512, 8),
        RDNA ("gfx1100", 768, 12),
        RDNA ("gfx1103", 512, 8),
        { .name = NULL } };

/* clang-format off */
#define EVERY_GENERATION \
  .name = "amdgcn-amdhsa", \
  .vector_lanes = 64, \
  .shared_space = 4, \
  .neuters_workers = true, \
  .frame_copies \
  = { [GX_OPENMP] = GX_GANG | GX_WORKER, [GX_OPENACC] = GX_GANG | GX_WORKER }, \
  .calls = calls, \
  .worker_sync = GX_SYNC_WORKERS, \
  .allocator = { .file_names = { "VGPRs", "SGPRs" }, \
                 .lanes = 64, \
                 .weigh = weigh, \
                 .estimate = estimate, \
                 .library_registers = CALLEE_VGPRS, \
                 .kernel_limit = { 256, 102 }, \
                 .callee_limit = { CALLEE_VGPRS, CALLEE_SGPRS } }, \
  .side_file_key = "sgprs", \
  .architectures = architectures, \
  .sector_bytes = 64, \
  .sector_name = "cache lines", \
  .register_threshold = 128, \
  .default_workers = { [GX_OPENMP] = 16, [GX_OPENACC] = 8 }, \
  .workers_of_few_gangs = 16, \
  .least_shared_bytes = { [GX_OPENMP] = 1536, [GX_OPENACC] = 1536 }
/* clang-format on */

const struct gx_target gx_amdgcn
    = { EVERY_GENERATION, .syncs = syncs,
        .fences = { .order = WAIT, .exit = WAIT } };

const struct gx_target gx_amdgcn_rdna
    = { EVERY_GENERATION, .syncs = rdna_syncs,
        .fences = { .order = WAIT "\n\t" WAIT_FOR_STORES,
                    .exit = WAIT "\n\t" WAIT_FOR_STORES,
                    .acquire = "buffer_gl0_inv" } };
