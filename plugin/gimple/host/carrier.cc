/* Give a file that only maps data a way to the link's reports.

   Remarks, findings and transfers travel as an attribute of offloaded symbols,
   and a file with "target data" but no region has none.  If it has any of
   those, it gets an offloaded variable of one byte to carry them:

     static char gpuxform.carrier;

   Its object then has device code like any other, and is linked with the
   offload compilers.  A file without device constructs is never treated so.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/stored-transfers.h"

extern "C"
{
#include "core/remarks.h"
}

static bool
has_records_p ()
{
  return gx_unit_records ()->all.count || gx_unit_transfers ()->all.count;
}

/* Have GCC stream device code if the unit has records, and a directive that
   maps or updates data.  GCC must know that before it writes early debug
   information, and no event comes at that time.  So this is a pass, which ends
   the lowering of each function.  */

static void
request_streaming (function *)
{
  for (built_in_function code :
       { BUILT_IN_GOMP_TARGET_DATA, BUILT_IN_GOMP_TARGET_ENTER_EXIT_DATA,
         BUILT_IN_GOMP_TARGET_UPDATE, BUILT_IN_GOACC_DATA_START,
         BUILT_IN_GOACC_ENTER_DATA, BUILT_IN_GOACC_EXIT_DATA,
         BUILT_IN_GOACC_UPDATE })
    if (tree decl = builtin_decl_explicit (code);
        decl && cgraph_node::get (decl) && has_records_p ()
        && symtab->state == CONSTRUCTION)
      g->have_offload = true;
}

GX_DEFINE_PASS (request_streaming)
    = { .gate = [] { return flag_openmp || flag_openacc; },
        .run = request_streaming };

GX_DEFINE_CALLBACK (add_carrier) (void *, void *)
{
  if (!has_records_p () || !g->have_offload)
    return;
  symtab_node *node;
  FOR_EACH_DEFINED_SYMBOL (node)
  if (node->offloadable)
    return;

  tree decl = build_decl (UNKNOWN_LOCATION, VAR_DECL,
                          get_identifier ("gpuxform.carrier"), char_type_node);
  TREE_STATIC (decl) = DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = 1;
  DECL_PRESERVE_P (decl) = 1; /* Or the link drops it before it is read.  */
  varpool_node::add (decl);
  varpool_node::get (decl)->offloadable = 1;
}
