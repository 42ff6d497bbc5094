/* The one record for findings and remarks.

   A finding is what a check says of the user's program.  A remark is what a
   transformation says that it did or declined, like the "optimized" and
   "missed" messages of -fopt-info.  Either compiler can make both.  A record
   refers to nothing but its own strings, so an object can carry it to the
   link, where all reports are written.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_REMARKS_H
#define GX_CORE_REMARKS_H

#include "core/checks.h"
#include "core/ir.h"

/* How a record is shown.  */
enum gx_level
{
  GX_LEVEL_SILENCED, /* Only in the reports that programs read.  */
  GX_LEVEL_NOTE,     /* Only in the reports.  */
  GX_LEVEL_WARNING,
  GX_LEVEL_ERROR
};

/* Why a finding is silenced, if not by the option no-warn.  */
enum gx_excuse
{
  GX_EXCUSE_NONE,
  GX_EXCUSE_COMMENT,
  GX_EXCUSE_BASELINE
};

/* What the user can do about a finding; see results/fixes.h.  */
struct gx_fix
{
  const char *text; /* Null if the fix is empty.  */
  const char *ids;  /* The rows that TEXT is made of, each after a space.  */
  struct gx_place
      directive; /* The one that it changes, if known; not stored.  */
};

/* A change to one line of the source: the bytes from the column of PLACE up to
   END_COLUMN, exclusive, become TEXT.  Columns count bytes from 1, after any
   byte order mark.  In TEXT, "\n" stands for the file's own line end.  */
struct gx_edit
{
  struct gx_place place;
  int end_column;
  const char *text;
};

#define GX_MAX_EDITS 2

/* The changes that carry out a fix, all of which must be made.  They are in
   the order of the source, and a null TEXT ends them.  Those of two findings
   may overlap.  */
struct gx_edits
{
  struct gx_edit at[GX_MAX_EDITS];
};

/* A number behind a finding, and its key in the JSON report.  */
struct gx_figure
{
  const char *key;
  int64_t value;
};

#define GX_MAX_FIGURES 4

/* The texts are clauses in the user's names, with no capital and no full
   stop.  */
struct gx_record /* NOLINT(clang-analyzer-optin.performance.Padding) */
{
  /* A remark has PASS, the option that turns its transformation off, and says
     whether that was DONE.  A finding has a null PASS, and CHECK.  */
  const char *pass;
  bool done;
  enum gx_check check;

  struct gx_place place;
  const char *function; /* GCC's name for the function that PLACE is in.  */
  const char *cause;
  const char *folder; /* Where the host compiler ran; may be null.  */

  /* Only for a finding.  */
  const char *subject; /* Tells apart those at one place; may be null.  */
  struct gx_fix remedy;
  struct gx_edits edits; /* Empty unless REMEDY can be applied as it is.  */
  int64_t cost;          /* Ranks the findings on speed; see doc/checks.md.  */
  bool repaired; /* The plugin has repaired the code, so this is a note.  */
  bool unproven; /* It depends on values at run time, so this is a note.  */
  bool harmless; /* The results stay right, so this is one on speed.  */
  struct gx_place related;  /* A second place that matters...  */
  const char *related_text; /* ... unless this is null.  */
  struct gx_figure figures[GX_MAX_FIGURES]; /* A null key ends them.  */
  const char *fingerprint;                  /* See results/baseline.h.  */
  int64_t edited_lines; /* A hash of the lines that EDITS are meant for.  */
  int line_limit; /* The last column of those that Fortran reads, or 0.  */
  bool fixed_form;

  /* Set at the link, and not stored.  */
  gx_id owner; /* The device function that it is shown under, or GX_NONE.  */
  enum gx_level level;
  enum gx_excuse excuse;
  bool from_host; /* An object has brought it.  */
  bool selected;  /* By the option "only".  */
  bool repeated;  /* An earlier record says the same of another function.  */
};

/* Whether FINDING is one on wrong code, and not on speed.  */
static inline bool
gx_wrong_code_p (const struct gx_record *finding)
{
  return gx_checks[finding->check].wrong_code && !finding->harmless;
}

/* Records, with the memory for their strings.  A zeroed list is empty.  */
struct gx_records
{
  struct gx_arena arena;
  GX_VEC (struct gx_record) all;
};

/* Add a copy of RECORD and of its strings to RECORDS.  */
void gx_add_record (struct gx_records *records, struct gx_record record);

/* Return the words that stand for RECORDS in an object, in ARENA.  A null
   pointer ends them.  doc/loading.md defines them.  */
const char **gx_encode_records (struct gx_arena *arena,
                                const struct gx_records *records);

/* Add to RECORDS those that the COUNT WORDS stand for.  Unknown keys are
   skipped, and so are incomplete records and the findings of unknown checks,
   all of which a later release may write.  */
void gx_decode_records (struct gx_records *records, const char *const *words,
                        size_t count);

/* Return the name of RECORD's pass or check.  */
static inline const char *
gx_record_name (const struct gx_record *record)
{
  return record->pass ? record->pass : gx_checks[record->check].name;
}

#endif
