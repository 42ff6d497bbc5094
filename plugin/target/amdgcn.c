/* AMD devices.

   A worker is a wavefront, and it runs scalar code.  Its lanes show only as
   the elements of 64-element vectors.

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
  { .name = "gcn_dim_size", .kind = GX_CALL_PURE },
  { .name = "gcn_dim_pos", .kind = GX_CALL_POSITION_ON, .schedules = true },
  { .name = NULL }
};

const struct gx_target gx_amdgcn = {
  .name = "amdgcn-amdhsa",
  .vector_lanes = 64,
  .shared_space = 4,
  .neuters_workers = true,
  .frame_copies
  = { [GX_OPENMP] = GX_GANG | GX_WORKER, [GX_OPENACC] = GX_GANG | GX_WORKER },
  .calls = calls
};
