/* The SIMT regions of a function: the parts of OpenMP's simd loops on nvptx in
   which each lane does its own work.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_LIFT_SIMT_REGIONS_H
#define GX_GIMPLE_LIFT_SIMT_REGIONS_H

#include "gimple/common/compat.h"

/* A region runs from a call of .GOMP_SIMT_ENTER_ALLOC, which names it, to one
   of .GOMP_SIMT_EXIT.  Both are inside.  */
class gx_simt_regions
{
public:
  explicit gx_simt_regions (function *fun);

  /* Null if STMT, which may be a PHI, is in none.  */
  gcall *
  around (const gimple *stmt)
  {
    gcall **region = m_regions.get (stmt);
    return region ? *region : NULL;
  }

  /* STMT has been moved into the region of ENTRY.  */
  void
  adopt (gimple *stmt, gcall *entry)
  {
    m_regions.put (stmt, entry);
    statements.safe_push (stmt);
  }

  auto_vec<gcall *> entries;
  auto_vec<gimple *> statements; /* All that are inside.  */

private:
  bool add (gcall *entry, gimple_stmt_iterator from);
  hash_map<const gimple *, gcall *> m_regions;
};

/* Whether STMT sends a value to another lane.  */
inline bool
gx_exchange_p (const gimple *stmt)
{
  return gimple_call_internal_p (stmt, IFN_GOMP_SIMT_XCHG_BFLY)
         || gimple_call_internal_p (stmt, IFN_GOMP_SIMT_XCHG_IDX);
}

#endif
