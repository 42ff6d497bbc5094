/* Give a region the device's address for a pointer that is in no clause.

   In OpenACC, GCC passes the value of such a pointer as it is, unless a data
   construct around the region names it.  Other compilers look it up, and
   programs count on that.  libgomp has a kind of entry for "host_data
   if_present", which translates an address if it is mapped, and leaves any
   other, such as one of the device's, alone.  That is used here:

       parallel firstprivate(p)   =>   parallel map(if present: p[:0])
         p[i] = 0;                       p[i] = 0;

   The mapped data need not begin where the pointer points: it may be a section
   p[5:n], or some members of a structure.  So if the pointer itself is not
   present, the addresses of the region's first accesses are tried.  In OpenMP,
   where GCC looks pointers up by itself, that is done for members only.

   1. The pass present_pointers gives a section of no length to each pointer
      that pointer-uses.h finds dereferenced.
   2. The pass pointer_lookups sets the kind, which omplower does not accept,
      in the table that omplower has made for libgomp.

   A pointer that is only compared or stored keeps the host's value, as does
   one in an explicit firstprivate clause.  Data that the region's own clauses
   bring to the device is not found: libgomp looks these pointers up first.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/pointer-uses.h"

namespace
{

/* Return a call of the function NAME of libgomp, which returns an int, with
   the arguments A and B if they are not null.  */

tree
libgomp_call (const char *name, tree a = NULL_TREE, tree b = NULL_TREE)
{
  tree type = build_function_type_list (
      integer_type_node, a ? TREE_TYPE (a) : NULL_TREE,
      b ? TREE_TYPE (b) : NULL_TREE, NULL_TREE);
  return build_call_expr (build_fn_decl (name, type), !!a + !!b, a, b);
}

/* Return the distance from ADDRESS at which REGION's device has data: 0 or one
   of OFFSETS.  It is also 0 if there is none.  */

tree
distance_to_data (gomp_target *region, tree address, const vec<tree> &offsets)
{
  tree clauses = gimple_omp_target_clauses (region);
  auto present_p = [=] (tree offset) {
    tree at = fold_build_pointer_plus (address, unshare_expr (offset));
    tree device = omp_find_clause (clauses, OMP_CLAUSE_DEVICE);
    tree call = is_gimple_omp_oacc (region)
                    ? libgomp_call ("acc_is_present", at, size_one_node)
                    : libgomp_call (
                        "omp_target_is_present", at,
                        device ? fold_convert (integer_type_node,
                                               OMP_CLAUSE_DEVICE_ID (device))
                               : libgomp_call ("omp_get_default_device"));
    return build2 (NE_EXPR, boolean_type_node, call, integer_zero_node);
  };
  tree distance = size_zero_node;
  for (unsigned i = offsets.length (); i-- > 0;)
    distance = build3 (COND_EXPR, sizetype, present_p (offsets[i]),
                       unshare_expr (offsets[i]), distance);
  distance = build3 (COND_EXPR, sizetype, present_p (size_zero_node),
                     size_zero_node, distance);
  if (tree condition = omp_find_clause (clauses, OMP_CLAUSE_IF))
    distance = build3 (COND_EXPR, sizetype, OMP_CLAUSE_IF_EXPR (condition),
                       distance, size_zero_node);
  return distance;
}

/* Whether CLAUSE and the next are what GCC makes to look a pointer up.  */

bool
lookup_clauses_p (tree clause)
{
  tree next = OMP_CLAUSE_CHAIN (clause);
  return OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
         && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_ALLOC
         && OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION (clause)
         && integer_zerop (OMP_CLAUSE_SIZE (clause)) && next
         && OMP_CLAUSE_CODE (next) == OMP_CLAUSE_MAP
         && OMP_CLAUSE_MAP_KIND (next) == GOMP_MAP_FIRSTPRIVATE_POINTER
         && integer_zerop (OMP_CLAUSE_SIZE (next));
}

/* Return the type of DECL if it is a pointer to data, or of the pointer that
   it is a reference to.  Otherwise return null.  */

tree
data_pointer_type (tree decl)
{
  tree type = TREE_TYPE (decl);
  if (TREE_CODE (type) == REFERENCE_TYPE)
    type = TREE_TYPE (type);
  return DECL_P (decl) && TREE_CODE (type) == POINTER_TYPE
                 && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type))
             ? type
             : NULL_TREE;
}

/* Whether CLAUSE of REGION is what GCC adds for a pointer in no clause.  */

bool
unlisted_pointer_p (gomp_target *region, tree clause)
{
  bool implicit_p
      = OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_FIRSTPRIVATE
            ? OMP_CLAUSE_FIRSTPRIVATE_IMPLICIT (clause)
            : OMP_CLAUSE_CODE (clause) == OMP_CLAUSE_MAP
                  && OMP_CLAUSE_MAP_KIND (clause) == GOMP_MAP_FORCE_TOFROM;
  return implicit_p && is_gimple_omp_oacc (region)
         && data_pointer_type (OMP_CLAUSE_DECL (clause))
         && !lookup_attribute ("omp declare target",
                               DECL_ATTRIBUTES (OMP_CLAUSE_DECL (clause)));
}

/* Rewrites the clauses of one compute construct.  */
class pointer_translator
{
public:
  /* DISPLACED_P says that a section in a data construct around REGION may not
     begin at 0.  */
  pointer_translator (gomp_target *region, bool displaced_p)
      : m_region (region), m_displaced_p (displaced_p)
  {
  }

  void run (gimple_stmt_iterator *at);

private:
  gx_pointer_uses &uses ();
  tree compute (tree value);
  void set_lookup (tree section, tree pointer);
  tree new_lookup (tree decl, tree rest);
  bool misses_data_p (tree decl);

  gomp_target *m_region;
  bool m_displaced_p;
  std::unique_ptr<gx_pointer_uses> m_uses;
  gimple_seq m_before = NULL;
  auto_vec<tree> m_biases; /* The clauses that pass them.  */
};

gx_pointer_uses &
pointer_translator::uses ()
{
  if (!m_uses)
    m_uses = std::make_unique<gx_pointer_uses> (m_region);
  return *m_uses;
}

/* Return a variable that is given VALUE just before the region.  */

tree
pointer_translator::compute (tree value)
{
  tree variable = create_tmp_var (TREE_TYPE (value));
  gimplify_assign (variable, value, &m_before);
  return variable;
}

/* Make the clause SECTION look up the data of the variable in the clause
   POINTER.  */

void
pointer_translator::set_lookup (tree section, tree pointer)
{
  tree decl = OMP_CLAUSE_DECL (pointer);
  tree address = compute (fold_convert (
      ptr_type_node, TREE_CODE (TREE_TYPE (decl)) == REFERENCE_TYPE
                         ? build_simple_mem_ref (decl)
                         : decl));
  OMP_CLAUSE_SIZE (pointer) = size_zero_node;
  if (auto_vec<tree> offsets = uses ().offsets_from (decl);
      !offsets.is_empty ())
    {
      tree bias = compute (distance_to_data (m_region, address, offsets));
      address = compute (fold_build_pointer_plus (address, bias));
      OMP_CLAUSE_SIZE (pointer) = bias;

      bool openacc_p = is_gimple_omp_oacc (m_region);
      tree passed = build_omp_clause (OMP_CLAUSE_LOCATION (section),
                                      openacc_p ? OMP_CLAUSE_MAP
                                                : OMP_CLAUSE_FIRSTPRIVATE);
      if (openacc_p)
        {
          OMP_CLAUSE_SET_MAP_KIND (passed, GOMP_MAP_TO);
          OMP_CLAUSE_SIZE (passed) = TYPE_SIZE_UNIT (sizetype);
        }
      OMP_CLAUSE_DECL (passed) = bias;
      m_biases.safe_push (passed);
    }
  OMP_CLAUSE_DECL (section)
      = build2 (MEM_REF, char_type_node, address,
                build_int_cst (build_pointer_type (char_type_node), 0));
}

/* Return clauses that look up the pointer DECL, followed by REST.  The first
   has a type, by which the pass pointer_lookups knows it.  */

tree
pointer_translator::new_lookup (tree decl, tree rest)
{
  location_t location = gimple_location (m_region);
  tree section = build_omp_clause (location, OMP_CLAUSE_MAP);
  tree pointer = build_omp_clause (location, OMP_CLAUSE_MAP);
  TREE_TYPE (section) = TREE_TYPE (decl);
  OMP_CLAUSE_SET_MAP_KIND (section, GOMP_MAP_ALLOC);
  OMP_CLAUSE_MAP_MAYBE_ZERO_LENGTH_ARRAY_SECTION (section) = true;
  OMP_CLAUSE_SIZE (section) = size_zero_node;
  OMP_CLAUSE_CHAIN (section) = pointer;
  OMP_CLAUSE_SET_MAP_KIND (pointer, GOMP_MAP_FIRSTPRIVATE_POINTER);
  OMP_CLAUSE_DECL (pointer) = decl;
  OMP_CLAUSE_CHAIN (pointer) = rest;
  set_lookup (section, pointer);
  gx_remark (current_function_decl, location, "repair", true,
             "passed the device's address for the pointer '%s', if its data is"
             " present",
             lang_hooks.decl_printable_name (decl, 0));
  return section;
}

/* Whether GCC's own lookup of DECL may miss data that the region needs.  */

bool
pointer_translator::misses_data_p (tree decl)
{
  tree type = data_pointer_type (decl);
  return type && (TREE_CODE (TREE_TYPE (type)) == RECORD_TYPE || m_displaced_p)
         && !uses ().offsets_from (decl).is_empty ();
}

/* Rewrite the region, which is at AT.  */

void
pointer_translator::run (gimple_stmt_iterator *at)
{
  push_gimplify_context ();
  auto_vec<tree> unlisted;
  tree *clauses = gimple_omp_target_clauses_ptr (m_region);
  for (tree *link = clauses; tree c = *link;)
    if (unlisted_pointer_p (m_region, c)
        && uses ().dereferenced_p (OMP_CLAUSE_DECL (c))
        && !(OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP
             && uses ().assigned_p (OMP_CLAUSE_DECL (c))))
      {
        unlisted.safe_push (OMP_CLAUSE_DECL (c));
        *link = OMP_CLAUSE_CHAIN (c);
      }
    else
      {
        if (lookup_clauses_p (c)
            && misses_data_p (OMP_CLAUSE_DECL (OMP_CLAUSE_CHAIN (c))))
          set_lookup (c, OMP_CLAUSE_CHAIN (c));
        link = &OMP_CLAUSE_CHAIN (c);
      }

  /* libgomp takes these only before anything that it has to allocate.  */
  for (tree decl : unlisted)
    *clauses = new_lookup (decl, *clauses);
  while (*clauses)
    clauses = &OMP_CLAUSE_CHAIN (*clauses);
  for (tree clause : m_biases)
    clauses = &OMP_CLAUSE_CHAIN (*clauses = clause);

  gbind *bind = NULL;
  if (m_before)
    {
      annotate_all_with_location (m_before, gimple_location (m_region));
      bind = gimple_build_bind (NULL_TREE, m_before, NULL_TREE);
      gsi_replace (at, bind, false);
      gimple_bind_add_stmt (bind, m_region);
    }
  pop_gimplify_context (bind);
}

/* Whether CLAUSE maps a section that may not begin where its pointer points.
 */

bool
displaced_section_p (tree clause)
{
  if (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_MAP
      || TREE_CODE (OMP_CLAUSE_DECL (clause)) != MEM_REF)
    return false;
  tree address = TREE_OPERAND (OMP_CLAUSE_DECL (clause), 0);
  return !integer_zerop (TREE_OPERAND (OMP_CLAUSE_DECL (clause), 1))
         || (TREE_CODE (address) == SSA_NAME
             && !gimple_assign_single_p (SSA_NAME_DEF_STMT (address)));
}

/* A callback of walk_gimple_seq that rewrites the construct at AT.  INFO says
   whether an earlier one had a displaced section.  */

tree
translate_pointers_at (gimple_stmt_iterator *at, bool *handled_p,
                       walk_stmt_info *info)
{
  bool &displaced_p = *static_cast<bool *> (info->info);
  gomp_target *stmt = dyn_cast<gomp_target *> (gsi_stmt (*at));
  if (!stmt)
    return NULL_TREE;
  *handled_p = is_gimple_omp_offloaded (stmt);
  tree clauses = gimple_omp_target_clauses (stmt);
  tree device = omp_find_clause (clauses, OMP_CLAUSE_DEVICE);
  if (*handled_p && !(device && OMP_CLAUSE_DEVICE_ANCESTOR (device)))
    pointer_translator (stmt, displaced_p).run (at);
  else if (gimple_omp_target_kind (stmt) == GF_OMP_TARGET_KIND_OACC_DATA)
    for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
      displaced_p |= displaced_section_p (c);
  return NULL_TREE;
}

/* Fortran has no such pointers, and a device cannot ask what is present.  */

bool
pointers_repaired_p (function *fun)
{
  return (flag_openacc || flag_openmp) && !lang_GNU_Fortran ()
         && !cgraph_node::get (fun->decl)->offloadable
         && gx_function_changes (fun->decl).repair;
}

void
translate_pointers (function *fun)
{
  if (!pointers_repaired_p (fun))
    return;
  bool displaced_p = false;
  gimple_seq body = gimple_body (fun->decl);
  walk_stmt_info info = {};
  info.info = &displaced_p;
  walk_gimple_seq_mod (&body, translate_pointers_at, NULL, &info);
  gimple_set_body (fun->decl, body);
}

/* A callback of walk_gimple_seq that sets the kinds of the lookups of the
   construct at AT.  Theirs are the first entries of its table.  */

tree
set_lookup_kinds_at (gimple_stmt_iterator *at, bool *, walk_stmt_info *)
{
  gomp_target *stmt = dyn_cast<gomp_target *> (gsi_stmt (*at));
  if (!stmt || !gimple_omp_target_data_arg (stmt))
    return NULL_TREE;
  tree kinds = TREE_VEC_ELT (gimple_omp_target_data_arg (stmt), 2);
  tree type = TREE_TYPE (TREE_TYPE (kinds));
  tree kind = build_int_cst (type, GOMP_MAP_USE_DEVICE_PTR_IF_PRESENT);
  unsigned entry = 0;
  for (tree c = gimple_omp_target_clauses (stmt);
       c && OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP; c = OMP_CLAUSE_CHAIN (c))
    {
      if (OMP_CLAUSE_MAP_KIND (c) == GOMP_MAP_FIRSTPRIVATE_POINTER)
        continue;
      if (TREE_TYPE (c) && TREE_STATIC (kinds))
        CONSTRUCTOR_ELT (DECL_INITIAL (kinds), entry)->value = kind;
      else if (TREE_TYPE (c))
        gsi_insert_before (
            at,
            gimple_build_assign (
                build4 (ARRAY_REF, type, kinds, size_int (entry), NULL, NULL),
                kind),
            GSI_SAME_STMT);
      entry++;
    }
  return NULL_TREE;
}

void
set_lookup_kinds (function *fun)
{
  if (!flag_openacc || !pointers_repaired_p (fun))
    return;
  gimple_seq body = gimple_body (fun->decl);
  walk_stmt_info info = {};
  walk_gimple_seq_mod (&body, set_lookup_kinds_at, NULL, &info);
  gimple_set_body (fun->decl, body);
}

} // namespace

GX_DEFINE_PASS (present_pointers) = { .run = translate_pointers };
GX_DEFINE_PASS (pointer_lookups) = { .run = set_lookup_kinds };
