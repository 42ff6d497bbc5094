/* What an object carries from the host compiler to the link.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_STORED_H
#define GX_GIMPLE_COMMON_STORED_H

#include "gimple/common/compat.h"

/* A kind of thing that objects carry.  Objects outlive releases of the plugin,
   so doc/loading.md lists the formats, and the rules for changing one.  */
struct gx_stored_format
{
  const char *attribute; /* With a space, so that no source can name it.  */
  const char *version;
};

/* Attach WORDS to DECL in FORMAT, in place of any that it has.  */
void gx_store (tree decl, const gx_stored_format &format,
               const vec<const char *> &words);

/* Attach WORDS, if there are any, to every symbol that this unit defines for
   the device, so that they reach the link if any of those does.  */
void gx_store_in_object (const gx_stored_format &format,
                         const vec<const char *> &words);

/* Return one symbol of each object that has words in FORMAT, in any version,
   in the order of the link.  */
auto_vec<symtab_node *> gx_object_symbols (const gx_stored_format &format);

/* Return the version under which DECL has FORMAT's attribute, or null.  */
const char *gx_stored_version (tree decl, const gx_stored_format &format);

/* Append to WORDS those that DECL has in FORMAT.  Return false if it has none,
   or has them in another version.  */
bool gx_load (tree decl, const gx_stored_format &format,
              vec<const char *> *words);

#endif
