/* NVIDIA devices.

   OpenACC makes a thread of each lane, with a frame of its own in local
   memory.  OpenMP makes a warp of each thread: its lanes share one frame, and
   differ only inside the SIMT region of a simd loop.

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
  { .name = NULL }
};

const struct gx_target gx_nvptx
    = { .name = "nvptx-none",
        .frame_copies
        = { [GX_OPENMP] = GX_GANG | GX_WORKER, [GX_OPENACC] = GX_ALL_AXES },
        .calls = calls };
