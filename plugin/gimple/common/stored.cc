/* Carry words inside an object file, from its compilation to any link.

   GCC streams the attributes of each offloaded function and variable, and
   ignores those that it does not know.  So the words are the arguments of an
   attribute, as strings, after the version of their format:

     "gpuxform options" ("1", "report=json", "only=saxpy*")

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/stored.h"

/* Return LIST with the string TEXT before it.  */

static tree
prepend_string (const char *text, tree list)
{
  return tree_cons (NULL_TREE, build_string (strlen (text) + 1, text), list);
}

/* Return the string at the head of LIST, or "" if there is none.  */

static const char *
head_string (tree list)
{
  tree head = list ? TREE_VALUE (list) : NULL_TREE;
  return head && TREE_CODE (head) == STRING_CST ? TREE_STRING_POINTER (head)
                                                : "";
}

/* Declarations may share the tail of their attributes, so an earlier one is
   hidden rather than removed.  */

void
gx_store (tree decl, const gx_stored_format &format,
          const vec<const char *> &words)
{
  tree list = prepend_string (format.version, NULL_TREE);
  for (const char *word : words)
    list = prepend_string (word, list);
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier (format.attribute),
                                      nreverse (list), DECL_ATTRIBUTES (decl));
}

/* The symbols share one list of words, which GCC streams once.  */

void
gx_store_in_object (const gx_stored_format &format,
                    const vec<const char *> &words)
{
  tree first = NULL_TREE;
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    if (node->offloadable && node->definition && !words.is_empty ())
      {
        tree &list = DECL_ATTRIBUTES (node->decl);
        if (first)
          list = tree_cons (TREE_PURPOSE (first), TREE_VALUE (first), list);
        else
          gx_store (node->decl, format, words);
        first = list;
      }
}

auto_vec<symtab_node *>
gx_object_symbols (const gx_stored_format &format)
{
  auto_vec<symtab_node *> nodes;
  hash_set<const lto_file_decl_data *> seen;
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    if (gx_stored_version (node->decl, format) && node->lto_file_data
        && !seen.add (node->lto_file_data))
      nodes.safe_push (node);
  std::sort (nodes.begin (), nodes.end (),
             [] (const symtab_node *a, const symtab_node *b) {
               return a->lto_file_data->order_base
                      < b->lto_file_data->order_base;
             });
  return nodes;
}

const char *
gx_stored_version (tree decl, const gx_stored_format &format)
{
  tree found = lookup_attribute (format.attribute, DECL_ATTRIBUTES (decl));
  return found ? head_string (TREE_VALUE (found)) : NULL;
}

bool
gx_load (tree decl, const gx_stored_format &format, vec<const char *> *words)
{
  tree found = lookup_attribute (format.attribute, DECL_ATTRIBUTES (decl));
  tree list = found ? TREE_VALUE (found) : NULL_TREE;
  if (strcmp (head_string (list), format.version) != 0)
    return false;
  while ((list = TREE_CHAIN (list)))
    words->safe_push (head_string (list));
  return true;
}
