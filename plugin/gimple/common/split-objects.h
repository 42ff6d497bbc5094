/* Remember in an object that its kernels regions have been split.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_SPLIT_OBJECTS_H
#define GX_GIMPLE_COMMON_SPLIT_OBJECTS_H

/* In a host compiler: note that a region has been split; and, before the unit
   is streamed, store that.  */
void gx_note_split_object ();
void gx_store_split_object ();

#endif
