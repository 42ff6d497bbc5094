/* Keep a construct from copying a constant back to the host.

   GCC maps an array or a structure that is in no clause in both directions. If
   that is a constant with static storage, the copy back writes to read-only
   memory, and the program crashes:

       static const float table[] = { ... };
       #pragma omp target map (tofrom: table)   =>   map (to: table)

   The device cannot have changed it, so nothing is lost.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/constructs.h"

/* If CLAUSE maps a constant in both directions, leave it one.  */

static void
keep_constant (tree clause)
{
  if (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_MAP)
    return;
  tree base = get_base_address (OMP_CLAUSE_DECL (clause));
  if (!base || !VAR_P (base) || !is_global_var (base) || !TREE_READONLY (base)
      || TREE_THIS_VOLATILE (base))
    return;
  for (auto [both, one] :
       { std::pair (GOMP_MAP_TOFROM, GOMP_MAP_TO),
         std::pair (GOMP_MAP_FORCE_TOFROM, GOMP_MAP_FORCE_TO),
         std::pair (GOMP_MAP_ALWAYS_TOFROM, GOMP_MAP_ALWAYS_TO) })
    if (OMP_CLAUSE_MAP_KIND (clause) == both)
      {
        OMP_CLAUSE_SET_MAP_KIND (clause, one);
        gx_remark (current_function_decl, OMP_CLAUSE_LOCATION (clause),
                   "repair", true,
                   "did not copy the constant '%s' back to the host",
                   lang_hooks.decl_printable_name (base, 0));
      }
}

static void
keep_constants (function *fun)
{
  if ((!flag_openmp && !flag_openacc)
      || !gx_function_changes (fun->decl).repair)
    return;
  gx_for_each_target (fun, [] (gomp_target *target) {
    for (tree c = gimple_omp_target_clauses (target); c;
         c = OMP_CLAUSE_CHAIN (c))
      keep_constant (c);
  });
}

GX_DEFINE_PASS (constant_maps) = { .run = keep_constants };
