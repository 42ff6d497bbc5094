/* Build the call graph of the link from GCC's, and propagate over it the
   summaries that the objects bring.

   No body is read, as that would change the code that GCC generates.  GCC's
   edges give the direct, external and indirect calls.  The body of a parallel
   region or a task is only a reference there, so the functions of libgomp that
   the same function calls tell which it is.  Types are not compared: a call
   through a pointer may lead to any function whose address is taken.

   The graph is built before GCC's IPA passes, and again after them.  GCC
   forgets the calls of each function that it compiles, so the second serves
   the passes to the end.  -fdump-ipa-cgraph shows both.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/device/call-graph.h"

#include "gimple/common/pass.h"
#include "gimple/common/stored-traits.h"
#include "gimple/lift/lift.h"

static gx_link_graph *link_graph;

gx_link_graph &
gx_link_calls ()
{
  gcc_assert (link_graph);
  return *link_graph;
}

/* Return the summary of the definition NODE.  A clone has the attributes of
   its original, and a thunk only adjusts a pointer.  */

static gx_traits
stored_traits (cgraph_node *node)
{
  auto_vec<const char *> words;
  gx_load (node->decl, gx_traits_format, &words);
  return node->thunk ? gx_traits{}
                     : gx_parse_traits (words.address (), words.length ());
}

gx_id
gx_link_graph::id_of (cgraph_node *node)
{
  gx_id *id = m_ids.get (node->ultimate_alias_target ()->get_uid ());
  return id ? *id : GX_NONE;
}

gx_id
gx_link_graph::id_of (tree decl)
{
  cgraph_node *node = cgraph_node::get (decl);
  return node ? id_of (node) : GX_NONE;
}

/* Return the id of NODE, which is added if it is new.  */

gx_id
gx_link_graph::add_node (cgraph_node *node)
{
  if (id_of (node) == GX_NONE)
    {
      m_ids.put (node->ultimate_alias_target ()->get_uid (), nodes.length ());
      nodes.safe_push (node->ultimate_alias_target ());
    }
  return id_of (node);
}

/* Note in the graph SELF that GCC is removing NODE.  */

void
gx_link_graph::forget (cgraph_node *node, void *self)
{
  gx_link_graph &graph = *static_cast<gx_link_graph *> (self);
  if (gx_id *id = graph.m_ids.get (node->get_uid ()))
    graph.nodes[*id] = NULL;
}

/* Add NODE and its edges.  A valid program never calls the placeholder for a
   pure virtual function.  */

void
gx_link_graph::add_calls (cgraph_node *node)
{
  gx_id id = add_node (node);
  auto add = [this] (gx_id caller, gx_id callee, gx_site_kind kind) {
    edges.safe_push ({ caller, callee, kind, GX_NONE, 0 });
  };
  bool spawns_p = false, tasks_p = false;
  for (cgraph_edge *e = node->callees; e; e = e->next_callee)
    if (cgraph_node *callee = e->callee->ultimate_alias_target ();
        !callee->definition)
      {
        add (id, add_node (callee), GX_SITE_EXTERNAL);
        gx_site_kind kind = gx_library_call_kind (callee->decl);
        spawns_p |= kind == GX_SITE_SPAWN;
        tasks_p |= kind == GX_SITE_TASK;
      }
    else
      add (id, add_node (callee), GX_SITE_DIRECT);
  if (node->indirect_calls)
    add (add_node (node->inlined_to ? node->inlined_to : node), GX_NONE,
         GX_SITE_INDIRECT);

  ipa_ref *ref;
  for (unsigned i = 0; node->iterate_reference (i, ref); i++)
    if (cgraph_node *taken = dyn_cast<cgraph_node *> (ref->referred);
        taken && ref->use == IPA_REF_ADDR)
      {
        bool region_p = taken->parallelized_function;
        if (region_p && spawns_p)
          add (id, add_node (taken), GX_SITE_SPAWN);
        if (region_p && tasks_p)
          add (id, add_node (taken), GX_SITE_TASK);
        if (!region_p || (!spawns_p && !tasks_p))
          add (id, add_node (taken), GX_SITE_ADDRESS);
      }
  if (node->address_taken && !node->parallelized_function
      && !id_equal (DECL_NAME (node->decl), "__cxa_pure_virtual"))
    add (GX_NONE, id, GX_SITE_INDIRECT);
}

gx_link_graph::gx_link_graph ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    add_calls (node);
  gx_traits *own = GX_NEW (&m_arena, gx_traits, nodes.length ());
  FOR_EACH_DEFINED_FUNCTION (node)
    if (!node->alias)
      {
        gx_traits traits = stored_traits (node);
        gx_id home = id_of (node->inlined_to ? node->inlined_to : node);
        own[home] = gx_merge_traits (own[home], traits);
        own[id_of (node)].set |= traits.set;
      }

  calls = gx_build_call_graph (&m_arena, nodes.length (), edges.address (),
                               edges.length (), GX_ALL_CALLS);
  direct_calls
      = gx_build_call_graph (&m_arena, nodes.length (), edges.address (),
                             edges.length (), GX_DIRECT_CALLS);
  m_summaries = gx_propagate_traits (&m_arena, &calls, own);
  if (symtab->dump_file)
    dump (symtab->dump_file);
  m_removal_hook = symtab->add_cgraph_removal_hook (forget, this);
}

gx_link_graph::~gx_link_graph ()
{
  symtab->remove_cgraph_removal_hook (m_removal_hook);
  gx_arena_release (&m_arena);
}

const gx_reached_traits &
gx_link_graph::summary (cgraph_node *node)
{
  gx_id id = id_of (node);
  gcc_assert (id != GX_NONE);
  return m_summaries[id];
}

cgraph_node *
gx_link_graph::culprit (cgraph_node *node, gx_trait trait)
{
  gx_id id = summary (node).culprits[trait];
  return id == GX_NONE ? NULL : nodes[id];
}

/* Return the result of gx_follow_calls on CALLS, ID and WAY.  */

static auto_vec<gx_id>
follow_calls (const gx_call_graph &calls, gx_id id, gx_way way)
{
  gx_arena arena = {};
  gx_id_vec found = gx_follow_calls (&arena, &calls, id, way);
  auto_vec<gx_id> ids;
  for (gx_id i = 0; i < found.count; i++)
    ids.safe_push (found.at[i]);
  gx_arena_release (&arena);
  return ids;
}

auto_vec<cgraph_node *>
gx_link_graph::reached (cgraph_node *node)
{
  auto_vec<cgraph_node *> functions;
  for (gx_id id : follow_calls (calls, id_of (node), GX_TO_CALLEES))
    if (nodes[id])
      functions.safe_push (nodes[id]);
  return functions;
}

auto_vec<gx_id>
gx_link_graph::follow_direct_calls (gx_id id, gx_way way)
{
  return follow_calls (direct_calls, id, way);
}

/* Write to OUT a line for each defined function, such as
   "gpuxform: f: frame 8, stack 40; asm in g; direct g; external sin".  */

void
gx_link_graph::dump (FILE *out) const
{
  static const char *const kinds[]
      = { "direct", "spawn", "task", "indirect", "external", "address" };
  fputs ("\ngpuxform call graph:\n", out);
  for (gx_id id = 0; id < calls.n_functions; id++)
    if (nodes[id]->definition && !nodes[id]->inlined_to)
      {
        const gx_reached_traits &found = m_summaries[id];
        fprintf (out, "gpuxform: %s: frame %d, stack %d", nodes[id]->name (),
                 (int) found.own.frame_bytes, (int) found.all.frame_bytes);
        for (int trait = 0; trait < GX_N_TRAITS; trait++)
          if (found.culprits[trait] != GX_NONE)
            fprintf (out, "; %s in %s", gx_trait_word (gx_trait (trait)),
                     nodes[found.culprits[trait]]->name ());
        for (const gx_call &call : edges)
          if (call.caller == id)
            fprintf (out, "; %s %s", kinds[call.kind],
                     call.callee == GX_NONE ? "call"
                                            : nodes[call.callee]->name ());
        fputc ('\n', out);
      }
}

GX_DEFINE_CALLBACK (build_call_graph) (void *, void *)
{
  delete link_graph;
  link_graph = new gx_link_graph;
}
