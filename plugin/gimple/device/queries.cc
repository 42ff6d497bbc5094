/* Show what gx_queries answers, for the author of a pass.

   This pass does nothing but write its dump, under -fdump-tree-all.  To
   see the answers at another point, move its line in passes.def.

       ;; peak of 6 registers
       ;; block 3: control --l, branch --l
       ;; i_7: g-l, stride 1

   The letters are the axes: gang, worker and lane.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/lift/lift.h"

static const char *const axis_letters[]
    = { "---", "g--", "-w-", "gw-", "--l", "g-l", "-wl", "gwl" };

static void
dump_answers (function *fun)
{
  if (!dump_file)
    return;
  gx_queries queries (fun);
  fprintf (dump_file, ";; peak of %" PRId64 " registers\n",
           queries.demand ().own[GX_MAIN_FILE]);
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    fprintf (dump_file, ";; block %d: control %s, branch %s\n", bb->index,
             axis_letters[queries.control_axes (bb)],
             axis_letters[queries.branch_axes (bb)]);
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fun)
    if (!virtual_operand_p (name))
      {
        gx_variation variation = queries.variation (name);
        fputs (";; ", dump_file);
        print_generic_expr (dump_file, name);
        fprintf (dump_file, ": %s", axis_letters[variation.axes]);
        if (variation.stride == GX_STRIDE_CONSTANT && variation.step)
          fprintf (dump_file, ", stride %" PRId64, variation.step);
        fputc ('\n', dump_file);
      }
}

GX_DEFINE_PASS (queries) = { .run = dump_answers };
