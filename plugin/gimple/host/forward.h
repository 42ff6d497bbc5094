/* Make the offload compilers load the plugin.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_HOST_FORWARD_H
#define GX_GIMPLE_HOST_FORWARD_H

/* Make every link of the object being compiled load the gpuxform.so in FOLDER
   into its offload compilers.  Call this before the object is streamed.  */
void gx_forward_plugin (const char *folder);

#endif
