/* Keep an amdgcn kernel within its stack.

   GCC gives each wavefront 32 KiB, and nothing stops one that overflows into
   its neighbour's.  In GCC 12 each kernel declares that size.  One whose
   variables and spilled vectors need more than half of it gets room for them
   on top, unless -mstack-size is given.

   From GCC 13 on libgomp chooses one size for the program, before any kernel
   runs, and the offload compiler has no say.  Where the size is fixed, the
   vectoriser is told how much room is left.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/unit.h"
#include "gimple/device/call-graph.h"
#include "gimple/device/vectorize.h"
#include "gimple/lift/lift.h"

/* Return the variable of -mstack-size, or null if this compiler has none or
   the user has set it.  */

static int *
free_stack_option ()
{
#ifdef stack_size_opt
  if (gx_kernels_size_stacks_p && !global_options_set.x_stack_size_opt)
    return &stack_size_opt;
#endif
  return NULL;
}

/* The most that a function so far, other than a kernel, has spilled.  */
static int64_t largest_spill;

/* The ids of the functions that the kernels so far can reach.  */
static hash_set<int_hash<gx_id, -2, -3>> *settled_functions;

/* Return the most that the variables on any chain of calls take.  */

static int64_t
largest_frames ()
{
  int64_t most = 0;
  gx_link_graph &graph = gx_link_calls ();
  for (cgraph_node *node : graph.nodes)
    if (node)
      most = std::max (most, graph.summary (node).all.frame_bytes);
  return most;
}

int64_t
gx_room_for_spills (function *fun)
{
  /* For libgomp's frames, and for saved registers.  */
  const int64_t reserve = 6 << 10;
  gx_id id = gx_link_calls ().id_of (fun->decl);
  if (free_stack_option ())
    return settled_functions && id != GX_NONE
                   && settled_functions->contains (id)
               ? 0
               : INT64_MAX;
  static const int64_t variables = largest_frames ();
  const gx_allocator *allocator = &gx_current_target ()->allocator;
  int64_t registers
      = (gx_kernel_p (fun->decl) ? allocator->kernel_limit
                                 : allocator->callee_limit)[GX_MAIN_FILE];
  return gx_wavefront_stack_bytes () - reserve - variables
         + registers / 2 * gx_vector_register_bytes;
}

/* Return the bytes that the kernel NODE needs for variables and for the
   spills of its callees.  GCC compiles those first, as a rule.  */

static int64_t
settle_frames (cgraph_node *node)
{
  gx_link_graph &graph = gx_link_calls ();
  if (!settled_functions)
    settled_functions = new hash_set<int_hash<gx_id, -2, -3>>;
  for (cgraph_node *callee : graph.reached (node))
    if (callee)
      settled_functions->add (graph.id_of (callee));
  return graph.summary (node).all.frame_bytes + largest_spill;
}

/* Return the bytes that the frame of NODE, the current function, has beyond
   its variables.  Each spilled vector takes 256 or more.  */

static int64_t
spilled_bytes (cgraph_node *node)
{
  gx_link_graph &graph = gx_link_calls ();
  int64_t variables = graph.id_of (node) == GX_NONE
                          ? 0
                          : graph.summary (node).own.frame_bytes;
  return std::max<int64_t> (0, constant_lower_bound (get_frame_size ())
                                   - variables);
}

/* Set the size of stack that "final" will declare for FUN.  */

static void
fit_wavefront_stack (function *fun)
{
  /* GCC's default for a program that runs on the device alone.  */
  const int64_t most = 1 << 20;
  int *size = free_stack_option ();
  static const int usual = *size;
  *size = usual;
  cgraph_node *node = cgraph_node::get (fun->decl);
  int64_t own = spilled_bytes (node);
  gx_changes changes = gx_function_changes (fun->decl);
  if (!gx_kernel_p (fun->decl))
    largest_spill = std::max (largest_spill, own);
  if (!gx_kernel_p (fun->decl) || !(changes.repair || changes.vectorize)
      || gx_link_calls ().id_of (node) == GX_NONE)
    return;
  int64_t frames = settle_frames (node) + own;
  if (usual <= 0 || frames <= usual / 2)
    return;
  *size = ROUND_UP (std::min (std::min (frames, most) + usual, most), 1024);
  gx_remark (fun->decl, UNKNOWN_LOCATION, "repair", true,
             "gave each wavefront a stack of %d bytes", *size);
}

static bool
stack_size_is_free_p ()
{
  return free_stack_option ();
}

GX_DEFINE_PASS (wavefront_stack)
    = { .gate = stack_size_is_free_p, .run = fit_wavefront_stack };
