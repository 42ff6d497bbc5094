/* The module for an offload compiler.  It settles the options of the link,
   registers the passes, and writes their files.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/compat.h"

#include "gimple/analyses.h"
#include "gimple/arguments.h"
#include "gimple/decompose.h"
#include "gimple/fences.h"
#include "gimple/launch.h"
#include "gimple/module.h"
#include "gimple/privates.h"
#include "gimple/return-value.h"
#include "gimple/simd-loops.h"
#include "gimple/stored-options.h"
#include "gimple/unit.h"

extern "C"
{
#include "report/output-file.h"
}

static const char *plugin_name;
static gx_options unit_options;
static vec<const char *> link_words; /* Of the command and the environment.  */

const char *
gx_unit_target (void)
{
  return GX_MODULE_TARGET;
}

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

void
gx_unit_write (const char *kind, void (*writer) (FILE *, const void *),
               const void *data)
{
  char *path = gx_output_path (dump_base_name, unit_options.out_dir,
                               gx_unit_target (), kind);
  int failure = path ? gx_output_write (path, writer, data) : ENOMEM;
  if (failure && unit_options.out_dir)
    error_at (UNKNOWN_LOCATION,
              "gpuxform: cannot write %qs in out-dir %qs: %s",
              path ? lbasename (path) : kind, unit_options.out_dir,
              xstrerror (failure));
  else if (failure)
    error_at (UNKNOWN_LOCATION, "gpuxform: cannot write %qs: %s",
              path ? path : kind, xstrerror (failure));
  free (path);
}

/* By now the symbols of all objects have been read, and no body has been
   compiled.  Later words win over earlier ones.  */

static void
settle_options (void *, void *)
{
  gx_stored_options_read (&unit_options);
  gx_arguments_apply (plugin_name, &unit_options, &link_words);
}

void
gx_module_start (plugin_name_args *plugin, const char *)
{
  plugin_name = plugin->base_name;
  register_callback (plugin_name, PLUGIN_ALL_IPA_PASSES_START, settle_options,
                     NULL);
  gx_analyses_register (plugin_name);
  gx_lane_addresses_register (plugin_name);
  gx_promote_shared_register (plugin_name);
  gx_decompose_register (plugin_name);
  gx_fork_pairs_register (plugin_name);
  gx_gang_copies_register (plugin_name);
  gx_pinned_shuffles_register (plugin_name);
  gx_punned_moves_register (plugin_name);
  gx_vector_inserts_register (plugin_name);
  gx_launch_register (plugin_name);
  gx_privates_register (plugin_name);
  gx_return_value_register (plugin_name);
  gx_simd_loops_register (plugin_name);
  gx_fences_register (plugin_name);
}
