/* Align the device's copy of a small complex number for its whole size.

   OpenACC's gangs combine a reduction with one atomic operation on the whole
   scalar.  libgomp packs a construct's data by the alignments that omplower
   reads from the clauses, and that of a complex number is a part's.  So for
   that pass alone each such number claims more.  Any construct may be the one
   that maps it first, and the host's copy stays where it is.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/host/constructs.h"
#include "gimple/host/split.h"

namespace
{

/* The variables whose alignment was raised, each with its true one.  */
vec<std::pair<tree, unsigned>> true_alignments;

void
overalign_maps (gomp_target *construct)
{
  for (tree c = gimple_omp_target_clauses (construct); c;
       c = OMP_CLAUSE_CHAIN (c))
    {
      if (OMP_CLAUSE_CODE (c) != OMP_CLAUSE_MAP)
        continue;
      tree &object = OMP_CLAUSE_DECL (c);
      unsigned bits = TREE_CODE (TREE_TYPE (object)) == COMPLEX_TYPE
                          ? gx_atomic_alignment (object)
                          : 0;
      if (bits && !DECL_P (object))
        {
          object = copy_node (object);
          TREE_TYPE (object) = build_aligned_type (TREE_TYPE (object), bits);
        }
      else if (bits && DECL_ALIGN (object) < bits)
        {
          true_alignments.safe_push ({ object, DECL_ALIGN (object) });
          SET_DECL_ALIGN (object, bits);
        }
    }
}

void
overalign_complex_numbers (function *fun)
{
  if (flag_openacc && gx_function_changes (fun->decl).repair)
    gx_for_each_target (fun, overalign_maps);
}

void
restore_alignments (function *)
{
  for (auto [decl, bits] : true_alignments)
    SET_DECL_ALIGN (decl, bits);
  true_alignments.release ();
}

} // namespace

GX_DEFINE_PASS (complex_maps) = { .run = overalign_complex_numbers };
GX_DEFINE_PASS (complex_maps_done) = { .run = restore_alignments };
