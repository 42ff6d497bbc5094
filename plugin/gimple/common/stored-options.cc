/* Carry options inside an object file, from its compilation to any link.

   Each offloaded function and variable stores the words as the user gave them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/stored-options.h"
#include "gimple/common/stored.h"

extern "C"
{
#include "core/options.h"
}

static const gx_stored_format options_format = { "gpuxform options", "1" };

void
gx_stored_options_write (const vec<const char *> &words)
{
  auto_vec<const char *> stored;
  for (const char *word : words)
    if (gx_option_stored_p (word))
      stored.safe_push (word);
  gx_store_in_object (options_format, stored);
}

/* Apply to OPTIONS those that NODE has brought from its object.  The host
   module has checked the words, so one that is refused here was written by a
   later release.  That is no reason to fail the link.  */

static void
apply (const symtab_node *node, gx_options *options)
{
  const char *object = node->lto_file_data->file_name;
  auto_vec<const char *> words;
  if (!gx_load (node->decl, options_format, &words))
    warning_at (UNKNOWN_LOCATION, 0,
                "gpuxform: ignoring the options stored in %s:"
                " this release cannot read format %qs",
                object, gx_stored_version (node->decl, options_format));
  gx_option_error problem;
  for (const char *word : words)
    if (!gx_options_apply (options, word, &problem))
      warning_at (UNKNOWN_LOCATION, 0,
                  "gpuxform: ignoring an option stored in %s: %s", object,
                  problem.text);
}

void
gx_stored_options_read (gx_options *options)
{
  for (const symtab_node *node : gx_object_symbols (options_format))
    apply (node, options);
}

/* gx_stored_options_read has warned of whatever is skipped here.  */

void
gx_stored_options_of (tree decl, gx_options *options)
{
  auto_vec<const char *> words;
  gx_load (decl, options_format, &words);
  gx_option_error ignored;
  for (const char *word : words)
    gx_options_apply (options, word, &ignored);
}
