/* What the command that runs the host compiler will make of the device code.

   The offload compilers are run by the linker, through GCC's linker plugin.  A
   link without that plugin succeeds, and its program runs all regions on the
   host.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/commands.h"

#include <string.h>
#include <strings.h>

/* Return the last place at which OPTIONS, which are each in quotes, have one
   that starts with PREFIX; or null.  */

static const char *
last_option (const char *options, const char *prefix)
{
  const char *last = NULL;
  for (const char *at = options; (at = strstr (at, prefix)); at++)
    if (at > options && at[-1] == '\'' && (at == options + 1 || at[-2] == ' '))
      last = at;
  return last;
}

struct gx_command
gx_read_command (const char *options, const char *targets)
{
  static const char *const stops[]
      = { "-c'", "-S'", "-E'", "-r'", "-fsyntax-only'" };
  struct gx_command command = { options, options && !targets, NULL };
  if (!options)
    return command;
  for (size_t i = 0; i < sizeof stops / sizeof *stops; i++)
    command.links &= !last_option (options, stops[i]);
  const char *linker = last_option (options, "-fuse-ld=");
  if (linker && linker == last_option (options, "-fuse-ld=lld'"))
    command.obstacle = "-fuse-ld=lld";
  else if (linker && linker == last_option (options, "-fuse-ld=mold'"))
    command.obstacle = "-fuse-ld=mold";
  else if (last_option (options, "-fno-lto'"))
    command.obstacle = "-fno-lto";
  return command;
}

/* If TEXT has WORD after any blanks, return what follows; otherwise null.  */

static const char *
after_word (const char *text, const char *word)
{
  if (!text)
    return NULL;
  text += strspn (text, " \t");
  return strncasecmp (text, word, strlen (word)) == 0 ? text + strlen (word)
                                                      : NULL;
}

int
gx_first_region_line (struct gx_sources *sources, const char *file,
                      const char *model)
{
  for (int line = 1; line <= gx_source_length (sources, file); line++)
    {
      const char *text = gx_source_line (sources, file, line);
      const char *rest = after_word (after_word (text, "#"), "pragma");
      rest = rest ? rest : after_word (text, "!$");
      rest = rest                                               ? rest
             : *text && strchr ("cC*", *text) && text[1] == '$' ? text + 2
                                                                : NULL;
      rest = after_word (rest, model);
      if (*model == 'o'
              ? after_word (rest, "target") != NULL
              : after_word (rest, "parallel") || after_word (rest, "kernels")
                    || after_word (rest, "serial"))
        return line;
    }
  return 0;
}
