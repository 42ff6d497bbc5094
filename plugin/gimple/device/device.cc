/* The module for an offload compiler.  It settles the options of the link,
   and registers the passes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/arguments.h"
#include "gimple/common/module.h"
#include "gimple/common/pass.h"
#include "gimple/common/stored-options.h"
#include "gimple/common/unit.h"

extern "C"
{
#include "results/sources.h"
}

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
}

/* The gx_line_reader.  GCC would wait for ever on a pipe.  */

static const char *
read_source_line (const char *file, int line, size_t *length)
{
  struct stat status;
  if (line == 1 && (stat (file, &status) != 0 || !S_ISREG (status.st_mode)))
    return NULL;

  /* Only the front ends tell GCC to skip a byte order mark.  */
  diagnostic_initialize_input_context (global_dc, NULL, true);
  char_span text = gx_cached_source_line (file, line);
  *length = text.length ();
  return text.get_buffer ();
}

#define GX_PASSES "gimple/device/passes.def"
#include "gimple/common/pipeline.h"

void
gx_module_start (plugin_name_args *plugin, const char *)
{
  plugin_name = plugin->base_name;
  gx_read_source_line = read_source_line;
  gx_register_pipeline (plugin_name, pipeline, ARRAY_SIZE (pipeline));
}
