/* The pass that notes what a function's directives asked for.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_INTENT_H
#define GX_GIMPLE_INTENT_H

void gx_intent_register (const char *plugin_name);

#endif
