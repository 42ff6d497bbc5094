/* The entry point of a module.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_MODULE_H
#define GX_GIMPLE_COMMON_MODULE_H

/* Hook into the compiler, which the loader has found to fit.  FOLDER holds
   the loader.  The host module and the device modules each define this.  */
void gx_module_start (plugin_name_args *plugin, const char *folder);

#endif
