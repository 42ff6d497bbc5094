/* What a compute construct does with the pointers that it is given.

   The construct is walked once, in high GIMPLE and in order.  That unites the
   variables between which an address may flow, and evaluates the first
   iteration of each loop symbolically.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_POINTER_USES_H
#define GX_GIMPLE_HOST_POINTER_USES_H

#include "gimple/common/compat.h"

/* A value in the first iteration, which the host can compute: OFFSET, plus the
   variable POINTER unless that is null.  */
struct gx_first_value
{
  tree pointer;
  tree offset; /* Of sizetype; null if the value is unknown.  */
  int size;    /* Its number of operations.  */
};

class gx_pointer_uses
{
public:
  explicit gx_pointer_uses (gomp_target *region);

  /* Whether the variable POINTER may be dereferenced, or may bound one that
     is.  */
  bool dereferenced_p (tree pointer);

  /* Whether the region may change the variable POINTER.  */
  bool
  assigned_p (tree pointer)
  {
    return m_assigned.contains (pointer);
  }

  /* Return the distances from POINTER of some accesses through it.  There are
     none if one of them is zero.  */
  auto_vec<tree> offsets_from (tree pointer);

private:
  static tree visit (gimple_stmt_iterator *at, bool *handled_p,
                     walk_stmt_info *info);
  static bool visit_access (gimple *, tree, tree ref, void *self);
  void walk (gimple_seq body);
  void scan_assignment (gassign *stmt);
  tree leader (tree variable);
  tree carrier (tree operand);
  void unite (tree a, tree b);
  gx_first_value value_of (tree operand);
  gx_first_value address_of (tree ref);

  hash_map<tree, tree> m_parents; /* A forest of disjoint sets.  */
  hash_set<tree> m_dereferenced;  /* Their leaders, and former leaders.  */
  hash_set<tree> m_assigned;
  hash_map<tree, gx_first_value> m_values;
  hash_map<tree, auto_vec<tree>> m_offsets;
};

#endif
