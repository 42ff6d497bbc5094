/* The repair of OpenMP simd loops on nvptx: what its files share.

   simd-loops.cc     chooses each loop's version, with lanes or without
   simd-owners.cc    finds the variables that are private to a loop
   simd-values.cc    finds the values that GCC's lanes would get wrong
   simd-stack.cc     finds what the lanes would keep on their stacks
   simd-exchanges.cc splits the exchanges between lanes that are too wide
   simd-serial.cc    makes the version without lanes
   lane-callees.cc   keeps callees from moving the stack pointer
   lane-frame.cc     gives each lane a frame of its own

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_SIMD_LOOPS_H
#define GX_GIMPLE_DEVICE_SIMD_LOOPS_H

#include "gimple/lift/locals.h"
#include "gimple/lift/simt-regions.h"

extern "C"
{
#include "core/lane-storage.h"
}

/* A simd loop that has a version with a SIMT region.  */
struct gx_simd_loop
{
  enum
  {
    UNDECIDED,
    LANES,
    SERIAL
  } state;
  location_t location;
  unsigned region;     /* The SSA version of its region's pointer.  */
  bool values_checked; /* By gx_check_lane_values.  */
};

/* Which code refers to a variable in memory.  */
struct gx_owner
{
  int loop;       /* The loop that it is private to, or -1.  */
  bool by_clause; /* GCC knew that.  */
  bool outside;   /* Some code that is in no simd loop names it.  */
};

/* What the passes know of the function that is being compiled.  */
struct gx_simd_function
{
  tree decl;
  auto_vec<gx_simd_loop> loops;

  /* By DECL_UID.  A variable that is missing was made by the optimisers.  */
  hash_map<int_hash<unsigned, -1U, -2U>, gx_owner> owners;
  bool had_alloca;
  bool pinned_p; /* Some shared variable has been made to escape.  */

  bool lane_frame;      /* Its frame is to be each lane's own.  */
  int64_t callee_bytes; /* The room for the frames of its loops' callees.  */

  /* The loop that the variable DECL is private to, or -1.  */
  int
  owner_of (tree decl)
  {
    gx_owner *owner = VAR_P (decl) ? owners.get (DECL_UID (decl)) : NULL;
    return owner ? owner->loop : -1;
  }
};

/* simd-loops.cc.  */

/* Null unless the current function has such loops, and may be repaired.  */
gx_simd_function *gx_current_simd_function ();

/* Whether STMT gives the condition that stands for an undecided choice.  It is
   true for the version with lanes.  */
bool gx_lanes_choice_p (const gimple *stmt);

/* Whether the edge E can be taken if the loop INDEX gets lanes, and the others
   that are undecided do not.  */
bool gx_choice_allows_p (edge e, int index);

/* Whether this compiler gives lanes to OpenMP's simd loops: the gate of the
   passes that repair them.  */
bool gx_simd_lanes_p ();

/* simd-owners.cc.  */

/* The two versions of a loop, as they arrive from the host compiler.  */
struct gx_simd_versions
{
  gcall *test;         /* The call of .GOMP_USE_SIMT.  */
  edge lanes, serial;  /* The edges to them.  */
  gcall *entry;        /* Of the SIMT region, or null.  */
  bool shares_lanes_p; /* The version at LANES asks for the lane's number.  */
};

auto_vec<gx_simd_versions> gx_find_simd_versions (function *fun);

/* Fill in SIMD.OWNERS.  VERSIONS has an element for each of SIMD.LOOPS.  */
void gx_find_owners (gx_simd_function &simd,
                     const vec<gx_simd_versions> &versions);

/* Whether DECL is an automatic variable that is no GIMPLE register.  */
bool gx_automatic_in_memory_p (tree decl);

/* simd-values.cc.  */

/* One loop of the current function, for a pass that looks at it.  */
struct gx_simd_view
{
  gx_simd_function &simd;
  gx_simt_regions &regions;
  const gx_locals &locals; /* Those of gx_automatic_in_memory_p.  */
  int index;
  gcall *entry;
  auto_vec<gimple *> statements; /* Those of its region.  */

  bool
  inside_p (const gimple *stmt) const
  {
    return regions.around (stmt) == entry;
  }
};

/* Whether the index of the loop in the region of ENTRY may pass the limit of
   its type, when 32 lanes step it.  The loop is as it arrived.  */
bool gx_index_may_wrap_p (gcall *entry, gx_simt_regions &regions);

/* Why the loop would compute wrong values with lanes, if it would.  */
gx_lane_verdict gx_check_lane_values (const gx_simd_view &view);

/* simd-stack.cc.  */

/* Whether all lanes can go on sharing LOCAL, a private variable of the loop of
   VIEW, as it only holds constants.  */
bool gx_constant_table_p (const gx_simd_view &view, const gx_local &local);

struct gx_lane_needs
{
  gx_lane_verdict verdict;
  bool frame_p;       /* The lanes need a frame of their own.  */
  gx_stack_use calls; /* See gx_judge_lanes.  */
};

gx_lane_needs gx_judge_lane_stack (const gx_simd_view &view);

/* Whether the optimisers may yet add to what the loop of VIEW needs.  */
bool gx_lane_needs_unsettled_p (const gx_simd_view &view);

/* The stack use of the link's functions.  */
gx_stacks *gx_unit_stacks ();

/* simd-serial.cc.  */

/* Remove the markers of the SIMT region of ENTRY.  */
void gx_remove_region (gcall *entry);

/* Put a copy of the version at VERSIONS.LANES, without its region, in the
   place of that at VERSIONS.SERIAL.  */
void gx_copy_serial_version (const gx_simd_versions &versions);

/* Make all code of the current function that is in no SIMT region run as one
   lane.  Return whether it had an ordered construct.  */
bool gx_serialize_outside_regions ();

/* lane-callees.cc.  */

/* Whether a chain of direct calls leads to NODE from a function that has a
   simd loop.  */
bool gx_called_near_lanes_p (cgraph_node *node);

/* If CALL is of a library function that has a copy for lanes, call that.  */
void gx_call_library_copy (rtx_insn *call);

/* Fit the current function, whose record is FN, for being called by lanes, if
   it may be.  Its RTL is final.  */
void gx_fit_for_lanes (gx_function *fn);

/* simd-exchanges.cc.  */

/* Whether a value of TYPE means the same when it is copied to another lane. */
bool gx_exchangeable_p (tree type);

/* If STMT is an exchange for which the device has no instruction, split it.
   Return whether it was.  */
bool gx_split_exchange (gimple *stmt);

/* lane-frame.cc.  */

/* Whether each lane has its own copy of DECL, in the current function.  */
bool gx_lane_variable_p (tree decl);

/* Whether GCC may use a slot of the frame for a value of TYPE.  */
bool gx_may_need_slot_p (tree type);

/* A pattern that puts TEXT into the PTX.  */
rtx gx_text_pattern (const char *text);

#endif
