/* Carry the facts on the source inside an object file.

   Each outlined region and offloadable function has its own.  An inlined call
   leaves a BLOCK that refers to the callee's declaration, and so to its facts,
   whether the host compiler inlined it or the link did.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/stored-facts.h"

#include "gimple/common/stored.h"

static const gx_stored_format facts_format = { "gpuxform facts", "1" };

void
gx_store_facts (tree decl, const gx_word_vec &words)
{
  auto_vec<const char *, 4> list;
  for (gx_id i = 0; i < words.count; i++)
    list.safe_push (words.at[i]);
  gx_store (decl, facts_format, list);
}

/* Add to FACTS those of DECL, and return whether it has any that can be read.
 */

static bool
add_facts_of (gx_arena *arena, gx_source_facts *facts, tree decl)
{
  auto_vec<const char *, 4> words;
  return gx_load (decl, facts_format, &words)
         && gx_decode_facts (arena, facts, words.address (), words.length ());
}

const gx_source_facts *
gx_load_facts (gx_arena *arena, tree decl)
{
  gx_source_facts *facts = GX_NEW (arena, gx_source_facts, 1);
  if (!add_facts_of (arena, facts, decl))
    return NULL;
  hash_set<tree> seen;
  auto_vec<tree, 16> blocks;
  for (blocks.quick_push (DECL_INITIAL (decl)); !blocks.is_empty ();)
    for (tree block = blocks.pop (); block && TREE_CODE (block) == BLOCK;
         block = BLOCK_CHAIN (block))
      {
        blocks.safe_push (BLOCK_SUBBLOCKS (block));
        tree origin = block_ultimate_origin (block);
        if (origin && TREE_CODE (origin) == FUNCTION_DECL
            && !seen.add (origin))
          add_facts_of (arena, facts, origin);
      }
  gx_sort_facts (facts);
  return facts;
}
