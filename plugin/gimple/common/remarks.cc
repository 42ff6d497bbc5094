/* Collect the remarks and findings of the passes, and carry those of a host
   compiler to the link.

   A remark is printed at once to the current pass's dump and to -fopt-info.
   One that is made outside any pass goes to the dump "gpuxform-remarks".  A
   host compiler cannot know what the link will ask for, so it keeps every
   record and stores them all in the object.  An offload compiler keeps remarks
   only for a report.

   An object carries records on its offloaded symbols; see also
   gimple/host/carrier.cc.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "gimple/common/remarks.h"

#include "gimple/common/pass.h"
#include "gimple/common/stored.h"
#include "gimple/common/triage.h"
#include "gimple/common/unit.h"

extern "C"
{
#include "results/findings.h"
#include "results/paths.h"
#include "results/unicode.h"
}

static const gx_stored_format records_format = { "gpuxform records", "1" };
static gx_records unit_records;

const gx_records *
gx_unit_records ()
{
  return &unit_records;
}

bool
gx_remarks_wanted_p ()
{
  if (!in_lto_p || gx_unit_options ()->report || dump_enabled_p ())
    return true;
  dump_file_info *info = g->get_dumps ()->get_dump_file_info (gx_remarks_dump);
  return info->pstate || info->alt_state;
}

/* Place RECORD at WHERE in FNDECL.  Until the link, its owner is FNDECL's UID.
 */

static void
locate_record (gx_record *record, tree fndecl, location_t where)
{
  where = LOCATION_LOCUS (where) > BUILTINS_LOCATION
              ? LOCATION_LOCUS (where)
              : DECL_SOURCE_LOCATION (fndecl);
  expanded_location at = expand_location (where);
  record->place = { at.file, at.line, at.column, where };
  record->function
      = DECL_NAME (fndecl) ? IDENTIFIER_POINTER (DECL_NAME (fndecl)) : "";
  record->owner = DECL_UID (fndecl);
}

/* Print REMARK to the dump and to -fopt-info, as far as they are enabled.  */

static void
dump_remark (const gx_record &remark)
{
  bool opened_p = !dump_enabled_p ()
                  && g->get_dumps ()->dump_start (gx_remarks_dump, NULL);
  if (dump_enabled_p ())
    dump_printf_loc (
        remark.done ? MSG_OPTIMIZED_LOCATIONS : MSG_MISSED_OPTIMIZATION,
        dump_user_location_t::from_location_t (remark.place.handle),
        "%s [%s]\n", remark.cause, remark.pass);
  if (opened_p)
    g->get_dumps ()->dump_finish (gx_remarks_dump);
}

void /* NOLINTNEXTLINE(cert-dcl50-cpp): GCC checks the format.  */
gx_remark (tree fndecl, location_t where, const char *pass, bool done,
           const char *format, ...)
{
  if (!gx_remarks_wanted_p ())
    return;
  va_list arguments;
  va_start (arguments, format);
  char *text = xvasprintf (format, arguments);
  va_end (arguments);

  gx_record remark = {};
  remark.pass = pass;
  remark.done = done;
  remark.cause = text;
  locate_record (&remark, fndecl, where);
  dump_remark (remark);
  gx_add_record (&unit_records, remark);
  free (text);
}

location_t
gx_location_for_place (const gx_place &place)
{
  expanded_location known = expand_location (place.handle);
  if (!place.file || place.line <= 0
      || (known.line == place.line && known.column == place.column))
    return place.handle;
  linemap_add (line_table, LC_RENAME, false, place.file, place.line);
  linemap_line_start (line_table, place.line, place.column + 1);
  return linemap_position_for_column (line_table, place.column);
}

/* Give the note with the remedy of FINDING, which is at LOCATION.  If it has
   edits, the note stands at the first, with a fix-it hint for each.  GCC
   leaves out those that it cannot draw, which break a line in two.  */

static void
inform_of_remedy (const gx_record &finding, location_t location)
{
  if (finding.edits.at[0].text)
    location = gx_location_for_place (finding.edits.at[0].place);
  rich_location where (line_table, location);
  for (const gx_edit &edit : finding.edits.at)
    if (edit.text)
      {
        gx_place start = edit.place, end = edit.place;
        start.file = end.file = LOCATION_FILE (location);
        end.column = edit.end_column;
        location_t first = gx_location_for_place (start);
        if (end.column == start.column)
          where.add_fixit_insert_before (first, edit.text);
        else
          {
            end.column--;
            where.add_fixit_replace ({ first, gx_location_for_place (end) },
                                     edit.text);
          }
      }
  inform (&where, "%s",
          gx_printable (&unit_records.arena, finding.remedy.text));
}

/* Each target has its own offload compiler, which cannot know what another has
   said.  So their messages name the target.  */

void
gx_diagnose_finding (const gx_record &finding)
{
  if (finding.level < GX_LEVEL_WARNING)
    return;
  gx_arena *arena = &unit_records.arena;
  auto_diagnostic_group group;
  location_t location = gx_location_for_place (finding.place);
  const char *text = gx_format (
      arena, "%s%s [%s]", in_lto_p ? GX_MODULE_TARGET ": " : "",
      gx_printable (arena, finding.cause), gx_record_name (&finding));
  if (finding.level == GX_LEVEL_ERROR)
    error_at (location, "%s", text);
  else if (!warning_at (location, 0, "%s", text))
    return;
  if (finding.related_text)
    inform (gx_location_for_place (finding.related), "%s",
            gx_printable (arena, finding.related_text));
  inform_of_remedy (finding, location);
}

void
gx_host_finding (tree fndecl, location_t where, gx_record finding)
{
  locate_record (&finding, fndecl, where);
  finding.selected = gx_only_matches_p (gx_unit_options (), finding.function,
                                        finding.place.file);
  finding.level = gx_level_of (&finding, gx_unit_options ());
  gx_triage_host_finding (gx_unit_triage (), &finding);

  /* The instances of a template come in a row, and share one warning.  */
  gx_id count = unit_records.all.count;
  const gx_record *last = count ? &unit_records.all.at[count - 1] : nullptr;
  if (!last || last->level != finding.level
      || gx_compare_subjects (last, &finding) != 0)
    gx_diagnose_finding (finding);
  gx_add_record (&unit_records, finding);
}

/* GCC names a kernel after the symbol of its host function, so that is the
   name by which the link finds a record's kernel.  It is asked for only now,
   as g++ must not mangle a name while it is still parsing.  */

void
gx_store_records ()
{
  if (!unit_records.all.count)
    return;
  hash_map<int_hash<gx_id, -1, -2>, cgraph_node *> hosts;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (!node->offloadable)
      hosts.put (DECL_UID (node->decl), node);
  for (gx_id i = 0; i < unit_records.all.count; i++)
    if (cgraph_node **host = hosts.get (unit_records.all.at[i].owner))
      unit_records.all.at[i].function
          = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME ((*host)->decl));
  for (gx_id i = 0; i < unit_records.all.count; i++)
    if (gx_record *record = &unit_records.all.at[i];
        record->place.file && !IS_ABSOLUTE_PATH (record->place.file))
      record->folder = get_src_pwd ();

  gx_arena arena = {};
  auto_vec<const char *> words;
  for (const char **word = gx_encode_records (&arena, &unit_records); *word;
       word++)
    words.safe_push (*word);
  gx_store_in_object (records_format, words);
  gx_arena_release (&arena);
}

void
gx_load_records ()
{
  for (symtab_node *node : gx_object_symbols (records_format))
    {
      auto_vec<const char *> words;
      if (gx_load (node->decl, records_format, &words))
        gx_decode_records (&unit_records, words.address (), words.length ());
      else
        warning_at (UNKNOWN_LOCATION, 0,
                    "gpuxform: ignoring the remarks and findings stored in %s:"
                    " this release cannot read format %qs",
                    node->lto_file_data->file_name,
                    gx_stored_version (node->decl, records_format));
    }
  for (gx_id i = 0; i < unit_records.all.count; i++)
    gx_respell_record (&unit_records.arena, &unit_records.all.at[i],
                       get_src_pwd ());
}
