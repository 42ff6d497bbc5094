/* What the files that repair OpenACC's private variables know of a function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_PRIVATE_FUNCTION_H
#define GX_GIMPLE_DEVICE_PRIVATE_FUNCTION_H

#include "gimple/device/privates.h"

#include "gimple/lift/lift.h"

/* The current function, lifted for core/privates.h.  It is valid until the
   next change to the flow graph.  */
struct gx_private_draft
{
  gx_draft draft;
  gx_private_function core = {};
  gx_private_scopes &scopes;

  explicit gx_private_draft (gx_private_scopes &scopes);
  ~gx_private_draft () { gx_arena_release (&core.arena); }

  /* The fork that is the instruction ID, or null for GX_NONE.  */
  const gx_fork *fork (gx_id id);

  /* The innermost fork that STMT runs under, or GX_NONE.  */
  gx_id
  nest_of (const gimple *stmt) const
  {
    return core.nests[gimple_bb (stmt)->index];
  }

  /* Whether STMT runs under FORK, as all do if that is GX_NONE.  */
  bool
  under_p (const gimple *stmt, gx_id fork) const
  {
    return gx_under_fork_p (&core, gimple_bb (stmt)->index, fork);
  }

  /* The number of the object for DECL, or GX_NONE.  */
  gx_id object_of (tree decl);

  /* Keep RECORD for the reports.  It is of DECL, which may be null, and of
     which each thread of OWNER should have a copy.  Return whether the repair
     is to be made.  */
  bool keep_record (gx_private_record record, tree decl, gx_axis owner);

  /* Let one worker run the loop of the fork ID.  */
  void serialise (gx_id id);

private:
  gx_byte_range extent_of (tree reference);
  gx_statement_facts facts_of (gimple *stmt, int framed);

  hash_map<int_hash<gx_id, -1, -2>, gx_fork *> m_forks;
};

/* A variable in the frame, and the statements that name it or a copy of its
   address.  */
struct gx_frame_variable
{
  tree decl;
  auto_vec<gimple *> mentions;
};

/* Merge the SSA values that leave a partitioned loop of the current function,
   whose markers SCOPES has read.  BUILDER provides the storage.  */
void gx_repair_private_values (gx_private_scopes &scopes,
                               gx_storage_builder &builder);

/* The same for the variables in memory.  Return true if the function has
   changed in a way that BUILDER does not know of.  */
bool gx_repair_private_variables (gx_private_scopes &scopes,
                                  gx_storage_builder &builder);

/* Give a scalar of its own to each member of V that a loop inside the fork
   SCOPE stores by name.  Add to ON_ENTRY what initialises those of a
   parameter.  Return true if there is any.  */
bool gx_split_private_members (gx_private_draft &d, const gx_frame_variable &v,
                               gx_id scope, gimple_seq *on_entry);

#endif
