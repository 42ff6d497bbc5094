/* Choose between GCC's version of each OpenMP region and its flat version.

   gimple/common/flat.h says what the objects hold.  Only the link knows all
   that a region calls, and has the last word on the options.  This runs before
   GCC's IPA passes, and reads no body:

   1. Judge each flat version by the summaries of all that it reaches.
   2. Put a version that passes into the offload table, in its kernel's place.
      Otherwise drop the kernel's reference to it.  Either way GCC then finds
   the other version unreachable, with all that is outlined from it.
   3. Mark the callees of flat kernels, which flat-lower.cc compiles for lanes
      with frames of their own.  One that other kernels call too is cloned.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/flat.h"
#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "core/flatten.h"
#include "target/nvptx-library.h"
}

/* By index in the offload table; null where a kernel has none.  */
static vec<cgraph_node *> flat_versions;

/* Return the reference from KERNEL to its flat version, or null.  */

static ipa_ref *
version_reference (cgraph_node *kernel)
{
  ipa_ref *ref;
  for (unsigned i = 0; kernel->iterate_reference (i, ref); i++)
    if (gx_flat_p (ref->referred->decl))
      return ref;
  return NULL;
}

/* Return the symbol of NODE.  gfortran gives one even to the built-in
   functions that no library has, such as "powi"; those get the name that they
   have in C. */

static const char *
called_symbol (cgraph_node *node)
{
  if (fndecl_built_in_p (node->decl, BUILT_IN_NORMAL))
    if (tree usual = builtin_decl_explicit (DECL_FUNCTION_CODE (node->decl));
        usual && DECL_ASSEMBLER_NAME (usual) == DECL_NAME (usual)
        && startswith (IDENTIFIER_POINTER (DECL_NAME (usual)), "__builtin_"))
      return IDENTIFIER_POINTER (DECL_NAME (usual));
  return targetm.strip_name_encoding (node->asm_name ());
}

/* Return why the flat VERSION cannot run what it calls, or null.  */

static const char *
judge_callees (gx_arena *arena, cgraph_node *version)
{
  gx_link_graph &graph = gx_link_calls ();
  for (cgraph_node *node : graph.reached (version))
    {
      const char *name = gx_function_name_for_users (arena, node->decl);
      if (node->thunk)
        return gx_format (arena, "it calls '%s' through a thunk", name);

      /* C++'s personality routine is named, but never called.  */
      if (!node->definition && node->callers)
        if (const char *reason = gx_judge_flat_call (
                arena, &gx_nvptx_library, called_symbol (node), name,
                fndecl_built_in_p (node->decl)))
          return reason;
    }
  const char *names[GX_N_TRAITS] = {};
  for (int trait = 0; trait < GX_N_TRAITS; trait++)
    if (cgraph_node *culprit = graph.culprit (version, gx_trait (trait));
        culprit && culprit != version)
      names[trait] = gx_function_name_for_users (arena, culprit->decl);
  return gx_judge_flat_traits (arena, graph.summary (version).all, names);
}

/* Whether KERNEL starts teams or threads.  */

static bool
parallel_kernel_p (cgraph_node *kernel)
{
  for (cgraph_edge *e = kernel->callees; e; e = e->next_callee)
    if (fndecl_built_in_p (e->callee->decl, BUILT_IN_GOMP_TEAMS4)
        || gx_library_call_kind (e->callee->decl) == GX_SITE_SPAWN)
      return true;
  return false;
}

/* Return whether KERNEL is to give way to its flat VERSION, which may be null,
   and make a remark on that.  */

static bool
flatten_p (cgraph_node *kernel, cgraph_node *version)
{
  auto_vec<const char *> offer;
  bool offered_p = gx_load (kernel->decl, gx_flat_offer_format, &offer);
  bool prepared_p = !gx_trait_p (gx_link_calls ().summary (kernel).own,
                                 GX_TRAIT_NO_SUMMARY);
  if (!gx_warp_thread_flags || !flag_openmp
      || !gx_function_changes (kernel->decl).flatten
      || (!offered_p
          && ((prepared_p && !version) || !parallel_kernel_p (kernel))))
    return false;

  gx_arena arena = {};
  const char *reason
      = !offered_p
            ? "its file was not compiled with this release of the plugin"
        : !offer.is_empty ()    ? offer[0]
        : gx_lanes_in_step_p () ? "a flat kernel needs -mptx=6.0 or later"
                                : judge_callees (&arena, version);
  if (reason)
    gx_remark (kernel->decl, UNKNOWN_LOCATION, "flatten", false,
               "did not flatten the region: %s", reason);
  else
    gx_remark (
        kernel->decl, UNKNOWN_LOCATION, "flatten", true,
        "flattened the region, so that each lane runs its own iterations");
  gx_arena_release (&arena);
  return !reason;
}

static void
add_attribute (tree decl, const char *name, tree arguments = NULL_TREE)
{
  DECL_ATTRIBUTES (decl)
      = tree_cons (get_identifier (name), arguments, DECL_ATTRIBUTES (decl));
}

/* Make a kernel of VERSION, in the place of KERNEL.  It cannot take
   KERNEL's symbol yet, as its body will be looked up by its own; the attribute
   keeps that symbol for flat-lower.cc.  */

static void
replace_kernel (cgraph_node *kernel, cgraph_node *version)
{
  add_attribute (
      version->decl, "kernel",
      build_tree_list (NULL_TREE, DECL_ASSEMBLER_NAME (kernel->decl)));
  version->mark_force_output ();
  kernel->force_output = false;
}

/* Step 3, for the flat KERNELS.  */

static void
separate_callees (const vec<cgraph_node *> &kernels)
{
  /* What GCC's kernels can still run, by name or through a pointer.  */
  gx_link_graph &graph = gx_link_calls ();
  hash_set<cgraph_node *> shared;
  for (cgraph_node *node : graph.nodes)
    if (node->definition && !gx_flat_p (node->decl) && !shared.contains (node)
        && (gx_outlined_p (node->decl) ? node->force_output
                                       : node->address_taken))
      for (cgraph_node *callee : graph.reached (node))
        shared.add (callee);

  hash_map<cgraph_node *, cgraph_node *> flat_of;
  auto_vec<cgraph_node *> pending;
  pending.safe_splice (kernels);
  while (!pending.is_empty ())
    for (cgraph_edge *e = pending.pop ()->callees; e; e = e->next_callee)
      if (cgraph_node *callee = e->callee->ultimate_alias_target ();
          callee->definition && !gx_flat_p (callee->decl))
        {
          cgraph_node *&flat = flat_of.get_or_insert (callee);
          if (!flat)
            {
              flat = shared.contains (callee) ? callee->create_virtual_clone (
                         vNULL, NULL, NULL, "flat", 0)
                                              : callee;
              add_attribute (flat->decl, gx_flat_attribute);
              pending.safe_push (flat);
            }
          if (flat != callee)
            e->redirect_callee (flat);
        }
}

/* Take the references from the kernels before the call graph is built, or each
   would seem to reach what its flat version does.  */

GX_DEFINE_CALLBACK (find_flat_versions) (void *, void *)
{
  for (tree decl : offload_funcs)
    {
      ipa_ref *ref = version_reference (cgraph_node::get (decl));
      flat_versions.safe_push (ref ? as_a<cgraph_node *> (ref->referred)
                                   : NULL);
      if (ref)
        ref->remove_reference ();
    }
}

GX_DEFINE_CALLBACK (choose_versions) (void *, void *)
{
  auto_vec<cgraph_node *> flat_kernels;
  for (unsigned i = 0; i < flat_versions.length (); i++)
    if (cgraph_node *kernel = cgraph_node::get ((*offload_funcs)[i]);
        flatten_p (kernel, flat_versions[i]))
      {
        replace_kernel (kernel, flat_versions[i]);
        (*offload_funcs)[i] = flat_versions[i]->decl;
        flat_kernels.safe_push (flat_versions[i]);
      }
  if (!flat_kernels.is_empty ())
    separate_callees (flat_kernels);
  flat_versions.release ();
}
