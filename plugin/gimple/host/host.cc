/* The module for the host compilers.  It checks the options, defines
   __GPUXFORM__, and prepares objects with device code for the link.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/arguments.h"
#include "gimple/common/module.h"
#include "gimple/common/pass.h"
#include "gimple/common/remarks.h"
#include "gimple/common/source-lines.h"
#include "gimple/common/split-objects.h"
#include "gimple/common/stored-options.h"
#include "gimple/common/stored-transfers.h"
#include "gimple/common/triage.h"
#include "gimple/common/unit.h"
#include "gimple/host/forward.h"
#include "gimple/host/hooks.h"

static const char *plugin_name;
static const char *loader_folder;
static gx_options unit_options;

const gx_options *
gx_unit_options (void)
{
  return &unit_options;
}

gx_changes
gx_function_changes (tree)
{
  return gx_allowed_changes (&unit_options);
}

/* Define __GPUXFORM__ in READER, on the first change of file only.  */

static void
define_macro (void *, void *reader)
{
  static bool defined_p;
  if (defined_p)
    return;
  defined_p = true;
  cpp_define_unused (static_cast<cpp_reader *> (reader), "__GPUXFORM__");
}

/* Only the C family raises PLUGIN_PRAGMAS, and only it has parse_in: a direct
   reference would keep the module out of the other compilers.  It is too early
   for a macro, which would crash the debug output of -g3.  But the next change
   of file is the one to "<built-in>", where GCC defines its own.  */

GX_DEFINE_CALLBACK (await_built_in_macros) (void *, void *)
{
  auto *reader = static_cast<cpp_reader **> (dlsym (RTLD_DEFAULT, "parse_in"));
  if (reader && !cpp_get_options (*reader)->preprocessed)
    register_callback (plugin_name, PLUGIN_INCLUDE_FILE, define_macro,
                       *reader);
}

/* By now every offload region is a function of its own, and nothing has been
   streamed.  */

GX_DEFINE_CALLBACK (prepare_object) (void *, void *)
{
  if (!g->have_offload)
    return;
  auto_vec<const char *> words;
  gx_arguments_collect (plugin_name, &words);
  gx_stored_options_write (words);
  gx_store_records ();
  gx_store_split_object ();
  gx_store_transfers ();
  gx_store_ignores ();
  gx_forward_plugin (loader_folder);
}

#define GX_PASSES "gimple/host/passes.def"
#include "gimple/common/pipeline.h"

void
gx_module_start (plugin_name_args *plugin, const char *folder)
{
  /* Under -flto the host's own link-time compiler loads the plugin too.  The
     device code does not pass through it.  */
  if (strcmp (lang_hooks.name, "GNU GIMPLE") == 0)
    return;

  plugin_name = plugin->base_name;
  loader_folder = folder;
  gx_use_source_lines ();

  /* A bad option is refused now, and not at some later link.  */
  gx_arguments_apply (plugin_name, &unit_options);
  gx_options_fit_gcc (&unit_options, gx_gcc_major);
  gx_register_pipeline (plugin_name, pipeline, ARRAY_SIZE (pipeline));
  gx_register_hooks (hooks);
}
