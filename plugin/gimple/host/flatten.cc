/* Give OpenMP regions a flat version, for the link to choose on nvptx.

   gimple/common/flat.h says what the object then holds.  The flat version must
   take its data as GCC's version does, and the sure way to that is to let GCC
   outline it too.  So:

   1. Before omplower, a copy of the target construct is put before the
      original, where it never runs, and the nest in it is rewritten:

                                  never = false;
                                  if (never)
        #pragma omp target   =>     #pragma omp target
          NEST                        LOOP OVER LANES
                                  #pragma omp target
                                    NEST

   2. After omplower, the outlined functions get back the numbers that they
      would have had without the copies.

   3. After ompexp, each copy stops being a kernel.  The first optimisers
      delete its launch.

   4. While the object is written, each kernel refers to its flat version.

   5. The references are then dropped, so that the host's own code has nothing
      of all this.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/flatten.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"

/* A target construct of the current function that has teams or threads.  */
struct offered_region
{
  gomp_target *original;
  gomp_target *copy;    /* Null if it has been declined...  */
  char *refusal;        /* ...for this reason.  */
  tree kernel, version; /* What the two are outlined to.  */
};

static vec<offered_region> offered_regions;

/* Some function of the unit has a flat version.  */
static bool any_version_p;

/* Call VISIT for each statement of BODY, with its iterator, until it returns
   true for one, whose insides are then skipped.  */

template <typename Visitor>
static void
for_each_statement (gimple_seq *body, Visitor visit)
{
  walk_stmt_info info = {};
  info.info = &visit;
  walk_gimple_seq_mod (
      body,
      [] (gimple_stmt_iterator *at, bool *handled_p, walk_stmt_info *walk) {
        *handled_p = (*static_cast<Visitor *> (walk->info)) (at);
        return NULL_TREE;
      },
      NULL, &info);
}

/* Return a copy of BODY with its own variables and labels.  GCC would let the
   two share the address in an atomic construct, and rewrite it for both.  */

static gimple_seq
copy_region_body (gimple_seq body)
{
  auto_vec<std::pair<gomp_atomic_load *, tree>> atomics;
  for_each_statement (&body, [&] (gimple_stmt_iterator *at) {
    if (auto *load = dyn_cast<gomp_atomic_load *> (gsi_stmt (*at)))
      {
        tree address = gimple_omp_atomic_load_rhs (load);
        atomics.safe_push ({ load, address });
        gimple_omp_atomic_load_set_rhs (load, unshare_expr (address));
      }
    return false;
  });
  gimple_seq copy = copy_gimple_seq_and_replace_locals (body);
  for (auto [load, address] : atomics)
    gimple_omp_atomic_load_set_rhs (load, address);
  return copy;
}

/* Put a flat copy of the construct TARGET before it, at AT, and return it.  */

static gomp_target *
insert_flat_copy (gimple_stmt_iterator *at, gomp_target *target)
{
  gimple_seq body = copy_region_body (gimple_omp_body (target));
  gx_flatten_body (&body);
  gomp_target *copy = gimple_build_omp_target (
      body, GF_OMP_TARGET_KIND_REGION,
      unshare_expr (gimple_omp_target_clauses (target)));
  location_t location = gimple_location (target);
  gimple_set_location (copy, location);

  tree never = create_tmp_var_raw (boolean_type_node, "never");
  DECL_CONTEXT (never) = current_function_decl;
  DECL_SEEN_IN_BIND_EXPR_P (never) = true;
  tree launch = create_artificial_label (location);
  tree skip = create_artificial_label (location);
  gimple_seq guarded = NULL;
  for (gimple *stmt : std::initializer_list<gimple *>{
           gimple_build_assign (never, boolean_false_node),
           gimple_build_cond (NE_EXPR, never, boolean_false_node, launch,
                              skip),
           gimple_build_label (launch), copy, gimple_build_label (skip) })
    gimple_seq_add_stmt_without_update (&guarded, stmt);
  gsi_insert_before_without_update (
      at, gimple_build_bind (never, guarded, NULL_TREE), GSI_SAME_STMT);
  return copy;
}

/* If the statement at AT is a region with teams or threads, copy it or note
   why not.  Return whether it is a region.  */

static bool
offer_region (gimple_stmt_iterator *at)
{
  gomp_target *target = dyn_cast<gomp_target *> (gsi_stmt (*at));
  if (!target || gimple_omp_target_kind (target) != GF_OMP_TARGET_KIND_REGION)
    return false;
  gx_directive_nest nest (gimple_omp_body (target));
  if (!nest.constructs[GX_FLAT_TEAMS] && !nest.constructs[GX_FLAT_PARALLEL])
    return true;
  const char *refusal = !optimize || optimize_debug
                            ? "it was compiled with -O0 or -Og"
                        : !gx_function_changes (current_function_decl).flatten
                            ? "it was compiled with flattening turned off"
                            : nest.refusal;
  offered_regions.safe_push (
      { target, refusal ? NULL : insert_flat_copy (at, target),
        refusal ? xstrdup (refusal) : NULL, NULL_TREE, NULL_TREE });
  return true;
}

/* Step 1, for FUN.  */

static void
copy_regions (function *fun)
{
  offered_regions.truncate (0);

  /* The driver names the offload targets here, and omp_max_simt_vf reads them
     too, but only when optimising.  */
  const char *targets = getenv ("OFFLOAD_TARGET_NAMES");
  if (!flag_openmp || seen_error () || !targets || !strstr (targets, "nvptx"))
    return;
  gimple_seq body = gimple_body (fun->decl);
  for_each_statement (&body, offer_region);
  gimple_set_body (fun->decl, body);
}

/* Return the number at the end of the name of the outlined function DECL.  */

static long
outlined_number (tree decl)
{
  return strtol (strrchr (IDENTIFIER_POINTER (DECL_NAME (decl)), '.') + 1,
                 NULL, 10);
}

/* Step 2, for FUN.  A flat version takes the name of its kernel, which comes
   next.  */

static void
renumber_regions (function *fun)
{
  auto_vec<long> taken;
  for (offered_region &region : offered_regions)
    {
      region.kernel = gimple_omp_target_child_fn (region.original);
      if (region.copy
          && (region.version = gimple_omp_target_child_fn (region.copy)))
        taken.safe_push (outlined_number (region.version));
    }
  if (taken.is_empty ())
    return;

  auto renumber = [&] (tree decl) {
    if (!decl)
      return;
    long number = outlined_number (decl);
    number -= std::lower_bound (taken.begin (), taken.end (), number)
              - taken.begin ();
    const char *old = IDENTIFIER_POINTER (DECL_NAME (decl));
    char *name
        = xasprintf ("%.*s.%ld", int (strrchr (old, '.') - old), old, number);
    DECL_NAME (decl) = get_identifier (name);
    free (name);
    if (DECL_ASSEMBLER_NAME_SET_P (decl))
      symtab->change_decl_assembler_name (decl, DECL_NAME (decl));
  };
  gimple_seq body = gimple_body (fun->decl);
  for_each_statement (&body, [&] (gimple_stmt_iterator *at) {
    gimple *stmt = gsi_stmt (*at);
    if (gomp_target *target = dyn_cast<gomp_target *> (stmt))
      renumber (gimple_omp_target_child_fn (target));
    else if (is_a<gimple_statement_omp_taskreg *> (stmt))
      renumber (gimple_omp_taskreg_child_fn (stmt));
    if (gimple_code (stmt) == GIMPLE_OMP_TASK)
      renumber (gimple_omp_task_copy_fn (stmt));
    return false;
  });
  for (const offered_region &region : offered_regions)
    if (region.version)
      {
        char *symbol = concat (IDENTIFIER_POINTER (DECL_NAME (region.version)),
                               ".flat", NULL);
        symtab->change_decl_assembler_name (region.version,
                                            get_identifier (symbol));
        free (symbol);
      }
}

/* Make an ordinary function of the outlined copy VERSION, which stays until
   step 4.  Its only calls that ask about threads are those that GCC has made
   for the worksharing construct.  */

static void
detach_version (tree version)
{
  for (unsigned i = vec_safe_length (offload_funcs); i-- > 0;)
    if ((*offload_funcs)[i] == version)
      offload_funcs->ordered_remove (i);
  tree attributes = remove_attribute ("omp target entrypoint",
                                      copy_list (DECL_ATTRIBUTES (version)));
  for (const char *name : { "omp declare target", gx_flat_attribute })
    attributes = tree_cons (get_identifier (name), NULL_TREE, attributes);
  DECL_ATTRIBUTES (version) = attributes;
  cgraph_node::get (version)->mark_force_output ();
  any_version_p = true;

  push_cfun (DECL_STRUCT_FUNCTION (version));
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      for (auto [code, value] :
           { std::pair (BUILT_IN_OMP_GET_THREAD_NUM, GX_FLAT_THREAD_NUM),
             std::pair (BUILT_IN_OMP_GET_NUM_THREADS, GX_FLAT_NUM_THREADS) })
        if (gimple_call_builtin_p (gsi_stmt (i), code))
          {
            tree result = gimple_call_lhs (gsi_stmt (i));
            gsi_replace (
                &i,
                gimple_build_assign (
                    result, build_int_cst (TREE_TYPE (result), value)),
                false);
          }
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}

/* Step 3.  A region in unreachable code has not been outlined.  */

static void
finish_regions (function *)
{
  for (const offered_region &region : offered_regions)
    {
      auto_vec<const char *, 1> words;
      if (region.refusal)
        words.quick_push (region.refusal);
      if (region.kernel)
        gx_store (region.kernel, gx_flat_offer_format, words);
      if (region.version && DECL_STRUCT_FUNCTION (region.version)->cfg)
        detach_version (region.version);
      free (region.refusal);
    }
  offered_regions.truncate (0);
}

/* Step 4.  The flat version of a kernel that has been deleted goes too.  */

static void
attach_versions (function *)
{
  if (!any_version_p)
    return;
  hash_map<tree, cgraph_node *> versions;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (gx_flat_p (node->decl))
      {
        versions.put (DECL_NAME (node->decl), node);
        node->force_output = false;
      }
  FOR_EACH_DEFINED_FUNCTION (node)
    if (cgraph_node **version = versions.get (DECL_NAME (node->decl));
        version && *version != node)
      {
        node->create_reference (*version, IPA_REF_ADDR);
        (*version)->mark_address_taken ();
      }
}

GX_DEFINE_PASS (flatten) = { .run = copy_regions };
GX_DEFINE_PASS (flatten_names) = { .run = renumber_regions };
GX_DEFINE_PASS (flatten_detach) = { .run = finish_regions };
GX_DEFINE_PASS (flatten_attach) = { .run = attach_versions };

/* The first half of step 5.  */

static void
drop_references ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (gx_flat_p (node->decl))
      node->remove_all_referring ();
}

/* With -flto, GCC writes the host's code right after the device's, and calls
   nothing in between but the hooks that write summaries.  */

static void
write_no_summary ()
{
  if (!lto_stream_offload_p)
    drop_references ();
}

/* Step 5, as the first pass after the object has been written.  */
class drop_versions_pass : public ipa_opt_pass_d
{
public:
  drop_versions_pass ()
      : ipa_opt_pass_d ({ IPA_PASS, "*gpuxform_flatten_drop", OPTGROUP_NONE,
                          TV_NONE, 0, 0, 0, 0, 0 },
                        g, NULL, write_no_summary, NULL, NULL, NULL, NULL, 0,
                        NULL, NULL)
  {
  }

  bool
  gate (function *) final
  {
    return any_version_p;
  }

  unsigned
  execute (function *) final
  {
    /* Streaming leaves this, and a body that has it cannot be freed.  */
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
      free_dominance_info (node->get_fun (), CDI_DOMINATORS);
    drop_references ();
    any_version_p = false;
    return TODO_remove_functions;
  }
};

GX_DEFINE_CALLBACK (await_flat_versions) (void *, void *)
{
  register_pass (new drop_versions_pass, PASS_POS_INSERT_BEFORE, "analyzer",
                 1);
}

/* GATE points to whether the current pass is to run.  A flat version draws no
   warning, as its kernel draws the same.  */

GX_DEFINE_CALLBACK (hide_flat_versions) (void *gate, void *)
{
  if (any_version_p && current_pass->name && cfun && gx_flat_p (cfun->decl))
    for (const char *word : { "warn", "waccess", "walloca" })
      if (strstr (current_pass->name, word))
        *static_cast<bool *> (gate) = false;
}
