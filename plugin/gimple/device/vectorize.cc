/* Steer GCC's vectoriser on amdgcn, and report what it did.  vectorize.h has
   the whole plan.

   Just before it runs, these are taken back:

   - The promise of safelen, if the loop may store to a local variable.  All
     lanes would share one that is meant to be private to an iteration.  Stock
     GCC has this fault too, so it is also a repair.

   - The offer of a loop that needs a gather or a scatter, unless the array is
     small.  GCC scales the indices in 32 bits, so those reach only 2 GiB.

   - The offer of a loop in which it would confuse LDS with flat addresses.

   - The offer of a loop whose spilled vectors might overflow a stack that
     cannot be enlarged.

   While it runs, the marked loops may have partial vectors, reductions in
   all lanes and many tests for aliases.  The other loops are vectorised as
   they would have been.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/vectorize.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/lift/lift.h"

#include <insn-opinit.h>
#include <optabs.h>
#include <targhooks.h>
#include <tree-ssa-loop-ivopts.h>
#include <tree-ssa-loop-niter.h>
#include <tree-vectorizer.h>

/* Return where the user will look for LOOP.  */

static location_t
location_of_loop (class loop *loop)
{
  gcond *test = gx_bottom_test (loop);
  return test && gimple_has_location (test)
             ? gimple_location (test)
             : find_loop_location (loop).get_location_t ();
}

void
gx_leave_scalar (function *fun, class loop *loop, const char *why)
{
  gx_remark (fun->decl, location_of_loop (loop), "vectorize", false,
             "left the loop scalar: %s", why);
  loop->force_vectorize = false;
}

/* Return the statements of LOOP that load or store.  */

static auto_vec<gassign *>
accesses_in (class loop *loop)
{
  auto_vec<gassign *> accesses;
  basic_block *body = get_loop_body (loop);
  for (unsigned n = 0; n < loop->num_nodes; n++)
    for (gimple_stmt_iterator i = gsi_start_bb (body[n]); !gsi_end_p (i);
         gsi_next (&i))
      if (gassign *stmt = dyn_cast<gassign *> (gsi_stmt (i));
          stmt && gimple_vuse (stmt))
        accesses.safe_push (stmt);
  free (body);
  return accesses;
}

/* Whether DECL is storage of FUN's own, other than the arrays in which a simd
   loop has an element for each lane.  */

static bool
own_storage_p (function *fun, tree decl)
{
  return auto_var_in_fn_p (decl, fun->decl)
         && !lookup_attribute ("omp simd array", DECL_ATTRIBUTES (decl));
}

/* Return the storage of FUN's own that a pointer can reach: variables, and the
   results of alloca and malloc.  */

static auto_vec<tree>
addressable_storage (function *fun)
{
  auto_vec<tree> storage;
  unsigned n;
  tree t;
  FOR_EACH_LOCAL_DECL (fun, n, t)
    if (own_storage_p (fun, t) && may_be_aliased (t))
      storage.safe_push (t);
  for (t = DECL_ARGUMENTS (fun->decl); t; t = DECL_CHAIN (t))
    if (TREE_ADDRESSABLE (t))
      storage.safe_push (t);
  FOR_EACH_SSA_NAME (n, t, fun)
    if (gcall *call = safe_dyn_cast<gcall *> (SSA_NAME_DEF_STMT (t));
        call && POINTER_TYPE_P (TREE_TYPE (t))
        && gimple_call_flags (call) & ECF_MALLOC)
      storage.safe_push (t);
  return storage;
}

/* Whether STORE may write FUN's own storage, of which pointers reach STORAGE.
   With very much of that, it is taken to.  */

static bool
writes_own_storage_p (function *fun, gassign *store, const vec<tree> &storage)
{
  tree place = gimple_assign_lhs (store), base = get_base_address (place);
  if (DECL_P (base))
    return own_storage_p (fun, base);
  if (TREE_CODE (base) != MEM_REF || storage.length () > 100)
    return true;
  for (tree t : storage)
    if (DECL_P (t) ? refs_may_alias_p (place, t)
                   : ptr_derefs_may_alias_p (TREE_OPERAND (base, 0), t))
      return true;
  return false;
}

/* Take back the safelen of LOOP if the lanes might share some of FUN's own
   storage.  The arrays of a simd loop need it to bound their lanes.  */

static void
protect_own_storage (function *fun, class loop *loop, const vec<tree> &storage)
{
  for (gassign *stmt : accesses_in (loop))
    if (gimple_vdef (stmt) && writes_own_storage_p (fun, stmt, storage))
      {
        loop->safelen = 0;
        if (!loop->simduid)
          return;
        loop->dont_vectorize = true;
        gx_leave_scalar (fun, loop, "its lanes might share a local variable");
        return;
      }
}

static tree
reference_in (gassign *access)
{
  return gimple_vdef (access) ? gimple_assign_lhs (access)
                              : gimple_assign_rhs1 (access);
}

/* Whether the vectoriser would mix up LDS and flat addresses in LOOP.  It does
   so in masked accesses and in its tests for aliases.  */

static bool
mixes_address_spaces_p (class loop *loop)
{
  for (gassign *stmt : accesses_in (loop))
    if (tree reference = reference_in (stmt);
        TYPE_ADDR_SPACE (TREE_TYPE (reference))
        || TYPE_ADDR_SPACE (TREE_TYPE (get_base_address (reference))))
      return true;
  return false;
}

/* Whether the part of REFERENCE that may vary is within an object of less than
   2 GiB, which is the same in all iterations of LOOP.  */

static bool
in_small_object_p (class loop *loop, tree reference)
{
  tree object = reference;
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (TREE_CODE (reference) == ARRAY_REF)
      {
        object = TREE_OPERAND (reference, 0);
        if (TREE_CODE (object) == COMPONENT_REF
            && !DECL_P (get_base_address (object)))
          return false;
      }
  tree size = TYPE_SIZE_UNIT (TREE_TYPE (object));
  return expr_invariant_in_loop_p (loop, DECL_P (reference)
                                             ? integer_zero_node
                                             : TREE_OPERAND (reference, 0))
         && size && tree_fits_uhwi_p (size) && tree_to_uhwi (size) < 1U << 31;
}

/* Whether LOOP has an access that only a gather or a scatter could make, and
   that may be beyond its reach.  */

static bool
far_gather_p (class loop *loop)
{
  for (gassign *stmt : accesses_in (loop))
    {
      tree reference = reference_in (stmt);
      innermost_loop_behavior behavior;
      if (gimple_bb (stmt)->loop_father == loop
          && REFERENCE_CLASS_P (reference)
          && !in_small_object_p (loop, reference)
          && !dr_analyze_innermost (&behavior, reference, loop, stmt))
        return true;
    }
  return false;
}

/* Whether the vectors that LOOP may spill take more than ROOM bytes.  Its
   function has up to LIVE registers of scalars at once.  Each of those may
   become a vector, and so may each constant, and the address of each access.
 */

static bool
spills_exceed_p (class loop *loop, int64_t live, int64_t room)
{
  hash_set<tree_operand_hash> constants;
  basic_block *body = get_loop_body (loop);
  for (unsigned n = 0; n < loop->num_nodes; n++)
    for (gimple_stmt_iterator i = gsi_start_bb (body[n]); !gsi_end_p (i);
         gsi_next (&i))
      for (unsigned op = 0; op < gimple_num_ops (gsi_stmt (i)); op++)
        if (tree operand = gimple_op (gsi_stmt (i), op);
            operand && CONSTANT_CLASS_P (operand)
            && !is_gimple_debug (gsi_stmt (i)))
          constants.add (operand);
  free (body);
  int64_t pairs = constants.elements () + accesses_in (loop).length ();
  return (live + 2 * pairs) * gx_vector_register_bytes > room;
}

/* Return why LOOP, which the plugin wants vectorised, had better not be; or
   null.  LIVE and ROOM are as for spills_exceed_p.  */

static const char *
obstacle_to_vectors (class loop *loop, int64_t live, int64_t room)
{
  if (far_gather_p (loop))
    return "an address is no linear function of the iteration, and GCC's"
           " gathers and scatters reach only 2 GiB";
  if (room != INT64_MAX && spills_exceed_p (loop, live, room))
    return "its vectors might overflow the wavefront's stack, which"
           " -mstack-size can enlarge";
  return NULL;
}

namespace
{

/* A loop that the vectoriser is given.  */
struct offered_loop
{
  int number;
  location_t location;

  /* How the vectoriser's verdict on it will start, and how many loops before
     it have the same location.  Null unless that is listened for.  */
  char *heading = nullptr;
  int rank = 0;
};

/* The values of --param vect-partial-vector-usage.  */
enum
{
  MASK_REMAINDER = 1,
  MASK_ALWAYS
};

/* Operations on vectors of integers that GCC claims to have.  Its instruction
   for the first does not assemble; compat.h says when the others fail.  */
const optab broken_operations[]
    = { popcount_optab, smin_optab, smax_optab, umin_optab, umax_optab };

/* The state of GCC that is changed while its vectoriser runs.  */
struct vectorizer_settings
{
  int partial_vectors, alias_tests, trapping_math;
  decltype (targetm.vectorize.create_costs) create_costs;

  /* What finds the vector form of a function of libm.  Those are less exact
     than the scalar ones: by thousands of units in the last place, for sin. */
  decltype (targetm.vectorize.builtin_vectorized_function) find_function
      = default_builtin_vectorized_function;

  /* What rates a simd clone.  The host's headers declare some of libm's, which
     the device lacks.  */
  decltype (targetm.simd_clone.usable) rate_clone =
      [] (cgraph_node *clone, auto...) { return clone->definition ? 0 : -1; };

  /* Whether each of broken_operations is available for each mode.  */
  bool available[ARRAY_SIZE (broken_operations)][NUM_MACHINE_MODES] = {};
};

}

static vec<offered_loop> offered_loops;
static vectorizer_settings usual_settings;
static int usual_association;

/* What the vectoriser says, if it is being listened to.  */
static FILE *vectorizer_stream;
static char *vectorizer_text;
static size_t vectorizer_text_size;

static void
exchange_settings (vectorizer_settings &settings)
{
  std::swap (settings.partial_vectors, param_vect_partial_vector_usage);
  std::swap (settings.alias_tests, param_vect_max_version_for_alias_checks);
  std::swap (settings.trapping_math, flag_trapping_math);
  std::swap (settings.create_costs, targetm.vectorize.create_costs);
  std::swap (settings.find_function,
             targetm.vectorize.builtin_vectorized_function);
  std::swap (settings.rate_clone, targetm.simd_clone.usable);
  machine_mode mode;
  FOR_EACH_MODE_IN_CLASS (mode, MODE_VECTOR_INT)
  for (unsigned n = 0; n < ARRAY_SIZE (broken_operations); n++)
    if (n == 0
        || (gx_broken_wide_extrema_p && GET_MODE_UNIT_BITSIZE (mode) == 64))
      settings.available[n][mode] = swap_optab_enable (
          broken_operations[n], mode, settings.available[n][mode]);
}

namespace
{

/* The default costs, for a marked loop.  From their start to their end GCC
   analyses the loop's statements, and rewrites none.  Only for that time may
   it reassociate, so that a sum has a term in each lane until the loop ends.
   What one thread carries through a parallel loop has no fixed grouping.  */
class reassociating_costs : public vector_costs
{
public:
  explicit reassociating_costs (vec_info *info) : vector_costs (info, false)
  {
    flag_associative_math = true;
  }

  ~reassociating_costs () override
  {
    flag_associative_math = usual_association;
  }

  void
  finish_cost (const vector_costs *scalar_costs) override
  {
    flag_associative_math = usual_association;
    vector_costs::finish_cost (scalar_costs);
  }
};

}

/* Whether only the remainder of LOOP is to have a mask, which doubles the
   instructions of a simple loop.  GCC cannot vectorise the remainder of every
   loop.  And with no mask it loads a vector of misaligned elements bit by bit,
   or crashes.  */

static bool
whole_vectors_first_p (class loop *loop)
{
  if (!param_vect_epilogues_nomask || loop->inner || loop->simduid
      || loop->simdlen)
    return false;
  for (gassign *stmt : accesses_in (loop))
    if (tree reference = reference_in (stmt);
        get_object_alignment (reference)
        < GET_MODE_ALIGNMENT (TYPE_MODE (TREE_TYPE (reference))))
      return false;
  return true;
}

/* The hook that starts the costs of INFO, as scalar code if SCALAR_P.  It is
   the one place that is told of a loop before its statements are analysed, and
   so can give each loop its own settings.  */

static vector_costs *
begin_loop_analysis (vec_info *info, bool scalar_p)
{
  loop_vec_info loop_info = dyn_cast<loop_vec_info> (info);
  if (!loop_info || scalar_p)
    return usual_settings.create_costs (info, scalar_p);
  class loop *loop = LOOP_VINFO_LOOP (loop_info);
  if (!loop->force_vectorize
      || !IN_RANGE (max_loop_iterations_int (loop), 0,
                    gx_most_masked_trips - 1))
    LOOP_VINFO_CAN_USE_PARTIAL_VECTORS_P (loop_info) = false;

  param_vect_partial_vector_usage
      = whole_vectors_first_p (loop) ? MASK_REMAINDER : MASK_ALWAYS;
  return loop->force_vectorize ? new reassociating_costs (info)
                               : usual_settings.create_costs (info, false);
}

/* Keep GCC from calling libgcc to divide vectors of 64-bit integers.  From GCC
   14 on it has such functions, which are wrong for large operands.  */

static void
forbid_wide_divisions ()
{
  machine_mode mode;
  FOR_EACH_MODE_IN_CLASS (mode, MODE_VECTOR_INT)
  if (GET_MODE_UNIT_BITSIZE (mode) == 64)
    for (optab division : { sdiv_optab, udiv_optab, smod_optab, umod_optab,
                            sdivmod_optab, udivmod_optab })
      set_optab_libfunc (division, mode, NULL);
}

static void
prepare_vectorizer (function *fun)
{
  bool wanted_p = gx_vectorize_p (fun);
  if (!wanted_p && !gx_function_changes (fun->decl).repair)
    return;
  forbid_wide_divisions ();
  if (!fun->has_force_vectorize_loops)
    return;
  if (wanted_p)
    gx_enable_divisions (fun);
  auto_vec<tree> storage = addressable_storage (fun);
  int64_t room = wanted_p ? gx_room_for_spills (fun) : INT64_MAX, live = 0;
  if (room != INT64_MAX)
    for (int64_t registers : gx_queries (fun).demand ().own)
      live += registers;
  for (class loop *loop : loops_list (fun, 0))
    {
      if (!loop->force_vectorize)
        continue;
      if (loop->safelen)
        protect_own_storage (fun, loop, storage);
      const char *obstacle
          = !loop->force_vectorize ? NULL
            : (wanted_p || !loop->safelen) && mixes_address_spaces_p (loop)
                ? "it uses a gang-private variable"
            : wanted_p ? obstacle_to_vectors (loop, live, room)
                       : NULL;
      if (obstacle)
        {
          loop->dont_vectorize = true;
          gx_leave_scalar (fun, loop, obstacle);
        }
      else if (wanted_p && loop->force_vectorize)
        offered_loops.safe_push ({ loop->num, location_of_loop (loop) });
    }
  if (offered_loops.is_empty ())
    return;

  /* No arithmetic traps on the device.  A test for aliases costs a wavefront
     less than one scalar iteration.  */
  const int many = 100;
  usual_settings = { MASK_ALWAYS, many, false, begin_loop_analysis };
  usual_association = flag_associative_math;
  exchange_settings (usual_settings);
}

/* Set the headings and ranks of the offered loops.  The vectoriser takes the
   loops in this order.  */

static void
predict_verdicts (function *fun)
{
  hash_map<int_hash<int, -1, -2>, offered_loop *> offers;
  for (offered_loop &offer : offered_loops)
    offers.put (offer.number, &offer);
  hash_map<free_string_hash, int> counts;
  for (class loop *loop : loops_list (fun, 0))
    if (!loop->dont_vectorize
        && (loop->force_vectorize || optimize_loop_nest_for_speed_p (loop)))
      {
        location_t where = find_loop_location (loop).get_location_t ();
        expanded_location place = expand_location (
            where ? where : DECL_SOURCE_LOCATION (fun->decl));
        char *heading = xasprintf (":%d:%d: ", place.line, place.column);
        int *count = counts.get (heading);
        if (offered_loop **offer = offers.get (loop->num))
          (*offer)->heading = xstrdup (heading),
          (*offer)->rank = count ? *count : 0;
        if (count)
          ++*count, free (heading);
        else
          counts.put (heading, 1);
      }
}

/* If PASS is the vectoriser, catch its complaints, unless they go to a dump.
 */

GX_DEFINE_CALLBACK (listen_to_vectorizer) (void *pass, void *)
{
  if (offered_loops.is_empty () || dump_file || !gx_remarks_wanted_p ()
      || strcmp (static_cast<opt_pass *> (pass)->name, "vect") != 0)
    return;

  predict_verdicts (cfun);

  /* Only the start of a dump can say which messages are wanted.  */
  gcc::dump_manager *dumps = g->get_dumps ();
  static int phase = dumps->dump_register (
      ".gpuxform-vect", "gpuxform-vect", NULL, DK_tree, OPTGROUP_NONE, false);
  dump_file_info *dump = dumps->get_dump_file_info (phase);
  dump->pfilename
      = dump->pfilename ? dump->pfilename : xstrdup (HOST_BIT_BUCKET);
  dump->pstate = 1;
  dump->pflags = MSG_OPTIMIZED_LOCATIONS | MSG_MISSED_OPTIMIZATION
                 | MSG_PRIORITY_USER_FACING | MSG_PRIORITY_REEMITTED;
  dumps->dump_start (phase, &dump_flags);
  if (FILE *unused = std::exchange (dump->pstream, nullptr))
    fclose (unused);
  vectorizer_stream = open_memstream (&vectorizer_text, &vectorizer_text_size);
  set_dump_file (vectorizer_stream);
}

/* Return a new string with the reason that TEXT gives for the loop OFFER:

       a.c:7:3: optimized: loop vectorized using 256 byte vectors
       a.c:7:3: missed: couldn't vectorize loop
       a.c:9:5: missed: not vectorized: REASON.  */

static char *
reason_for (const char *text, const offered_loop &offer)
{
  static const char failure[] = "missed: couldn't vectorize loop";
  const char *at = offer.heading ? text : NULL;
  for (int left = offer.rank + 1;
       left && at && (at = strstr (at, offer.heading));)
    {
      at += strlen (offer.heading);
      left -= startswith (at, failure)
              || startswith (at, "optimized: loop vectorized");
    }
  at = at && startswith (at, failure) ? strstr (at + 1, "missed: ") : NULL;
  if (!at)
    return xstrdup ("the vectoriser declined it");
  for (const char *prefix : { "missed: ", " ", "not vectorized: " })
    at += startswith (at, prefix) ? strlen (prefix) : 0;
  int length = strcspn (at, "\n");
  while (length > 0 && strchr (".; ", at[length - 1]))
    length--;
  return xasprintf ("the vectoriser says: %.*s", length, at);
}

/* The vectoriser clears force_vectorize on a loop that it has done.  One
   source loop may have become several, of which any will do.  */

static void
remark_on_offered_loops (function *fun)
{
  hash_set<int_hash<location_t, UINT_MAX, UINT_MAX - 1>> told;
  for (bool done_p : { true, false })
    for (const offered_loop &offer : offered_loops)
      {
        class loop *loop = get_loop (fun, offer.number);
        location_t location = offer.location;
        if (done_p != (loop && !loop->force_vectorize) || told.add (location))
          continue;
        if (done_p)
          {
            gx_remark (fun->decl, location, "vectorize", true,
                       "vectorised the loop");
            continue;
          }
        char *reason = reason_for (vectorizer_text, offer);
        gx_remark (fun->decl, location, "vectorize", false,
                   "left the loop scalar: %s", reason);
        free (reason);
      }
}

static void
finish_vectorizer (function *fun)
{
  if (offered_loops.is_empty ())
    return;
  exchange_settings (usual_settings);
  if (vectorizer_stream)
    fclose (vectorizer_stream);
  remark_on_offered_loops (fun);
  free (vectorizer_text);
  vectorizer_stream = NULL, vectorizer_text = NULL;
  for (offered_loop &offer : offered_loops)
    free (offer.heading);
  offered_loops.release ();
}

/* Fortran's assumed-shape arrays have strides that are known only at run time.
   Let the pass that makes a version for the stride 1 run as at -O3.  */

GX_DEFINE_CALLBACK (version_for_strides) (void *gate_p, void *)
{
  if (cfun && cfun->has_force_vectorize_loops && current_pass->name
      && strcmp (current_pass->name, "lversion") == 0
      && gx_lanes_are_elements_p () && gx_vectorize_p (cfun))
    *static_cast<bool *> (gate_p) = true;
}

GX_DEFINE_PASS (prepare_vectorizer)
    = { .gate = gx_lanes_are_elements_p, .run = prepare_vectorizer };
GX_DEFINE_PASS (finish_vectorizer) = { .gate = gx_lanes_are_elements_p,
                                       .run = finish_vectorizer,
                                       .skip = finish_vectorizer };
