/* Find the functions of a unit that have offload code or call it, and lift a
   function when it is wanted.

   GCC's call graph has no edges yet, so one walk of each of the user's
   functions finds both its directives and the functions that it names.  Those
   of system headers are only met as callees.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/member-items.h"
#include "gimple/host/unit-lifter.h"

/* Whether DECL is the operator[] of a standard container whose elements are in
   the host's heap.  */

static bool
container_subscript_p (tree decl)
{
  if (!DECL_NAME (decl) || !id_equal (DECL_NAME (decl), "operator[]"))
    return false;
  const char *name = lang_hooks.decl_printable_name (decl, 2);
  return strstr (name, "std::valarray<_Tp>::operator[]")
         || (strstr (name, "std::vector<_Tp, _Alloc>::operator[]")
             && strstr (name, "_Alloc = std::allocator<"));
}

gx_host_function *
gx_host_function_of (gx_unit_lifter &l, tree decl)
{
  cgraph_node *node = cgraph_node::get (decl);
  if (node && node->alias && node->analyzed)
    decl = (node = node->ultimate_alias_target ())->decl;
  if (!node || !DECL_SAVED_TREE (decl) || DECL_ABSTRACT_P (decl))
    return NULL;
  gx_host_function *&function = l.functions.get_or_insert (decl);
  if (function)
    return function;

  function = GX_NEW (&l.unit.arena, gx_host_function, 1);
  function->id = gx_push (&l.unit.arena, l.unit.functions, function);
  l.decls.safe_push (decl);
  function->library = DECL_IN_SYSTEM_HEADER (decl);
  function->offloadable = node->offloadable && !function->library;
  function->container = function->library && container_subscript_p (decl);
  function->is_public = TREE_PUBLIC (decl);
  function->nested = DECL_STATIC_CHAIN (decl)
                     || (l.unit.fortran && decl_function_context (decl));
  function->is_main
      = l.unit.fortran ? DECL_ASSEMBLER_NAME_SET_P (decl)
                             && id_equal (DECL_ASSEMBLER_NAME (decl), "MAIN__")
                       : DECL_NAME (decl) && MAIN_NAME_P (DECL_NAME (decl))
                             && TREE_PUBLIC (decl) && DECL_FILE_SCOPE_P (decl);
  return function;
}

/* What the walk of one function finds.  */
struct function_survey
{
  bool has_directives = false, beyond_model = false;
  bool openmp = false, indirect_members = false;
  auto_vec<tree, 16> callees;
};

/* Whether REF is a component of a Fortran structure that may be allocatable:
   a pointer, or the data of a descriptor that is a component.  */

static bool
indirect_member_p (tree ref)
{
  return POINTER_TYPE_P (TREE_TYPE (ref))
         && (!gx_descriptor_data_p (ref)
             || gx_member_ref_p (TREE_OPERAND (ref, 0)));
}

static tree
survey_tree (tree *at, int *walk_subtrees, void *data)
{
  auto *survey = static_cast<function_survey *> (data);
  tree_code code = TREE_CODE (*at);
  *walk_subtrees = !TYPE_P (*at);
  if (code == FUNCTION_DECL && DECL_INITIAL (*at))
    survey->callees.safe_push (*at);
  survey->beyond_model |= gx_beyond_model_p (*at);
  survey->openmp |= code == OMP_TARGET || code == OMP_TARGET_DATA
                    || code == OMP_TARGET_ENTER_DATA;
  survey->indirect_members |= gx_gfortran_maps_deeply_p && lang_GNU_Fortran ()
                              && code == COMPONENT_REF
                              && indirect_member_p (*at);
  survey->has_directives
      |= code == OMP_TARGET || code == OMP_TARGET_DATA
         || (code >= OACC_PARALLEL && code <= OACC_HOST_DATA)
         || (code >= OACC_DECLARE && code <= OMP_TARGET_EXIT_DATA);
  return NULL_TREE;
}

/* The state of the search for a way in which a call may wait for a thread. */
struct wait_search
{
  gx_unit_lifter &l;
  int depth; /* Of calls.  */
};

/* NOLINTBEGIN(misc-no-recursion): the depth of calls is bounded.  */

static bool aloof_call_p (wait_search search, tree call);

/* The callback of walk_tree that stops at what may wait, with the wait_search
   DATA.  */

static tree
find_waiting_code (tree *at, int *walk_subtrees, void *data)
{
  tree t = *at;
  tree_code code = TREE_CODE (t);
  *walk_subtrees = !TYPE_P (t);
  bool waits_p = VL_EXP_CLASS_P (t)
                     ? !aloof_call_p (*static_cast<wait_search *> (data), t)
                     : code == ASM_EXPR
                           || (code >= OACC_PARALLEL && code < OMP_CLAUSE
                               && code != OMP_SIMD)
                           || ((REFERENCE_CLASS_P (t) || VAR_P (t))
                               && TREE_THIS_VOLATILE (t));
  return waits_p ? t : NULL_TREE;
}

/* Whether CALL reaches no directive, atomic operation, volatile object or
   unknown code.  */

static bool
aloof_call_p (wait_search search, tree call)
{
  const int most_depth = 8;
  tree address = TREE_OPERAND (call, 1);
  if (!address)
    return true;
  STRIP_NOPS (address);
  tree decl
      = TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0) : address;
  if (TREE_CODE (decl) != FUNCTION_DECL)
    return false;
  if (!DECL_SAVED_TREE (decl))
    return TREE_READONLY (decl) || fndecl_built_in_p (decl, BUILT_IN_MEMCPY)
           || fndecl_built_in_p (decl, BUILT_IN_MEMMOVE)
           || fndecl_built_in_p (decl, BUILT_IN_MEMSET)
           || (TREE_CODE (call) == CALL_EXPR && gx_pure_call_p (call));
  if (bool *known = search.l.aloof_functions.get (decl))
    return *known;
  search.l.aloof_functions.put (decl, false);
  bool aloof_p = ++search.depth <= most_depth
                 && !walk_tree_without_duplicates (&DECL_SAVED_TREE (decl),
                                                   find_waiting_code, &search);
  search.l.aloof_functions.put (decl, aloof_p);
  return aloof_p;
}

/* NOLINTEND(misc-no-recursion) */

/* Mark the calls that are aloof in the device's code of FUNCTION, whose items
   come from SOURCES.  */

static void
mark_aloof_calls (gx_unit_lifter &l, gx_host_function *function,
                  const gx_item_sources &sources)
{
  gx_id end = function->offloadable ? function->body.items.count : 0;
  for (gx_id id = 0; id < function->body.items.count; id++)
    {
      gx_item &item = function->body.items.at[id];
      tree t = sources.items[id].t;
      if (id >= end && gx_compute_construct_p (&item))
        end = item.end;
      else if (id < end && item.kind == GX_ITEM_CALL && !item.pure && t
               && VL_EXP_CLASS_P (t))
        item.aloof = aloof_call_p ({ l, 0 }, t);
    }
}

/* The LIFT of a gx_host_unit.  */

static void
lift_host_function (gx_host_unit *unit, gx_host_function *function)
{
  auto &l = *reinterpret_cast<gx_unit_lifter *> (unit);
  if (function->effects)
    return;
  tree decl = l.function = l.decls[function->id];
  if (function->library)
    {
      function_survey survey;
      walk_tree_without_duplicates (&DECL_SAVED_TREE (decl), survey_tree,
                                    &survey);
      function->reaches_directives = survey.has_directives;
    }
  gx_expr_lifter exprs (&unit->arena, decl);
  gx_item_sources sources;
  function->body
      = gx_lift_region (exprs, decl, DECL_SOURCE_LOCATION (decl), &sources);
  gx_lift_effects (l, function, exprs, sources);
  mark_aloof_calls (l, function, sources);
}

/* Set REACHES_DIRECTIVES in the functions of UNIT.  CALLS has the id of each
   callee and of its caller.  */

static void
mark_callers (gx_host_unit &unit, vec<std::pair<gx_id, gx_id>> &calls)
{
  std::sort (calls.begin (), calls.end ());
  auto_vec<gx_id> work;
  for (gx_id f = 0; f < unit.functions.count; f++)
    if (unit.functions.at[f]->has_directives)
      work.safe_push (f);
  while (!work.is_empty ())
    if (gx_id f = work.pop ();
        !std::exchange (unit.functions.at[f]->reaches_directives, true))
      for (auto *call = std::lower_bound (calls.begin (), calls.end (),
                                          std::make_pair (f, 0));
           call != calls.end () && call->first == f; call++)
        work.safe_push (call->second);
}

gx_unit_lifter::gx_unit_lifter ()
{
  unit.fortran = lang_GNU_Fortran ();
  unit.unified_memory = omp_requires_mask & gx_requires_one_memory;
  unit.lift = lift_host_function;

  /* gfortran's own "main" only calls the program.  */
  auto_vec<std::pair<gx_id, gx_id>> calls;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (gx_host_function *caller
        = node->alias || DECL_IN_SYSTEM_HEADER (node->decl)
                  || (unit.fortran && MAIN_NAME_P (DECL_NAME (node->decl)))
              ? NULL
              : gx_host_function_of (*this, node->decl))
      {
        function_survey survey;
        walk_tree_without_duplicates (&DECL_SAVED_TREE (node->decl),
                                      survey_tree, &survey);
        caller->has_directives = survey.has_directives;
        has_offload_code_p |= caller->has_directives || caller->offloadable;
        unit.beyond_model |= survey.beyond_model
                             || (survey.openmp && survey.indirect_members);
        for (tree decl : survey.callees)
          if (gx_host_function *callee
              = DECL_IN_SYSTEM_HEADER (decl)
                    ? NULL
                    : gx_host_function_of (*this, decl);
              callee && callee != caller)
            {
              callee->called = true;
              calls.safe_push ({ callee->id, caller->id });
            }
      }
  mark_callers (unit, calls);
  for (gx_id f = 0; f < unit.functions.count; f++)
    if (unit.functions.at[f]->has_directives
        || unit.functions.at[f]->offloadable)
      lift_host_function (&unit, unit.functions.at[f]);
}
