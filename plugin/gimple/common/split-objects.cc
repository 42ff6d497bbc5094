/* Tell a link that it cannot undo the splitting of kernels regions.

   The host's own code launches the kernels of a split region, so the object
   has no other version.  It stores the name of its source, and a link that is
   given split-kernels=no or analyze-only says what to compile again.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/split-objects.h"

#include "gimple/common/pass.h"
#include "gimple/common/stored.h"
#include "gimple/common/unit.h"

static const gx_stored_format split_format = { "gpuxform split", "1" };
static bool unit_split_p;

void
gx_note_split_object ()
{
  unit_split_p = true;
}

void
gx_store_split_object ()
{
  auto_vec<const char *, 1> words;
  if (unit_split_p)
    words.quick_push (main_input_filename);
  gx_store_in_object (split_format, words);
}

GX_DEFINE_CALLBACK (check_split_objects) (void *, void *)
{
  for (symtab_node *node : gx_object_symbols (split_format))
    if (auto_vec<const char *> words;
        !gx_function_changes (node->decl).split_kernels
        && gx_load (node->decl, split_format, &words) && words.length () == 1)
      warning_at (UNKNOWN_LOCATION, 0,
                  "gpuxform: the link cannot undo the splitting of the kernels"
                  " regions in %s; compile %qs again with"
                  " %<-fplugin-arg-gpuxform-split-kernels=no%>",
                  node->lto_file_data->file_name, words[0]);
}
