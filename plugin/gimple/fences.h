/* The passes that insert fences and move variables out of the frame.  Those
   that stand at one place run in the order in which they are registered.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_FENCES_H
#define GX_GIMPLE_FENCES_H

void gx_lane_addresses_register (const char *plugin_name);
void gx_promote_shared_register (const char *plugin_name);
void gx_fences_register (const char *plugin_name);
void gx_fork_pairs_register (const char *plugin_name);
void gx_pinned_shuffles_register (const char *plugin_name);
void gx_gang_copies_register (const char *plugin_name);
void gx_punned_moves_register (const char *plugin_name);
void gx_vector_inserts_register (const char *plugin_name);

/* Whether GCC will put DECL in shared memory when it expands it.  */
bool gx_gang_private_p (tree decl);

/* What the functions that have been compiled do to memory.  */
const struct gx_summaries *gx_summaries_so_far ();

#endif
