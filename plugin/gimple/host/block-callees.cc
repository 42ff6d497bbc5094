/* Note what the functions that a block kernel may call ask of its team.

   Two traits can only be read from the source.  Once GCC has lowered a
   worksharing loop, its counter is just a variable, and its call of
   omp_get_thread_num looks like the program's, or even replaces that.  The
   early inliner then moves all this into other functions.  So:

   1. Before omplower, note the traits of each function for the device.
   2. Before anything is inlined, give them to all that can reach it.

   summaries.cc stores them with the other traits.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/host/flatten.h"

#include "gimple/common/pass.h"

/* Return the traits of the function DECL, for the caller to change.  */

static unsigned &
source_traits_of (tree decl)
{
  static auto *map = new hash_map<int_hash<unsigned, -1U, -2U>, unsigned>;
  return map->get_or_insert (DECL_UID (decl));
}

unsigned
gx_source_traits (tree decl)
{
  return source_traits_of (decl);
}

void
gx_note_source_traits (gimple *stmt)
{
  bool asks_p = gx_routine_called (stmt) == GX_ROUTINE_THREAD_NUM;
  unsigned traits = asks_p << GX_TRAIT_THREAD_NUMBER
                    | gx_narrow_loop_p (stmt) << GX_TRAIT_NARROW_LOOP;
  if (traits
      && lookup_attribute ("omp declare target",
                           DECL_ATTRIBUTES (current_function_decl)))
    source_traits_of (current_function_decl) |= traits;
}

/* Step 2.  A reference may become a call, or start a parallel region.  */

GX_DEFINE_CALLBACK (spread_source_traits) (void *, void *)
{
  auto_vec<cgraph_node *> pending;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (node->offloadable && gx_source_traits (node->decl))
      pending.safe_push (node);
  while (!pending.is_empty ())
    {
      node = pending.pop ();
      unsigned traits = gx_source_traits (node->decl);
      auto give = [&] (cgraph_node *user) {
        if (user && traits & ~gx_source_traits (user->decl))
          {
            source_traits_of (user->decl) |= traits;
            pending.safe_push (user);
          }
      };
      for (cgraph_edge *e = node->callers; e; e = e->next_caller)
        give (e->caller);
      ipa_ref *ref;
      for (unsigned i = 0; node->iterate_referring (i, ref); i++)
        give (dyn_cast<cgraph_node *> (ref->referring));
    }
}
