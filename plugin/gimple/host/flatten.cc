/* Give OpenMP regions a flat version or a block version, for the link to
   choose on nvptx.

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
#include "gimple/host/device-code.h"

/* A target construct of the current function that has teams or threads.  */
struct offered_region
{
  gomp_target *original;
  gomp_target *flat, *block; /* Its copies, or null.  */
  gx_block_region facts;     /* Those of BLOCK.  */
  char *refusal;             /* Why it has neither.  */
  tree kernel;               /* What it is outlined to.  */
};

/* A function that is outlined from one of those copies.  */
struct outlined_copy
{
  tree decl;
  const offered_region *region;
  enum
  {
    FLAT,
    BLOCK,
    BODY /* Of a parallel construct in a block version.  */
  } kind;
};

static vec<outlined_copy> outlined_copies;
static vec<offered_region> offered_regions;

/* Some function of the unit has a flat version.  */
static bool any_version_p;

/* GCC's copy would not rename the variables in gx_unwalked_clauses.  So move
   each such list in BODY to an empty single construct before its own.  */

static void
expose_clauses (gimple_seq *body)
{
  gx_for_each_statement (body, [] (gimple_stmt_iterator *at) {
    if (tree *clauses = gx_unwalked_clauses (gsi_stmt (*at)))
      gsi_insert_before_without_update (
          at,
          gimple_build_omp_single (NULL, std::exchange (*clauses, nullptr)),
          GSI_SAME_STMT);
    return false;
  });
}

/* Undo that.  */

static void
restore_clauses (gimple_seq *body)
{
  gx_for_each_statement (body, [] (gimple_stmt_iterator *at) {
    if (tree *clauses = gx_unwalked_clauses (gsi_stmt (*at)))
      {
        gimple_stmt_iterator before = *at;
        gsi_prev (&before);
        *clauses = gimple_omp_single_clauses (gsi_stmt (before));
        gsi_remove (&before, false);
      }
    return false;
  });
}

/* Return a copy of the body of TARGET with its own variables and labels.  GCC
   would let the two share the address in an atomic construct, and rewrite it
   for both.  */

static gimple_seq
copy_region_body (gomp_target *target)
{
  gimple_seq &body = *gimple_omp_body_ptr (target);
  auto_vec<std::pair<gomp_atomic_load *, tree>> atomics;
  gx_for_each_statement (&body, [&] (gimple_stmt_iterator *at) {
    if (auto *load = dyn_cast<gomp_atomic_load *> (gsi_stmt (*at)))
      {
        tree address = gimple_omp_atomic_load_rhs (load);
        atomics.safe_push ({ load, address });
        gimple_omp_atomic_load_set_rhs (load, unshare_expr (address));
      }
    return false;
  });
  expose_clauses (&body);
  gimple_seq copy = copy_gimple_seq_and_replace_locals (body);
  restore_clauses (&body);
  restore_clauses (&copy);
  for (auto [load, address] : atomics)
    gimple_omp_atomic_load_set_rhs (load, address);
  return copy;
}

/* Put a copy of the construct TARGET before it, at AT, and return that.
   REWRITE changes its body.  */

static gomp_target *
insert_copy (gimple_stmt_iterator *at, gomp_target *target,
             void (*rewrite) (gimple_seq *))
{
  gimple_seq body = copy_region_body (target);
  rewrite (&body);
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

/* Whether the region TARGET calls a function that may have a parallel
   construct.  */

static bool
calls_function_p (gomp_target *target)
{
  bool calls_p = false;
  gx_for_each_statement (
      gimple_omp_body_ptr (target), [&] (gimple_stmt_iterator *at) {
        gcall *call = dyn_cast<gcall *> (gsi_stmt (*at));
        tree callee = call ? gimple_call_fndecl (call) : NULL_TREE;
        calls_p |= callee && !fndecl_built_in_p (callee);
        return false;
      });
  return calls_p;
}

/* See that the launch of TARGET has the lanes that REQUEST counts on.  Without
   a limit libgomp launches 8 warps.  */

static void
widen_launch (gomp_target *target, gx_team_request request)
{
  tree clause = omp_find_clause (gimple_omp_target_clauses (target),
                                 OMP_CLAUSE_THREAD_LIMIT);
  if (!clause || gx_team_threads (request) <= GX_USUAL_BLOCK)
    return;
  tree &limit = OMP_CLAUSE_THREAD_LIMIT_EXPR (clause);
  if (TREE_CODE (limit) == INTEGER_CST && tree_int_cst_sgn (limit) <= 0)
    limit = TYPE_MAX_VALUE (integer_type_node);
}

/* Whether TARGET declares a variable of an "allocate" directive.  Its pointer
   names it in an attribute, which a copy of the body would not rename.  */

static bool
allocates_variable_p (gomp_target *target)
{
  bool found_p = false;
  gx_for_each_statement (
      gimple_omp_body_ptr (target), [&] (gimple_stmt_iterator *at) {
        if (gbind *bind = dyn_cast<gbind *> (gsi_stmt (*at)))
          for (tree v = gimple_bind_vars (bind); v; v = DECL_CHAIN (v))
            if (VAR_P (v) && DECL_HAS_VALUE_EXPR_P (v)
                && TREE_CODE_CLASS (TREE_CODE (DECL_VALUE_EXPR (v)))
                       == tcc_reference)
              if (tree pointer = TREE_OPERAND (DECL_VALUE_EXPR (v), 0);
                  VAR_P (pointer))
                found_p |= lookup_attribute ("omp allocate var",
                                             DECL_ATTRIBUTES (pointer))
                           != NULL_TREE;
        return false;
      });
  return found_p;
}

/* Give REGION, which is at AT and has the directives NEST, the copies that it
   can have.  Return null, or why it has none.  */

static const char *
insert_copies (gx_arena *arena, gimple_stmt_iterator *at,
               offered_region &region, const gx_directive_nest &nest)
{
  gomp_target *target = region.original;
  if (!optimize || optimize_debug)
    return "it was compiled with -O0 or -Og";
  if (!gx_function_changes (current_function_decl).flatten)
    return "it was compiled with flattening turned off";
  if (allocates_variable_p (target))
    return "it has an 'allocate' directive";

  gx_block_region facts = gx_read_block_region (target);
  const char *refusal = gx_judge_block_region (arena, &facts);
  if (!nest.refusal)
    region.flat = insert_copy (at, target, gx_flatten_body);
  if (!refusal && (facts.parallels ? !region.flat : calls_function_p (target)))
    {
      region.block = insert_copy (at, target, gx_rewrite_block_body);
      region.facts = facts;

      /* Only the link will know whether a callee counts on the threads.  */
      gx_team_request request = gx_request_team (&facts, false);
      request.counts |= !region.flat && calls_function_p (target);
      widen_launch (target, request);
    }
  return region.flat || (region.block && facts.parallels) ? NULL
         : refusal && facts.parallels                     ? refusal
                                                          : nest.refusal;
}

/* If the statement at AT is a region with teams or threads, copy it or note
   why not.  Return whether it is a region.  */

static bool
offer_region (gimple_stmt_iterator *at)
{
  gomp_target *target = dyn_cast<gomp_target *> (gsi_stmt (*at));
  if (!target || gimple_omp_target_kind (target) != GF_OMP_TARGET_KIND_REGION)
    {
      gx_note_source_traits (gsi_stmt (*at));
      return false;
    }
  tree device = omp_find_clause (gimple_omp_target_clauses (target),
                                 OMP_CLAUSE_DEVICE);
  if (device && OMP_CLAUSE_DEVICE_ANCESTOR (device))
    return true;
  gx_directive_nest nest (gimple_omp_body (target));
  if (!nest.constructs[GX_FLAT_TEAMS] && !nest.constructs[GX_FLAT_PARALLEL])
    return true;
  gx_arena arena = {};
  offered_region region = {};
  region.original = target;
  if (const char *refusal = insert_copies (&arena, at, region, nest))
    region.refusal = xstrdup (refusal);
  gx_arena_release (&arena);
  offered_regions.safe_push (region);
  return true;
}

/* Step 1, for FUN.  */

static void
copy_regions (function *fun)
{
  offered_regions.truncate (0);
  if (!flag_openmp || seen_error () || !gx_offloads_to_p ("nvptx"))
    return;
  gimple_seq body = gimple_body (fun->decl);
  gx_for_each_statement (&body, offer_region);
  gimple_set_body (fun->decl, body);
}

/* Return the number at the end of the name of the outlined function DECL.  */

static long
outlined_number (tree decl)
{
  return strtol (strrchr (IDENTIFIER_POINTER (DECL_NAME (decl)), '.') + 1,
                 NULL, 10);
}

/* Return the function that is outlined from STMT, or null.  */

static tree
outlined_from (gimple *stmt)
{
  if (gomp_target *target = dyn_cast<gomp_target *> (stmt))
    return gimple_omp_target_child_fn (target);
  return is_a<gimple_statement_omp_taskreg *> (stmt)
             ? gimple_omp_taskreg_child_fn (stmt)
             : NULL_TREE;
}

/* Fill outlined_copies, in the order of their numbers.  */

static void
find_outlined_copies ()
{
  outlined_copies.truncate (0);
  for (offered_region &region : offered_regions)
    {
      region.kernel = outlined_from (region.original);
      if (!region.kernel)
        continue;
      if (region.flat)
        outlined_copies.safe_push (
            { outlined_from (region.flat), &region, outlined_copy::FLAT });
      if (!region.block)
        continue;
      outlined_copies.safe_push (
          { outlined_from (region.block), &region, outlined_copy::BLOCK });
      gx_for_each_statement (gimple_omp_body_ptr (region.block),
                             [&] (gimple_stmt_iterator *at) {
                               if (tree body = outlined_from (gsi_stmt (*at)))
                                 outlined_copies.safe_push (
                                     { body, &region, outlined_copy::BODY });
                               return false;
                             });
    }
}

/* Give the outlined function DECL the NUMBER, and a symbol with SUFFIX.  */

static void
rename_outlined (tree decl, long number, const char *suffix)
{
  const char *old = IDENTIFIER_POINTER (DECL_NAME (decl));
  char *symbol = xasprintf ("%.*s.%ld%s", int (strrchr (old, '.') - old), old,
                            number, suffix);
  DECL_NAME (decl)
      = get_identifier_with_length (symbol, strlen (symbol) - strlen (suffix));
  if (*suffix || DECL_ASSEMBLER_NAME_SET_P (decl))
    symtab->change_decl_assembler_name (decl, get_identifier (symbol));
  free (symbol);
}

/* Step 2, for FUN.  A copy takes the name of its original.  */

static void
renumber_regions (function *fun)
{
  find_outlined_copies ();
  if (outlined_copies.is_empty ())
    return;
  auto_vec<long> taken;
  for (const outlined_copy &copy : outlined_copies)
    taken.safe_push (outlined_number (copy.decl));

  auto renumber = [&] (tree decl) {
    if (!decl)
      return;
    long number = outlined_number (decl);
    const long *next = std::lower_bound (taken.begin (), taken.end (), number);
    if (next == taken.end () || *next != number)
      rename_outlined (decl, number - (next - taken.begin ()), "");
  };
  gimple_seq body = gimple_body (fun->decl);
  gx_for_each_statement (&body, [&] (gimple_stmt_iterator *at) {
    renumber (outlined_from (gsi_stmt (*at)));
    if (gimple_code (gsi_stmt (*at)) == GIMPLE_OMP_TASK)
      renumber (gimple_omp_task_copy_fn (gsi_stmt (*at)));
    return false;
  });

  long number = 0;
  for (const outlined_copy &copy : outlined_copies)
    {
      number = copy.kind == outlined_copy::BODY
                   ? number + 1
                   : outlined_number (copy.region->kernel);
      rename_outlined (copy.decl, number,
                       copy.kind == outlined_copy::FLAT ? ".flat" : ".block");
    }
}

/* In the current function, a flat version, answer the calls that ask about
   threads.  GCC has made them all, for the worksharing construct.  */

static void
answer_worksharing ()
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      for (auto [routine, value] :
           { std::pair (GX_ROUTINE_THREAD_NUM, GX_FLAT_THREAD_NUM),
             std::pair (GX_ROUTINE_NUM_THREADS, GX_FLAT_NUM_THREADS) })
        if (gx_routine_called (gsi_stmt (i)) == routine)
          {
            tree result = gimple_call_lhs (gsi_stmt (i));
            gsi_replace (
                &i,
                gimple_build_assign (
                    result, build_int_cst (TREE_TYPE (result), value)),
                false);
          }
}

/* Store the requests of FACTS on the block version DECL.  */

static void
store_request (tree decl, const gx_block_region &facts)
{
  char threads[2][sizeof "-9223372036854775808"];
  for (bool in_callee : { false, true })
    snprintf (threads[in_callee], sizeof *threads, "%" PRId64,
              gx_request_team (&facts, in_callee).threads);
  auto_vec<const char *, 4> words;
  words.quick_push (threads[false]);
  words.quick_push (facts.counts ? "1" : "0");
  words.quick_push (facts.contends ? "1" : "0");
  words.quick_push (threads[true]);
  gx_store (decl, gx_block_format, words);
}

/* Make an ordinary function of COPY.  A version stays until step 4.  */

static void
detach_copy (const outlined_copy &copy)
{
  tree decl = copy.decl;
  DECL_ATTRIBUTES (decl) = remove_attribute (
      "omp target entrypoint", copy_list (DECL_ATTRIBUTES (decl)));
  gx_add_attribute (decl, "omp declare target");
  gx_add_attribute (decl, gx_flat_attribute);
  if (copy.kind == outlined_copy::BODY)
    {
      /* It has the attributes of the function that it was in.  */
      for (const char *name : { "noinline", "noipa" })
        DECL_ATTRIBUTES (decl)
            = remove_attribute (name, DECL_ATTRIBUTES (decl));
      gx_add_attribute (decl, gx_body_attribute);
      gx_add_attribute (decl, "noclone");
      return;
    }

  for (unsigned i = vec_safe_length (offload_funcs); i-- > 0;)
    if ((*offload_funcs)[i] == decl)
      offload_funcs->ordered_remove (i);
  cgraph_node::get (decl)->mark_force_output ();
  any_version_p = true;

  push_cfun (DECL_STRUCT_FUNCTION (decl));
  if (copy.kind == outlined_copy::FLAT)
    answer_worksharing ();
  else
    {
      store_request (decl, copy.region->facts);
      gx_call_parallel_bodies ();
    }
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}

/* Step 3.  A construct in unreachable code has not been outlined.  */

static void
finish_regions (function *)
{
  for (const outlined_copy &copy : outlined_copies)
    if (DECL_STRUCT_FUNCTION (copy.decl)->cfg)
      detach_copy (copy);
  for (const offered_region &region : offered_regions)
    {
      auto_vec<const char *, 1> words;
      if (region.refusal)
        words.quick_push (region.refusal);
      if (region.kernel)
        gx_store (region.kernel, gx_flat_offer_format, words);
      free (region.refusal);
    }
  outlined_copies.truncate (0);
  offered_regions.truncate (0);
}

/* Step 4.  The versions of a kernel that has been deleted go too.  The early
   optimisers have run, so from now on a parallel region may be inlined.  */

static void
attach_versions (function *)
{
  if (!any_version_p)
    return;
  hash_map<tree, cgraph_node *> kernels;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (gx_stored_version (node->decl, gx_flat_offer_format))
      kernels.put (DECL_NAME (node->decl), node);
  FOR_EACH_DEFINED_FUNCTION (node)
    if (gx_parallel_body_p (node->decl))
      {
        DECL_UNINLINABLE (node->decl) = false;
        DECL_DISREGARD_INLINE_LIMITS (node->decl) = true;
      }
    else if (gx_flat_p (node->decl))
      {
        node->force_output = false;
        if (cgraph_node **kernel = kernels.get (DECL_NAME (node->decl)))
          {
            (*kernel)->create_reference (node, IPA_REF_ADDR);
            node->mark_address_taken ();
          }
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
