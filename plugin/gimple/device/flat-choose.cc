/* Choose between GCC's version of each OpenMP region and its flat version or
   its block version.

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

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/blocks.h"
#include "gimple/device/call-graph.h"
#include "gimple/device/device-math.h"
#include "gimple/lift/lift.h"

extern "C"
{
#include "target/nvptx-library.h"
}

/* The versions of a region; null where it has none.  */
struct region_versions
{
  cgraph_node *flat, *block;
};

static vec<region_versions> offered_versions; /* As in the offload table.  */

/* The result of gx_flat_body, by DECL_UID.  */
static hash_map<int_hash<unsigned, -1U, -2U>, tree> *flat_bodies;

/* From GCC 16 on, a spawn has an edge to its body.  GCC then passes the flat
   body itself, or a clone of that.  */

tree
gx_flat_body (tree body)
{
  return gx_flat_p (body) ? body : *flat_bodies->get (DECL_UID (body));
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

/* Return the routine of libgomp's that NODE is, if any.  */

static gx_team_routine
team_routine_of (cgraph_node *node)
{
  return node->definition ? GX_NO_ROUTINE
                          : gx_team_routine_of (called_symbol (node));
}

/* Return why VERSION cannot run what it calls, or null.  TRAITS stands for the
   summary of all that.  */

static const char *
judge_callees (gx_arena *arena, cgraph_node *version, gx_traits traits)
{
  gx_link_graph &graph = gx_link_calls ();
  bool block_p = gx_block_version_p (version->decl);
  for (cgraph_node *node : graph.reached (version))
    {
      const char *name = gx_function_name_for_users (arena, node->decl);
      if (node->thunk)
        return gx_format (arena, "it calls '%s' through a thunk", name);

      /* C++'s personality routine is named, but never called.  */
      if (!node->definition && node->callers
          && !(block_p && team_routine_of (node)))
        if (const char *reason = gx_judge_flat_call (
                arena, &gx_nvptx_library, called_symbol (node), name,
                fndecl_built_in_p (node->decl)))
          return reason;
    }
  const char *names[GX_N_TRAITS] = {};
  for (int trait = 0; trait < GX_N_TRAITS; trait++)
    if (cgraph_node *culprit = graph.culprit (version, gx_trait (trait));
        culprit && culprit != version && !gx_parallel_body_p (culprit->decl))
      names[trait] = gx_function_name_for_users (arena, culprit->decl);
  if (gx_atomic_addition_p (version->decl, 4))
    traits.set &= ~(1U << GX_TRAIT_SUMS_FLOATS);
  if (gx_atomic_addition_p (version->decl, 8))
    traits.set &= ~(1U << GX_TRAIT_SUMS_DOUBLES);
  return gx_judge_flat_traits (arena, traits, names);
}

/* Whether NODE is the body of a parallel construct.  */

static bool
body_p (cgraph_node *node)
{
  return node->parallelized_function
             ? !gx_kernel_p (node->decl) && !gx_flat_p (node->decl)
             : gx_parallel_body_p (node->decl);
}

/* Whether NODE reaches such a body, other than itself.  */

static bool
starts_threads_p (cgraph_node *node)
{
  auto_vec<cgraph_node *> reached = gx_link_calls ().reached (node);
  return std::any_of (reached.begin () + 1, reached.end (), body_p);
}

/* Return what the block VERSION and its callees ask of a team.  */

static gx_team_request
request_of (cgraph_node *version)
{
  auto_vec<const char *> words;
  gx_load (version->decl, gx_block_format, &words);
  auto_vec<cgraph_node *> reached = gx_link_calls ().reached (version);
  bool in_callee
      = std::any_of (reached.begin (), reached.end (), [] (cgraph_node *node) {
          return team_routine_of (node) == GX_ROUTINE_PARALLEL;
        });
  return { strtol (words[in_callee ? 3 : 0], NULL, 10),
           *words[1] == '1'
               || gx_trait_p (gx_link_calls ().summary (version).all,
                              GX_TRAIT_THREAD_NUMBER),
           *words[2] == '1' };
}

/* Add to TEAM the functions that all threads call from the serial code of the
   block VERSION: itself, and those that lead to a parallel construct.  */

static void
find_team_functions (cgraph_node *version, hash_set<cgraph_node *> &team)
{
  gx_link_graph &graph = gx_link_calls ();
  team.add (version);
  for (cgraph_node *node : graph.reached (version))
    if (team_routine_of (node) == GX_ROUTINE_PARALLEL)
      for (cgraph_edge *e = node->callers; e; e = e->next_caller)
        if (!team.contains (e->caller))
          for (gx_id id : graph.follow_direct_calls (graph.id_of (e->caller),
                                                     GX_TO_CALLERS))
            team.add (graph.nodes[id]);
}

/* Return why the block VERSION cannot run, or null.  */

static const char *
judge_block (gx_arena *arena, cgraph_node *version)
{
  gx_link_graph &graph = gx_link_calls ();
  hash_set<cgraph_node *> team;
  find_team_functions (version, team);
  gx_traits lanes = {};
  gx_team_request request = request_of (version);
  for (cgraph_node *node : graph.reached (version))
    {
      lanes.set |= gx_lane_traits (graph.summary (node).own.set, request,
                                   team.contains (node), node == version);
      if (body_p (node))
        for (cgraph_node *callee : graph.reached (node))
          if (const char *reason
              = gx_judge_parallel_call (team_routine_of (callee)))
            return reason;
    }
  const gx_reached_traits &summary = graph.summary (version);
  lanes.frame_bytes = summary.all.frame_bytes - summary.own.frame_bytes;
  const char *reason = judge_callees (arena, version, lanes);
  return reason ? reason
                : gx_judge_team (arena, request, summary.own.frame_bytes);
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

/* Return the one of VERSIONS that KERNEL is to give way to, or null, and make
   a remark on that.  A region that starts no threads has no use for a block.
 */

static cgraph_node *
choose_version (cgraph_node *kernel, region_versions versions)
{
  gx_link_graph &graph = gx_link_calls ();
  auto_vec<const char *> offer;
  bool offered_p = gx_load (kernel->decl, gx_flat_offer_format, &offer);
  bool prepared_p
      = !gx_trait_p (graph.summary (kernel).own, GX_TRAIT_NO_SUMMARY);
  if (!gx_warp_thread_flags || !flag_openmp
      || !gx_function_changes (kernel->decl).flatten
      || (!offered_p
          && ((prepared_p && !versions.flat && !versions.block)
              || !parallel_kernel_p (kernel))))
    return NULL;

  bool block_p = versions.block && starts_threads_p (versions.block);
  cgraph_node *version = block_p ? versions.block : versions.flat;
  gx_arena arena = {};
  const char *reason
      = !offered_p
            ? "its file was not compiled with this release of the plugin"
        : !version
            ? offer.is_empty () ? "its threads have nothing to do" : offer[0]
        : gx_lanes_in_step_p () ? "a flat kernel needs -mptx=6.0 or later"
        : block_p
            ? judge_block (&arena, version)
            : judge_callees (&arena, version, graph.summary (version).all);
  if (reason)
    gx_remark (kernel->decl, UNKNOWN_LOCATION, "flatten", false,
               "did not flatten the region: %s", reason);
  else if (block_p)
    gx_remark (kernel->decl, UNKNOWN_LOCATION, "flatten", true,
               "made a block kernel of the region, so that each team has up to"
               " %d threads and each thread is a lane",
               gx_team_threads (request_of (version)));
  else
    gx_remark (
        kernel->decl, UNKNOWN_LOCATION, "flatten", true,
        "flattened the region, so that each lane runs its own iterations");
  gx_arena_release (&arena);
  return reason ? NULL : version;
}

/* Give KERNEL another symbol.  It stays in the image if its region is in a
   function that is declared for the device too, whose launch names it.  */

static void
rename_unused (cgraph_node *kernel)
{
  const char *old = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (kernel->decl));
  tree symbol = clone_function_name (kernel->decl, "unused");
  symtab->change_decl_assembler_name (kernel->decl, symbol);

  /* A body that has not been read yet is looked up by its symbol.  */
  if (lto_file_decl_data *file = kernel->lto_file_data)
    lto_record_renamed_decl (file, lto_get_decl_name_mapping (file, old),
                             IDENTIFIER_POINTER (symbol));
}

/* Make a kernel of VERSION, in the place of KERNEL.  It cannot take
   KERNEL's symbol yet, as its body will be looked up by its own; the attribute
   keeps that symbol for flat-lower.cc.  */

static void
replace_kernel (cgraph_node *kernel, cgraph_node *version)
{
  gx_add_attribute (
      version->decl, "kernel",
      build_tree_list (NULL_TREE, DECL_ASSEMBLER_NAME (kernel->decl)));
  if (gx_block_version_p (version->decl))
    gx_add_attribute (version->decl, gx_team_attribute,
                      build_tree_list (NULL_TREE, size_int (gx_team_threads (
                                                      request_of (version)))));
  version->mark_force_output ();
  kernel->force_output = false;
  rename_unused (kernel);
}

/* The variables of a block KERNEL and its callees fit the team's stack, as a
   chain of calls at a time uses it.  But an inlined callee has room of its own
   for each call.  So if that could be too much, keep the TEAM functions from
   inlining any that has variables.  */

static void
bound_inlining (cgraph_node *kernel, hash_set<cgraph_node *> &team)
{
  gx_link_graph &graph = gx_link_calls ();
  auto_vec<cgraph_edge *> calls;
  int64_t bytes = graph.summary (kernel).own.frame_bytes;
  for (cgraph_node *node : graph.reached (kernel))
    if (team.contains (node))
      for (cgraph_edge *e = node->callees; e; e = e->next_callee)
        if (int64_t frame = graph.summary (e->callee).all.frame_bytes;
            frame && !body_p (e->callee))
          {
            bytes += frame;
            calls.safe_push (e);
          }
  if (bytes > GX_TEAM_STACK_BYTES)
    for (cgraph_edge *e : calls)
      e->inline_failed = CIF_FUNCTION_NOT_INLINABLE;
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

  /* The bound on a block's registers has no hold on a public function.  */
  hash_set<cgraph_node *> team;
  for (cgraph_node *kernel : kernels)
    if (int threads = gx_block_threads (kernel->decl))
      {
        find_team_functions (kernel, team);
        bound_inlining (kernel, team);
        for (cgraph_node *callee : graph.reached (kernel))
          if (threads > GX_USUAL_BLOCK && TREE_PUBLIC (callee->decl))
            shared.add (callee);
      }

  hash_map<cgraph_node *, cgraph_node *> flat_of;
  auto_vec<cgraph_node *> pending;
  auto separate = [&] (cgraph_node *node) {
    cgraph_node *&flat = flat_of.get_or_insert (node);
    if (flat)
      return flat;
    flat = shared.contains (node) && !gx_flat_p (node->decl)
               ? node->create_virtual_clone (vNULL, NULL, NULL, "flat", 0)
               : node;
    if (team.contains (node) && !gx_team_function_p (node->decl))
      gx_add_attribute (flat->decl, gx_team_attribute);
    gx_add_attribute (flat->decl, gx_flat_attribute);
    flat->no_reorder = false;
    pending.safe_push (flat);
    return flat;
  };
  for (cgraph_node *kernel : kernels)
    separate (kernel);
  while (!pending.is_empty ())
    {
      cgraph_node *node = pending.pop ();
      for (cgraph_edge *e = node->callees; e; e = e->next_callee)
        if (cgraph_node *callee = e->callee->ultimate_alias_target ();
            callee->definition && separate (callee) != callee)
          e->redirect_callee (separate (callee));

      /* block-lower.cc will call the bodies whose addresses it passes.  */
      ipa_ref *ref;
      for (unsigned i = 0; node->iterate_reference (i, ref); i++)
        if (auto *body = dyn_cast<cgraph_node *> (ref->referred);
            body && body_p (body))
          {
            separate (body)->mark_force_output ();
            separate (body)->local = false;
            flat_bodies->put (DECL_UID (body->decl), separate (body)->decl);
          }
    }
}

/* Take the references from the kernels before the call graph is built, or each
   would seem to reach what its versions do.  */

GX_DEFINE_CALLBACK (find_flat_versions) (void *, void *)
{
  for (tree decl : offload_funcs)
    {
      region_versions versions = {};
      ipa_ref *ref;
      for (unsigned i = 0;
           cgraph_node::get (decl)->iterate_reference (i, ref);)
        if (tree version = ref->referred->decl; gx_flat_p (version))
          {
            if (gx_block_version_p (version))
              versions.block = cgraph_node::get (version);
            else if (!gx_stored_version (version, gx_block_format))
              versions.flat = cgraph_node::get (version);
            ref->remove_reference ();
          }
        else
          i++;
      offered_versions.safe_push (versions);
    }
}

GX_DEFINE_CALLBACK (choose_versions) (void *, void *)
{
  auto_vec<cgraph_node *> flat_kernels;
  for (unsigned i = 0; i < offered_versions.length (); i++)
    {
      cgraph_node *kernel = cgraph_node::get ((*offload_funcs)[i]);
      if (cgraph_node *version = choose_version (kernel, offered_versions[i]))
        {
          replace_kernel (kernel, version);
          (*offload_funcs)[i] = version->decl;
          flat_kernels.safe_push (version);
        }
    }
  flat_bodies = new hash_map<int_hash<unsigned, -1U, -2U>, tree>;
  if (!flat_kernels.is_empty ())
    separate_callees (flat_kernels);
  offered_versions.release ();
}

/* GCC compiles callees first, which block-lower.cc needs.  But in finding that
   order it ignores the calls of a function that it has had to inline.  */

GX_DEFINE_CALLBACK (order_callees) (void *, void *)
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (gx_flat_p (node->decl))
      DECL_DISREGARD_INLINE_LIMITS (node->decl) = false;
}
