/* A plugin that stands in for other releases of gpuxform.  It stores the
   values of its arguments, with "=" for ":", as the attribute "gpuxform KEY",
   where KEY is that of the first argument.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

int plugin_is_GPL_compatible;

static void
write_attribute (void *, void *data)
{
  const auto *plugin = static_cast<plugin_name_args *> (data);
  tree strings = NULL_TREE;
  for (int i = plugin->argc - 1; i >= 0; i--)
    {
      char *text = plugin->argv[i].value;
      size_t size = strlen (text) + 1;
      std::replace (text, text + size, ':', '=');
      strings = tree_cons (NULL_TREE, build_string (size, text), strings);
    }

  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (node->offloadable)
      DECL_ATTRIBUTES (node->decl) = tree_cons (
          get_identifier (concat ("gpuxform ", plugin->argv[0].key, NULL)),
          strings, DECL_ATTRIBUTES (node->decl));
}

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *)
{
  register_callback (plugin->base_name, PLUGIN_ALL_IPA_PASSES_START,
                     write_attribute, plugin);
  return 0;
}
