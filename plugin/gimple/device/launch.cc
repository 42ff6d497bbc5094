/* Find how each function is launched, and tell ptxas the size of the block.

       .entry kernel (...)            .entry kernel (...)
       {                       =>     .maxntid 1024, 1, 1
                                      {

   A routine is compiled before the kernels that call it, and GCC forgets the
   calls of each function that it has compiled.  So the call graph is read
   before the first.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/launch.h"

#include "gimple/common/pass.h"
#include "gimple/common/unit.h"
#include "gimple/device/assembly.h"
#include "gimple/lift/lift.h"

using uid_hash = int_hash<unsigned, -1U, -2U>;

/* By DECL_UID, for OpenACC's kernels and all that they may call.  */
static hash_map<uid_hash, gx_launch> *launches;

/* The functions compiled so far whose calls a directive would bound.  */
static hash_set<uid_hash> *boundable;

/* On nvptx, the unit's chains of calls, and by DECL_UID each function's node.
 */
static gx_chains chains;
static hash_map<uid_hash, gx_id> *chain_nodes;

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

/* Add to REACHED the functions that KERNEL may call directly, and return
   whether a directive can bound them.  It has no hold on a public one, and
   what it makes a recursive one spill could overflow the stack.  */

static bool
find_callees (cgraph_node *kernel, vec<cgraph_node *> &reached)
{
  hash_set<cgraph_node *> seen;
  bool bounded_p = true;
  reached.safe_push (kernel);
  for (unsigned i = 0; i < reached.length (); i++)
    {
      bounded_p &= !reached[i]->indirect_calls;
      for (cgraph_edge *e = reached[i]->callees; e; e = e->next_callee)
        {
          cgraph_node *callee = e->callee->ultimate_alias_target ();
          if (!callee->definition)
            bounded_p &= light_p (callee);
          else if (!seen.add (callee))
            reached.safe_push (callee);
          if (callee->definition && !callee->inlined_to)
            bounded_p &= !TREE_PUBLIC (callee->decl);
          bounded_p &= !callee->definition || !ipa_edge_within_scc (e);
        }
    }
  return bounded_p;
}

/* Note the launch of KERNEL for it and its callees.  */

static void
survey_kernel (cgraph_node *kernel)
{
  auto_vec<cgraph_node *> reached;
  bool bounded_p = find_callees (kernel, reached);
  int threads = threads_of (kernel->decl);
  if (!threads && !bounded_p)
    threads = GX_MAX_LANES;
  gx_launch launch = { false, false, threads, !bounded_p, 0 };
  for (cgraph_node *node : reached)
    if (!node->inlined_to)
      {
        gx_launch &known = launches->get_or_insert (DECL_UID (node->decl));
        known.threads = MAX (known.threads, threads);
        known.unbounded
            |= !bounded_p
               && (node == kernel || gx_crowded_p (allocator (), launch));
      }
}

/* The node of the chains that has the code of NODE.  */

static gx_id
chain_node (cgraph_node *node)
{
  node = node->inlined_to ? node->inlined_to : node->ultimate_alias_target ();
  bool known_p;
  gx_id &id = chain_nodes->get_or_insert (DECL_UID (node->decl), &known_p);
  if (!known_p)
    id = gx_add_chain_node (&chains, !node->parallelized_function);
  return id;
}

/* A library may call a function for the one that takes its address, as
   libgomp does with the body of a region.  A call through a pointer may lead
   to any other function whose address is taken.  */

static void
find_chains ()
{
  chain_nodes = new hash_map<uid_hash, gx_id>;
  gx_id pointer = gx_add_chain_node (&chains, false);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    {
      gx_id id = chain_node (node);
      for (cgraph_edge *e = node->callees; e; e = e->next_callee)
        if (e->callee->definition && !e->callee->inlined_to)
          gx_add_chain_call (&chains, id, chain_node (e->callee));
      ipa_ref *ref;
      for (unsigned i = 0; node->iterate_reference (i, ref); i++)
        if (cgraph_node *taken = dyn_cast<cgraph_node *> (ref->referred);
            taken && ref->use == IPA_REF_ADDR && taken->definition)
          gx_add_chain_call (&chains, id, chain_node (taken));
      if (node->indirect_calls)
        gx_add_chain_call (&chains, id, pointer);
      if (node->address_taken && !node->parallelized_function)
        gx_add_chain_call (&chains, pointer, id);
    }
}

/* The node of the chains for FUN, or GX_NONE.  */

static gx_id
chain_node_of (function *fun)
{
  gx_id *id = chain_nodes ? chain_nodes->get (DECL_UID (fun->decl)) : NULL;
  return id ? *id : GX_NONE;
}

/* Any kernel may call a function whose address is taken.  */

GX_DEFINE_CALLBACK (survey_launches) (void *, void *)
{
  if (!allocator ()->block_registers)
    return;
  find_chains ();
  if (!flag_openacc)
    return;
  launches = new hash_map<uid_hash, gx_launch>;
  boundable = new hash_set<uid_hash>;
  auto_vec<cgraph_node *> order;
  order.safe_grow (symtab->cgraph_count);
  ipa_reduced_postorder (order.address (), true, NULL);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (gx_kernel_p (node->decl) && oacc_get_fn_attrib (node->decl))
      survey_kernel (node);
    else if (node->address_taken)
      {
        auto_vec<cgraph_node *> reached;
        find_callees (node, reached);
        for (cgraph_node *callee : reached)
          launches->put (DECL_UID (callee->decl),
                         { false, false, GX_MAX_LANES, true, 0 });
      }
  ipa_free_postorder_info ();
}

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
  gx_launch *known = launches ? launches->get (DECL_UID (decl)) : NULL;
  gx_launch launch = known ? *known : gx_launch{};
  launch.openmp = !flag_openacc;
  if (known && gx_kernel_p (decl))
    launch.threads = threads_of (decl);
  return launch;
}

gx_launch
gx_launch_of (function *fun)
{
  gx_launch launch = launch_of (fun->decl);
  launch.calls = makes_call_p (fun);
  if (gx_id node = chain_node_of (fun); node != GX_NONE)
    launch.stacked = gx_stacked_registers (&chains, node);
  return launch;
}

void
gx_note_held_registers (function *fun, int64_t count)
{
  if (gx_id node = chain_node_of (fun); node != GX_NONE)
    chains.saved.at[node] += count;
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
  return !node || !node->definition
         || (!TREE_PUBLIC (decl) && boundable->contains (DECL_UID (decl)));
}

/* Whether the kernel DECL, whose block is crowded, should get the directive.
   Where its block is fixed it can only gain, as it would not launch with more
   registers.  Elsewhere libgomp may have fitted the block to the kernel.  */

static bool
wants_bound_p (tree decl)
{
  gx_lifted_unit *unit = gx_current_unit ();
  return (size_asked (decl, GOMP_DIM_WORKER) > 0
          && gx_function_changes (decl).repair)
         || gx_grown_p (&unit->ir, gx_function_id (unit, decl));
}

/* GCC makes calls of its own, as for a complex division, so only the final
   instructions tell whether the directive is safe.  */

static void
begin_kernel (function *fun)
{
  if (!launches)
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (CALL_P (insn) && !boundable_call_p (insn))
      return;
  boundable->add (DECL_UID (fun->decl));

  gx_launch launch = launch_of (fun->decl);
  if (gx_kernel_p (fun->decl) && !launch.unbounded
      && gx_crowded_p (allocator (), launch) && wants_bound_p (fun->decl))
    kernel_text = std::make_unique<gx_captured_assembly> ();
}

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
