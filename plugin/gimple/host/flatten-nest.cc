/* Read the nest of directives in a target region, for a flat kernel.

   The gimplifier has split a combined construct into

     teams { distribute { parallel { for { simd { BODY } } } } }

   or a part of that, with each clause on the constructs to which it applies.
   Separate directives come to the same.  Only the innermost loop has the body;
   the others repeat its bounds.

   The code between the constructs, which mostly computes bounds, will be run
   by every lane, and before any variable is privatised.  So it may only set
   variables that are declared in the region.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/flatten.h"

/* Return the user's name for DECL.  */

static const char *
name_of (tree decl)
{
  return DECL_P (decl) && DECL_NAME (decl)
             ? lang_hooks.decl_printable_name (decl, 0)
             : "a temporary";
}

/* Return the level of STMT in a nest, or -1 if it cannot be in one.  */

static int
level_of (const gimple *stmt)
{
  if (gimple_code (stmt) == GIMPLE_OMP_TEAMS)
    return GX_FLAT_TEAMS;
  if (gimple_code (stmt) == GIMPLE_OMP_PARALLEL)
    return GX_FLAT_PARALLEL;
  if (gimple_code (stmt) != GIMPLE_OMP_FOR)
    return -1;
  switch (gimple_omp_for_kind (stmt))
    {
    case GF_OMP_FOR_KIND_DISTRIBUTE:
      return GX_FLAT_DISTRIBUTE;
    case GF_OMP_FOR_KIND_FOR:
      return GX_FLAT_FOR;
    case GF_OMP_FOR_KIND_SIMD:
      return GX_FLAT_SIMD;
    default:
      return -1;
    }
}

const char *
gx_directive_name (const gimple *stmt)
{
  if (gimple_code (stmt) == GIMPLE_OMP_FOR)
    return level_of (stmt) < 0 ? "taskloop" : "loop";
  return gimple_code_name[gimple_code (stmt)] + strlen ("gimple_omp_");
}

static tree
clauses_of (const gimple *stmt)
{
  return gimple_code (stmt) == GIMPLE_OMP_TEAMS
             ? gimple_omp_teams_clauses (stmt)
         : gimple_code (stmt) == GIMPLE_OMP_PARALLEL
             ? gimple_omp_parallel_clauses (stmt)
             : gimple_omp_for_clauses (stmt);
}

/* Return what is known of whether VALUE is 1.  If it is null, that is ABSENT.
 */

static gx_unity
unity_of (tree value, gx_unity absent)
{
  return !value                             ? absent
         : TREE_CODE (value) != INTEGER_CST ? GX_MAYBE_ONE
         : integer_onep (value)             ? GX_IS_ONE
                                            : GX_NOT_ONE;
}

int64_t
gx_trips_of (gomp_for *loop)
{
  tree first = gimple_omp_for_initial (loop, 0);
  tree bound = gimple_omp_for_final (loop, 0);
  tree step = TREE_OPERAND (gimple_omp_for_incr (loop, 0), 1);
  if (TREE_CODE (first) != INTEGER_CST || TREE_CODE (bound) != INTEGER_CST
      || TREE_CODE (step) != INTEGER_CST || integer_zerop (step))
    return INT64_MAX;
  widest_int trips = wi::abs (wi::sdiv_trunc (
      wi::to_widest (bound) - wi::to_widest (first), wi::to_widest (step)));
  return wi::fits_shwi_p (trips) ? trips.to_shwi () : INT64_MAX;
}

tree
gx_directive_nest::clause (gx_flat_level level, omp_clause_code code) const
{
  return constructs[level]
             ? omp_find_clause (clauses_of (constructs[level]), code)
             : NULL_TREE;
}

/* Note REASON against the nest, unless there is one already.  */

void
gx_directive_nest::refuse (const char *reason)
{
  refusal = refusal ? refusal : reason;
}

/* A callback of walk_gimple_seq for all statements of the region, which
   refuses the directives that need real threads or warps.  */

tree
gx_directive_nest::read_body (gimple_stmt_iterator *at, bool *,
                              walk_stmt_info *info)
{
  gx_directive_nest &nest = *static_cast<gx_directive_nest *> (info->info);
  gimple *stmt = gsi_stmt (*at);
  int level = level_of (stmt);
  if (gx_routine_called (stmt) == GX_ROUTINE_THREAD_NUM
      || gx_routine_called (stmt) == GX_ROUTINE_NUM_THREADS)
    nest.refuse (gx_format (
        &nest.m_arena, "it calls '%s', which tells how threads are mapped",
        name_of (gimple_call_fndecl (stmt))));
  else if (!is_gimple_omp (stmt)
           || (level >= 0 && nest.constructs[level] == stmt)
           || gimple_code (stmt) == GIMPLE_OMP_ATOMIC_LOAD
           || gimple_code (stmt) == GIMPLE_OMP_ATOMIC_STORE)
    return NULL_TREE;
  else if (level == GX_FLAT_SIMD)
    nest.facts.inner_simd_trips = MAX (nest.facts.inner_simd_trips,
                                       gx_trips_of (as_a<gomp_for *> (stmt)));
  else
    nest.refuse (gx_format (&nest.m_arena, "it has an inner '%s' construct",
                            gx_directive_name (stmt)));
  return NULL_TREE;
}

/* A callback of walk_gimple_op for the code between the constructs.  */

tree
gx_directive_nest::read_operand (tree *operand, int *, void *data)
{
  gx_directive_nest &nest = *static_cast<gx_directive_nest *> (
      static_cast<walk_stmt_info *> (data)->info);
  if (nest.m_depth < GX_FLAT_PARALLEL && !nest.loop
      && (TREE_CODE (*operand) == MEM_REF
          || ((VAR_P (*operand) || TREE_CODE (*operand) == PARM_DECL)
              && !nest.m_locals.contains (*operand))))
    nest.m_loads_p = true;
  for (const copy &made : nest.m_copies)
    if (OMP_CLAUSE_DECL (made.clause) == *operand
        && made.sharing != GX_FLAT_FIRSTPRIVATE && made.level <= nest.m_depth)
      nest.refuse (gx_format (&nest.m_arena,
                              "the private '%s' is used outside its loop",
                              name_of (*operand)));
  return NULL_TREE;
}

/* Read STMT, which stands between the constructs.  BOUNDS_P says that it
   computes the bounds of a loop, which OpenMP lets be evaluated any number of
   times.  */

void
gx_directive_nest::read_statement (gimple *stmt, bool bounds_p)
{
  if (is_gimple_debug (stmt) || gimple_clobber_p (stmt))
    return;
  bool repeatable_p = true;
  switch (gimple_code (stmt))
    {
    case GIMPLE_LABEL:
      m_locals.add (gimple_label_label (as_a<glabel *> (stmt)));
      break;
    case GIMPLE_GOTO:
      repeatable_p = !m_locals.contains (gimple_goto_dest (stmt));
      break;
    case GIMPLE_COND:
      repeatable_p
          = !m_locals.contains (gimple_cond_true_label (as_a<gcond *> (stmt)))
            && !m_locals.contains (
                gimple_cond_false_label (as_a<gcond *> (stmt)));
      break;
    case GIMPLE_ASSIGN:
    case GIMPLE_CALL:
      repeatable_p = bounds_p || !gimple_has_side_effects (stmt);
      if (tree target = gimple_get_lhs (stmt))
        {
          target = get_base_address (target);
          repeatable_p
              &= TREE_CODE (target) == SSA_NAME || m_locals.contains (target);
          if (repeatable_p && !loop && !bounds_p && VAR_P (target)
              && !DECL_ARTIFICIAL (target))
            {
              m_preset.safe_push (target);
              if (m_depth < GX_FLAT_PARALLEL)
                m_assigned = target;
            }
        }
      break;
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
      break;
    default:
      repeatable_p = false;
    }
  if (!repeatable_p)
    refuse ("it has code outside its loop that cannot run on every lane");
  walk_stmt_info info = {};
  info.info = this;
  walk_gimple_op (stmt, read_operand, &info);
}

/* NOLINTBEGIN(misc-no-recursion): it follows the nesting of the source.  */

/* Read SEQ, which stands between the constructs or holds the next one.
   BOUNDS_P is as for read_statement.  */

void
gx_directive_nest::read_sequence (gimple_seq seq, bool bounds_p)
{
  for (gimple_stmt_iterator i = gsi_start (seq); !gsi_end_p (i); gsi_next (&i))
    {
      gimple *stmt = gsi_stmt (i);
      int level = level_of (stmt);
      if (gbind *bind = dyn_cast<gbind *> (stmt))
        {
          for (tree v = gimple_bind_vars (bind); v; v = DECL_CHAIN (v))
            if (VAR_P (v) && !is_global_var (v))
              m_locals.add (v);
          read_sequence (gimple_bind_body (bind), bounds_p);
        }
      else if (gimple_code (stmt) == GIMPLE_TRY)
        {
          read_sequence (gimple_try_eval (stmt), bounds_p);
          read_sequence (gimple_try_cleanup (stmt), bounds_p);
        }
      else if (level >= 0 && facts.levels >> level == 0 && !loop)
        read_construct (stmt, gx_flat_level (level));
      else if (level >= 0)
        refuse ("it has more than one loop construct");
      else if (!is_gimple_omp (stmt))
        read_statement (stmt, bounds_p);
      else
        refuse (gx_format (&m_arena, "it has an inner '%s' construct",
                           gx_directive_name (stmt)));
    }
}

/* Read CLAUSE of the construct at LEVEL.  */

void
gx_directive_nest::read_clause (tree clause, gx_flat_level level)
{
  unsigned sharing = 0;
  switch (OMP_CLAUSE_CODE (clause))
    {
    case OMP_CLAUSE_PRIVATE:
      sharing = GX_FLAT_PRIVATE;
      break;
    case OMP_CLAUSE_FIRSTPRIVATE:
      sharing = GX_FLAT_FIRSTPRIVATE;
      break;
    case OMP_CLAUSE_LASTPRIVATE:
      sharing = GX_FLAT_LASTPRIVATE;
      if (OMP_CLAUSE_LASTPRIVATE_CONDITIONAL (clause))
        refuse ("it has a conditional 'lastprivate' clause");
      break;
    case OMP_CLAUSE_REDUCTION:
      sharing = GX_FLAT_REDUCTION;
      if (!gx_register_reduction_p (clause))
        refuse ("it has a reduction that is not a built-in one on a scalar");
      break;
    case OMP_CLAUSE_LINEAR:
      /* That of a simd loop's own index is predetermined.  */
      sharing = OMP_CLAUSE_LINEAR_NO_COPYOUT (clause) ? GX_FLAT_PRIVATE
                                                      : GX_FLAT_LASTPRIVATE;
      if (level != GX_FLAT_SIMD || !OMP_CLAUSE_LINEAR_NO_COPYIN (clause))
        refuse ("it has a 'linear' clause");
      break;
    case OMP_CLAUSE_ALIGNED:
    case OMP_CLAUSE_BIND:
    case OMP_CLAUSE_COLLAPSE:
    case OMP_CLAUSE_DEFAULT:
    case OMP_CLAUSE_DIST_SCHEDULE:
    case OMP_CLAUSE_IF:
    case OMP_CLAUSE_NONTEMPORAL:
    case OMP_CLAUSE_NOWAIT:
    case OMP_CLAUSE_NUM_TEAMS:
    case OMP_CLAUSE_NUM_THREADS:
    case OMP_CLAUSE_ORDER:
    case OMP_CLAUSE_PROC_BIND:
    case OMP_CLAUSE_SAFELEN:
    case OMP_CLAUSE_SCHEDULE:
    case OMP_CLAUSE_SHARED:
    case OMP_CLAUSE_SIMDLEN:
    case OMP_CLAUSE_THREAD_LIMIT:
      break;
    default:
      refuse (gx_format (&m_arena, "it has the clause '%s'",
                         omp_clause_code_name[OMP_CLAUSE_CODE (clause)]));
    }
  if (sharing)
    m_copies.safe_push ({ clause, level, sharing });
}

/* Read the construct STMT, which is at LEVEL, and those inside it.  */

void
gx_directive_nest::read_construct (gimple *stmt, gx_flat_level level)
{
  constructs[level] = stmt;
  facts.levels |= 1U << level;
  gomp_for *as_loop = dyn_cast<gomp_for *> (stmt);
  if (as_loop)
    read_sequence (gimple_omp_for_pre_body (as_loop), true);
  for (tree c = clauses_of (stmt); c; c = OMP_CLAUSE_CHAIN (c))
    read_clause (c, level);

  if (as_loop && !gimple_omp_for_combined_p (as_loop))
    loop = as_loop;
  else
    {
      int outer = std::exchange (m_depth, level);
      read_sequence (gimple_omp_body (stmt), false);
      m_depth = outer;
    }
}

/* NOLINTEND(misc-no-recursion) */

/* Refuse the loops whose iterations flatten-loop.cc cannot count.  */

void
gx_directive_nest::read_loop ()
{
  for (unsigned i = 0; i < gimple_omp_for_collapse (loop); i++)
    if (TREE_CODE (gimple_omp_for_initial (loop, i)) == TREE_VEC
        || TREE_CODE (gimple_omp_for_final (loop, i)) == TREE_VEC)
      refuse ("its collapsed loops are not rectangular");
    else if (TYPE_PRECISION (TREE_TYPE (gimple_omp_for_index (loop, i))) > 64)
      refuse ("its index has more than 64 bits");
    else if (gimple_omp_for_cond (loop, i) == NE_EXPR
             && TREE_CODE (TREE_OPERAND (gimple_omp_for_incr (loop, i), 1))
                    != INTEGER_CST)
      refuse ("the direction of its loop is not known");
}

/* Fill VARIABLES from the clauses of all levels.  */

void
gx_directive_nest::merge_clauses ()
{
  hash_set<tree> merged;
  for (unsigned i = m_copies.length (); i-- > 0;)
    {
      const copy &innermost = m_copies[i];
      tree decl = OMP_CLAUSE_DECL (innermost.clause);
      if (merged.add (decl))
        continue;
      unsigned inner = 0, outer = 0;
      for (const copy &other : m_copies)
        if (OMP_CLAUSE_DECL (other.clause) == decl)
          {
            bool other_operator_p
                = other.sharing & innermost.sharing & GX_FLAT_REDUCTION
                  && OMP_CLAUSE_REDUCTION_CODE (other.clause)
                         != OMP_CLAUSE_REDUCTION_CODE (innermost.clause);
            (other.level == innermost.level ? inner : outer)
                |= other_operator_p ? unsigned (GX_FLAT_PRIVATE)
                                    : other.sharing;
          }
      unsigned sharing = gx_flat_sharing (inner, outer);
      if (!sharing)
        refuse (gx_format (&m_arena, "'%s' is in two data-sharing clauses",
                           name_of (decl)));
      facts.reductions += sharing == GX_FLAT_REDUCTION;
      variables.safe_push ({ innermost.clause, sharing });
    }
}

/* Note which levels have a static schedule, and which a given size.  */

void
gx_directive_nest::read_schedules ()
{
  tree schedule = clause (GX_FLAT_FOR, OMP_CLAUSE_SCHEDULE);
  if (schedule
      && (OMP_CLAUSE_SCHEDULE_KIND (schedule) & OMP_CLAUSE_SCHEDULE_MASK)
             != OMP_CLAUSE_SCHEDULE_STATIC)
    schedule = NULL_TREE;
  auto note = [this] (gx_flat_level level, tree found) {
    facts.static_levels |= bool (found) << level;
    facts.block_levels |= (found && !OMP_CLAUSE_OPERAND (found, 0)) << level;
  };
  note (GX_FLAT_FOR, schedule);
  note (GX_FLAT_DISTRIBUTE,
        clause (GX_FLAT_DISTRIBUTE, OMP_CLAUSE_DIST_SCHEDULE));
  if (clause (GX_FLAT_TEAMS, OMP_CLAUSE_NUM_TEAMS))
    facts.counted_levels |= 1U << GX_FLAT_TEAMS;
  if (clause (GX_FLAT_PARALLEL, OMP_CLAUSE_NUM_THREADS))
    facts.counted_levels |= 1U << GX_FLAT_PARALLEL;
}

/* Look for a variable that has a value when the loop starts, and that the loop
   sets, or could set through its address.  */

void
gx_directive_nest::find_carried ()
{
  hash_set<tree> written;
  walk_stmt_info info = {};
  info.info = &written;
  walk_gimple_seq (
      gimple_omp_body (loop),
      [] (gimple_stmt_iterator *at, bool *, walk_stmt_info *walk) {
        if (tree target = gimple_get_lhs (gsi_stmt (*at)))
          static_cast<hash_set<tree> *> (walk->info)
              ->add (get_base_address (target));
        return NULL_TREE;
      },
      NULL, &info);

  for (const gx_flat_variable &variable : variables)
    if (variable.sharing == GX_FLAT_FIRSTPRIVATE)
      m_preset.safe_push (OMP_CLAUSE_DECL (variable.clause));
  for (tree decl : m_preset)
    if (written.contains (decl) || TREE_ADDRESSABLE (decl)
        || omp_privatize_by_reference (decl))
      facts.carried = name_of (decl);
}

gx_directive_nest::gx_directive_nest (gimple_seq body)
{
  read_sequence (body, false);
  walk_stmt_info info = {};
  info.info = this;
  walk_gimple_seq (body, read_body, NULL, &info);
  if (loop)
    read_loop ();
  if (!refusal)
    merge_clauses ();
  read_schedules ();
  if (loop && facts.block_levels)
    find_carried ();

  auto operand = [this] (gx_flat_level level, omp_clause_code code) {
    tree found = clause (level, code);
    return found ? OMP_CLAUSE_OPERAND (found, 0) : NULL_TREE;
  };
  facts.teams = unity_of (operand (GX_FLAT_TEAMS, OMP_CLAUSE_NUM_TEAMS),
                          constructs[GX_FLAT_TEAMS] ? GX_NOT_ONE : GX_IS_ONE);
  tree condition = operand (GX_FLAT_PARALLEL, OMP_CLAUSE_IF);
  facts.threads = std::max (
      { unity_of (operand (GX_FLAT_TEAMS, OMP_CLAUSE_THREAD_LIMIT),
                  GX_NOT_ONE),
        unity_of (operand (GX_FLAT_PARALLEL, OMP_CLAUSE_NUM_THREADS),
                  constructs[GX_FLAT_PARALLEL] ? GX_NOT_ONE : GX_IS_ONE),
        unity_of (condition ? invert_truthvalue (condition) : NULL_TREE,
                  GX_NOT_ONE) });
  facts.team_chunk = unity_of (
      operand (GX_FLAT_DISTRIBUTE, OMP_CLAUSE_DIST_SCHEDULE), GX_IS_ONE);
  facts.thread_chunk
      = unity_of (operand (GX_FLAT_FOR, OMP_CLAUSE_SCHEDULE), GX_IS_ONE);
  if (m_assigned && m_loads_p)
    facts.loaded_early = name_of (m_assigned);

  /* The shape of the nest is the more telling reason.  */
  if (const char *reason = gx_judge_flat_nest (&m_arena, &facts))
    refusal = reason;
}
