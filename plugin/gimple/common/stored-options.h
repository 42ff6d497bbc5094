/* Carry options inside an object file, from its compilation to any link.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_STORED_OPTIONS_H
#define GX_GIMPLE_COMMON_STORED_OPTIONS_H

struct gx_options;

/* In a host compiler: attach those of WORDS that matter at the link to the
   unit's offloaded symbols, which are about to be streamed.  */
void gx_stored_options_write (const vec<const char *> &words);

/* In an offload compiler: apply to OPTIONS the words of each object, in the
   order of the link.  */
void gx_stored_options_read (gx_options *options);

/* Apply to OPTIONS the words with which DECL was compiled.  */
void gx_stored_options_of (tree decl, gx_options *options);

#endif
