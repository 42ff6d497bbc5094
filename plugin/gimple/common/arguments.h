/* Read the options given to the running compiler.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_GIMPLE_COMMON_ARGUMENTS_H
#define GX_GIMPLE_COMMON_ARGUMENTS_H

struct gx_options;

/* Append to WORDS each KEY[=VALUE] that the command line gives the plugin
   PLUGIN_NAME.  The strings last as long as the compiler runs.  */
void gx_arguments_collect (const char *plugin_name, vec<const char *> *words);

/* Apply to OPTIONS the command line and then GPUXFORM_OPTIONS.  Give an error
   for each bad word, and print the help or the version if asked to.  APPLIED,
   unless it is null, gets the good words, which last too.  */
void gx_arguments_apply (const char *plugin_name, gx_options *options,
                         vec<const char *> *applied = nullptr);

#endif
