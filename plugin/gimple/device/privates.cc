/* The passes that repair OpenACC's private variables.

   A variable that is private to a gang or a worker is shared by the threads of
   the loops in its scope.  GCC leaves it in the frame, of which each of those
   threads has a copy, and only the first thread's survives the join:

       fork worker                      fork worker
         float row[32];                   row = storage + worker * 128;
         fork vector                      fork vector
           row[i] = ...            =>       row[i] = ...
         join vector                      join vector
         ... = row[5];   lost             ... = row[5];

   The first pass reads the variables' scopes from the loops' markers.  On
   nvptx the second makes the repairs, just after GCC has lowered the loops.
   It must precede the optimisers, which take a function for one thread's, and
   would move a store to the frame past a join or keep it in a register.

   On amdgcn each worker has a frame, and there is little shared memory.  There
   the first pass makes the repairs, before the lowering: it takes the workers
   from such loops, or gives a worker routine the first worker's copy.

   Variables that GCC itself makes gang-private are left alone.  privates.h
   lists the files that do the work.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/private-function.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"

static std::unique_ptr<gx_private_scopes> current_scopes;
static bool routines_have_atomics_p;

/* Whether this is OpenACC for a device on which each lane has a frame.  */

static bool
frames_for_lanes_p ()
{
  return flag_openacc && !gx_current_target ()->neuters_workers;
}

/* Repair FUN, and return the TODO flags for that.  */

static unsigned
repair_privates (function *fun)
{
  gx_storage_builder builder (gx_function_of (gx_current_unit (), fun->decl));
  if (current_scopes->values_leave_p)
    gx_repair_private_values (*current_scopes, builder);
  bool changed_p = gx_repair_private_variables (*current_scopes, builder);
  if (!builder.finish () && !changed_p)
    return 0;
  mark_virtual_operands_for_renaming (fun);
  cgraph_edge::rebuild_edges ();
  return TODO_update_ssa | TODO_remove_unused_locals;
}

bool
gx_routines_may_have_atomics_p ()
{
  return routines_have_atomics_p || optimize;
}

/* Read the markers of FUN.  On amdgcn, repair it too: GCC is about to turn its
   forks into branches, and the lifter is told that it never does.  */

static void
read_markers (function *fun)
{
  gx_lifted_unit *unit = gx_current_unit ();
  if (!flag_openacc)
    return;
  current_scopes = std::make_unique<gx_private_scopes> (fun);
  if (!unit->target->neuters_workers || !current_scopes->workers_p
      || oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) == 1)
    return;
  const gx_target *target = unit->target;
  gx_target forking = *target;
  forking.neuters_workers = false;
  unit->target = &forking;
  repair_privates (fun);
  unit->target = target;
}

/* Without optimisation a function may be compiled before its callees.  The
   call graph is whole only before the first is.  */

GX_DEFINE_CALLBACK (find_atomics) (void *, void *)
{
  gx_link_graph &graph = gx_link_calls ();
  for (const gx_call &call : graph.edges)
    if (call.kind == GX_SITE_EXTERNAL && frames_for_lanes_p ()
        && !gx_kernel_p (graph.nodes[call.caller]->decl))
      if (const gx_call_model *model = gx_find_call (
              gx_current_target (), graph.nodes[call.callee]->name ()))
        routines_have_atomics_p |= model->kind == GX_CALL_ATOMIC;
}

GX_DEFINE_PASS (private_scopes) = { .run = read_markers };
GX_DEFINE_PASS (privates)
    = { .gate = frames_for_lanes_p, .transform = repair_privates };
