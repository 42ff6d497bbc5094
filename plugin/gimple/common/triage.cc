/* Read the comments, the baseline and the profile, and carry what the comments
   cover from a host compiler to the link.

   A host compiler reads the baseline only if it has a finding, and never the
   profile.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/triage.h"

#include "gimple/common/remarks.h"
#include "gimple/common/stored.h"
#include "gimple/common/unit.h"

#include <spellcheck.h>

static const gx_stored_format ignores_format = { "gpuxform ignores", "1" };
static gx_arena triage_arena;

/* Return the state, without reading the files that the options name.  */

static gx_triage *
bare_triage ()
{
  static gx_triage triage;
  triage.ignores.sources.arena = &triage_arena;
  return &triage;
}

static void
refuse_file (const char *option, const char *path, const char *cause)
{
  error_at (UNKNOWN_LOCATION, "gpuxform: cannot use the %s %qs: %s", option,
            path, cause);
}

gx_triage *
gx_unit_triage ()
{
  static bool read_p;
  gx_triage *triage = bare_triage ();
  const gx_options *options = gx_unit_options ();
  const char *cause = NULL;
  if (std::exchange (read_p, true))
    return triage;
  if (options->baseline)
    {
      triage->baseline
          = gx_read_baseline (&triage_arena, options->baseline, &cause);
      if (!triage->baseline)
        refuse_file ("baseline", options->baseline, cause);
    }
  if (options->profile && in_lto_p)
    {
      triage->profile
          = gx_read_profile (&triage_arena, options->profile, &cause);
      if (!triage->profile)
        refuse_file ("profile", options->profile, cause);
    }
  return triage;
}

bool
gx_check_triage (const gx_unit *unit)
{
  gx_triage *triage = gx_unit_triage ();
  if (triage->baseline
      && gx_foreign_baseline_p (triage->baseline, unit, gx_unit_records ()))
    refuse_file ("baseline", gx_unit_options ()->baseline,
                 "it is of another program, with none of these functions and"
                 " files");
  else if (triage->profile && gx_foreign_profile_p (triage->profile, unit))
    refuse_file ("profile", gx_unit_options ()->profile,
                 "it is of another program, with none of these kernels");
  else
    return true;
  return false;
}

static void
warn_of_comment (const gx_bad_comment &comment)
{
  auto_vec<const char *> names;
  for (const gx_check_info &check : gx_checks)
    names.safe_push (check.name);
  location_t where = gx_location_for_place (comment.place);
  if (!*comment.name)
    warning_at (where, 0, "gpuxform: this comment needs the name of a check");
  else if (const char *near = find_closest_string (comment.name, &names))
    warning_at (where, 0, "gpuxform: there is no check %qs; did you mean %qs?",
                comment.name, near);
  else
    warning_at (where, 0, "gpuxform: there is no check %qs", comment.name);
}

void
gx_read_ignore_comments (const gx_host_unit *unit)
{
  gx_ignores *ignores = &bare_triage ()->ignores;
  gx_ignore_constructs (ignores, unit);
  tree function = std::exchange (current_function_decl, NULL_TREE);
  for (gx_id i = 0; i < ignores->mistakes.count; i++)
    warn_of_comment (ignores->mistakes.at[i]);
  current_function_decl = function;
}

void
gx_store_ignores ()
{
  gx_word_vec encoded = gx_encode_ignores (&bare_triage ()->ignores);
  auto_vec<const char *> words;
  for (gx_id i = 0; i < encoded.count; i++)
    words.safe_push (encoded.at[i]);
  gx_store_in_object (ignores_format, words);
}

/* In place of a format that it cannot read, the link reads the sources.  */

void
gx_load_ignores ()
{
  for (symtab_node *node : gx_object_symbols (ignores_format))
    {
      auto_vec<const char *> words;
      if (gx_load (node->decl, ignores_format, &words))
        gx_decode_ignores (&bare_triage ()->ignores, words.address (),
                           words.length ());
    }
}
