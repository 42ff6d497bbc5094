/* Read the directives of a target region for a block kernel, and rewrite a
   copy of it.

   GCC outlines the copy as it does the original, so only two things change.
   A worksharing loop that leaves its schedule open gets a chunk of one, so
   that neighbouring lanes run neighbouring iterations.  And the threads
   combine a reduction among themselves, where GCC has each update the
   original:

                                         { T share = 0;
       #pragma omp for reduction (+: x)    #pragma omp for schedule (static, 1)
       for (...)                      =>   for (...)
         x += a[i];                          share += a[i];
                                           one thread adds all shares to x;
                                           barrier; }

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/flatten-builder.h"

gx_team_routine
gx_routine_called (const gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  if (!callee || !DECL_NAME (callee) || !DECL_EXTERNAL (callee))
    return GX_NO_ROUTINE;
  const char *name = IDENTIFIER_POINTER (DECL_NAME (callee));
  const char prefix[] = "__builtin_";
  return gx_team_routine_of (
      name + (startswith (name, prefix) ? strlen (prefix) : 0));
}

static bool
worksharing_loop_p (const gimple *stmt)
{
  return gimple_code (stmt) == GIMPLE_OMP_FOR
         && gimple_omp_for_kind (stmt) == GF_OMP_FOR_KIND_FOR;
}

/* Return the address of the clauses of STMT, if it is a parallel construct or
   a worksharing loop; else null.  */

static tree *
thread_clauses (gimple *stmt)
{
  if (auto *parallel = dyn_cast<gomp_parallel *> (stmt))
    return gimple_omp_parallel_clauses_ptr (parallel);
  return worksharing_loop_p (stmt) ? gimple_omp_for_clauses_ptr (stmt) : NULL;
}

/* Return the value of the clause CODE among CLAUSES, as gx_block_region has
   it. The gimplifier gives a target the limit 0 if its teams have none, and -1
   if it cannot compute theirs.  */

static int64_t
size_of (tree clauses, omp_clause_code code)
{
  tree clause = omp_find_clause (clauses, code);
  tree value = clause ? OMP_CLAUSE_OPERAND (clause, 0) : integer_zero_node;
  return tree_fits_shwi_p (value) && tree_to_shwi (value) >= 0
             ? tree_to_shwi (value)
             : +GX_AT_RUN_TIME;
}

tree *
gx_unwalked_clauses (gimple *stmt)
{
  switch (gimple_code (stmt))
    {
    case GIMPLE_OMP_MASKED:
      return gimple_omp_masked_clauses_ptr (stmt);
    case GIMPLE_OMP_SCOPE:
      return gimple_omp_scope_clauses_ptr (stmt);
    default:
      return NULL;
    }
}

/* Whether gx_counter_fits_p holds for LOOP and CHUNK.  A collapsed nest is
   counted in the widest type of its variables.  */

static bool
counter_fits_p (gimple *loop, int64_t chunk)
{
  int bits = 0;
  for (size_t i = 0; i < gimple_omp_for_collapse (loop); i++)
    bits = MAX (bits,
                TYPE_PRECISION (TREE_TYPE (gimple_omp_for_index (loop, i))));
  return gx_counter_fits_p (bits,
                            gimple_omp_for_collapse (loop) == 1
                                ? gx_trips_of (as_a<gomp_for *> (loop))
                                : INT64_MAX,
                            chunk);
}

static bool
static_schedule_p (tree schedule)
{
  return (OMP_CLAUSE_SCHEDULE_KIND (schedule) & OMP_CLAUSE_SCHEDULE_MASK)
         == OMP_CLAUSE_SCHEDULE_STATIC;
}

bool
gx_narrow_loop_p (gimple *stmt)
{
  if (!worksharing_loop_p (stmt))
    return false;
  tree schedule
      = omp_find_clause (gimple_omp_for_clauses (stmt), OMP_CLAUSE_SCHEDULE);
  if (schedule && OMP_CLAUSE_SCHEDULE_CHUNK_EXPR (schedule))
    return !counter_fits_p (stmt, size_of (schedule, OMP_CLAUSE_SCHEDULE));
  return !counter_fits_p (
      stmt, !schedule || static_schedule_p (schedule) ? +GX_NO_CLAUSE : 1);
}

/* Whether other TEAMS, which may be null, may update the variable DECL too.  A
   program may leave out the reduction on its teams, as GCC's update is atomic.
 */

static bool
shared_by_teams_p (gimple *teams, tree decl)
{
  if (!teams)
    return false;
  for (tree c = gimple_omp_teams_clauses (teams); c; c = OMP_CLAUSE_CHAIN (c))
    if (OMP_CLAUSE_CODE (c) == OMP_CLAUSE_SHARED
        && OMP_CLAUSE_DECL (c) == decl)
      return true;
  return is_global_var (decl) || omp_privatize_by_reference (decl);
}

/* Whether the statement AT starts an atomic update of a floating-point
   variable that TEAMS share, which may take a compare-and-swap.  */

static bool
contended_update_p (gimple_stmt_iterator at, gimple *teams)
{
  auto *load = dyn_cast<gomp_atomic_load *> (gsi_stmt (at));
  if (!load
      || !SCALAR_FLOAT_TYPE_P (TREE_TYPE (gimple_omp_atomic_load_lhs (load))))
    return false;
  gsi_next (&at);
  if (is_a<gomp_atomic_store *> (gsi_stmt (at)))
    return false;

  tree object = gimple_omp_atomic_load_rhs (load);
  if (TREE_CODE (object) == ADDR_EXPR)
    {
      poly_int64 offset;
      object
          = get_addr_base_and_unit_offset (TREE_OPERAND (object, 0), &offset);
    }
  return object && DECL_P (object) && shared_by_teams_p (teams, object);
}

/* Add to REGION the CLAUSES of a construct that its threads run.  */

static void
read_thread_clauses (gx_block_region &region, tree clauses)
{
  for (tree c = clauses; c; c = OMP_CLAUSE_CHAIN (c))
    switch (OMP_CLAUSE_CODE (c))
      {
      case OMP_CLAUSE_REDUCTION:
        region.wide_reduction |= !gx_register_reduction_p (c);
        break;
      case OMP_CLAUSE_ALLOCATE:
      case OMP_CLAUSE_COPYIN:
      case OMP_CLAUSE_COPYPRIVATE:
      case OMP_CLAUSE_ORDERED:
        region.clause = omp_clause_code_name[OMP_CLAUSE_CODE (c)];
        break;
      default:
        break;
      }
}

/* Add the construct PARALLEL to REGION.  */

static void
read_parallel (gx_block_region &region, gimple *parallel)
{
  int64_t threads = size_of (gimple_omp_parallel_clauses (parallel),
                             OMP_CLAUSE_NUM_THREADS);
  region.parallels++;
  region.sized_parallels += threads != GX_NO_CLAUSE;
  if (region.most_threads != GX_AT_RUN_TIME
      && (threads == GX_AT_RUN_TIME || threads > region.most_threads))
    region.most_threads = threads;
  gx_for_each_statement (
      gimple_omp_body_ptr (parallel), [&] (gimple_stmt_iterator *at) {
        bool inner_p = is_a<gomp_parallel *> (gsi_stmt (*at));
        region.nested |= inner_p;
        return inner_p;
      });
}

/* Add the directive STMT to REGION.  */

static void
read_directive (gx_block_region &region, gimple *stmt)
{
  if (tree *clauses = thread_clauses (stmt))
    read_thread_clauses (region, *clauses);
  switch (gimple_code (stmt))
    {
    case GIMPLE_OMP_TEAMS:
      region.teams_limit
          = size_of (gimple_omp_teams_clauses (stmt), OMP_CLAUSE_THREAD_LIMIT);
      break;
    case GIMPLE_OMP_PARALLEL:
      read_parallel (region, stmt);
      break;
    case GIMPLE_OMP_SINGLE:
      read_thread_clauses (region, gimple_omp_single_clauses (stmt));
      break;
    case GIMPLE_OMP_FOR:
      region.narrow_loop |= gx_narrow_loop_p (stmt);
      if (gimple_omp_for_kind (stmt) == GF_OMP_FOR_KIND_TASKLOOP)
        region.construct = gx_directive_name (stmt);
      else if (gimple_omp_for_kind (stmt) == GF_OMP_FOR_KIND_SIMD
               && !gimple_omp_for_combined_into_p (stmt))
        region.inner_simd_trips = MAX (region.inner_simd_trips,
                                       gx_trips_of (as_a<gomp_for *> (stmt)));
      break;
    case GIMPLE_OMP_ATOMIC_LOAD:
    case GIMPLE_OMP_ATOMIC_STORE:
    case GIMPLE_OMP_MASKED:
    case GIMPLE_OMP_MASTER:
    case GIMPLE_OMP_SCOPE:
      break;
    default:
      region.construct
          = region.construct ? region.construct : gx_directive_name (stmt);
    }
}

gx_block_region
gx_read_block_region (gomp_target *target)
{
  gx_block_region region = {};
  region.target_limit
      = size_of (gimple_omp_target_clauses (target), OMP_CLAUSE_THREAD_LIMIT);
  gimple *teams = NULL;
  auto read_loop_body = [&] (gimple_stmt_iterator *at) {
    region.contends |= contended_update_p (*at, teams);
    return false;
  };
  gx_for_each_statement (
      gimple_omp_body_ptr (target), [&] (gimple_stmt_iterator *at) {
        gimple *stmt = gsi_stmt (*at);
        if (is_a<gomp_teams *> (stmt))
          teams = stmt;
        if (worksharing_loop_p (stmt))
          gx_for_each_statement (gimple_omp_body_ptr (stmt), read_loop_body);
        if (is_gimple_omp (stmt))
          read_directive (region, stmt);
        region.counts
            |= IN_RANGE (gx_routine_called (stmt), GX_ROUTINE_THREAD_NUM,
                         GX_ROUTINE_THREAD_LIMIT);
        return false;
      });
  return region;
}

/* Whether LOOP, which has no schedule, can have one with a chunk of one.  A
   nest that is not rectangular can have none.  */

static bool
takes_chunk_p (gimple *loop)
{
  for (size_t i = 0; i < gimple_omp_for_collapse (loop); i++)
    if (TREE_CODE (gimple_omp_for_initial (loop, i)) == TREE_VEC
        || TREE_CODE (gimple_omp_for_final (loop, i)) == TREE_VEC)
      return false;
  return counter_fits_p (loop, 1);
}

/* Give LOOP a static schedule.  If it has no schedule and KEEP_P, leave it the
   blocks that GCC gives such a loop.  */

static void
make_static (gimple *loop, bool keep_p)
{
  tree *clauses = gimple_omp_for_clauses_ptr (loop);
  tree schedule = omp_find_clause (*clauses, OMP_CLAUSE_SCHEDULE);
  if (schedule ? static_schedule_p (schedule)
               : keep_p || !takes_chunk_p (loop))
    return;
  if (!schedule)
    {
      schedule
          = build_omp_clause (gimple_location (loop), OMP_CLAUSE_SCHEDULE);
      OMP_CLAUSE_CHAIN (schedule) = std::exchange (*clauses, schedule);
    }
  OMP_CLAUSE_SCHEDULE_KIND (schedule) = OMP_CLAUSE_SCHEDULE_STATIC;
  OMP_CLAUSE_SCHEDULE_SIMD (schedule) = false;
  if (!OMP_CLAUSE_SCHEDULE_CHUNK_EXPR (schedule))
    OMP_CLAUSE_SCHEDULE_CHUNK_EXPR (schedule) = integer_one_node;
}

/* Make BODY name the variable TO wherever it names FROM.  */

static void
rename_variable (gimple_seq body, tree from, tree to)
{
  std::pair names (from, to);
  walk_stmt_info info = {};
  info.info = &names;
  walk_tree_fn rename = [] (tree *operand, int *walk_subtrees, void *data) {
    auto [old, fresh] = *static_cast<decltype (names) *> (
        static_cast<walk_stmt_info *> (data)->info);
    if (*operand == old)
      *operand = fresh;
    else if (TREE_CODE (*operand) == ADDR_EXPR
             && get_base_address (TREE_OPERAND (*operand, 0)) == old)
      *operand = unshare_expr (*operand);
    *walk_subtrees = !TYPE_P (*operand);
    return NULL_TREE;
  };
  walk_gimple_seq (body, NULL, rename, &info);
  gx_for_each_statement (&body, [&] (gimple_stmt_iterator *at) {
    if (tree *clauses = gx_unwalked_clauses (gsi_stmt (*at)))
      walk_tree (clauses, rename, &info, NULL);
    return false;
  });
}

/* Return a copy of the reduction CLAUSE for a variable of the thread's own,
   which B declares and initialises, and which BODY is made to use.  */

static tree
privatise (gx_flat_builder &b, tree clause, gimple_seq body)
{
  tree original = OMP_CLAUSE_DECL (clause);
  tree own = b.temporary (TREE_TYPE (original));
  DECL_NAME (own) = DECL_NAME (original);
  DECL_ARTIFICIAL (own) = false;
  TREE_ADDRESSABLE (own) = TREE_ADDRESSABLE (original);
  if (omp_privatize_by_reference (original))
    {
      tree storage = b.temporary (gx_reduction_type (clause));
      TREE_ADDRESSABLE (storage) = true;
      b.assign (own,
                build_fold_addr_expr_with_type (storage, TREE_TYPE (own)));
    }
  rename_variable (body, original, own);
  tree copy = copy_node (clause);
  OMP_CLAUSE_DECL (copy) = own;
  gx_start_reduction (b, copy);
  return copy;
}

/* Whether the variable of CLAUSE is a reduction's that a plain one can
   replace. GCC's own code serves the others.  */

static bool
plain_reduction_p (tree clause)
{
  if (OMP_CLAUSE_CODE (clause) != OMP_CLAUSE_REDUCTION)
    return false;
  tree decl = OMP_CLAUSE_DECL (clause);
  return !DECL_HAS_VALUE_EXPR_P (decl) && !TREE_THIS_VOLATILE (decl)
         && (!omp_privatize_by_reference (decl)
             || TREE_CODE (TREE_TYPE (decl)) == REFERENCE_TYPE);
}

/* Take the reductions from CONSTRUCT, which is in TEAMS.  Return code that
   runs INNER with private shares and then combines them, and waits for that if
   BARRIER_P; or null if there is no reduction.  */

static gimple *
combine_in_team (gimple *construct, gimple *teams, gimple_seq inner,
                 bool barrier_p)
{
  gx_flat_builder b (gimple_location (construct));
  auto_vec<std::pair<tree, tree>> reductions;
  for (tree *at = thread_clauses (construct); *at;)
    if (tree clause = *at; plain_reduction_p (clause))
      {
        reductions.safe_push (
            { clause, privatise (b, clause, gimple_omp_body (construct)) });
        *at = std::exchange (OMP_CLAUSE_CHAIN (clause), NULL_TREE);
      }
    else
      at = &OMP_CLAUSE_CHAIN (clause);
  if (reductions.is_empty ())
    return NULL;

  gimple_seq_add_seq_without_update (&b.seq, inner);
  for (auto [clause, own] : reductions)
    {
      tree decl = OMP_CLAUSE_DECL (clause);
      gx_finish_reduction (b, clause, gx_reduction_share (b, own),
                           GX_BLOCK_REDUCE, shared_by_teams_p (teams, decl));
      if (is_a<gomp_parallel *> (construct))
        {
          tree shared = build_omp_clause (OMP_CLAUSE_LOCATION (clause),
                                          OMP_CLAUSE_SHARED);
          OMP_CLAUSE_DECL (shared) = decl;
          OMP_CLAUSE_CHAIN (shared)
              = std::exchange (*thread_clauses (construct), shared);
        }
    }
  if (barrier_p)
    b.add (
        gimple_build_call (builtin_decl_explicit (BUILT_IN_GOMP_BARRIER), 0));
  return gimple_build_bind (b.temporaries, b.seq, make_node (BLOCK));
}

static bool
nowait_p (const gimple *loop)
{
  return omp_find_clause (gimple_omp_for_clauses (loop), OMP_CLAUSE_NOWAIT);
}

/* Rewrite the construct PARALLEL, which is in TEAMS.  */

static void
rewrite_parallel (gimple *parallel, gimple *teams)
{
  /* After a loop with nowait, a program may count on the next one to give each
     thread the same iterations, also in a callee.  */
  bool combined_p = gimple_omp_parallel_combined_p (parallel), keep_p = false;
  gimple_seq *body = gimple_omp_body_ptr (parallel);
  gx_for_each_statement (body, [&] (gimple_stmt_iterator *at) {
    keep_p |= !combined_p && worksharing_loop_p (gsi_stmt (*at))
              && nowait_p (gsi_stmt (*at));
    return false;
  });

  gx_for_each_statement (body, [&] (gimple_stmt_iterator *at) {
    gimple *loop = gsi_stmt (*at);
    if (!worksharing_loop_p (loop))
      return false;
    make_static (loop, keep_p);

    /* The barrier also keeps the next round from the partial results.  */
    gbind *place = gimple_build_bind (NULL_TREE, NULL, NULL_TREE);
    gsi_replace (at, place, false);
    gimple *code = combine_in_team (
        loop, teams, gimple_seq_alloc_with_stmt (loop), !combined_p);
    gimple_bind_add_stmt (place, code ? code : loop);
    if (code && !nowait_p (loop))
      {
        tree nowait
            = build_omp_clause (gimple_location (loop), OMP_CLAUSE_NOWAIT);
        OMP_CLAUSE_CHAIN (nowait)
            = std::exchange (*thread_clauses (loop), nowait);
      }
    return true;
  });

  /* omplower wants the body to be one bind, with a block.  */
  if (gimple *code = combine_in_team (parallel, teams, *body, false))
    *body = gimple_seq_alloc_with_stmt (code);
}

void
gx_rewrite_block_body (gimple_seq *body)
{
  gimple *teams = NULL;
  gx_for_each_statement (body, [&] (gimple_stmt_iterator *at) {
    gimple *stmt = gsi_stmt (*at);
    if (is_a<gomp_teams *> (stmt))
      teams = stmt;
    else if (is_a<gomp_parallel *> (stmt))
      rewrite_parallel (stmt, teams);
    return is_a<gomp_parallel *> (stmt);
  });
}
