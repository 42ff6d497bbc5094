/* Run the independent loops of OpenACC kernels regions in parallel.

   GCC leaves a kernels region to its pass "parloops", which nearly always
   gives up, and the region runs on one thread.  This cuts the region into
   parallel constructs while it is still GENERIC:

       kernels copy(a)                  data copy(a)
         {                                {
           h = dt / 2;                      h = dt / 2;
           for (i = 0; i < n; i++)          parallel loop copy(a)
             a[i] *= h;                       for (i = 0; i < n; i++)
           a[0] = a[1];                         a[i] *= h;
         }                                  parallel num_gangs(1) copy(a)
                                              a[0] = a[1];
                                          }

   1. Lift the whole function, so that it is known which scalars are used after
      the region.
   2. Have core/split.h plan the kernels and their loops.
   3. Build the bands, and then put each kernel in the place of its statements.
      What is left of the region's body is the host's.

   The new constructs are all "kernels" at first, and the data region is an
   empty one that names the variables.  So the gimplifier gives each the
   implicit clauses that it would have given the region.  split-launches.cc
   then turns them into what they are.

   A region without a parallel loop stays GCC's, but for the repair of its
   scalars' implicit clauses.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/split.h"

#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/host/hooks.h"

namespace
{

tree
add_variable (tree *at, int *walk_subtrees, void *data)
{
  if (SSA_VAR_P (*at) || TREE_CODE (*at) == SAVE_EXPR)
    static_cast<hash_set<tree> *> (data)->add (*at);
  *walk_subtrees = !TYPE_P (*at);
  return NULL_TREE;
}

void
add_variables (tree t, hash_set<tree> *set)
{
  walk_tree_without_duplicates (&t, add_variable, set);
}

/* Add to the sets of FUNCTION the variables of CLAUSE.  */

void
survey_clause (gx_split_function &function, tree clause)
{
  omp_clause_code code = OMP_CLAUSE_CODE (clause);
  if (code == OMP_CLAUSE_PRIVATE || code == OMP_CLAUSE_REDUCTION)
    return;
  for (int i = 0; i < omp_clause_num_ops[code]; i++)
    add_variables (OMP_CLAUSE_OPERAND (clause, i), &function.pinned);
  if (code == OMP_CLAUSE_MAP)
    if (tree decl = gx_variable_of (OMP_CLAUSE_DECL (clause)))
      function.mapped.add (decl);
}

/* Add to SET the variables and the SAVE_EXPRs in the sizes of DECL's type.  */

void
survey_sizes (tree decl, hash_set<tree> *set)
{
  for (tree type = TREE_TYPE (decl);
       type && (POINTER_TYPE_P (type) || TREE_CODE (type) == ARRAY_TYPE);
       type = TREE_TYPE (type))
    add_variables (TYPE_SIZE_UNIT (type), set);
}

tree
survey_outer_sizes (tree *at, int *walk_subtrees, void *data)
{
  if (TREE_CODE (*at) == DECL_EXPR)
    survey_sizes (DECL_EXPR_DECL (*at), static_cast<hash_set<tree> *> (data));
  *walk_subtrees = !TYPE_P (*at) && TREE_CODE (*at) != OACC_KERNELS;
  return NULL_TREE;
}

tree
survey_function (tree *at, int *walk_subtrees, void *data)
{
  auto &function = *static_cast<gx_split_function *> (data);
  if (TREE_CODE (*at) == OMP_CLAUSE)
    survey_clause (function, *at);
  else if (TREE_CODE (*at) == DECL_EXPR)
    survey_sizes (DECL_EXPR_DECL (*at), &function.pinned);
  *walk_subtrees = !TYPE_P (*at);
  return NULL_TREE;
}

/* Add to the mapped variables of FUNCTION the scalars that an asynchronous
   construct may copy back later.  */

void
survey_queues (gx_split_function &function)
{
  const gx_item *items = function.uses->items;
  for (gx_id id = 0; id < function.model.items.count; id++)
    if (gx_find_clause (&items[id], "async", NULL))
      {
        gx_scalar_vec all = gx_scalars_in (&function.arena, function.uses,
                                           id + 1, items[id].end);
        for (gx_id i = 0; i < all.count; i++)
          if (tree decl = function[all.at[i].symbol];
              all.at[i].write != GX_NONE
              && (function.pinned.contains (decl)
                  || gx_read_after_p (function.uses, all.at[i].symbol, id,
                                      items[id].end)))
            {
              /* GCC would copy a register back before the kernel has run.  */
              if (TREE_CODE (function.sources.items[id].t) == OACC_KERNELS)
                mark_addressable (gx_object_of (decl));
              function.mapped.add (decl);
            }
      }
}

bool
symbol_mapped_p (void *data, const gx_symbol *symbol)
{
  auto &function = *static_cast<gx_split_function *> (data);
  tree decl = function[symbol], attributes = DECL_ATTRIBUTES (decl);
  return function.mapped.contains (decl) || TREE_THIS_VOLATILE (decl)
         || lookup_attribute ("omp declare target", attributes)
         || lookup_attribute ("omp declare target link", attributes)
         || lookup_attribute ("oacc declare target", attributes);
}

bool
symbol_pinned_p (void *data, const gx_symbol *symbol)
{
  auto &function = *static_cast<gx_split_function *> (data);
  return function.pinned.contains (function[symbol]);
}

bool
symbol_aligned_p (void *data, const gx_symbol *symbol)
{
  auto &function = *static_cast<gx_split_function *> (data);
  return symbol->automatic || !gx_atomic_alignment (function[symbol]);
}

tree
find_effect (tree *at, int *walk_subtrees, void *)
{
  *walk_subtrees = EXPR_P (*at) && TREE_CODE (*at) != SAVE_EXPR;
  tree_code code = TREE_CODE (*at);
  return (code == CALL_EXPR && TREE_SIDE_EFFECTS (*at)) || code == MODIFY_EXPR
                 || code == TARGET_EXPR || code == BIND_EXPR
                 || (code >= PREDECREMENT_EXPR && code <= POSTINCREMENT_EXPR)
             ? *at
             : NULL_TREE;
}

/* Return why the data clause C of the region ITEM of FUNCTION cannot be given
   to each of its kernels, or null.  */

const char *
obstacle_in_map (gx_split_function &function, gx_id item, tree c)
{
  hash_set<tree> inputs;
  for (tree operand : { OMP_CLAUSE_DECL (c), OMP_CLAUSE_SIZE (c) })
    if (walk_tree (&operand, find_effect, NULL, NULL))
      return "a data clause has side effects";
    else if (operand == OMP_CLAUSE_SIZE (c) || !gx_variable_of (operand))
      add_variables (operand, &inputs);
  for (tree decl : inputs)
    if (gx_symbol **symbol = function.exprs.symbols.get (decl);
        symbol && (*symbol)->scalar
        && gx_scalar_in (function.uses, *symbol, item + 1,
                         function.uses->items[item].end)
                   .write
               != GX_NONE)
      return "it changes a variable on which a data clause depends";
  return NULL;
}

/* Return why the region ITEM of FUNCTION must stay whole, or null.  */

const char *
obstacle_in_region (gx_split_function &function, gx_id item)
{
  const gx_item *items = function.uses->items;
  for (gx_id id = item + 1; id < items[item].end; id++)
    if (items[id].kind == GX_ITEM_LABEL && items[id].first_jump < item)
      return "it has a backward goto";
    else if (items[id].kind == GX_ITEM_CONSTRUCT
             && strcmp (items[id].name, "acc loop") != 0
             && strcmp (items[id].name, "acc cache") != 0
             && !startswith (items[id].name, "omp atomic"))
      return "it holds another construct";
  for (tree c = OMP_CLAUSES (function.sources.items[item].t); c;
       c = OMP_CLAUSE_CHAIN (c))
    switch (OMP_CLAUSE_CODE (c))
      {
      case OMP_CLAUSE_MAP:
        if (const char *obstacle = obstacle_in_map (function, item, c))
          return obstacle;
        break;
      case OMP_CLAUSE_IF:
      case OMP_CLAUSE_ASYNC:
      case OMP_CLAUSE_WAIT:
      case OMP_CLAUSE_DEFAULT:
      case OMP_CLAUSE_NUM_GANGS:
      case OMP_CLAUSE_NUM_WORKERS:
      case OMP_CLAUSE_VECTOR_LENGTH:
        break;
      default:
        return "it has a clause that is not handled";
      }
  return NULL;
}

/* A callback of walk_tree that makes "seq" each loop that is not in the set
   DATA.  Its reductions are then plain assignments.  */

tree
make_sequential (tree *at, int *walk_subtrees, void *data)
{
  *walk_subtrees = !TYPE_P (*at);
  if (TREE_CODE (*at) != OACC_LOOP
      || static_cast<hash_set<tree> *> (data)->contains (*at))
    return NULL_TREE;
  tree *link = &OMP_FOR_CLAUSES (*at);
  while (*link)
    if (OMP_CLAUSE_CODE (*link) == OMP_CLAUSE_PRIVATE
        || OMP_CLAUSE_CODE (*link) == OMP_CLAUSE_COLLAPSE
        || OMP_CLAUSE_CODE (*link) == OMP_CLAUSE_TILE)
      link = &OMP_CLAUSE_CHAIN (*link);
    else
      *link = OMP_CLAUSE_CHAIN (*link);
  *link = build_omp_clause (EXPR_LOCATION (*at), OMP_CLAUSE_SEQ);
  return NULL_TREE;
}

/* Return a kernels construct at LOCATION, with BODY and CLAUSES.  */

tree
kernels_construct (location_t location, tree body, tree clauses)
{
  tree t = build2_loc (location, OACC_KERNELS, void_type_node, body, clauses);
  TREE_SIDE_EFFECTS (t) = true;
  return t;
}

/* Return copies of those of CLAUSES that each kernel needs.  Leave out
   "default (present)" if STORES_P, as the host's own arrays are not present.
 */

tree
copy_data_clauses (tree clauses, bool stores_p)
{
  tree copies = NULL_TREE, *link = &copies;
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_MAP
        || (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_DEFAULT && !stores_p
            && OMP_CLAUSE_DEFAULT_KIND (c) == OMP_CLAUSE_DEFAULT_PRESENT))
      {
        *link = copy_node (c);
        for (int i = 0; i < omp_clause_num_ops[OMP_CLAUSE_CODE (c)]; i++)
          OMP_CLAUSE_OPERAND (*link, i)
              = unshare_expr (OMP_CLAUSE_OPERAND (c, i));
        link = &OMP_CLAUSE_CHAIN (*link);
        *link = NULL_TREE;
      }
  return copies;
}

void
note_unwritten (gx_split_function &function, gx_launch_note &note,
                gx_symbol_vec symbols)
{
  for (gx_id i = 0; i < symbols.count; i++)
    note.unwritten.add (DECL_UID (function[symbols.at[i]]));
}

/* Return the host's code that runs BODY as KERNEL of REGION.  */

tree
launch_kernel (gx_split_region &region, const gx_kernel_plan &kernel,
               tree body)
{
  gx_split_function &function = region.function;
  gx_id item = region.plan.region;
  location_t at = function.uses->items[item].place.handle;
  gx_scope host (at), device (at);
  hash_map<tree, tree> names;
  for (gx_id i = 0; i < kernel.locals.count; i++)
    if (tree decl = function[kernel.locals.at[i]]; !names.get (decl))
      names.put (decl, device.replacement (decl));
  for (gx_id i = 0; i < kernel.firstprivates.count; i++)
    {
      tree decl = function[kernel.firstprivates.at[i]];
      names.put (decl, host.replacement (decl));
    }
  walk_tree (&body, make_sequential, &region.built, NULL);
  gx_rename_variables (function, &body, names);
  device.add (body);

  tree clauses = copy_data_clauses (
      OMP_CLAUSES (function.sources.items[item].t), region.plan.stores);
  for (gx_id i = 0; i < kernel.firstprivates.count; i++)
    if (tree decl = function[kernel.firstprivates.at[i]]; names.get (decl))
      {
        host.assign (*names.get (decl), gx_object_of (decl));
        clauses = gx_new_clause (at, OMP_CLAUSE_FIRSTPRIVATE,
                                 *names.get (decl), clauses);
      }
  tree construct = kernels_construct (at, device.finish (), clauses);
  gx_launch_note &note = gx_note_launch (
      construct, kernel.parallel ? GX_LAUNCH_PARALLEL : GX_LAUNCH_SERIAL);
  note_unwritten (function, note, kernel.unwritten);
  region.notes.safe_push (&note);
  host.add (construct);
  return host.finish ();
}

void
build_kernel (gx_split_region &region, const gx_kernel_plan &kernel)
{
  gx_id last = kernel.statements.at[kernel.statements.count - 1];
  tree *slot = region.slots[region.places[last].first];
  gx_scope body (UNKNOWN_LOCATION);
  if (kernel.fetches)
    {
      tree branch = gx_unwrap (*slot), test = COND_EXPR_COND (branch);
      tree zero = build_zero_cst (TREE_TYPE (test));
      gx_scope around (UNKNOWN_LOCATION);
      tree value = around.variable (boolean_type_node);
      COND_EXPR_COND (branch) = value;
      body.location = around.location = EXPR_LOCATION (branch);
      body.assign (value,
                   fold_build2 (NE_EXPR, boolean_type_node, test, zero));
      around.assign (value, boolean_false_node);
      around.add (launch_kernel (
          region, kernel,
          build1 (CLEANUP_POINT_EXPR, void_type_node, body.body)));
      around.add (*slot);
      *slot = around.finish ();
      return;
    }
  for (gx_id i = 0; i < kernel.statements.count; i++)
    {
      const gx_statement_slots &place = region.places[kernel.statements.at[i]];
      body.add (gx_take_slots (region, place.first, place.end));
    }
  *slot = launch_kernel (region, kernel, body.body);
}

/* Return a statement that names each variable that REGION shares with the
   code around it.  */

tree
name_variables (gx_split_region &region)
{
  const gx_uses *uses = region.function.uses;
  gx_id item = region.plan.region;
  gx_scope scope (uses->items[item].place.handle);
  hash_set<const gx_symbol *> seen;
  for (gx_id id = item + 1; id < uses->items[item].end; id++)
    if (const gx_expr *expr = uses->items[id].expr;
        expr && uses->owner[id] < item)
      if (const gx_symbol *symbol = gx_root_symbol (expr);
          symbol && !seen.add (symbol))
        scope.add (region.function[symbol]);
  return scope.finish ();
}

/* A callback of walk_tree that lets kernels initialise the host's constants.
   GCC copies nothing back to a variable that is read-only.  */

tree
make_writable (tree *at, int *walk_subtrees, void *)
{
  if (TREE_CODE (*at) == BIND_EXPR)
    for (tree v = BIND_EXPR_VARS (*at); v; v = DECL_CHAIN (v))
      if (VAR_P (v) && !is_global_var (v))
        {
          TREE_READONLY (v) = false;
          if (tree type = TREE_TYPE (v); is_gimple_reg_type (type))
            TREE_TYPE (v) = build_qualified_type (
                type, TYPE_QUALS (type) & ~TYPE_QUAL_CONST);
        }
  *walk_subtrees = !TYPE_P (*at) && TREE_CODE (*at) != OACC_KERNELS;
  return NULL_TREE;
}

/* Apply the plan of REGION, and return the code that replaces it.  */

tree
apply_split (gx_split_region &region)
{
  const gx_split &plan = region.plan;
  tree node = region.function.sources.items[plan.region].t;
  const gx_split_statement *statements = plan.statements.at;

  auto_vec<gx_overlap_test> tests;
  for (gx_id band = 0; band < plan.bands.count; band++)
    tests.safe_push (gx_build_overlap_test (region, plan.bands.at[band]));

  /* Inner loops come first, so that those around them rename in them too.  */
  for (gx_id s = plan.statements.count - 1; s >= 0; s--)
    if (gx_id band = statements[s].band;
        band != GX_NONE && plan.bands.at[band].loops.at[0] == s)
      gx_build_band (region, plan.bands.at[band], tests[band]);
  for (gx_id k = 0; k < plan.kernels.count; k++)
    build_kernel (region, plan.kernels.at[k]);
  for (gx_id s = plan.statements.count - 1; s >= 0; s--)
    if (statements[s].on_host
        && region.function.uses->items[statements[s].loop].loop.directed)
      gx_build_host_loop (region, s);

  walk_tree (&OMP_BODY (node), make_writable, NULL, NULL);

  /* The host's loops have given the kernels new variables.  */
  for (gx_launch_note *note : region.notes)
    note->next_uid = allocate_decl_uid ();

  gx_scope scope (region.function.uses->items[plan.region].place.handle);
  tree offloads = boolean_true_node;
  if (tree c = omp_find_clause (OMP_CLAUSES (node), OMP_CLAUSE_IF))
    offloads = OMP_CLAUSE_IF_EXPR (c) = scope.hold (
        gx_binary (NE_EXPR, OMP_CLAUSE_IF_EXPR (c), integer_zero_node));
  gx_follow_present_scalars (region.function, scope, &OMP_BODY (node),
                             offloads);
  tree data = kernels_construct (scope.location, name_variables (region),
                                 OMP_CLAUSES (node));
  gx_launch_note &note = gx_note_launch (data, GX_LAUNCH_DATA);
  note.repeats = plan.repeats;
  note.synchronous = plan.synchronous;
  scope.add (data);
  scope.add (OMP_BODY (node));
  return note.code = scope.finish ();
}

/* Return the location of the last statement of KERNEL, in REGION.  Reports
   file a remark under the last kernel that starts before it.  */

location_t
end_of_kernel (gx_split_region &region, const gx_kernel_plan &kernel)
{
  if (!kernel.fetches)
    return region.plan.uses->items[kernel.last_effect].place.handle;
  return EXPR_LOCATION (
      gx_unwrap (*region.slots[region.places[kernel.statements.at[0]].first]));
}

/* Make the remarks on the loops and the kernels of REGION.  */

void
remark_on_plan (gx_split_region &region)
{
  const gx_split &plan = region.plan;
  for (gx_id s = 0; s < plan.statements.count; s++)
    if (const gx_split_statement &loop = plan.statements.at[s];
        loop.kind == GX_SPLIT_LOOP)
      if (const char *text
          = gx_describe_loop_plan (&region.function.arena, &plan, s))
        gx_remark (current_function_decl,
                   plan.uses->items[loop.loop].place.handle, "split-kernels",
                   loop.band != GX_NONE, "%s", text);
  for (gx_id k = 0; plan.bands.count && k < plan.kernels.count; k++)
    if (const char *text
        = gx_describe_kernel_plan (&plan, &plan.kernels.at[k]))
      gx_remark (current_function_decl,
                 end_of_kernel (region, plan.kernels.at[k]), "split-kernels",
                 true, "%s", text);
  if (plan.confined != GX_NONE)
    gx_remark (current_function_decl,
               plan.uses->items[plan.statements.at[plan.confined].first_item]
                   .place.handle,
               "split-kernels", false,
               "kept loops in one gang: the code around them jumps, sets a"
               " pointer or may allocate an array");
}

/* Repair the region ITEM of FUNCTION, which stays GCC's.  */

void
repair_whole_region (gx_split_function &function, gx_id item)
{
  const gx_item *items = function.uses->items;
  note_unwritten (
      function,
      gx_note_launch (function.sources.items[item].t, GX_LAUNCH_WHOLE),
      gx_unwritten_scalars (&function.arena, function.uses, item + 1,
                            items[item].end));
}

tree
find_kernels (tree *at, int *walk_subtrees, void *data)
{
  if (TREE_CODE (*at) == OACC_KERNELS)
    static_cast<vec<tree *> *> (data)->safe_push (at);
  *walk_subtrees = !TYPE_P (*at) && TREE_CODE (*at) != OACC_KERNELS
                   && TREE_CODE (*at) != OACC_PARALLEL
                   && TREE_CODE (*at) != OACC_SERIAL;
  return NULL_TREE;
}

/* Split the region in *SLOT, which is ITEM of FUNCTION.  Return whether that
   was done.  */

bool
split_region (gx_split_function &function, gx_id item, tree *slot)
{
  gx_split_region region (function, item);
  region.obstacle = obstacle_in_region (function, item);
  if (!region.obstacle)
    gx_read_statements (region);
  if (region.obstacle)
    {
      gx_remark (current_function_decl,
                 function.uses->items[item].place.handle, "split-kernels",
                 false, "left the region whole: %s", region.obstacle);
      return false;
    }
  gx_plan_split (&function.arena, &region.plan);
  remark_on_plan (region);
  if (region.plan.bands.count)
    *slot = apply_split (region);
  return region.plan.bands.count;
}

} // namespace

gx_split_function::gx_split_function (tree function) : exprs (&arena, function)
{
  model = gx_lift_region (exprs, function, DECL_SOURCE_LOCATION (function),
                          &sources);
  uses = gx_index_uses (&arena, &model);
  for (auto [decl, symbol] : exprs.symbols)
    decls.put (symbol, decl);
  walk_tree_without_duplicates (&DECL_SAVED_TREE (function), survey_function,
                                this);
  for (tree p = DECL_ARGUMENTS (function); p; p = DECL_CHAIN (p))
    survey_sizes (p, &saved_sizes);
  walk_tree_without_duplicates (&DECL_SAVED_TREE (function),
                                survey_outer_sizes, &saved_sizes);
  survey_queues (*this);
}

gx_split_region::gx_split_region (gx_split_function &function, gx_id item)
    : function (function)
{
  plan.uses = function.uses;
  plan.region = item;
  plan.mapped_p = symbol_mapped_p;
  plan.pinned_p = symbol_pinned_p;
  plan.aligned_p = symbol_aligned_p;
  plan.data = &function;
}

GX_DEFINE_HOOK (split_kernels) (tree decl)
{
  gx_changes changes = gx_function_changes (decl);
  auto_vec<tree *> slots;
  if (flag_openacc && (changes.split_kernels || changes.repair)
      && param_openacc_kernels == OPENACC_KERNELS_PARLOOPS)
    walk_tree_without_duplicates (&DECL_SAVED_TREE (decl), find_kernels,
                                  &slots);
  if (slots.is_empty ())
    return;
  for (tree *slot : slots)
    if (changes.split_kernels)
      gx_prepare_kernels (*slot);

  gx_split_function function (decl);
  for (tree *slot : slots)
    if (auto *items = function.sources.statements.get (*slot))
      if (!(changes.split_kernels
            && split_region (function, items->first, slot))
          && changes.repair)
        repair_whole_region (function, items->first);
}
