/* Read the plugin's options from the command line and from GPUXFORM_OPTIONS.
   core/options.c parses each word; this file finds the words and gives the
   errors.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/arguments.h"

#include <spellcheck.h>

extern "C"
{
#include "core/options.h"
}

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

/* Give the error for PROBLEM, starting with WHERE.  */

static void
report_problem (const gx_option_error &problem, const char *where)
{
  auto_vec<const char *> names;
  for (const char *const *name = problem.names; *name; name++)
    names.safe_push (*name);
  const char *hint
      = names.is_empty () ? NULL : find_closest_string (problem.given, &names);
  char *advice = hint ? concat ("; did you mean '", hint, "'?", NULL) : NULL;
  error_at (UNKNOWN_LOCATION, "gpuxform: %s%s%s", where, problem.text,
            advice ? advice : "");
  free (advice);
}

/* Apply each of WORDS, and add it to APPLIED if that is given.  An error
   starts with WHERE.  */

static void
apply (const vec<const char *> &words, const char *where, gx_options *options,
       vec<const char *> *applied)
{
  gx_option_error problem;
  for (const char *word : words)
    if (!gx_options_apply (options, word, &problem))
      report_problem (problem, where);
    else if (applied)
      applied->safe_push (word);
}

void
gx_arguments_apply (const char *plugin_name, gx_options *options,
                    vec<const char *> *applied)
{
  auto_vec<const char *> words;
  gx_arguments_collect (plugin_name, &words);
  apply (words, "", options, applied);

  static char **environment;
  environment = buildargv (getenv ("GPUXFORM_OPTIONS"));
  words.truncate (0);
  for (char **word = environment; word && *word; word++)
    if (**word)
      words.safe_push (*word);
  apply (words, "in GPUXFORM_OPTIONS: ", options, applied);

  /* Standard output may be a pipe to the assembler.  */
  if (options->version)
    fprintf (stderr, "gpuxform %s (%s)\n", GX_VERSION, GX_MODULE_TARGET);
  if (options->help)
    gx_options_print_help (stderr);
}
