/* Copy the values that an asynchronous OpenACC kernel takes, at its launch.

   GCC passes a firstprivate variable, or the pointer of a deviceptr clause, by
   its address.  On an AMD device libgomp only queues the copy, which so sees
   the variable's later values, or the frame of another function.  There the
   variable is made present for the time of the launch, and libgomp frees that
   copy after the kernel:

       if (radeon) acc_copyin (&i, 4);
       #pragma acc parallel async(q) firstprivate(i)
       if (radeon) acc_delete_async (&i, 4, q);

   GCC also takes a scalar that is declared inside a data construct for one
   that this construct maps, and copies it both ways.  The copy back would undo
   what the host has stored since.  So if the kernel only reads it, it is made
   firstprivate.  GCC takes that from the device if it is present there.

   NVIDIA's driver reads the variable at once, and such a copy would make the
   host wait for all queues.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/device-code.h"

namespace
{

/* Return the statement at AT if it launches an asynchronous kernel.  */

gomp_target *
async_launch_at (gimple_stmt_iterator *at)
{
  auto *launch = dyn_cast<gomp_target *> (gsi_stmt (*at));
  return launch && is_gimple_omp_offloaded (launch)
                 && omp_find_clause (gimple_omp_target_clauses (launch),
                                     OMP_CLAUSE_ASYNC)
             ? launch
             : NULL;
}

/* Whether CLAUSE of LAUNCH is a map that the gimplifier has added for a
   scalar. It has the directive's location; but in Fortran all clauses do.  */

bool
added_scalar_p (gomp_target *launch, tree clause)
{
  return OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
         && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_TOFROM
         && !lang_GNU_Fortran () && VAR_P (OMP_CLAUSE_DECL (clause))
         && !is_global_var (OMP_CLAUSE_DECL (clause))
         && TREE_CODE (TREE_TYPE (OMP_CLAUSE_DECL (clause))) != REFERENCE_TYPE
         && is_gimple_reg_type (TREE_TYPE (OMP_CLAUSE_DECL (clause)))
         && LOCATION_LOCUS (OMP_CLAUSE_LOCATION (clause))
                == LOCATION_LOCUS (gimple_location (launch));
}

/* Whether the body of LAUNCH may change VARIABLE.  */

bool
changes_p (gomp_target *launch, tree variable)
{
  walk_stmt_info info = {};
  info.info = variable;
  walk_gimple_seq (
      gimple_omp_body (launch), NULL,
      [] (tree *operand, int *descend_p, void *data) {
        auto *walk = static_cast<walk_stmt_info *> (data);
        tree place = TREE_CODE (*operand) == ADDR_EXPR
                         ? TREE_OPERAND (*operand, 0)
                     : walk->is_lhs ? *operand
                                    : NULL_TREE;
        *descend_p = !place;
        return place && get_base_address (place) == walk->info ? place
                                                               : NULL_TREE;
      },
      &info);
  return info.callback_result;
}

/* A callback of walk_gimple_seq that makes firstprivate the scalars that the
   launch at AT only reads.  Those of a kernels region are rightly mapped.  */

tree
privatise_scalars_at (gimple_stmt_iterator *at, bool *, walk_stmt_info *)
{
  gomp_target *launch = async_launch_at (at);
  if (!launch
      || gimple_omp_target_kind (launch) == GF_OMP_TARGET_KIND_OACC_KERNELS)
    return NULL_TREE;
  for (tree *link = gimple_omp_target_clauses_ptr (launch); *link;
       link = &OMP_CLAUSE_CHAIN (*link))
    if (tree map = *link; added_scalar_p (launch, map)
                          && !changes_p (launch, OMP_CLAUSE_DECL (map)))
      {
        *link = build_omp_clause (OMP_CLAUSE_LOCATION (map),
                                  OMP_CLAUSE_FIRSTPRIVATE);
        OMP_CLAUSE_DECL (*link) = OMP_CLAUSE_DECL (map);
        OMP_CLAUSE_CHAIN (*link) = OMP_CLAUSE_CHAIN (map);
        gx_remark (current_function_decl, gimple_location (launch), "repair",
                   true, "did not copy the scalar '%s' back to the host",
                   lang_hooks.decl_printable_name (OMP_CLAUSE_DECL (map), 0));
      }
  return NULL_TREE;
}

/* Whether CLAUSE passes a value, and not the user's memory.  One is the
   distance at which present-pointers.cc has found a pointer's data.  */

bool
passes_value_p (tree clause)
{
  if (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_MAP)
    return OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_FIRSTPRIVATE;
  tree decl = OMP_CLAUSE_DECL (clause);
  return OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_FORCE_DEVICEPTR
         || (OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_TO && VAR_P (decl)
             && DECL_ARTIFICIAL (decl) && TREE_TYPE (decl) == sizetype);
}

/* Whether omplower has made FIELD for VARIABLE.  Those for sections have no
   name, and point to void.  */

bool
field_for_p (tree field, tree variable)
{
  return DECL_NAME (field) == DECL_NAME (variable)
         && DECL_SOURCE_LOCATION (field) == DECL_SOURCE_LOCATION (variable)
         && TREE_TYPE (field) != ptr_type_node;
}

/* Add to *SEQ a statement that sets a new variable of TYPE to VALUE, and
   return that variable.  */

tree
add_temporary (gimple_seq *seq, tree type, tree value)
{
  tree variable = create_tmp_var (type);
  gimplify_assign (variable, fold_convert (type, value), seq);
  return variable;
}

/* Add to *SEQ a call of libgomp's function NAME with ARGUMENTS, and return the
   call.  */

gcall *
add_library_call (gimple_seq *seq, const char *name, tree result_type,
                  std::initializer_list<tree> arguments)
{
  auto_vec<tree> types, values;
  for (tree argument : arguments)
    types.safe_push (TREE_TYPE (argument)), values.safe_push (argument);
  tree type = build_function_type_array (result_type, types.length (),
                                         types.address ());
  gcall *call = gimple_build_call_vec (build_fn_decl (name, type), values);
  gimple_seq_add_stmt (seq, call);
  return call;
}

/* Return BODY, to be run only if LEFT CODE RIGHT.  */

gimple_seq
guard (tree_code code, tree left, tree right, gimple_seq body)
{
  tree then = create_artificial_label (UNKNOWN_LOCATION);
  tree end = create_artificial_label (UNKNOWN_LOCATION);
  gimple_seq seq = NULL;
  gimple_seq_add_stmt (&seq, gimple_build_cond (code, left, right, then, end));
  gimple_seq_add_stmt (&seq, gimple_build_label (then));
  gimple_seq_add_seq (&seq, body);
  gimple_seq_add_stmt (&seq, gimple_build_label (end));
  return seq;
}

/* Add to *COPIES and *DELETIONS the calls for the values of LAUNCH, which goes
   to QUEUE, and to *BEFORE what they need.  Its table has a field for each
   entry, in order.  */

void
add_copies (gomp_target *launch, tree queue, gimple_seq *before,
            gimple_seq *copies, gimple_seq *deletions)
{
  auto_vec<tree> values;
  for (tree c = gimple_omp_target_clauses (launch); c;
       c = OMP_CLAUSE_CHAIN (c))
    if (passes_value_p (c))
      values.safe_push (OMP_CLAUSE_DECL (c));
  tree addresses = TREE_VEC_ELT (gimple_omp_target_data_arg (launch), 0);
  tree sizes = TREE_VEC_ELT (gimple_omp_target_data_arg (launch), 1);
  unsigned entry = 0;
  for (tree field = TYPE_FIELDS (TREE_TYPE (addresses)); field;
       field = DECL_CHAIN (field), entry++)
    if (std::any_of (values.begin (), values.end (),
                     [=] (tree value) { return field_for_p (field, value); }))
      {
        tree address = add_temporary (before, ptr_type_node,
                                      build3 (COMPONENT_REF, TREE_TYPE (field),
                                              addresses, field, NULL_TREE));
        tree size
            = add_temporary (before, size_type_node,
                             build4 (ARRAY_REF, size_type_node, sizes,
                                     size_int (entry), NULL_TREE, NULL_TREE));
        add_library_call (copies, "acc_copyin", ptr_type_node,
                          { address, size });
        add_library_call (deletions, "acc_delete_async", void_type_node,
                          { address, size, queue });
      }
}

/* A callback of walk_gimple_seq that mends the launch at AT.  */

tree
copy_values_at (gimple_stmt_iterator *at, bool *, walk_stmt_info *)
{
  gomp_target *launch = async_launch_at (at);
  if (!launch || !gimple_omp_target_data_arg (launch))
    return NULL_TREE;
  tree clauses = gimple_omp_target_clauses (launch);
  gimple_seq before = NULL, ask = NULL, copies = NULL, deletions = NULL;
  tree queue = add_temporary (
      &before, integer_type_node,
      OMP_CLAUSE_ASYNC_EXPR (omp_find_clause (clauses, OMP_CLAUSE_ASYNC)));
  add_copies (launch, queue, &before, &copies, &deletions);
  if (!copies)
    return NULL_TREE;

  tree device = add_temporary (&before, integer_type_node, integer_zero_node);
  tree radeon = build_int_cst (integer_type_node, GOMP_DEVICE_GCN);
  gimple_call_set_lhs (
      add_library_call (&ask, "acc_get_device_type", integer_type_node, {}),
      device);
  if (tree clause = omp_find_clause (clauses, OMP_CLAUSE_IF))
    ask = guard (NE_EXPR,
                 add_temporary (&before, boolean_type_node,
                                OMP_CLAUSE_IF_EXPR (clause)),
                 boolean_false_node, ask);
  gimple_seq_add_seq (&before, ask);
  gimple_seq_add_seq (&before, guard (EQ_EXPR, device, radeon, copies));
  gimple_seq after = guard (EQ_EXPR, device, radeon, deletions);
  annotate_all_with_location (before, gimple_location (launch));
  annotate_all_with_location (after, gimple_location (launch));
  gsi_insert_seq_before (at, before, GSI_SAME_STMT);
  gsi_insert_seq_after (at, after, GSI_SAME_STMT);
  gx_remark (current_function_decl, gimple_location (launch), "repair", true,
             "on an AMD device, copied the kernel's values at its launch, and"
             " not when its queue gets there");
  return NULL_TREE;
}

/* Call VISIT for each statement of FUN, if that is to be repaired.  */

template <walk_stmt_fn visit>
void
repair_launches (function *fun)
{
  if (!flag_openacc || !gx_offloads_to_p ("amdgcn")
      || !gx_function_changes (fun->decl).repair)
    return;
  walk_stmt_info info = {};
  gimple_seq body = gimple_body (fun->decl);
  push_gimplify_context ();
  walk_gimple_seq_mod (&body, visit, NULL, &info);
  pop_gimplify_context (NULL);
  gimple_set_body (fun->decl, body);
}

} // namespace

GX_DEFINE_PASS (async_scalars)
    = { .run = repair_launches<privatise_scalars_at> };
GX_DEFINE_PASS (async_values) = { .run = repair_launches<copy_values_at> };
