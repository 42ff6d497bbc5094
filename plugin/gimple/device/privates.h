/* The repair of OpenACC's private variables; see core/privates.h.

     privates.cc           the passes
     private-scopes.cc     reads the variables' scopes from GCC's markers
     private-function.cc   describes a function to the core
     private-values.cc     repairs the values in SSA form
     private-variables.cc  repairs the variables in memory
     private-members.cc    first splits off the members that loops store
     private-storage.cc    builds the code that moves or merges a variable
     private-serial.cc     runs a loop on one worker instead, on amdgcn

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_PRIVATES_H
#define GX_GIMPLE_DEVICE_PRIVATES_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/privates.h"
}

/* Choose the memory for the unit's storage, and write it out.  */
void gx_finish_private_storage (gx_unit *unit);

/* What a function's loops looked like before GCC lowered their markers.  A
   loop is named by the version of an SSA name that is defined under its forks.
 */
struct gx_private_scopes
{
  struct trip
  {
    unsigned loop;
    int64_t iterations;
  };

  /* By DECL_UID: the loop that a variable is private to.  */
  hash_map<int_hash<unsigned, -1U, -2U>, unsigned> loops;
  hash_set<tree> outermost;    /* Those whose scope is the whole function.  */
  hash_set<tree> gang_private; /* What GCC will put in shared memory.  */
  bool workers_p = false;      /* It forks workers, or a callee may.  */
  auto_vec<trip> trips;        /* Of the partitioned loops, where constant.  */
  bool values_leave_p = false; /* A loop's PHI is used after the loop.  */

  explicit gx_private_scopes (function *fun);
};

/* A block of the loop that is named VERSION, or GX_NONE if it has gone.  */
gx_id gx_block_of_loop (unsigned version);

/* False if no function of the link but a kernel has an atomic operation.  */
bool gx_routines_may_have_atomics_p ();

/* The address that NAME is a copy of, if that is constant in the function; or
   null.  */
tree gx_copied_address (tree name);

/* The outermost axis on which the callee of CALL may fork, or GOMP_DIM_MAX. */
int gx_callee_level (const gcall *call);

/* Make STMT, which may be a PHI, use the copy of DECL at ADDRESS.  Insertions
   on edges are left to be committed.  */
void gx_redirect_statement (gimple *stmt, tree decl, tree address);

/* A fork and its join.  A null one stands for the whole function.  */
struct gx_fork
{
  gimple *fork, *join;
  gx_axis axis;
  bool under_workers_p; /* It, or the fork around it, is of workers.  */
};

/* Let one worker run the loop of FORK, which GCC has not lowered, and whose
   blocks are INSIDE.  */
void gx_drop_workers (const gx_fork &fork, const vec<basic_block> &inside);

/* The storage of the current function, while it is being handed out.  What is
   inserted on edges waits for FINISH.  */
class gx_storage_builder
{
public:
  explicit gx_storage_builder (gx_function *fn);

  /* Give DECL a copy for each thread of SCOPE, and use it in the statements
     INSIDE.  If KEEP_P, DECL is still used elsewhere: it is copied in at the
     start of SCOPE, and back at its end.  */
  void move (tree decl, const gx_fork *scope, const vec<gimple *> &inside,
             bool keep_p);

  /* Let the variable DECL have, after the join of FORK, any new value that one
     of its threads gave it.  OUTER is the fork around that.  */
  void merge_variable (tree decl, const gx_fork &fork, const gx_fork *outer);

  /* The same for a value that is BEFORE at the fork and AFTER at the join.
     Return the merged value.  */
  tree merge_value (tree before, tree after, const gx_fork &fork,
                    const gx_fork *outer);

  /* The threads that have a copy of their own of a variable of SCOPE.  */
  gx_axis owner (const gx_fork *scope) const;

  /* Insert SEQ at the start of the function, where it may use any storage.  */
  void insert_on_entry (gimple_seq seq);

  /* Return whether the function has changed.  */
  bool finish ();

private:
  void take ();
  edge start_of (const gx_fork *scope) const;
  tree allocate (const gx_fork *scope, int64_t bytes, int64_t alignment);
  tree open_slot (tree value, const gx_fork &fork, const gx_fork *outer);
  tree close_slot (tree slot, tree before, tree after, const gx_fork &fork);

  gx_function *m_fn;
  gx_axis m_taker;
  tree m_base = NULL_TREE;
  auto_vec<gimple *> m_tests; /* Each is to guard the store after it.  */
};

/* Add to VARIABLES those of FUN that "oaccdevlow" will make gang-private.  */
void gx_find_gang_variables (function *fun, hash_set<tree> *variables);

/* Whether GCC lets all workers make the store STMT, even outside their loops.
 */
bool gx_stores_in_each_frame_p (gimple *stmt);

/* Whether this compiler runs all OpenACC workers from a kernel's entry.  */
bool gx_neuters_workers_p ();

#endif
