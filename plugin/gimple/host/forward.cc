/* Make the offload compilers load the plugin.

   They run at link time, and -fplugin does not reach them.  But GCC writes
   each -foffload-options of a compilation into the object, and obeys it at any
   later link.  So this adds

     -foffload-options=-fplugin=FOLDER/gpuxform.so

   to the compiler's record of its command line.  The link repeats it for every
   object, on a command line of limited length, which is why the plugin's
   options travel another way: see stored-options.cc.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/host/forward.h"

static const char plugin_flag[] = "-fplugin=";
static const char loader_name[] = "gpuxform.so";

/* Return a new copy of the flag that loads gpuxform among the words of
   -foffload-options=ARGUMENT, or null if there is none.  */

static char *
find_plugin_flag (const char *argument)
{
  /* Skip a list of targets.  */
  const char *equals = strchr (argument, '=');
  char **words
      = buildargv (*argument != '-' && equals ? equals + 1 : argument);
  char *flag = NULL;
  for (char **word = words; *word && !flag; word++)
    if (startswith (*word, plugin_flag)
        && strcmp (lbasename (*word + strlen (plugin_flag)), loader_name) == 0)
      flag = xstrdup (*word);
  freeargv (words);
  return flag;
}

/* Return a new string with the flag to forward.  GCC refuses two spellings of
   one plugin's path, so follow the user's if there is one.  */

static char *
choose_plugin_flag (const char *folder)
{
  for (unsigned i = 1; i < save_decoded_options_count; i++)
    if (save_decoded_options[i].opt_index == OPT_foffload_options_)
      if (char *flag = find_plugin_flag (save_decoded_options[i].arg))
        return flag;
  return concat (plugin_flag, folder, "/", loader_name, NULL);
}

/* Return a new string that the link will split into the one word WORD.  */

static char *
escape (const char *word)
{
  char *escaped = XNEWVEC (char, 2 * strlen (word) + 1);
  char *out = escaped;
  for (; *word; word++)
    {
      if (ISSPACE (*word) || strchr ("\\'\"", *word))
        *out++ = '\\';
      *out++ = *word;
    }
  *out = '\0';
  return escaped;
}

void
gx_forward_plugin (const char *folder)
{
  char *flag = choose_plugin_flag (folder);
  cl_decoded_option option;
  generate_option (OPT_foffload_options_, escape (flag), 1, CL_COMMON,
                   &option);
  free (flag);

  /* Put it right after the program's name, since a plugin must be named before
     any argument for it.  The front end may still point into the old array, so
     that is not freed.  */
  unsigned count = save_decoded_options_count;
  cl_decoded_option *options = XNEWVEC (cl_decoded_option, count + 1);
  options[0] = save_decoded_options[0];
  options[1] = option;
  std::copy_n (save_decoded_options + 1, count - 1, options + 2);
  save_decoded_options = options;
  save_decoded_options_count = count + 1;
}
