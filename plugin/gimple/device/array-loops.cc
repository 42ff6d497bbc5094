/* Have GCC unroll the loops whose counters index a small local array.

   Registers cannot be indexed, so such an array stays in the frame, which on a
   GPU is as slow as any other memory.  GCC unrolls a loop completely only if
   that hardly adds code, or at -O3 for at most 16 iterations.

       float a[3];                            float a0, a1, a2;
       for (k = 0; k < 3; k++)         =>     a0 = x[0]; a1 = x[1]; a2 = x[2];
         a[k] = x[k];

   For each array, the smallest first:

   1. Find the loops whose counters its offsets are computed from.  Each must
      have a number of iterations that is constant, or follows from the
   counters of loops around it.
   2. Check the growth of the code, and that the function's register pressure
      leaves room for the array under the limits of its launch.
   3. Mark the loops as "#pragma GCC unroll" would.  The pass "cunrolli" comes
      next, and "sra" later.

   An array with one offset that depends on data stays in memory anyway, and
   its loops are left alone.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/array-uses.h"

#include "gimple/common/flat.h"
#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/device/device-math.h"
#include "gimple/device/launch.h"
#include "gimple/lift/lift.h"

#include <tree-scalar-evolution.h>
#include <tree-ssa-loop.h>

#include <tree-ssa-loop-niter.h>

/* The most iterations of one loop, and the most statements that unrolling may
   add to a function.  */
constexpr int most_unrolled_trips = 64;
constexpr int64_t most_added_statements = 4000;

namespace
{

/* The loops to unroll for one array.  */
class unrolling
{
public:
  /* Plan for the array with USES, which has ELEMENTS.  */
  unrolling (const gx_array_uses &uses, int elements);

  /* Why the array must stay in memory, or null.  */
  const char *refusal = NULL;

  /* Return the statements that the loops have as they are marked now.  */
  int64_t size () const;

  /* Exchange the loops' marks with the planned ones.  */
  void exchange_marks ();

private:
  void require_constant (tree value, gimple *user);
  void add_loop (class loop *loop);

  auto_vec<std::pair<class loop *, unsigned short>> m_marks;
  auto_vec<class loop *> m_loops; /* Those found, planned yet or not.  */
  hash_set<tree> m_seen;
  int m_elements;
};

}

/* Add the loops that make VALUE a constant where USER uses it.  */

void
unrolling::require_constant (tree value, gimple *user)
{
  auto_vec<gphi *> counters;
  auto_vec<tree> inputs;
  if (!gx_trace_offset (value, m_seen, counters, inputs)
      || !inputs.is_empty ())
    refusal = "a subscript depends on more than loop counters";
  for (gphi *counter : counters)
    {
      class loop *loop = gimple_bb (counter)->loop_father;
      if (!refusal && !single_exit (loop)
          && !flow_bb_inside_loop_p (loop, gimple_bb (user)))
        refusal = "a subscript depends on where a loop was left";
      if (!m_loops.contains (loop))
        m_loops.safe_push (loop);
    }
}

/* Return a test that leaves LOOP, runs in each iteration, and is computed from
   loop counters alone; or null.  */

static gcond *
counted_exit (class loop *loop)
{
  for (edge exit : get_loop_exit_edges (loop))
    {
      gcond *test = safe_dyn_cast<gcond *> (gx_last_statement (exit->src));
      hash_set<tree> seen;
      auto_vec<gphi *> counters;
      auto_vec<tree> inputs;
      if (test && just_once_each_iteration_p (loop, exit->src)
          && gx_trace_offset (gimple_cond_lhs (test), seen, counters, inputs)
          && gx_trace_offset (gimple_cond_rhs (test), seen, counters, inputs)
          && inputs.is_empty ())
        return test;
    }
  return NULL;
}

/* Plan to unroll LOOP.  If the loops around it give its number of iterations,
   that is taken to be at most one for each element.  */

void
unrolling::add_loop (class loop *loop)
{
  edge exit;
  tree count = find_loop_niter (loop, &exit);
  int64_t trips = MIN (m_elements, most_unrolled_trips);
  if (tree_fits_uhwi_p (count))
    trips = MIN (tree_to_uhwi (count), (unsigned) INT_MAX);
  else if (gcond *test = counted_exit (loop))
    {
      require_constant (gimple_cond_lhs (test), test);
      require_constant (gimple_cond_rhs (test), test);
    }
  else
    refusal = "the number of a loop's iterations is not constant";
  if (refusal)
    return;
  if (trips > most_unrolled_trips
      || loop->num_nodes > most_added_statements / 16)
    refusal = "a loop that indexes it is too long to unroll";
  else if (loop->unroll && loop->unroll < MAX (trips, 2))
    refusal = "a directive limits the unrolling of a loop that indexes it";
  else if (loop->simduid || !can_duplicate_loop_p (loop))
    refusal = "a loop that indexes it is parallel, or holds one that is";
  m_marks.safe_push ({ loop, loop->unroll ? loop->unroll : MAX (trips, 2) });
}

unrolling::unrolling (const gx_array_uses &uses, int elements)
    : m_elements (elements)
{
  if (uses.escapes_p || !uses.calls.is_empty ())
    refusal = uses.escapes_p ? "its address escapes"
                             : "its address is passed to a function";
  for (unsigned i = 0; !refusal && i < uses.offsets.length (); i++)
    require_constant (uses.offsets[i].first, uses.offsets[i].second);
  for (unsigned i = 0; !refusal && i < m_loops.length (); i++)
    add_loop (m_loops[i]);
}

void
unrolling::exchange_marks ()
{
  for (auto &mark : m_marks)
    std::swap (mark.first->unroll, mark.second);
}

int64_t
unrolling::size () const
{
  hash_set<basic_block> counted;
  int64_t total = 0;
  for (class loop *loop : m_loops)
    {
      basic_block *body = get_loop_body (loop);
      for (unsigned i = 0; i < loop->num_nodes; i++)
        if (!counted.add (body[i]))
          {
            int64_t cost
                = estimate_num_insns_seq (bb_seq (body[i]), &eni_size_weights);
            for (class loop *around = body[i]->loop_father; around;
                 around = loop_outer (around))
              cost = MIN (cost
                              * (IN_RANGE (around->unroll, 1, USHRT_MAX - 1)
                                     ? around->unroll
                                     : 1),
                          (int64_t) INT_MAX);
            total += cost;
          }
      free (body);
    }
  return total;
}

/* Return the registers that FUN can spare for its arrays.  They must fit its
   launch, and not take it past the threshold of the check register-pressure,
   where a quarter of a multiprocessor's threads are left.  */

static int64_t
spare_registers (function *fun)
{
  const gx_target *target = gx_current_target ();
  gx_launch launch = gx_launch_of (fun);
  launch.openmp &= !gx_flat_p (fun->decl);
  int64_t budget
      = gx_find_register_budget (&target->allocator, launch).registers;
  launch.threads
      = target->allocator.block_registers / target->register_threshold;
  launch.unbounded = false;
  budget = MIN (
      budget, gx_find_register_budget (&target->allocator, launch).registers);
  return budget + GX_OTHER_REGISTERS
         - gx_queries (fun).demand ().own[GX_MAIN_FILE];
}

/* Return the number of the scalars in the array DECL, at most; and set
 *REGISTERS to how many they take.  */

static int
count_elements (tree decl, int64_t *registers)
{
  tree element = strip_array_types (TREE_TYPE (decl));
  int64_t bytes = int_size_in_bytes (TREE_TYPE (decl));
  int64_t unit = MAX (TYPE_ALIGN_UNIT (element), 1U);
  *registers = bytes / MIN (unit, (int64_t) 4);
  return MAX (bytes / unit, (int64_t) 1);
}

static int
compare_array_sizes (const void *a, const void *b)
{
  tree x = (*static_cast<gx_local *const *> (a))->decl;
  tree y = (*static_cast<gx_local *const *> (b))->decl;
  int order
      = int_size_in_bytes (TREE_TYPE (x)) - int_size_in_bytes (TREE_TYPE (y));
  return order ? order : (int) (DECL_UID (x) - DECL_UID (y));
}

/* Plan for each of the ARRAYS of FUN, which have offsets that vary.  */

static void
mark_array_loops (function *fun, const vec<gx_local *> &arrays)
{
  int64_t registers = spare_registers (fun),
          statements = most_added_statements;
  for (const gx_local *array : arrays)
    {
      int64_t needed;
      unrolling plan (gx_array_uses (*array),
                      count_elements (array->decl, &needed));
      const char *refusal = plan.refusal;
      if (!refusal && needed > registers)
        refusal = "the function has too few registers to spare";
      if (!refusal)
        {
          int64_t before = plan.size ();
          plan.exchange_marks ();
          int64_t growth = plan.size () - before;
          if (growth > statements)
            {
              plan.exchange_marks ();
              refusal = "unrolling its loops would add too much code";
            }
          else
            {
              statements -= growth;
              registers -= needed;
              gx_note_held_registers (fun, needed);
            }
        }
      const char *name = gx_quoted_name (fun, array->decl);
      location_t where = DECL_SOURCE_LOCATION (array->decl);
      if (!refusal)
        gx_remark (fun->decl, where, "promote-arrays", true,
                   "unrolled the loops that index %s, so that it can be kept"
                   " in registers",
                   name);
      else if (!DECL_ARTIFICIAL (array->decl))
        gx_remark (fun->decl, where, "promote-arrays", false,
                   "left %s in memory: %s", name, refusal);
    }
}

static void
unroll_array_loops (function *fun)
{
  if (number_of_loops (fun) < 2 || vec_safe_is_empty (fun->local_decls)
      || std::none_of (fun->local_decls->begin (), fun->local_decls->end (),
                       gx_small_array_p)
      || !gx_promotes_arrays_p (fun->decl))
    return;
  gx_locals locals (fun, gx_small_array_p);
  auto_vec<gx_local *> arrays;
  for (gx_local *local : locals)
    if (!gx_array_uses (*local).offsets.is_empty ())
      arrays.safe_push (local);
  if (arrays.is_empty ())
    return;
  arrays.qsort (compare_array_sizes);

  loop_optimizer_init (LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  scev_initialize ();
  mark_array_loops (fun, arrays);
  scev_finalize ();
  free_numbers_of_iterations_estimates (fun);
  loop_optimizer_finalize ();
}

GX_DEFINE_PASS (array_loops)
    = { .gate = gx_nvptx_p, .run = unroll_array_loops };
