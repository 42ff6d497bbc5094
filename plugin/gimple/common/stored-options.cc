/* Carry options inside an object file, from its compilation to any link.

   Each offloaded function and variable gets an attribute whose arguments are
   strings: the number of the format, and then the words as the user gave them.

     "gpuxform options" ("1", "report=json", "only=saxpy*")

   Objects outlive releases of the plugin, so this is a stored format.
   doc/loading.md gives the rules for changing it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/compat.h"

#include "gimple/common/stored-options.h"

extern "C"
{
#include "core/options.h"
}

/* The space keeps source code from naming the attribute.  */
static const char attribute_name[] = "gpuxform options";
static const char format[] = "1";

static tree
prepend_string (const char *text, tree list)
{
  return tree_cons (NULL_TREE, build_string (strlen (text) + 1, text), list);
}

void
gx_stored_options_write (const vec<const char *> &words)
{
  tree list = NULL_TREE;
  for (const char *word : words)
    if (gx_option_stored_p (word))
      list = prepend_string (word, list);
  if (!list)
    return;

  tree arguments = prepend_string (format, nreverse (list));
  tree name = get_identifier (attribute_name);
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    if (node->offloadable && node->definition)
      DECL_ATTRIBUTES (node->decl)
          = tree_cons (name, arguments, DECL_ATTRIBUTES (node->decl));
}

/* The attribute's arguments in one object of the link.  */
struct stored_options
{
  const char *object;
  int position; /* Greater for each later object.  */
  tree arguments;
};

/* Return the string at the head of LIST, or "" if there is none.  */

static const char *
head_string (tree list)
{
  tree head = list ? TREE_VALUE (list) : NULL_TREE;
  return head && TREE_CODE (head) == STRING_CST ? TREE_STRING_POINTER (head)
                                                : "";
}

/* The host module has checked the words, so one that is refused here was
   written by a later release.  That is no reason to fail the link.  */

static void
apply (const stored_options &stored, gx_options *options)
{
  if (strcmp (head_string (stored.arguments), format) != 0)
    {
      warning_at (UNKNOWN_LOCATION, 0,
                  "gpuxform: ignoring the options stored in %s:"
                  " this release cannot read format %qs",
                  stored.object, head_string (stored.arguments));
      return;
    }
  gx_option_error problem;
  for (tree list = TREE_CHAIN (stored.arguments); list;
       list = TREE_CHAIN (list))
    if (!gx_options_apply (options, head_string (list), &problem))
      warning_at (UNKNOWN_LOCATION, 0,
                  "gpuxform: ignoring an option stored in %s: %s",
                  stored.object, problem.text);
}

/* Append to OBJECTS one entry for each object that has the attribute, in the
   order of the link.  */

static void
collect (vec<stored_options> *objects)
{
  hash_set<const lto_file_decl_data *> seen;
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    {
      tree attribute
          = lookup_attribute (attribute_name, DECL_ATTRIBUTES (node->decl));
      const lto_file_decl_data *file = node->lto_file_data;
      if (attribute && file && !seen.add (file))
        objects->safe_push (
            { file->file_name, file->order_base, TREE_VALUE (attribute) });
    }
  std::sort (objects->begin (), objects->end (),
             [] (const stored_options &a, const stored_options &b) {
               return a.position < b.position;
             });
}

void
gx_stored_options_read (gx_options *options)
{
  auto_vec<stored_options> objects;
  collect (&objects);
  for (const stored_options &stored : objects)
    apply (stored, options);
}

/* gx_stored_options_read has warned of whatever is skipped here.  */

void
gx_stored_options_of (tree decl, gx_options *options)
{
  tree attribute = lookup_attribute (attribute_name, DECL_ATTRIBUTES (decl));
  tree list = attribute ? TREE_VALUE (attribute) : NULL_TREE;
  if (strcmp (head_string (list), format) != 0)
    return;
  gx_option_error ignored;
  while ((list = TREE_CHAIN (list)))
    gx_options_apply (options, head_string (list), &ignored);
}
