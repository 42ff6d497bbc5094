/* The text of a directive, and its clauses.

   GCC keeps one location for a directive, which in Fortran is on its last
   line, and none for the items of a clause.  So the directive is read again:
   its lines are joined, without their sentinels, continuation marks and
   comments, and each character remembers where it stood.

       !$omp target map(to: a, &  ! input
       !$omp&  b)                            =>   target map(to: a,   b)

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_RESULTS_DIRECTIVE_TEXT_H
#define GX_RESULTS_DIRECTIVE_TEXT_H

#include "results/edits.h"

struct gx_directive_text
{
  struct gx_editor *editor;
  const char *file;
  const char *model; /* "omp" or "acc".  */
  int first_line;
  bool in_comment;
  GX_VEC (char) text; /* A null character follows the last.  */
  GX_VEC (struct gx_place) places;
};

/* A word outside all parentheses, with any arguments after it.  */
struct gx_clause_text
{
  gx_id start, name_end;
  gx_id open; /* GX_NONE if it has no arguments.  */
  gx_id end;
};

const char *gx_edited_line (struct gx_editor *editor, const char *file,
                            int line);

/* If LINE starts a directive of MODEL, or in Fortran continues one, return
   what follows the name of the model.  Otherwise return null.  */
const char *gx_after_sentinel (const struct gx_editor *editor,
                               const char *line, const char *model);

/* Return the nearest line to LINE, in DIRECTION, that is no Fortran comment.
 */
int gx_neighbouring_line (struct gx_editor *editor, const char *file, int line,
                          int direction);

/* Return the length of LINE without any Fortran comment, the columns past the
   limit, and trailing blanks.  The code starts at FROM.  */
size_t gx_length_before_comment (const struct gx_editor *editor,
                                 const char *line, const char *from);

/* Read into D the directive that has LINE.  Return false if there is none.  */
bool gx_read_lines_at (struct gx_directive_text *d, int line);

/* Return the position in D of the parenthesis or bracket that closes the one
   at OPEN, or the end of the text.  */
gx_id gx_closing_position (const struct gx_directive_text *d, gx_id open);

/* Advance CLAUSE, which starts zeroed, to the next of D.  Return false at the
   end.  */
bool gx_next_clause_text (const struct gx_directive_text *d,
                          struct gx_clause_text *clause);

bool gx_same_text_p (const struct gx_directive_text *d, const char *a,
                     const char *b, size_t length);

bool gx_clause_named_p (const struct gx_directive_text *d,
                        struct gx_clause_text clause, const char *name);

/* Set *CLAUSE to the first of D that has NAME, and return whether one has.  */
bool gx_find_clause_text (const struct gx_directive_text *d, const char *name,
                          struct gx_clause_text *clause);

/* Read DIRECTIVE into D, and return whether that worked.  GCC may locate a
   later part of a combined construct at its loop, so the constructs around it
   are tried too.  */
bool gx_read_directive (struct gx_editor *editor,
                        struct gx_directive_ref directive,
                        struct gx_directive_text *d);

#endif
