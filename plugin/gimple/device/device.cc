/* The module for an offload compiler.  It settles the options of the link,
   and registers the passes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/arguments.h"
#include "gimple/common/module.h"
#include "gimple/common/pass.h"
#include "gimple/common/source-lines.h"
#include "gimple/common/stored-options.h"
#include "gimple/common/unit.h"

static const char *plugin_name;
static gx_options unit_options;
static vec<const char *> link_words; /* Of the command and the environment.  */

const gx_options *
gx_unit_options (void)
{
  return &unit_options;
}

gx_changes
gx_function_changes (tree decl)
{
  gx_options options = {};
  gx_stored_options_of (decl, &options);
  gx_option_error problem;
  for (const char *word : link_words)
    gx_options_apply (&options, word, &problem);
  gx_options_fit_gcc (&options, gx_gcc_major);
  gx_changes changes = gx_allowed_changes (&options);
  gx_options_release (&options);
  return changes;
}

/* By now the symbols of all objects have been read, and no body has been
   compiled.  Later words win over earlier ones.  */

GX_DEFINE_CALLBACK (settle_options) (void *, void *)
{
  gx_stored_options_read (&unit_options);
  gx_arguments_apply (plugin_name, &unit_options, &link_words);
  if (gx_options_fit_gcc (&unit_options, gx_gcc_major))
    inform (UNKNOWN_LOCATION,
            "gpuxform: %s: analysing only, and changing no code, as GCC %u is"
            " later than the last tested version, %u;"
            " %<-fplugin-arg-gpuxform-tested-gcc=%u%> turns the"
            " transformations on",
            gx_unit_target (), gx_gcc_major,
            gx_last_tested_gcc (&unit_options), gx_gcc_major);
}

#define GX_PASSES "gimple/device/passes.def"
#include "gimple/common/pipeline.h"

void
gx_module_start (plugin_name_args *plugin, const char *)
{
  plugin_name = plugin->base_name;
  gx_use_source_lines ();
  gx_register_pipeline (plugin_name, pipeline, ARRAY_SIZE (pipeline));
}
