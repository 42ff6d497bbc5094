/* Tell which compiler has loaded the plugin.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_LOADER_COMPILER_H
#define GX_LOADER_COMPILER_H

#include <stdbool.h>

/* What GCC passes to plugin_init.  It has had these members since plugins
   were introduced, so the loader needs no header of any one compiler.  */
struct gx_gcc_version
{
  const char *version;
  const char *date;
  const char *phase;
  const char *revision;
  const char *configuration;
};

enum
{
  GX_TARGET_SIZE = 64
};

struct gx_compiler
{
  const char *version;
  bool offload_p;
  /* The configured target of an offload compiler, else GX_HOST_TARGET.  */
  char target[GX_TARGET_SIZE];
};

struct gx_compiler gx_compiler_identify (const struct gx_gcc_version *gcc);

#endif
