/* Repair OpenACC's reductions into references, and the references in "serial".

   A reduction's variable may be a C++ reference, or a Fortran dummy argument,
   pointer or allocatable.  GCC then maps the address and not the object, or
   combines the gangs' results without an atomic operation, and gives the
   threads of a loop one object to share.  It has none of these faults for a
   plain variable, so one takes the reference's place.

   If the compute construct maps the object, the variable stands for it in the
   whole construct.  Its DECL_VALUE_EXPR gives libgomp the object's address, so
   a copy that is already present is the one that gets the result:

       parallel reduction(+: r) map(r)   =>   parallel reduction(+: v) map(v)
         *r += x;                               v += x;

   Otherwise the object is on the device, and is copied around the loop:

       loop reduction(+: r)              =>   v = *r;
         *r += x;                             loop reduction(+: v)
                                                v += x;
                                              *r = v;

   g++ also maps the address of each reference that a "serial" construct uses
   without a clause.  The object is mapped instead, as for "parallel".

   The pass "references" runs before omplower, when every implicit clause has
   been added.  The hook keep_reference_maps gets such clauses through the
   gimplifier, which would warn of them and then map the address.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/hooks.h"

namespace
{

/* For each reference, the variable that replaces it.  */
typedef hash_map<tree, tree> stand_in_map;

/* Return the type of the object that the reference DECL leads to.  */

tree
referenced_type (tree decl)
{
  tree type = TREE_TYPE (decl);
  while (POINTER_TYPE_P (type))
    type = TREE_TYPE (type);
  return type;
}

/* Return the reference that CLAUSE reduces into, or null.  */

tree
reduced_reference (tree clause)
{
  if (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_REDUCTION)
    return NULL_TREE;
  tree decl = OMP_CLAUSE_DECL (clause);
  return DECL_P (decl) && POINTER_TYPE_P (TREE_TYPE (decl))
                 && is_gimple_reg_type (referenced_type (decl))
             ? decl
             : NULL_TREE;
}

/* Return a new variable to replace REFERENCE, in no scope yet.  */

tree
new_stand_in (tree reference)
{
  tree variable
      = create_tmp_var_raw (TYPE_MAIN_VARIANT (referenced_type (reference)));
  DECL_NAME (variable) = DECL_NAME (reference);
  DECL_SOURCE_LOCATION (variable) = DECL_SOURCE_LOCATION (reference);
  DECL_CONTEXT (variable) = current_function_decl;
  DECL_SEEN_IN_BIND_EXPR_P (variable) = true;
  return variable;
}

/* Apply STAND_INS to the private and reduction clauses among CLAUSES.  */

void
replace_in_clauses (tree clauses, stand_in_map &stand_ins)
{
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_REDUCTION
        || OMP_CLAUSE_CODE (c) == OMP_CLAUSE_PRIVATE)
      if (tree *variable = stand_ins.get (OMP_CLAUSE_DECL (c)))
        {
          OMP_CLAUSE_DECL (c) = *variable;
          if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_REDUCTION)
            {
              /* These allocate the copies of a Fortran allocatable.  */
              OMP_CLAUSE_REDUCTION_PLACEHOLDER (c) = NULL_TREE;
              OMP_CLAUSE_REDUCTION_GIMPLE_INIT (c) = NULL;
              OMP_CLAUSE_REDUCTION_GIMPLE_MERGE (c) = NULL;
            }
        }
}

tree
stand_in_address (tree variable)
{
  TREE_ADDRESSABLE (variable) = true;
  return build_fold_addr_expr (variable);
}

/* Whether STMT binds one of the references in STAND_INS to another object.  */

bool
rebinds_p (gimple *stmt, stand_in_map &stand_ins)
{
  tree lhs = gimple_get_lhs (stmt);
  return lhs && POINTER_TYPE_P (TREE_TYPE (lhs))
         && stand_ins.get (TREE_CODE (lhs) == MEM_REF ? TREE_OPERAND (lhs, 0)
                                                      : lhs);
}

/* The callbacks of walk_gimple_seq that apply the stand_in_map in INFO.  This
   one replaces whole loads and stores, which leave a variable in a register.
 */

tree
replace_in_statement (gimple_stmt_iterator *at, bool *handled_p,
                      walk_stmt_info *info)
{
  stand_in_map &stand_ins = *static_cast<stand_in_map *> (info->info);
  gimple *stmt = gsi_stmt (*at);
  if (is_a<gomp_for *> (stmt))
    replace_in_clauses (gimple_omp_for_clauses (stmt), stand_ins);
  else if (rebinds_p (stmt, stand_ins))
    {
      /* A Fortran assignment allocates its variable if need be.  That of a
         reduction is allocated already.  */
      gsi_replace (at, gimple_build_nop (), false);
      *handled_p = true;
    }
  else if (gimple_assign_single_p (stmt))
    for (unsigned i = 0; i < 2; i++)
      {
        tree ref = gimple_op (stmt, i);
        tree *variable = TREE_CODE (ref) == MEM_REF
                                 && integer_zerop (TREE_OPERAND (ref, 1))
                             ? stand_ins.get (TREE_OPERAND (ref, 0))
                             : nullptr;
        if (!variable)
          continue;

        /* A dummy argument that is a pointer takes two steps.  */
        if (i == 1 && POINTER_TYPE_P (TREE_TYPE (ref)))
          gimple_assign_set_rhs_from_tree (at, stand_in_address (*variable));
        else if (!types_compatible_p (TREE_TYPE (ref), TREE_TYPE (*variable)))
          continue;
        else if (i == 1)
          gimple_assign_set_rhs_from_tree (at, *variable);
        else
          gimple_assign_set_lhs (stmt, *variable);
      }
  return NULL_TREE;
}

tree
replace_in_operand (tree *operand, int *walk_subtrees, void *data)
{
  auto *info = static_cast<walk_stmt_info *> (data);
  if (tree *variable
      = static_cast<stand_in_map *> (info->info)->get (*operand))
    {
      *operand = stand_in_address (*variable);
      *walk_subtrees = false;
      if (gimple_assign_single_p (info->stmt))
        gimple_assign_set_rhs_code (
            info->stmt, TREE_CODE (gimple_assign_rhs1 (info->stmt)));
    }
  return NULL_TREE;
}

/* Apply STAND_INS to the body of the construct STMT, and to its CLAUSES.  */

void
replace_references (gimple *stmt, tree clauses, stand_in_map &stand_ins)
{
  replace_in_clauses (clauses, stand_ins);
  walk_stmt_info info = {};
  info.info = &stand_ins;
  walk_gimple_seq_mod (gimple_omp_body_ptr (stmt), replace_in_statement,
                       replace_in_operand, &info);
}

void
remark_on_reduction (gimple *stmt, tree reference)
{
  gx_remark (current_function_decl, gimple_location (stmt), "repair", true,
             "reduced into a variable that stands for the reference '%s'",
             lang_hooks.decl_printable_name (reference, 0));
}

/* Add the references that CLAUSES reduce into to FOUND.  */

void
note_reduced_references (tree clauses, hash_set<tree> *found)
{
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    if (tree reference = reduced_reference (c))
      found->add (reference);
}

tree
find_reduced_references (gimple_stmt_iterator *at, bool *,
                         walk_stmt_info *info)
{
  if (is_a<gomp_for *> (gsi_stmt (*at)))
    note_reduced_references (gimple_omp_for_clauses (gsi_stmt (*at)),
                             static_cast<hash_set<tree> *> (info->info));
  return NULL_TREE;
}

/* Whether CLAUSE gives the device the address of what the one before maps.  */

bool
passes_address_p (tree clause)
{
  return clause && OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
         && (OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_POINTER
             || OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_ALWAYS_POINTER
             || OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_FIRSTPRIVATE_POINTER
             || OMP_CLAUSE_MAP_KIND (clause)
                    == GOMP_MAP_FIRSTPRIVATE_REFERENCE);
}

/* If CLAUSE maps the address in a reference, make it map the object, and
   return true.  */

bool
map_referenced_object (tree clause)
{
  tree decl = OMP_CLAUSE_DECL (clause);
  if (!DECL_P (decl) || TREE_CODE (TREE_TYPE (decl)) != REFERENCE_TYPE
      || passes_address_p (clause))
    return false;
  tree size = TYPE_SIZE_UNIT (TREE_TYPE (TREE_TYPE (decl)));
  if (!size || TREE_CODE (size) != INTEGER_CST)
    return false;
  tree address
      = build_omp_clause (OMP_CLAUSE_LOCATION (clause), OMP_CLAUSE_MAP);
  OMP_CLAUSE_SET_MAP_KIND (address, GOMP_MAP_FIRSTPRIVATE_REFERENCE);
  OMP_CLAUSE_DECL (address) = decl;
  OMP_CLAUSE_SIZE (address) = size_zero_node;
  OMP_CLAUSE_CHAIN (address)
      = std::exchange (OMP_CLAUSE_CHAIN (clause), address);
  OMP_CLAUSE_DECL (clause) = build_simple_mem_ref (decl);
  OMP_CLAUSE_SIZE (clause) = size;
  return true;
}

/* Repair the references that the compute construct at AT maps.  */

void
repair_mapped_references (gimple_stmt_iterator *at)
{
  gimple *stmt = gsi_stmt (*at);
  tree clauses = gimple_omp_target_clauses (stmt);
  hash_set<tree> by_construct, by_loops;
  note_reduced_references (clauses, &by_construct);
  walk_stmt_info info = {};
  info.info = &by_loops;
  walk_gimple_seq (gimple_omp_body (stmt), find_reduced_references, NULL,
                   &info);

  stand_in_map stand_ins;
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    {
      if (OMP_CLAUSE_CODE (c) != OMP_CLAUSE_MAP || passes_address_p (c))
        continue;
      bool changed_p = map_referenced_object (c);
      tree last = c, reference = NULL_TREE;
      while (passes_address_p (OMP_CLAUSE_CHAIN (last)))
        if (last = OMP_CLAUSE_CHAIN (last); DECL_P (OMP_CLAUSE_DECL (last)))
          reference = OMP_CLAUSE_DECL (last);
      if (!reference)
        continue;
      if (!by_construct.contains (reference) && !by_loops.contains (reference))
        {
          if (changed_p)
            gx_remark (current_function_decl, gimple_location (stmt), "repair",
                       true, "mapped what the reference '%s' is bound to",
                       lang_hooks.decl_printable_name (reference, 0));
          continue;
        }

      tree variable = new_stand_in (reference);
      TREE_ADDRESSABLE (variable) = true;

      /* The value is streamed with the variable, so it can have no SSA name.
       */
      tree address = build_fold_addr_expr (unshare_expr (OMP_CLAUSE_DECL (c)));
      tree pointer
          = create_tmp_var (build_pointer_type (TREE_TYPE (variable)));
      gimple_seq before = NULL;
      push_gimplify_context ();
      gimplify_assign (pointer, address, &before);
      pop_gimplify_context (NULL);
      gsi_insert_seq_before (at, before, GSI_SAME_STMT);
      SET_DECL_VALUE_EXPR (variable, build_simple_mem_ref (pointer));
      DECL_HAS_VALUE_EXPR_P (variable) = true;
      add_local_decl (cfun, variable);
      stand_ins.put (reference, variable);
      OMP_CLAUSE_DECL (c) = variable;
      OMP_CLAUSE_CHAIN (c) = OMP_CLAUSE_CHAIN (last);
      OMP_CLAUSE_MAP_IN_REDUCTION (c) = by_construct.contains (reference);
      remark_on_reduction (stmt, reference);
    }
  if (!stand_ins.is_empty ())
    replace_references (stmt, clauses, stand_ins);
}

/* Return the object that REFERENCE leads to.  Add any statement that this
   takes to SEQ, and its variable to the chain *LOCALS.  */

tree
referenced_object (tree reference, gimple_seq *seq, tree *locals)
{
  tree object = reference;
  while (POINTER_TYPE_P (TREE_TYPE (object)))
    {
      tree pointer = create_tmp_var_raw (TREE_TYPE (object));
      DECL_CONTEXT (pointer) = current_function_decl;
      DECL_SEEN_IN_BIND_EXPR_P (pointer) = true;
      *locals = chainon (pointer, *locals);
      gimple_seq_add_stmt (seq, gimple_build_assign (pointer, object));
      object = build_simple_mem_ref (pointer);
    }
  return object;
}

/* Repair the reductions into references of the loop at AT.  A GIMPLE_BIND is
   then around it.  */

void
repair_loop_references (gimple_stmt_iterator *at)
{
  gimple *loop = gsi_stmt (*at);
  stand_in_map stand_ins;
  gimple_seq before = NULL, after = NULL;
  tree locals = NULL_TREE;
  for (tree c = gimple_omp_for_clauses (loop); c; c = OMP_CLAUSE_CHAIN (c))
    if (tree reference = reduced_reference (c))
      {
        tree variable = new_stand_in (reference);
        locals = chainon (variable, locals);
        stand_ins.put (reference, variable);

        /* VARIABLE may end up in memory, so its value goes by a register.  */
        tree value = new_stand_in (reference);
        locals = chainon (value, locals);
        tree object = referenced_object (reference, &before, &locals);
        gimple_seq_add_stmt (&before, gimple_build_assign (value, object));
        gimple_seq_add_stmt (&before, gimple_build_assign (variable, value));
        gimple_seq_add_stmt (&after, gimple_build_assign (value, variable));
        object = referenced_object (reference, &after, &locals);
        gimple_seq_add_stmt (&after, gimple_build_assign (object, value));
        remark_on_reduction (loop, reference);
      }
  if (!locals)
    return;

  replace_references (loop, gimple_omp_for_clauses (loop), stand_ins);
  gbind *bind = gimple_build_bind (locals, before, NULL_TREE);
  gsi_replace (at, bind, false);
  annotate_all_with_location (before, gimple_location (loop));
  annotate_all_with_location (after, gimple_location (loop));
  gimple_bind_add_stmt (bind, loop);
  gimple_bind_add_seq (bind, after);
}

/* A callback of walk_gimple_seq that repairs the statement at AT.  In
   "kernels" GCC ignores reduction clauses.  */

tree
repair_references_at (gimple_stmt_iterator *at, bool *handled_p,
                      walk_stmt_info *)
{
  gimple *stmt = gsi_stmt (*at);
  if (gomp_target *target = dyn_cast<gomp_target *> (stmt))
    {
      int kind = gimple_omp_target_kind (target);
      if (kind == GF_OMP_TARGET_KIND_OACC_PARALLEL
          || kind == GF_OMP_TARGET_KIND_OACC_SERIAL)
        repair_mapped_references (at);
      else
        *handled_p = is_gimple_omp_offloaded (target);
    }
  else if (is_a<gomp_for *> (stmt) && is_gimple_omp_oacc (stmt))
    repair_loop_references (at);
  return NULL_TREE;
}

/* A callback of walk_tree.  If *NODE is a construct that maps a reference and
   reduces into it, pass the address in the way that the gimplifier allows.  */

tree
keep_reference_maps_at (tree *node, int *, void *)
{
  if (TREE_CODE (*node) != OACC_PARALLEL && TREE_CODE (*node) != OACC_SERIAL)
    return NULL_TREE;
  hash_set<tree> reduced;
  note_reduced_references (OMP_CLAUSES (*node), &reduced);
  for (tree c = OMP_CLAUSES (*node); c; c = OMP_CLAUSE_CHAIN (c))
    if (passes_address_p (c) && reduced.contains (OMP_CLAUSE_DECL (c)))
      OMP_CLAUSE_SET_MAP_KIND (c, GOMP_MAP_POINTER);
  return NULL_TREE;
}

bool
references_repaired_p (tree fndecl)
{
  return flag_openacc && !lang_GNU_C () && gx_function_changes (fndecl).repair;
}

void
repair_references (function *fun)
{
  if (!references_repaired_p (fun->decl))
    return;
  gimple_seq body = gimple_body (fun->decl);
  walk_stmt_info info = {};
  walk_gimple_seq_mod (&body, repair_references_at, NULL, &info);
  gimple_set_body (fun->decl, body);
}

} // namespace

GX_DEFINE_HOOK (keep_reference_maps) (tree function)
{
  if (references_repaired_p (function))
    walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                  keep_reference_maps_at, NULL);
}

GX_DEFINE_PASS (references) = { .run = repair_references };
