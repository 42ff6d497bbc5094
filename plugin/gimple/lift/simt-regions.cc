/* The SIMT regions of a function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/simt-regions.h"

/* Add the statements from FROM on, up to the end of the region.  Return
   whether that lies beyond them.  */

bool
gx_simt_regions::add (gcall *entry, gimple_stmt_iterator from)
{
  for (; !gsi_end_p (from); gsi_next (&from))
    {
      adopt (gsi_stmt (from), entry);
      if (gimple_call_internal_p (gsi_stmt (from), IFN_GOMP_SIMT_EXIT))
        return false;
    }
  return true;
}

gx_simt_regions::gx_simt_regions (function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple_call_internal_p (gsi_stmt (i), IFN_GOMP_SIMT_ENTER_ALLOC))
        entries.safe_push (as_a<gcall *> (gsi_stmt (i)));

  auto_bitmap seen;
  auto_vec<basic_block, 16> open;
  for (gcall *entry : entries)
    {
      if (add (entry, gsi_for_stmt (entry)))
        open.safe_push (gimple_bb (entry));
      while (!open.is_empty ())
        for (edge e : open.pop ()->succs)
          if (e->dest->index != EXIT_BLOCK
              && bitmap_set_bit (seen, e->dest->index))
            {
              add (entry, gsi_start_phis (e->dest));
              if (add (entry, gsi_start_bb (e->dest)))
                open.safe_push (e->dest);
            }
    }
}
