/* The facts on the source, core/region/facts.h, in an object.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_STORED_FACTS_H
#define GX_GIMPLE_COMMON_STORED_FACTS_H

#include "gimple/common/compat.h"

extern "C"
{
#include "core/region/facts.h"
}

/* Attach to the function DECL the WORDS that gx_encode_facts has made.  */
void gx_store_facts (tree decl, const gx_word_vec &words);

/* Return, in ARENA, the facts on the function DECL and on those that have been
   inlined into it.  Return null unless DECL itself has facts that this release
   can read.  */
const gx_source_facts *gx_load_facts (gx_arena *arena, tree decl);

#endif
