/* Turn a fix into exact changes to the text of a directive.

   Each function returns no edits unless it is sure of them: the source must be
   readable, and the directive must be written there and not come from a macro.
   A line that would grow past Fortran's limit is continued.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_EDITS_H
#define GX_RESULTS_EDITS_H

#include "core/region.h"
#include "core/remarks.h"
#include "results/sources.h"

enum gx_source_form
{
  GX_FORM_C,
  GX_FORM_FREE,
  GX_FORM_FIXED
};

struct gx_editor
{
  struct gx_sources sources;
  enum gx_source_form form;
  int line_limit; /* The last column that the compiler reads, or 0.  */
};

/* The directive that has made the construct ITEM of REGION.  */
struct gx_directive_ref
{
  const struct gx_host_region *region;
  gx_id item;
};

/* Add CLAUSE, as in "private(w)", at the end of DIRECTIVE.  */
struct gx_edits gx_append_clause (struct gx_editor *editor,
                                  struct gx_directive_ref directive,
                                  const char *clause);

/* Replace the word NAME of DIRECTIVE, with any arguments in parentheses, by
   TEXT.  So "collapse" and "" remove a clause, and "teams" and "teams
   distribute" change the construct.  */
struct gx_edits gx_replace_clause (struct gx_editor *editor,
                                   struct gx_directive_ref directive,
                                   const char *name, const char *text);

/* Replace by TEXT the item of a data clause of DIRECTIVE that names VARIABLE,
   with or without a section.  VARIABLE may be a member, as in "t.v".  */
struct gx_edits gx_replace_list_item (struct gx_editor *editor,
                                      struct gx_directive_ref directive,
                                      const char *variable, const char *text);

/* Give that item a clause of its own, which starts with OPENING.  With "b" and
   "map(tofrom: ", map(to: a, b) becomes map(to: a) map(tofrom: b).  */
struct gx_edits gx_move_list_item (struct gx_editor *editor,
                                   struct gx_directive_ref directive,
                                   const char *variable, const char *opening);

/* Return that item as it is written, or null.  */
const char *gx_list_item_text (struct gx_editor *editor,
                               struct gx_directive_ref directive,
                               const char *variable);

/* Put a line with the directive WORDS, as in "acc wait(1)", before DIRECTIVE;
   or before the statement that starts the line of PLACE.  There is no edit
   where that is the only statement of an "if" or a loop.  */
struct gx_edits gx_insert_before_directive (struct gx_editor *editor,
                                            struct gx_directive_ref directive,
                                            const char *words);
struct gx_edits gx_insert_before_statement (struct gx_editor *editor,
                                            struct gx_place place,
                                            const char *words);

/* Return FIRST and SECOND in one, or none if either is empty or they are too
   many.  */
struct gx_edits gx_join_edits (struct gx_edits first, struct gx_edits second);

#endif
