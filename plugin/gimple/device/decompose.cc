/* Split generic vectors into parts that fit registers.

   GCC keeps a vector that the device has no mode for in the stack frame, and
   any vector once an element of it is written.  Like scalar replacement of
   aggregates, this gives each part an SSA name, and drops the dead ones:

     v4 s = *p;                  s$0 = (*p)[0];
     s[1] = x;             =>    s$4 = x;
     return s[0] + s[1];         return s$0 + s$4;

   The unit of work is a web: the vector values that operations connect.
   gimple/device/decomposer.h lists the phases; core/decompose.h decides.

   There are two passes.  The first stands before the optimisers, which clean
   up after it, and before any pass that moves locals.  The second takes the
   vectors that only the optimisers expose: members of structures, and those
   that an unrolled loop indexed or an inlined function pointed to.  Neither
   changes how vectors are passed to a function or returned from it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/decomposer.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/analyses.h"
#include "gimple/device/launch.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "report/report.h"
#include "results/names.h"
}

static unsigned n_decomposed;

static bool
has_vectors_p (function *fun)
{
  unsigned i;
  tree t;
  FOR_EACH_SSA_NAME (i, t, fun)
    if (VECTOR_TYPE_P (TREE_TYPE (t)))
      return true;
  FOR_EACH_LOCAL_DECL (fun, i, t)
    if (VECTOR_TYPE_P (TREE_TYPE (t)))
      return true;
  return false;
}

static gx_function *
records_of (function *fun)
{
  return gx_function_of (gx_current_unit (), fun->decl);
}

/* The user's variable that VALUE is, or null.  */

static tree
variable_of (const gx_decomposer &d, gx_id value)
{
  tree t = d.trees[value];
  if (t && TREE_CODE (t) == SSA_NAME)
    t = SSA_NAME_VAR (t);
  if (t && VAR_P (t) && DECL_HAS_DEBUG_EXPR_P (t))
    t = get_base_address (DECL_DEBUG_EXPR (t));
  return t && DECL_P (t) && DECL_NAME (t) && !DECL_ARTIFICIAL (t)
                 && d.fn.values.at[value].shape.count
             ? t
             : NULL_TREE;
}

static tree
variable_of (const gx_decomposer &d, const gx_web_plan &plan)
{
  tree variable = variable_of (d, plan.principal);
  for (gx_id i = 0; i < plan.n_values && !variable; i++)
    variable = variable_of (d, plan.values[i]);
  return variable;
}

/* Return the location for PLAN: that of the cause of a refusal, else of
   VARIABLE, which may be null, else of the first statement that has one.  */

static location_t
location_of (const gx_decomposer &d, const gx_web_plan &plan, tree variable)
{
  location_t location = UNKNOWN_LOCATION;
  auto offer = [&location] (location_t candidate) {
    if (location <= BUILTINS_LOCATION)
      location = LOCATION_LOCUS (candidate);
  };
  if (plan.culprit != GX_NONE)
    offer (gimple_location (d.statements[plan.culprit]));
  if (variable)
    offer (DECL_SOURCE_LOCATION (variable));
  for (gx_id i = 0; i < plan.n_ops; i++)
    offer (gimple_location (d.statements[plan.ops[i]]));
  offer (DECL_SOURCE_LOCATION (current_function_decl));
  return location;
}

static char *
label_of_value (const void *data, gx_id value)
{
  return print_generic_expr_to_str (
      static_cast<const gx_decomposer *> (data)->trees[value]);
}

/* Say what became of WEB.  */

static void
remark_on_web (const gx_web_record &web)
{
  const char *kind = web.name ? "the vector " : "a vector";
  const char *name = web.name ? web.name : "";
  if (web.refusal)
    gx_remark (current_function_decl, web.place.handle, "decompose", false,
               "left %s%s whole: %s", kind, name,
               gx_refusal_reason (web.refusal));
  else
    gx_remark (current_function_decl, web.place.handle, "decompose", true,
               "split %s%s of %d elements into %d %s", kind, name,
               web.elements, web.parts, web.parts == 1 ? "part" : "parts");
}

/* Keep PLAN's outcome for the reports.  Unless this is the LAST_P pass, an
   outcome that the next may revise gets no remark.  */

static void
record (const gx_decomposer &d, const gx_web_plan &plan, bool last_p)
{
  gx_function *fn = records_of (cfun);
  gx_web_record web = plan.record;
  tree variable = variable_of (d, plan);
  web.place.handle = location_of (d, plan, variable);
  if (variable)
    web.name = gx_readable_variable_name (
        &fn->arena, IDENTIFIER_POINTER (DECL_NAME (variable)));
  if (gx_dump_wanted_p (GX_DUMP_DECOMPOSE))
    web.listing = gx_list_web (&fn->arena, &d.fn, &plan, label_of_value, &d);
  gx_record_web (fn, web);
  if (last_p || gx_web_settled_p (&web))
    remark_on_web (web);
}

static bool
can_run_p (gx_decomposer &d, const gx_web_plan &plan)
{
  return std::any_of (plan.ops, plan.ops + plan.n_ops, [&d] (gx_id op) {
    return bitmap_bit_p (d.reached, d.fn.ops.at[op].block);
  });
}

/* Whether PLAN loads or stores a member of a local aggregate.  */

static bool
meets_aggregate_p (const gx_decomposer &d, const gx_web_plan &plan)
{
  return std::any_of (plan.ops, plan.ops + plan.n_ops, [&d] (gx_id op) {
    gx_vector_code code = d.fn.ops.at[op].code;
    if (code != GX_VECTOR_LOAD && code != GX_VECTOR_STORE)
      return false;
    tree base = get_base_address (
        gimple_op (d.statements[op], code == GX_VECTOR_LOAD));
    return auto_var_p (base) && AGGREGATE_TYPE_P (TREE_TYPE (base));
  });
}

/* Plan WEB, and carry that out if CHANGES allow it.  AGAIN_P is true in the
   second pass.  Return whether the code has changed.  */

static bool
treat_web (gx_decomposer &d, gx_planner *planner, gx_id web,
           const gx_changes &changes, bool again_p)
{
  gx_web_plan plan;
  gx_plan_web (planner, web,
               !changes.decompose                        ? GX_REFUSED_DISABLED
               : n_decomposed >= changes.decompose_limit ? GX_REFUSED_LIMIT
                                                         : GX_NOT_REFUSED,
               &plan);
  bool last_p = again_p || optimize_debug;
  gx_web_verdict verdict
      = gx_judge_web (&plan, { again_p, last_p, can_run_p (d, plan),
                               meets_aggregate_p (d, plan) });
  if (verdict.record)
    record (d, plan, last_p);
  if (verdict.rewrite)
    {
      gx_write_web (d, plan);
      n_decomposed++;
    }
  gx_arena_release (&plan.arena);
  return verdict.rewrite;
}

static unsigned
decompose (function *fun, bool again_p)
{
  static int64_t held; /* The registers that the first pass has given out.  */
  if (again_p)
    gx_reopen_webs (records_of (fun));
  else
    held = 0;
  if (!optimize || !has_vectors_p (fun))
    return 0;
  gx_changes changes = gx_function_changes (fun->decl);
  gx_decomposer d;
  d.fn.lanes = gx_current_target ()->vector_lanes;
  d.fn.budget = gx_find_register_budget (&gx_current_target ()->allocator,
                                         gx_launch_of (fun));
  d.fn.budget.registers -= held;
  gx_find_local_vectors (d, fun);
  gx_read_vectors (d, fun);
  gx_planner *planner = gx_find_webs (&d.fn);
  bool changed_p = false;
  for (gx_id web = 0; web < gx_count_webs (planner); web++)
    changed_p |= treat_web (d, planner, web, changes, again_p);
  held = gx_registers_held (planner);
  gx_note_held_registers (fun, held);
  gx_arena_release (&d.fn.arena);
  if (!changed_p)
    return 0;
  gsi_commit_edge_inserts ();
  mark_virtual_operands_for_renaming (fun);
  return TODO_update_ssa | TODO_remove_unused_locals;
}

GX_DEFINE_PASS (decompose_vectors)
    = { .transform = [] (function *fun) { return decompose (fun, false); } };
GX_DEFINE_PASS (decompose_again)
    = { .transform = [] (function *fun) { return decompose (fun, true); } };
