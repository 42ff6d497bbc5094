/* Read the options given to the running compiler.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/compat.h"

#include "gimple/arguments.h"

extern "C"
{
#include "core/options.h"
}

static const char environment_variable[] = "GPUXFORM_OPTIONS";

/* The argument list that GCC hands to a plugin is of no use here: it cuts
   short a value that contains "=".  */

void
gx_arguments_collect (const char *plugin_name, vec<const char *> *words)
{
  size_t length = strlen (plugin_name);
  for (unsigned i = 1; i < save_decoded_options_count; i++)
    {
      const cl_decoded_option &option = save_decoded_options[i];
      if (option.opt_index == OPT_fplugin_arg_
          && startswith (option.arg, plugin_name) && option.arg[length] == '-')
        words->safe_push (option.arg + length + 1);
    }
}

static void
apply_command_line (const char *plugin_name, gx_options *options, bool quiet_p)
{
  auto_vec<const char *> words;
  gx_arguments_collect (plugin_name, &words);
  gx_option_error problem;
  for (const char *word : words)
    if (!gx_options_apply (options, word, &problem) && !quiet_p)
      error_at (UNKNOWN_LOCATION, "gpuxform: %s", problem.text);
}

static void
apply_environment (gx_options *options, bool quiet_p)
{
  char **words = buildargv (getenv (environment_variable));
  gx_option_error problem;
  for (char **word = words; word && *word; word++)
    if (**word && !gx_options_apply (options, *word, &problem) && !quiet_p)
      error_at (UNKNOWN_LOCATION, "gpuxform: in %s: %s", environment_variable,
                problem.text);
  freeargv (words);
}

void
gx_arguments_reapply (const char *plugin_name, gx_options *options)
{
  apply_command_line (plugin_name, options, true);
  apply_environment (options, true);
}

void
gx_arguments_apply (const char *plugin_name, gx_options *options)
{
  apply_command_line (plugin_name, options, false);
  apply_environment (options, false);

  /* Standard output may be a pipe to the assembler.  */
  if (options->version)
    fprintf (stderr, "gpuxform %s (%s)\n", GX_VERSION, GX_MODULE_TARGET);
  if (options->help)
    gx_options_print_help (stderr);
}
