/* Tell which compiler has loaded the plugin, from how it was configured.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "loader/compiler.h"

#include <stdio.h>
#include <string.h>

#include "loader/module.h"

/* Return what follows the last OPTION in the command line CONFIGURATION, or
   null.  OPTION starts with the space that separates it from the word
   before.  */

static const char *
option_value (const char *configuration, const char *option)
{
  const char *value = NULL;
  for (const char *at = strstr (configuration, option); at;
       at = strstr (value, option))
    value = at + strlen (option);
  return value;
}

struct gx_compiler
gx_compiler_identify (const struct gx_gcc_version *gcc)
{
  struct gx_compiler compiler = { gcc->version, false, GX_HOST_TARGET };
  if (!option_value (gcc->configuration, " --enable-as-accelerator-for="))
    return compiler;

  const char *target = option_value (gcc->configuration, " --target=");
  if (!target)
    target = "unknown";
  compiler.offload_p = true;
  snprintf (compiler.target, sizeof compiler.target, "%.*s",
            (int) strcspn (target, " "), target);
  return compiler;
}
