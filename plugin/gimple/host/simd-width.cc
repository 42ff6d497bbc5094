/* Give the simd loops of offloaded code room for amdgcn's 64 lanes.

   For a reduction or a private variable, "omplower" makes an array with an
   element for each lane, and limits the loop's safelen to that many.  It takes
   the number from the host's longest vectors, so that amdgcn, whose vectors
   all have 64 elements, cannot vectorise the loop:

       double sum[16];   safelen (16)      =>      double sum[64];   safelen
   (64)

   So while that pass runs on a function with offloaded code, the host claims
   to have such vectors too.  Each compiler later shrinks the arrays to the
   lanes that it has used.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/host/device-code.h"

/* The host's own hook, while it is replaced.  */
static decltype (targetm.vectorize
                     .autovectorize_vector_modes) host_vector_modes;

static unsigned
with_wavefront_mode (vector_modes *modes, bool all_p)
{
  unsigned flags = host_vector_modes (modes, all_p);
  if (machine_mode mode;
      mode_for_vector (QImode, 64).exists (&mode) && VECTOR_MODE_P (mode))
    modes->safe_push (mode);
  return flags;
}

/* A callback of walk_gimple_seq, which ends the walk at a target construct. */

static tree
find_target_construct (gimple_stmt_iterator *at, bool *handled_p,
                       walk_stmt_info *)
{
  *handled_p = gimple_code (gsi_stmt (*at)) == GIMPLE_OMP_TARGET;
  return *handled_p ? error_mark_node : NULL_TREE;
}

static void
widen_simd_arrays (function *fun)
{
  if (!flag_openmp || optimize < 2 || optimize_size
      || !gx_offloads_to_p ("amdgcn")
      || !gx_function_changes (fun->decl).vectorize)
    return;
  walk_stmt_info walk = {};
  walk_gimple_seq (gimple_body (fun->decl), find_target_construct, NULL,
                   &walk);
  if (walk.callback_result
      || lookup_attribute ("omp declare target", DECL_ATTRIBUTES (fun->decl)))
    {
      host_vector_modes = targetm.vectorize.autovectorize_vector_modes;
      targetm.vectorize.autovectorize_vector_modes = with_wavefront_mode;
    }
}

static void
restore_vector_modes (function *)
{
  if (host_vector_modes)
    targetm.vectorize.autovectorize_vector_modes = host_vector_modes;
  host_vector_modes = NULL;
}

GX_DEFINE_PASS (simd_width) = { .run = widen_simd_arrays };
GX_DEFINE_PASS (simd_width_done) = { .run = restore_vector_modes };
