/* Have GCC inline the functions that keep a small local array in memory.

       double m[3][3];
       invert (m);        M has an address as long as this is a call

   GCC's inliner weighs code size against the cost of a call, and does not know
   what a frame costs on a GPU.  This runs before its IPA passes, and reads
   only the bodies of functions whose summaries say that a local escapes, and
   of the callees in question.

   An array counts only if inlining could free it altogether: every function
   that gets its address, also from another, can be inlined, lets it escape
   nowhere, and computes its offsets from loop counters and arguments.  Those
   functions then get DECL_DISREGARD_INLINE_LIMITS, which holds for all their
   calls.  array-loops.cc decides later whether the registers are there.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/array-uses.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/device/call-graph.h"
#include "gimple/device/device-math.h"
#include "gimple/device/launch.h"
#include "gimple/lift/lift.h"

/* The most statements in all the copies of one callee, and the most pairs of a
   callee and a parameter for one array.  */
constexpr int64_t most_inlined_statements = 2000;
constexpr unsigned most_array_parameters = 16;

/* Read the body of NODE, and return it.  */

static function *
body_of (cgraph_node *node)
{
  node->get_untransformed_body ();
  return DECL_STRUCT_FUNCTION (node->decl);
}

/* Whether NODE may be inlined into all its callers.  A routine with parallel
   loops is compiled for its own level of parallelism.  */

static bool
inlinable_callee_p (cgraph_node *node)
{
  if (!node->has_gimple_body_p () || DECL_UNINLINABLE (node->decl)
      || (DECL_WEAK (node->decl) && !DECL_COMDAT (node->decl))
      || !gx_promotes_arrays_p (node->decl))
    return false;
  gx_traits own = gx_link_calls ().summary (node).own;
  for (gx_trait trait :
       { GX_TRAIT_NO_SUMMARY, GX_TRAIT_RECURSION, GX_TRAIT_ALLOCA,
         GX_TRAIT_VARIADIC, GX_TRAIT_SIMD_LOOP })
    if (gx_trait_p (own, trait))
      return false;
  if (tree attribute = oacc_get_fn_attrib (node->decl);
      attribute && oacc_fn_attrib_level (attribute) != GOMP_DIM_MAX)
    return false;

  int64_t size = 0, copies = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, body_of (node))
    size += estimate_num_insns_seq (bb_seq (bb), &eni_size_weights);
  for (cgraph_edge *e = node->callers; e; e = e->next_caller)
    if (++copies * size > most_inlined_statements
        || !gx_promotes_arrays_p (e->caller->decl))
      return false;
  return true;
}

/* Whether INPUT is an argument, which Fortran passes by reference.  */

static bool
argument_input_p (tree input)
{
  if (SSA_NAME_IS_DEFAULT_DEF (input))
    return true;
  tree source = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (input));
  return TREE_CODE (source) == MEM_REF
         && TREE_CODE (TREE_OPERAND (source, 0)) == SSA_NAME
         && SSA_NAME_IS_DEFAULT_DEF (TREE_OPERAND (source, 0));
}

/* A function, and the number of its parameter that points into an array.  */
using array_parameter = std::pair<cgraph_node *, unsigned>;

/* Return false if the array with USES must stay in memory.  Otherwise add to
   PARAMETERS those that it is passed to.  */

static bool
follow_array (const gx_array_uses &uses, vec<array_parameter> &parameters)
{
  hash_set<tree> seen;
  auto_vec<gphi *> counters;
  auto_vec<tree> inputs;
  for (const auto &offset : uses.offsets)
    if (!gx_trace_offset (offset.first, seen, counters, inputs))
      return false;
  if (uses.escapes_p
      || !std::all_of (inputs.begin (), inputs.end (), argument_input_p))
    return false;
  for (auto [call, number] : uses.calls)
    {
      tree decl = gimple_call_fndecl (call);
      cgraph_node *callee = decl ? cgraph_node::get (decl) : NULL;
      if (!callee || parameters.length () == most_array_parameters)
        return false;
      if (array_parameter found (callee->ultimate_alias_target (), number);
          !parameters.contains (found))
        parameters.safe_push (found);
    }
  return true;
}

/* The same for the array that PARAMETER points into.  */

static bool
follow_parameter (array_parameter parameter, vec<array_parameter> &parameters)
{
  if (!inlinable_callee_p (parameter.first))
    return false;
  tree decl
      = chain_index (parameter.second, DECL_ARGUMENTS (parameter.first->decl));
  if (!decl || !is_gimple_reg (decl))
    return false;
  tree pointer = ssa_default_def (body_of (parameter.first), decl);
  return !pointer || follow_array (gx_array_uses (pointer), parameters);
}

/* Have the functions inlined that ARRAY, of FUN, is passed to.  */

static void
inline_for_array (function *fun, const gx_local &array)
{
  gx_array_uses uses (array);
  auto_vec<array_parameter> parameters;
  if (uses.calls.is_empty () || !follow_array (uses, parameters))
    return;
  for (unsigned i = 0; i < parameters.length (); i++)
    if (!follow_parameter (parameters[i], parameters))
      return;
  for (array_parameter parameter : parameters)
    {
      /* GCC takes a device's image for a shared library, in which another
         definition may take the place of a public function that is not inline.
       */
      DECL_DECLARED_INLINE_P (parameter.first->decl) = true;
      DECL_DISREGARD_INLINE_LIMITS (parameter.first->decl) = true;
    }
  gx_remark (fun->decl, DECL_SOURCE_LOCATION (array.decl), "promote-arrays",
             true, "inlined the functions that get the address of this array");
}

GX_DEFINE_CALLBACK (inline_array_callees) (void *, void *)
{
  if (!gx_nvptx_p ())
    return;
  gx_link_graph &graph = gx_link_calls ();
  auto_vec<bool> frozen = gx_find_unbounded_blocks ();
  for (cgraph_node *node : graph.nodes)
    if (node->has_gimple_body_p () && node->callees
        && !frozen[graph.id_of (node)]
        && gx_trait_p (graph.summary (node).own, GX_TRAIT_ESCAPE)
        && gx_promotes_arrays_p (node->decl))
      {
        function *fun = body_of (node);
        for (const gx_local *array : gx_locals (fun, gx_small_array_p))
          inline_for_array (fun, *array);
      }
}
