/* Find how each function is launched, and tell ptxas the size of the block.

       .entry kernel (...)            .entry kernel (...)
       {                       =>     .maxntid 1024, 1, 1
                                      {

   core/launch.h says why, and when that is unsafe.

   1. Before any function is compiled, propagate the size of each fixed
      block over the link's call graph.  A routine is compiled before
      its kernels, and must know how many registers it may take.
   2. Just before "final", check the calls that GCC itself has added.
   3. Capture the kernel's text, and insert the directive.

   GCC's OpenMP kernels get none, as libgomp fits their blocks to their
   registers.  A block kernel gets one to keep its threads.  The directive also
   stops libgomp from launching a warp for each of them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/launch.h"

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/assembly.h"
#include "gimple/device/blocks.h"
#include "gimple/device/call-graph.h"
#include "gimple/device/device-math.h"
#include "gimple/lift/lift.h"

/* What is known of a function of the link's call graph.  */
struct launch_facts
{
  gx_launch launch; /* Only THREADS and UNBOUNDED are set.  */
  bool
      boundable_p; /* It is compiled, and a directive would bound its calls. */
  bool frozen_p;   /* See gx_find_unbounded_blocks.  */
  bool grown_p;    /* A change has given it more registers.  */
};

/* By id, on a device whose blocks limit the registers: those facts, and the
   registers that the function may save on the stack.  */
static vec<launch_facts> facts;
static vec<int64_t> saved_registers;

/* The kernel's text, while GCC writes one that is to get the directive.  */
static std::unique_ptr<gx_captured_assembly> kernel_text;

static const gx_allocator *
allocator ()
{
  return &gx_current_target ()->allocator;
}

/* The size on AXIS that the clauses of the kernel DECL ask for: 0 if that is
   known only at run time, and -1 if there is no clause.  */

static int
size_asked (tree decl, int axis)
{
  tree size = TREE_VALUE (
      chain_index (axis, TREE_VALUE (oacc_get_fn_attrib (decl))));
  return size ? TREE_INT_CST_LOW (size) : -1;
}

/* The most threads in a block of the kernel DECL, or 0 if it has no clause for
   its workers and GCC has not chosen yet.  */

static int
threads_of (tree decl)
{
  if (gx_flat_p (decl))
    return ROUND_UP (gx_block_threads (decl), GX_FLAT_WARP);
  int sizes[GX_N_AXES] = { 0, size_asked (decl, GOMP_DIM_WORKER),
                           size_asked (decl, GOMP_DIM_VECTOR) };
  if (sizes[GX_AXIS_WORKER] < 0)
    return 0;
  sizes[GX_AXIS_LANE] = MAX (sizes[GX_AXIS_LANE], allocator ()->lanes);
  return sizes[GX_AXIS_WORKER]
             ? MIN ((int64_t) sizes[GX_AXIS_WORKER] * sizes[GX_AXIS_LANE],
                    GX_MAX_LANES)
             : GX_MAX_LANES;
}

/* Whether the library's function NODE fits any block.  */

static bool
light_p (cgraph_node *node)
{
  const gx_target *target = gx_current_target ();
  const gx_call_model *model = gx_find_call (target, node->name ());
  return is_inexpensive_builtin (node->decl)
         || fndecl_built_in_p (node->decl, BUILT_IN_ACC_ON_DEVICE)
         || (model && model->kind == GX_CALL_ATOMIC)
         || gx_light_function_p (target, node->name ());
}

/* Whether a directive can bound a kernel that, by direct calls, reaches the
   functions REACHED, of which it is the first.  It has no hold on a public
   function, and what it makes a recursive one spill could overflow the stack.
 */

static bool
boundable_p (const vec<gx_id> &reached)
{
  gx_link_graph &graph = gx_link_calls ();
  for (gx_id id : reached)
    {
      cgraph_node *node = graph.nodes[id];
      if (gx_recursive_p (&graph.direct_calls, id)
          || (id != reached[0] && !node->inlined_to
              && TREE_PUBLIC (node->decl)))
        return false;
      const gx_groups &out = graph.calls.graph.out;
      for (gx_id i = out.start[id]; i < out.start[id + 1]; i++)
        if (const gx_call &call = graph.edges[out.items[i]];
            call.kind == GX_SITE_INDIRECT
            || (call.kind == GX_SITE_EXTERNAL
                && !light_p (graph.nodes[call.callee])
                && !gx_inlined_math_p (node->decl,
                                       graph.nodes[call.callee]->decl)))
          return false;
    }
  return true;
}

/* Note the launch of the function ROOT for it and its callees.  It is a kernel
   if KERNEL_P, and else any kernel may call it through a pointer.  */

static void
survey_callees (gx_id root, bool kernel_p)
{
  gx_link_graph &graph = gx_link_calls ();
  auto_vec<gx_id> reached = graph.follow_direct_calls (root, GX_TO_CALLEES);
  bool bounded_p = kernel_p && boundable_p (reached);
  int threads = kernel_p ? threads_of (graph.nodes[root]->decl) : 0;
  if (!threads && !bounded_p)
    threads = GX_MAX_LANES;
  bool crowded_p
      = gx_crowded_p (allocator (), { false, false, threads, false, 0 });
  for (gx_id id : reached)
    {
      gx_launch &known = facts[id].launch;
      known.threads = MAX (known.threads, threads);
      known.unbounded |= !bounded_p && (id == root || crowded_p);
    }
}

static bool
openacc_kernel_p (tree decl)
{
  return gx_kernel_p (decl) && oacc_get_fn_attrib (decl);
}

auto_vec<bool>
gx_find_unbounded_blocks ()
{
  gx_link_graph &graph = gx_link_calls ();
  auto_vec<bool> found;
  found.safe_grow_cleared (graph.nodes.length ());
  for (unsigned root = 0; root < graph.nodes.length (); root++)
    if (tree decl = graph.nodes[root]->decl;
        flag_openacc && openacc_kernel_p (decl)
        && gx_crowded_p (allocator (),
                         { false, false, threads_of (decl), false, 0 }))
      if (auto_vec<gx_id> reached
          = graph.follow_direct_calls (root, GX_TO_CALLEES);
          !boundable_p (reached))
        for (gx_id id : reached)
          found[id] = true;
  return found;
}

/* Whether NODE is a copy that array-callees.cc has had inlined.  */

static bool
inlined_for_array_p (cgraph_node *node)
{
  return node->inlined_to && DECL_DISREGARD_INLINE_LIMITS (node->decl)
         && !lookup_attribute ("always_inline", DECL_ATTRIBUTES (node->decl));
}

/* The budget allows for what a kernel or the body of a region saves.  */

GX_DEFINE_CALLBACK (survey_launches) (void *, void *)
{
  if (!allocator ()->block_registers)
    return;
  const vec<cgraph_node *> &nodes = gx_link_calls ().nodes;
  facts.safe_grow_cleared (nodes.length ());
  saved_registers.safe_grow_cleared (nodes.length ());
  auto_vec<bool> frozen = gx_find_unbounded_blocks ();
  for (unsigned id = 0; id < nodes.length (); id++)
    {
      facts[id].frozen_p = frozen[id];
      facts[id].grown_p = inlined_for_array_p (nodes[id]);
    }
  for (unsigned id = 0; id < nodes.length (); id++)
    if (cgraph_node *node = nodes[id]; node->definition && !node->inlined_to)
      {
        if (!node->parallelized_function)
          saved_registers[id] = GX_OTHER_REGISTERS;
        bool kernel_p = openacc_kernel_p (node->decl);
        if (flag_openacc && (kernel_p || node->address_taken))
          survey_callees (id, kernel_p);
        else if (gx_block_threads (node->decl))
          survey_callees (id, true);
      }
}

/* Return the id of the function DECL, or GX_NONE if it has no facts.  */

static gx_id
surveyed_id (tree decl)
{
  return facts.is_empty () ? GX_NONE : gx_link_calls ().id_of (decl);
}

/* Whether FUN makes a call across which registers must be saved.  */

static bool
makes_call_p (function *fun)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fun)
    for (gimple_stmt_iterator i = gsi_start_bb (bb); !gsi_end_p (i);
         gsi_next (&i))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (i));
          call && !gimple_call_internal_p (call)
          && !(gimple_call_flags (call) & (ECF_NORETURN | ECF_CONST)))
        return true;
  return false;
}

/* The launch of the function DECL, but for whether it makes calls.  */

static gx_launch
launch_of (tree decl)
{
  gx_id id = surveyed_id (decl);
  gx_launch launch = id != GX_NONE ? facts[id].launch : gx_launch{};
  launch.openmp = !flag_openacc && !gx_flat_p (decl);
  if (id != GX_NONE && flag_openacc && openacc_kernel_p (decl))
    launch.threads = threads_of (decl);
  return launch;
}

gx_launch
gx_launch_of (function *fun)
{
  gx_launch launch = launch_of (fun->decl);
  launch.calls = makes_call_p (fun);
  if (gx_id id = surveyed_id (fun->decl); id != GX_NONE)
    launch.stacked = gx_stacked_registers (&gx_link_calls ().calls,
                                           saved_registers.address (), id);
  return launch;
}

void
gx_note_held_registers (function *fun, int64_t count)
{
  if (gx_id id = surveyed_id (fun->decl); id != GX_NONE)
    {
      saved_registers[id] += count;
      facts[id].grown_p |= count > 0;
    }
}

bool
gx_in_unbounded_block_p (tree decl)
{
  gx_id id = surveyed_id (decl);
  return id != GX_NONE && facts[id].frozen_p;
}

/* A function with more values live than its budget did not fit the block with
   its calls either, and is left for libgomp to fit the block to.  */

void
gx_note_inline_code (function *fun)
{
  gx_id id = surveyed_id (fun->decl);
  gx_launch launch = launch_of (fun->decl);
  if (id != GX_NONE && flag_openacc && gx_crowded_p (allocator (), launch))
    facts[id].grown_p
        |= gx_queries (fun).demand ().pinned
           <= gx_find_register_budget (allocator (), launch).registers
                  + GX_OTHER_REGISTERS;
}

/* Whether the call INSN leads only to functions that fit any block, or that a
   directive makes fit.  */

static bool
boundable_call_p (const rtx_insn *insn)
{
  rtx address = XEXP (get_call_rtx_from (insn), 0);
  if (!SYMBOL_REF_P (XEXP (address, 0)))
    return false;
  tree decl = SYMBOL_REF_DECL (XEXP (address, 0));
  if (!decl || DECL_EXTERNAL (decl))
    return gx_light_function_p (
        gx_current_target (),
        targetm.strip_name_encoding (XSTR (XEXP (address, 0), 0)));
  cgraph_node *node = cgraph_node::get (decl);
  gx_id id = surveyed_id (decl);
  return !node || !node->definition
         || (!TREE_PUBLIC (decl) && id != GX_NONE && facts[id].boundable_p);
}

/* Whether the kernel DECL, whose block is crowded, should get the directive.
   Where its block is fixed it can only gain, as it would not launch with more
   registers.  Elsewhere libgomp may have fitted the block to the kernel.  */

static bool
wants_bound_p (tree decl)
{
  for (gx_id id : gx_link_calls ().follow_direct_calls (surveyed_id (decl),
                                                        GX_TO_CALLEES))
    if (facts[id].grown_p)
      return true;
  gx_lifted_unit *unit = gx_current_unit ();
  return (size_asked (decl, GOMP_DIM_WORKER) > 0
          && gx_function_changes (decl).repair)
         || gx_grown_p (&unit->ir, gx_function_id (unit, decl));
}

/* Start to capture the text of DECL if it is a block kernel, unless its block
   is crowded and it is not BOUNDABLE_P.  */

static void
begin_block_kernel (tree decl, bool boundable_p)
{
  int threads = gx_block_threads (decl);
  if (threads > GX_USUAL_BLOCK && !boundable_p)
    gx_remark (decl, UNKNOWN_LOCATION, "flatten", false,
               "did not bound the kernel's registers to fit a team of %d"
               " threads: it calls a library function that may need more",
               threads);
  else if (threads)
    kernel_text = std::make_unique<gx_captured_assembly> ();
}

/* Start to capture the text of FUN, if it is a kernel that is to get the
   directive.  GCC makes calls of its own, as for a complex division, so only
   the final instructions tell whether the directive is safe.  */

static void
begin_kernel (function *fun)
{
  gx_id id = surveyed_id (fun->decl);
  if (id == GX_NONE || (!flag_openacc && !gx_flat_p (fun->decl)))
    return;
  bool boundable_p = true;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    boundable_p &= !CALL_P (insn) || boundable_call_p (insn);
  facts[id].boundable_p = boundable_p;

  if (gx_flat_p (fun->decl))
    {
      begin_block_kernel (fun->decl, boundable_p);
      return;
    }
  gx_launch launch = launch_of (fun->decl);
  if (!gx_kernel_p (fun->decl) || !gx_crowded_p (allocator (), launch)
      || !wants_bound_p (fun->decl))
    return;
  if (boundable_p && !launch.unbounded)
    {
      kernel_text = std::make_unique<gx_captured_assembly> ();
      gx_remark (fun->decl, UNKNOWN_LOCATION, "repair", true,
                 "bounded the kernel's registers to fit a block of %d threads",
                 launch.threads);
    }
  else
    gx_remark (fun->decl, UNKNOWN_LOCATION, "repair", false,
               "did not bound the kernel's registers to fit a block of %d"
               " threads: it may call through a pointer, or call a public,"
               " recursive or library function",
               launch.threads);
}

/* Write the captured text of FUN, with the directive before its body.  */

static void
end_kernel (function *fun)
{
  if (!kernel_text)
    return;
  const char *text = kernel_text->finish (), *body = strstr (text, "\n{\n");
  gcc_assert (body);
  int threads = gx_function_of (gx_current_unit (), fun->decl)->thread_bound
      = threads_of (fun->decl);
  fwrite (text, 1, body - text, asm_out_file);
  fprintf (asm_out_file, "\n.maxntid %d, 1, 1%s", threads, body);
  kernel_text.reset ();
}

GX_DEFINE_PASS (begin_kernel) = { .run = begin_kernel };
GX_DEFINE_PASS (end_kernel) = { .run = end_kernel };
