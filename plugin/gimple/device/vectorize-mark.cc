/* Find the loops that threads share on amdgcn, and mark them for the
   vectoriser.  vectorize.h has the whole plan.

   OpenACC's loops are still known by their calls of .GOACC_LOOP.  GCC would
   let the workers take turns, so that none has adjacent iterations.  The calls
   are lowered here instead, with the same iterations for each gang:

       for (i = worker; i < n; i += workers)
           =>  for (i = worker * part; i < MIN (worker * part + part, n); i++)

   OpenMP's loops have been lowered by the host compiler.  They are those that
   start at a multiple of the thread's or the team's number, or where libgomp
   says.  The user's own calls of omp_get_thread_num are no built-ins.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

bool
gx_lanes_are_elements_p ()
{
  return gx_current_target ()->vector_lanes;
}

machine_mode
gx_wavefront_mode (tree element)
{
  return TYPE_MODE (
      build_vector_type (element, gx_current_target ()->vector_lanes));
}

bool
gx_vectorize_p (function *fun)
{
  return optimize >= 2 && !optimize_size && flag_tree_loop_vectorize
         && flag_tree_loop_optimize && loops_for_fn (fun)
         && gx_function_changes (fun->decl).vectorize;
}

/* Whether STMT starts parallel work of its own.  */

static bool
starts_threads_p (gimple *stmt)
{
  return gimple_call_builtin_p (stmt, BUILT_IN_GOMP_PARALLEL)
         || gimple_call_internal_p (stmt, IFN_GOACC_LOOP);
}

/* Return a statement of LOOP that no vector can do, or null: an asm, or a call
   that may write memory.  Prefer one that starts threads.  */

static gimple *
scalar_statement (class loop *loop)
{
  gimple *found = NULL;
  basic_block *body = get_loop_body (loop);
  for (unsigned n = 0; n < loop->num_nodes; n++)
    for (gimple_stmt_iterator i = gsi_start_bb (body[n]); !gsi_end_p (i);
         gsi_next (&i))
      if (gimple *stmt = gsi_stmt (i);
          starts_threads_p (stmt)
          || (!found
              && (is_a<gasm *> (stmt)
                  || (is_gimple_call (stmt) && gimple_vdef (stmt)
                      && !gimple_call_internal_p (stmt)))))
        found = stmt;
  free (body);
  return found;
}

/* Return a new string that says why STMT keeps its loop scalar.  */

static char *
describe_scalar_statement (gimple *stmt)
{
  if (is_a<gasm *> (stmt))
    return xstrdup ("it has an asm statement or an annotation");
  tree callee = gimple_call_fndecl (stmt);
  const char *name
      = callee ? fndecl_name (callee) : "a function through a pointer";
  name += startswith (name, "__builtin_") ? strlen ("__builtin_") : 0;
  return startswith (name, "gcn_")
             ? xstrdup ("its gang has workers, which it does not use")
             : concat ("it calls ", name, NULL);
}

/* Mark LOOP of FUN and return true, if it may be vectorised.  Otherwise it
   gets a remark, unless a parallel loop is inside.  */

static bool
offer_loop (function *fun, class loop *loop)
{
  for (class loop *inner : loops_list (fun, 0, loop))
    if (inner->force_vectorize)
      return false;
  gimple *obstacle = scalar_statement (loop);
  if (!obstacle)
    loop->force_vectorize = fun->has_force_vectorize_loops = true;
  else if (!starts_threads_p (obstacle))
    {
      char *why = describe_scalar_statement (obstacle);
      gx_leave_scalar (fun, loop, why);
      free (why);
    }
  return loop->force_vectorize;
}

/* OpenACC.  The arguments of .GOACC_LOOP are these, and for a bound the
 * offset. */

enum
{
  GOACC_LOOP_CODE,
  GOACC_LOOP_DIRECTION,
  GOACC_LOOP_RANGE,
  GOACC_LOOP_STEP,
  GOACC_LOOP_CHUNK,
  GOACC_LOOP_MASK,
  GOACC_LOOP_OFFSET
};

/* Return the call of .GOACC_LOOP with CODE that defines VALUE, or null.  */

static gcall *
goacc_loop_call (tree value, ifn_goacc_loop_kind code)
{
  gimple *def
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  return def && gimple_call_internal_p (def, IFN_GOACC_LOOP)
                 && TREE_INT_CST_LOW (gimple_call_arg (def, GOACC_LOOP_CODE))
                        == code
             ? as_a<gcall *> (def)
             : NULL;
}

/* Return the loop whose counter starts at the result of OFFSET, and set *STEP
   to the call that gives its step.  Return null if there is none.  */

static class loop *
loop_from_offset (gcall *offset, gcall **step)
{
  use_operand_p use;
  imm_use_iterator uses;
  FOR_EACH_IMM_USE_FAST (use, uses, gimple_call_lhs (offset))
    if (gphi *phi = dyn_cast<gphi *> (USE_STMT (use)))
      if (class loop *loop = gimple_bb (phi)->loop_father;
          loop->header == gimple_bb (phi) && loop->latch)
        {
          tree next = PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop));
          gimple *sum
              = TREE_CODE (next) == SSA_NAME ? SSA_NAME_DEF_STMT (next) : phi;
          if (is_gimple_assign (sum)
              && gimple_assign_rhs_code (sum) == PLUS_EXPR)
            for (tree term :
                 { gimple_assign_rhs1 (sum), gimple_assign_rhs2 (sum) })
              if ((*step = goacc_loop_call (term, IFN_GOACC_LOOP_STEP)))
                return loop;
        }
  return NULL;
}

/* Add to *SEQ a call of the internal function CODE for AXIS, and return its
   result as a TYPE.  */

static tree
ask_axis (gimple_seq *seq, internal_fn code, int axis, tree type)
{
  gcall *call = gimple_build_call_internal (
      code, 1, build_int_cst (unsigned_type_node, axis));
  gimple_call_set_lhs (call, make_ssa_name (integer_type_node));
  gimple_seq_add_stmt (seq, call);
  return gimple_convert (seq, type, gimple_call_lhs (call));
}

/* Replace CALL by SEQ, and its result by VALUE.  */

static void
replace_call (gcall *call, gimple_seq seq, tree value)
{
  tree result = gimple_call_lhs (call);
  value = gimple_convert (&seq, TREE_TYPE (result), value);
  gimple_seq_set_location (seq, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, seq, GSI_SAME_STMT);
  replace_uses_by (result, value);
  unlink_stmt_vdef (call);
  gsi_remove (&at, true);
  release_defs (call);
}

/* Lower the calls OFFSET, BOUND and STEP of a loop, so that each thread of its
   axes has one run of iterations.  */

static void
partition_contiguously (gcall *offset, gcall *bound, gcall *step)
{
  tree range = gimple_call_arg (offset, GOACC_LOOP_RANGE),
       type = TREE_TYPE (range);
  tree direction = gimple_call_arg (offset, GOACC_LOOP_DIRECTION);
  unsigned mask = TREE_INT_CST_LOW (gimple_call_arg (offset, GOACC_LOOP_MASK));
  gimple_seq seq = NULL;
  auto build = [&] (tree_code code, tree a, tree b) {
    return gimple_build (&seq, code, type, a, gimple_convert (&seq, type, b));
  };
  tree threads = build_one_cst (type), number = build_zero_cst (type);
  for (int axis : { GOMP_DIM_GANG, GOMP_DIM_WORKER })
    if (mask & GOMP_DIM_MASK (axis))
      {
        tree size = ask_axis (&seq, IFN_GOACC_DIM_SIZE, axis, type);
        tree position = ask_axis (&seq, IFN_GOACC_DIM_POS, axis, type);
        threads = build (MULT_EXPR, threads, size);
        number = build (PLUS_EXPR, build (MULT_EXPR, number, size), position);
      }
  tree start = number, end = range;
  if (!integer_onep (threads))
    {
      tree stride = gimple_call_arg (offset, GOACC_LOOP_STEP);
      tree round = build (MULT_EXPR, threads, stride);
      tree padded
          = build (PLUS_EXPR, build (MINUS_EXPR, range, direction), round);
      tree part
          = build (MULT_EXPR, build (TRUNC_DIV_EXPR, padded, round), stride);
      start = build (MULT_EXPR, number, part);
      end = build (integer_onep (direction) ? MIN_EXPR : MAX_EXPR,
                   build (PLUS_EXPR, start, part), range);
    }
  replace_call (offset, seq, start);
  replace_call (bound, NULL, end);
  replace_call (step, NULL, gimple_call_arg (step, GOACC_LOOP_STEP));
}

/* Whether the user has promised FUN's vector loops one lane.  The host's
   attribute is the last.  */

static bool
one_lane_p (function *fun)
{
  tree written = NULL_TREE;
  for (tree attribute = oacc_get_fn_attrib (fun->decl); attribute;
       attribute = lookup_attribute ("oacc function", TREE_CHAIN (attribute)))
    written = attribute;
  tree length
      = written && gx_kernel_p (fun->decl)
            ? TREE_VALUE (chain_index (GOMP_DIM_VECTOR, TREE_VALUE (written)))
            : NULL_TREE;
  return length && integer_onep (length);
}

/* Offer the loop of FUN that ends at the result of BOUND, if it is partitioned
   without chunks.  Return true if it has changed.  */

static bool
offer_openacc_loop (function *fun, gcall *bound)
{
  gcall *step,
      *offset = goacc_loop_call (gimple_call_arg (bound, GOACC_LOOP_OFFSET),
                                 IFN_GOACC_LOOP_OFFSET);
  unsigned mask = TREE_INT_CST_LOW (gimple_call_arg (bound, GOACC_LOOP_MASK));
  tree chunk = gimple_call_arg (bound, GOACC_LOOP_CHUNK);
  class loop *loop
      = offset && mask && mask != ~0U && gimple_call_lhs (bound)
                && (integer_zerop (chunk) || integer_minus_onep (chunk))
            ? loop_from_offset (offset, &step)
            : NULL;
  if (!loop)
    return false;

  /* A remark takes its place from the test, to which GCC has given none.  */
  gcond *test = gx_bottom_test (loop);
  location_t usual = test ? gimple_location (test) : UNKNOWN_LOCATION;
  if (test)
    gimple_set_location (test, gimple_location (bound));
  if (!offer_loop (fun, loop))
    {
      if (test)
        gimple_set_location (test, usual);
      return false;
    }
  if (mask & GOMP_DIM_MASK (GOMP_DIM_VECTOR) && !one_lane_p (fun))
    loop->safelen = INT_MAX;
  partition_contiguously (offset, bound, step);
  return true;
}

static unsigned
mark_openacc_loops (function *fun)
{
  if (!oacc_get_fn_attrib (fun->decl) || !gx_vectorize_p (fun))
    return 0;
  calculate_dominance_info (CDI_DOMINATORS);
  if (loops_state_satisfies_p (LOOPS_NEED_FIXUP))
    fix_loop_structure (NULL);
  auto_vec<gcall *> bounds;
  for (int index : gx_block_order (fun))
    for (gimple_stmt_iterator i
         = gsi_start_bb (BASIC_BLOCK_FOR_FN (fun, index));
         !gsi_end_p (i); gsi_next (&i))
      if (tree result = gimple_get_lhs (gsi_stmt (i)))
        if (gcall *bound = goacc_loop_call (result, IFN_GOACC_LOOP_BOUND))
          bounds.safe_push (bound);

  /* Inner loops come first.  */
  bool changed_p = false;
  while (!bounds.is_empty ())
    changed_p |= offer_openacc_loop (fun, bounds.pop ());
  return changed_p ? TODO_update_ssa_only_virtuals : 0;
}

/* OpenMP.  */

/* Whether COUNT iterations, if that is a constant, are too few for a vector.
 */

static bool
short_run_p (tree count)
{
  return TREE_CODE (count) == INTEGER_CST
         && wi::ltu_p (wi::abs (wi::to_widest (count)), gx_least_vector_trips);
}

/* If STMT asks libgomp for the first of enough iterations, return the variable
   that gets it.  The last arguments are the chunk, if any, and two addresses.
 */

static tree
start_from_library (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  const char *name = callee ? fndecl_name (callee) : "";
  unsigned count = callee ? gimple_call_num_args (stmt) : 0;
  if (!strstr (name, "GOMP_loop_") || !endswith (name, "_start") || count < 5
      || (strstr (name, "dynamic")
          && short_run_p (gimple_call_arg (stmt, count - 3))))
    return NULL_TREE;
  tree address = gimple_call_arg (stmt, count - 2);
  return TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0)
                                          : NULL_TREE;
}

/* A value that is computed from the number of the thread or the team, and
   whether it has been scaled to the start of a run of iterations.  */
typedef std::pair<tree, bool> thread_value;

/* Return the values of FUN from which the others are computed.  */

static auto_vec<thread_value>
first_thread_values (function *fun)
{
  auto_vec<thread_value> values;
  hash_set<tree> starts;
  for (int index : gx_block_order (fun))
    for (gimple_stmt_iterator i
         = gsi_start_bb (BASIC_BLOCK_FOR_FN (fun, index));
         !gsi_end_p (i); gsi_next (&i))
      {
        gimple *stmt = gsi_stmt (i);
        tree result = gimple_get_lhs (stmt);
        if (tree variable = start_from_library (stmt))
          starts.add (variable);
        else if (!result || TREE_CODE (result) != SSA_NAME)
          continue;
        else if (gimple_call_builtin_p (stmt, BUILT_IN_OMP_GET_THREAD_NUM)
                 || gimple_call_builtin_p (stmt, BUILT_IN_OMP_GET_TEAM_NUM))
          values.safe_push ({ result, false });
        else if (gimple_assign_load_p (stmt)
                 && starts.contains (gimple_assign_rhs1 (stmt)))
          values.safe_push ({ result, true });
      }
  return values;
}

/* Whether PHI is the counter of its loop, with a constant step.  */

static bool
counts_iterations_p (gphi *phi)
{
  class loop *loop = gimple_bb (phi)->loop_father;
  gcond *test = loop->header == gimple_bb (phi) ? gx_bottom_test (loop) : NULL;
  gphi *stepped = NULL;
  return test
         && (gx_constant_step (loop, gimple_cond_lhs (test), &stepped)
             || gx_constant_step (loop, gimple_cond_rhs (test), &stepped))
         && stepped == phi;
}

static void
mark_openmp_loops (function *fun)
{
  if (!gx_vectorize_p (fun))
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  auto_bitmap seen, shared;
  for (auto_vec<thread_value> worklist = first_thread_values (fun);
       !worklist.is_empty ();)
    {
      auto [value, scaled_p] = worklist.pop ();
      use_operand_p use;
      imm_use_iterator uses;
      FOR_EACH_IMM_USE_FAST (use, uses, value)
        {
          gimple *user = USE_STMT (use);
          gphi *phi = dyn_cast<gphi *> (user);
          if (phi && gimple_bb (phi) == gimple_bb (phi)->loop_father->header)
            {
              if (scaled_p && counts_iterations_p (phi))
                bitmap_set_bit (shared, gimple_bb (phi)->loop_father->num);
              continue;
            }
          if (!phi && (!is_gimple_assign (user) || gimple_vuse (user)))
            continue;
          tree result
              = phi ? gimple_phi_result (phi) : gimple_assign_lhs (user);
          bool now_scaled_p
              = scaled_p
                || (!phi && gimple_assign_rhs_code (user) == MULT_EXPR
                    && !short_run_p (gimple_assign_rhs2 (user)));
          if (bitmap_set_bit (seen,
                              2 * SSA_NAME_VERSION (result) + now_scaled_p))
            worklist.safe_push ({ result, now_scaled_p });
        }
    }
  for (class loop *loop : loops_list (fun, LI_FROM_INNERMOST))
    if (bitmap_bit_p (shared, loop->num) && !loop->force_vectorize
        && !loop->dont_vectorize)
      offer_loop (fun, loop);
}

static bool
vectorizes_openacc_p ()
{
  return flag_openacc && gx_lanes_are_elements_p ();
}

static bool
vectorizes_openmp_p ()
{
  return flag_openmp && gx_lanes_are_elements_p ();
}

GX_DEFINE_PASS (mark_openacc_loops)
    = { .gate = vectorizes_openacc_p, .transform = mark_openacc_loops };
GX_DEFINE_PASS (mark_openmp_loops)
    = { .gate = vectorizes_openmp_p, .run = mark_openmp_loops };
