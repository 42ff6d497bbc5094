/* Add the barriers that GCC leaves out between OpenACC workers on amdgcn.

   The first worker runs the code outside such loops alone, while the others
   branch around it.  GCC lets them wait for it only where it has a value to
   broadcast.  Otherwise they enter the next loop early:

       if (first worker)                if (first worker)
         a[0] = 1;                        a[0] = 1;
       fork worker                 =>   fork worker
         ... = a[0];                      BARRIER
                                          ... = a[0];

   The pass runs after GCC has added those branches and its own barriers, and
   before it removes the forks.  From each fork of the workers it searches
   backwards for an access to memory that no barrier has followed.  fences.cc
   later makes the new barrier wait for stores, like any other.

   A broadcast has one barrier, between the first worker's store and the loads
   of the others.  GCC gives broadcasts that follow each other different slots
   in LDS, so that the next store cannot overtake a slow worker's load.  It
   overlooks a broadcast that follows itself in a loop, and counts on the
   barriers of broadcasts that it then leaves out.  So each broadcast whose
   slot may still be in use gets a barrier before it too.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/privates.h"
#include "gimple/lift/lift.h"

/* Whether STMT is the marker KIND, a fork or a join, of the workers.  */

static bool
worker_marker_p (const gimple *stmt, ifn_unique_kind kind)
{
  return gimple_call_internal_p (stmt, IFN_UNIQUE)
         && TREE_INT_CST_LOW (gimple_call_arg (stmt, 0)) == kind
         && wi::to_wide (gimple_call_arg (stmt, 2)) == GOMP_DIM_WORKER;
}

/* Whether STMT calls the function that the back end has put in the place of
   the built-in function CODE.  */

static bool
calls_built_in_p (const gimple *stmt, built_in_function code)
{
  return is_gimple_call (stmt)
         && gimple_call_fndecl (stmt) == builtin_decl_explicit (code);
}

/* A callback of walk_stmt_load_store_ops.  Return true if other workers may
   reach the memory at BASE.  GCC orders the accesses to its broadcast buffers,
   which are the only ones in another address space as yet.  */

static bool
visible_to_workers_p (gimple *, tree base, tree, void *)
{
  if (DECL_P (base))
    return may_be_aliased (base) || is_global_var (base);
  return TREE_CODE (base) == MEM_REF
         && ADDR_SPACE_GENERIC_P (
             TYPE_ADDR_SPACE (TREE_TYPE (TREE_TYPE (TREE_OPERAND (base, 0)))));
}

/* Whether STMT may access memory that other workers can reach.  */

static bool
shares_memory_p (gimple *stmt)
{
  if (is_gimple_call (stmt))
    return !gimple_call_internal_p (stmt, IFN_UNIQUE)
           && !gimple_call_internal_p (stmt, IFN_GOACC_LOOP)
           && !gimple_call_internal_p (stmt, IFN_GOACC_REDUCTION)
           && !calls_built_in_p (stmt, BUILT_IN_GOACC_SINGLE_START)
           && !calls_built_in_p (stmt, BUILT_IN_GOACC_SINGLE_COPY_START)
           && !calls_built_in_p (stmt, BUILT_IN_GOACC_SINGLE_COPY_END)
           && !(gimple_call_flags (stmt) & ECF_CONST);
  return is_a<gasm *> (stmt)
         || (!is_gimple_debug (stmt) && !gimple_clobber_p (stmt)
             && walk_stmt_load_store_ops (stmt, NULL, visible_to_workers_p,
                                          visible_to_workers_p));
}

/* Whether a path on which the workers do not meet leads to the end of START
   from an access to memory that they share.  In a routine, the callers are
   taken to make one.  */

static bool
unordered_access_before_p (basic_block start)
{
  auto_bitmap seen;
  auto_vec<basic_block> worklist;
  for (worklist.safe_push (start); !worklist.is_empty ();)
    {
      basic_block bb = worklist.pop ();
      if (bb->index == ENTRY_BLOCK && !gx_kernel_p (current_function_decl))
        return true;
      gimple_stmt_iterator i = gsi_last_bb (bb);
      for (; !gsi_end_p (i); gsi_prev (&i))
        if (calls_built_in_p (gsi_stmt (i), BUILT_IN_GOACC_BARRIER)
            || worker_marker_p (gsi_stmt (i), IFN_UNIQUE_OACC_JOIN))
          break;
        else if (shares_memory_p (gsi_stmt (i)))
          return true;
      if (gsi_end_p (i))
        for (edge e : bb->preds)
          if (bitmap_set_bit (seen, e->src->index))
            worklist.safe_push (e->src);
    }
  return false;
}

/* Return the place at which all workers start the loop of FORK.  The fork
   itself may be among the code that they branch around.  GCC has marked the
   place with an empty statement, which every path from the fork reaches.  */

static gimple_stmt_iterator
start_of_workers (gimple *fork)
{
  for (basic_block bb = gimple_bb (fork);;)
    {
      bb = EDGE_SUCC (bb, 0)->dest;
      for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
           gsi_next (&i))
        if (gimple_nop_p (gsi_stmt (i)))
          return i;
    }
}

/* Return the barrier of the broadcast that starts with START.  The other
   workers branch straight to its block.  */

static gimple *
barrier_of_broadcast (gimple *start)
{
  edge to_first, to_others;
  extract_true_false_edges_from_block (gimple_bb (start), &to_first,
                                       &to_others);
  for (gimple_stmt_iterator i = gsi_start_bb (to_others->dest); !gsi_end_p (i);
       gsi_next (&i))
    if (calls_built_in_p (gsi_stmt (i), BUILT_IN_GOACC_BARRIER))
      return gsi_stmt (i);
  return NULL;
}

/* Whether STMT starts a broadcast that has a slot.  The others, which only
   idle the workers, have the address 1.  */

static bool
starts_broadcast_p (gimple *stmt)
{
  return calls_built_in_p (stmt, BUILT_IN_GOACC_SINGLE_COPY_START)
         && !integer_onep (gimple_call_arg (stmt, 0))
         && safe_dyn_cast<gcond *> (gx_last_statement (gimple_bb (stmt)));
}

/* Whether the slots of the broadcasts that start with A and B overlap.  */

static bool
slots_overlap_p (gimple *a, gimple *b)
{
  tree first = gimple_call_arg (a, 0), second = gimple_call_arg (b, 0);
  return ranges_maybe_overlap_p (
      int_cst_value (first), int_size_in_bytes (TREE_TYPE (TREE_TYPE (first))),
      int_cst_value (second),
      int_size_in_bytes (TREE_TYPE (TREE_TYPE (second))));
}

/* Whether a worker may still have to load from the slot of the broadcast that
   START starts, when the first worker is there.  STARTS maps the barrier of
   each broadcast to its start.  */

static bool
slot_in_use_p (gimple *start, hash_map<gimple *, gimple *> &starts)
{
  auto_bitmap seen;
  auto_vec<gimple_stmt_iterator> worklist;
  for (worklist.safe_push (gsi_for_stmt (start)); !worklist.is_empty ();)
    {
      gimple_stmt_iterator i = worklist.pop ();
      basic_block bb = gsi_bb (i);
      for (; !gsi_end_p (i); gsi_prev (&i))
        if (gimple **last = starts.get (gsi_stmt (i));
            last && slots_overlap_p (start, *last))
          return true;
        else if (calls_built_in_p (gsi_stmt (i), BUILT_IN_GOACC_BARRIER)
                 || worker_marker_p (gsi_stmt (i), IFN_UNIQUE_OACC_JOIN))
          break;
      if (gsi_end_p (i))
        for (edge e : bb->preds)
          if (bitmap_set_bit (seen, e->src->index))
            worklist.safe_push (gsi_last_bb (e->src));
    }
  return false;
}

static gcall *
build_worker_barrier (location_t location)
{
  gcall *barrier
      = gimple_build_call (builtin_decl_explicit (BUILT_IN_GOACC_BARRIER), 0);
  gimple_set_location (barrier, location);
  return barrier;
}

/* Put a barrier before each broadcast of FUN whose slot may be in use.  Return
   true if there was one.  */

static bool
isolate_broadcasts (function *fun)
{
  auto_vec<gimple *> broadcasts;
  hash_map<gimple *, gimple *> starts;
  for (int index : gx_block_order (fun))
    for (gimple_stmt_iterator i
         = gsi_start_bb (BASIC_BLOCK_FOR_FN (fun, index));
         !gsi_end_p (i); gsi_next (&i))
      if (gimple *start = gsi_stmt (i); starts_broadcast_p (start))
        if (gimple *barrier = barrier_of_broadcast (start))
          broadcasts.safe_push (start), starts.put (barrier, start);
  unsigned count = 0;
  for (gimple *start : broadcasts)
    if (slot_in_use_p (start, starts))
      {
        gimple_stmt_iterator at = gsi_for_stmt (start);
        gsi_insert_before (&at, build_worker_barrier (UNKNOWN_LOCATION),
                           GSI_SAME_STMT);
        count++;
      }
  if (count)
    gx_remark (fun->decl, UNKNOWN_LOCATION, "fences", true,
               "added a barrier before %u of GCC's broadcasts: other workers"
               " may still be reading the last one",
               count);
  return count;
}

static unsigned
add_worker_barriers (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl)
      || oacc_get_fn_dim_size (fun->decl, GOMP_DIM_WORKER) == 1
      || !gx_function_changes (fun->decl).order_fences)
    return 0;
  bool changed_p = isolate_broadcasts (fun);
  for (int index : gx_block_order (fun))
    for (gimple_stmt_iterator i
         = gsi_start_bb (BASIC_BLOCK_FOR_FN (fun, index));
         !gsi_end_p (i); gsi_next (&i))
      if (gimple *fork = gsi_stmt (i);
          worker_marker_p (fork, IFN_UNIQUE_OACC_FORK))
        if (gimple_stmt_iterator start = start_of_workers (fork);
            unordered_access_before_p (gsi_bb (start)))
          {
            gsi_insert_after (&start,
                              build_worker_barrier (gimple_location (fork)),
                              GSI_SAME_STMT);
            gx_remark (fun->decl, gimple_location (fork), "fences", true,
                       "added a barrier before the worker loop: the first"
                       " worker may still be using memory");
            changed_p = true;
          }
  if (!changed_p)
    return 0;
  mark_virtual_operands_for_renaming (fun);
  cgraph_edge::rebuild_edges ();
  return TODO_update_ssa_only_virtuals;
}

bool
gx_neuters_workers_p ()
{
  return flag_openacc && gx_current_target ()->neuters_workers;
}

GX_DEFINE_PASS (worker_barriers)
    = { .gate = gx_neuters_workers_p, .transform = add_worker_barriers };
