/* The user's names for functions and variables, and the text of statements.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/lift/lifter.h"

extern "C"
{
#include "results/names.h"
#include "results/words.h"
}

bool
gx_fortran_p (tree decl)
{
  const_tree unit = get_ultimate_context (decl);
  return unit && TREE_CODE (unit) == TRANSLATION_UNIT_DECL
         && TRANSLATION_UNIT_LANGUAGE (unit)
         && startswith (TRANSLATION_UNIT_LANGUAGE (unit), "GNU Fortran");
}

const char *
gx_function_name_for_users (gx_arena *arena, tree decl)
{
  const char *name
      = DECL_NAME (decl) ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
  char *stem = xstrndup (name, strcspn (name, "."));
  char *demangled = startswith (stem, "_Z")
                        ? cplus_demangle_v3 (stem, gx_demangle_parameters)
                        : NULL;
  const char *result = gx_readable_function_name (
      arena, demangled ? demangled : stem,
      gx_fortran_p (decl) && gx_outlined_p (decl));
  free (demangled);
  free (stem);
  return result;
}

void
gx_name_function (gx_lifter &l)
{
  l.fn->source_name = gx_function_name_for_users (&l.fn->arena, l.fun->decl);
  l.fn->fortran = gx_fortran_p (l.fun->decl);
  l.last_location = LOCATION_LOCUS (DECL_SOURCE_LOCATION (l.fun->decl));
  l.fn->place.handle = l.last_location;
}

/* NAME is an SSA name, a declaration or an identifier.  Equal names give equal
   pointers.  */

const char *
gx_user_name (gx_lifter &l, tree name)
{
  if (TREE_CODE (name) == SSA_NAME)
    name = SSA_NAME_VAR (name);
  if (name && VAR_P (name) && DECL_HAS_DEBUG_EXPR_P (name))
    name = get_base_address (DECL_DEBUG_EXPR (name));
  if (name && TREE_CODE (name) != FUNCTION_DECL && DECL_P (name))
    name = DECL_ARTIFICIAL (name) && TREE_CODE (name) != PARM_DECL
               ? NULL_TREE
               : DECL_NAME (name);
  if (!name
      || (TREE_CODE (name) != FUNCTION_DECL
          && TREE_CODE (name) != IDENTIFIER_NODE))
    return NULL;

  bool cached_p;
  const char *&text = l.strings.get_or_insert (name, &cached_p);
  if (!cached_p)
    text = TREE_CODE (name) == FUNCTION_DECL
               ? gx_function_name_for_users (&l.fn->arena, name)
               : gx_readable_variable_name (&l.fn->arena,
                                            IDENTIFIER_POINTER (name));
  return text;
}

void
gx_describe (gx_lifter &l, const char *prefix, const char *name,
             const char *suffix)
{
  const char *&what = l.fn->notes.at[l.note].what;
  if (!*name && !*suffix)
    what = prefix;
  else
    {
      /* Most loads and calls come here, so printf would cost too much.  */
      char *text = GX_NEW (&l.fn->arena, char,
                           concat_length (prefix, name, suffix, NULL) + 1);
      what = concat_copy (text, prefix, name, suffix, NULL);
    }
}

const char *
gx_text_of (gx_lifter &l, gimple *stmt)
{
  pretty_printer printer;
  pp_gimple_stmt_1 (&printer, stmt, 0, TDF_SLIM);
  if (is_a<gcond *> (stmt))
    {
      edge if_true, if_false;
      extract_true_false_edges_from_block (gimple_bb (stmt), &if_true,
                                           &if_false);
      return gx_format (&l.fn->arena, "%s goto <bb %d>; else goto <bb %d>;",
                        pp_formatted_text (&printer), if_true->dest->index,
                        if_false->dest->index);
    }
  /* An asm may span lines, and a dump has one for each statement.  */
  const char *printed = pp_formatted_text (&printer);
  char *text = gx_copy_string (&l.fn->arena, printed, strlen (printed));
  *std::remove (text, text + strlen (text), '\n') = 0;
  return text;
}
