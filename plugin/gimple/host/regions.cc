/* Model the offload regions of each function, and store the facts on them.

   1. The hook lift_regions builds the model, core/region.h, before anything
      has been rewritten.  An offloadable function is one region; in any other,
      each compute construct is.  A function with neither costs one walk.

   2. The pass "regions" runs when GCC has declared the functions that it
      will outline.  It gives each the facts on the region that it comes from,
      and writes the model to its dump.  Regions are told by their locations,
      so one that has been copied in between has its facts too.

   Neither changes the code.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/pass.h"
#include "gimple/common/stored-facts.h"
#include "gimple/host/hooks.h"
#include "gimple/host/region-lifter.h"

struct function_model
{
  gx_arena arena = {};
  auto_vec<gx_host_region> regions;

  ~function_model () { gx_arena_release (&arena); }
};

/* Return the models that await the pass, by DECL_UID.  There are several only
   if functions are nested, since those are gimplified together.  */

static auto &
pending_models ()
{
  static hash_map<int_hash<unsigned, -1U, -2U>, function_model *> models;
  return models;
}

/* The compute constructs of a function, each with its location.  */
struct construct_search
{
  auto_vec<std::pair<tree, location_t>> found;
  location_t last; /* Of the last statement that had one.  */
};

static tree
find_compute_construct (tree *at, int *walk_subtrees, void *data)
{
  auto *search = static_cast<construct_search *> (data);
  tree_code code = TREE_CODE (*at);
  bool compute_p = code == OMP_TARGET || code == OACC_PARALLEL
                   || code == OACC_KERNELS || code == OACC_SERIAL;
  if (EXPR_HAS_LOCATION (*at))
    search->last = EXPR_LOCATION (*at);
  if (compute_p)
    search->found.safe_push ({ *at, search->last });
  *walk_subtrees = !compute_p && !TYPE_P (*at);
  return NULL_TREE;
}

GX_DEFINE_HOOK (lift_regions) (tree function)
{
  construct_search search = { {}, DECL_SOURCE_LOCATION (function) };
  cgraph_node *node = cgraph_node::get (function);
  if (node && node->offloadable)
    search.found.safe_push ({ function, search.last });
  else
    walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                  find_compute_construct, &search);
  walk_tree_fn find_unknown = [] (tree *at, int *walk_subtrees, void *) {
    *walk_subtrees = !TYPE_P (*at);
    return gx_beyond_model_p (*at) ? *at : NULL_TREE;
  };
  if (search.found.is_empty ()
      || walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                       find_unknown, NULL))
    return;

  auto *model = new function_model;
  gx_expr_lifter lifter (&model->arena, function);
  for (auto [root, location] : search.found)
    model->regions.safe_push (gx_lift_region (lifter, root, location));
  pending_models ().put (DECL_UID (function), model);
}

/* The state of the walk over a function's statements.  */
struct fact_giver
{
  hash_map<int_hash<location_t, UNKNOWN_LOCATION, BUILTINS_LOCATION>,
           gx_word_vec>
      by_location;
  const gx_word_vec *words = nullptr; /* Of the region that the walk is in.  */
};

static tree
give_facts (gimple_stmt_iterator *at, bool *handled_p, walk_stmt_info *info)
{
  fact_giver &giver = *static_cast<fact_giver *> (info->info);
  gimple *stmt = gsi_stmt (*at);
  gomp_target *target = dyn_cast<gomp_target *> (stmt);
  location_t location = LOCATION_LOCUS (gimple_location (stmt));
  const gx_word_vec *outer = giver.words;
  if (!outer && target && is_gimple_omp_offloaded (stmt)
      && location > BUILTINS_LOCATION)
    giver.words = giver.by_location.get (location);

  tree child = target ? gimple_omp_target_child_fn (target)
               : is_a<gimple_statement_omp_taskreg *> (stmt)
                   ? gimple_omp_taskreg_child_fn (stmt)
                   : NULL_TREE;
  if (child && giver.words)
    gx_store_facts (child, *giver.words);
  if (giver.words != outer)
    {
      walk_stmt_info inner = {};
      inner.info = &giver;
      walk_gimple_seq (gimple_omp_body (stmt), give_facts, NULL, &inner);
      giver.words = outer;
      *handled_p = true;
    }
  return NULL_TREE;
}

static void
store_facts (function *fun)
{
  function_model **pending = pending_models ().get (DECL_UID (fun->decl));
  if (!pending)
    return;
  std::unique_ptr<function_model> model (*pending);
  pending_models ().remove (DECL_UID (fun->decl));

  fact_giver giver;
  gx_word_vec words;
  for (const gx_host_region &region : model->regions)
    {
      if (dump_file)
        gx_dump_host_region (dump_file, &region);
      gx_source_facts facts = gx_digest_region (&model->arena, &region);
      words = gx_encode_facts (&model->arena, &facts);
      location_t location = region.items.at[0].place.handle;
      if (region.items.at[0].kind == GX_ITEM_FUNCTION)
        {
          gx_store_facts (fun->decl, words);
          giver.words = &words;
        }
      else if (location > BUILTINS_LOCATION)
        {
          /* The regions of one macro may share a location.  */
          gx_word_vec &all = giver.by_location.get_or_insert (location);
          for (gx_id i = 0; i < words.count; i++)
            gx_push (&model->arena, all, words.at[i]);
        }
    }
  walk_stmt_info info = {};
  info.info = &giver;
  walk_gimple_seq (gimple_body (fun->decl), give_facts, NULL, &info);
}

GX_DEFINE_PASS (regions) = { .run = store_facts };
