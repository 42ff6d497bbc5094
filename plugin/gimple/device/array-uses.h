/* The option promote-arrays: what its two passes share.

   array-callees.cc  has the functions inlined that a small array is passed to
   array-loops.cc    has the loops unrolled whose counters index one

   GCC's scalar replacement of aggregates then gives each element a register.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_DEVICE_ARRAY_USES_H
#define GX_GIMPLE_DEVICE_ARRAY_USES_H

#include "gimple/lift/locals.h"

/* Whether the function DECL is compiled so that its arrays may be promoted. */
bool gx_promotes_arrays_p (tree decl);

/* Whether DECL is a local variable that is or holds an array, and is small
   enough for registers.  */
bool gx_small_array_p (tree decl);

/* What the current function does with an array, also through pointers.  */
class gx_array_uses
{
public:
  /* The array is LOCAL, or is what the parameter's value POINTER points to. */
  explicit gx_array_uses (const gx_local &local);
  explicit gx_array_uses (tree pointer);

  /* The SSA names that its offsets are computed from, and the statements that
     use them so.  A pointer that a PHI defines is one too.  */
  auto_vec<std::pair<tree, gimple *>> offsets;

  /* The calls that get its address, and the number of that argument.  */
  auto_vec<std::pair<gcall *, unsigned>> calls;

  bool escapes_p = false; /* Its address is used in any other way.  */

private:
  bool inside_p (tree reference);
  bool address_p (tree value);
  void add_offsets (tree reference, gimple *stmt);
  void add_pointer (tree name);
  void visit_assignment (gassign *assign);
  void visit (gimple *stmt);
  void follow_pointers ();

  tree m_decl = NULL_TREE;
  hash_set<tree> m_pointers;
  auto_vec<tree> m_pending;
};

/* Add to COUNTERS the PHIs in loop headers that VALUE is computed from, and to
   INPUTS the parameters and the loads from memory that is not constant.  SEEN
   holds the names that have been traced.  Return false if VALUE also depends
   on a branch or a call.  */
bool gx_trace_offset (tree value, hash_set<tree> &seen, vec<gphi *> &counters,
                      vec<tree> &inputs);

#endif
