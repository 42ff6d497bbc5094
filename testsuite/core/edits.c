/* Edits to directives, in each source form.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/edits.h"

#include "check.h"

#include <string.h>

static struct gx_arena arena;
static const char *source;
static struct gx_editor editor;
static struct gx_item construct;
static const struct gx_host_region region = { .items = { &construct, 1, 1 } };
static const struct gx_directive_ref directive = { &region, 0 };

static const char *
line_start (const char *text, int line)
{
  while (text && --line)
    text = (text = strchr (text, '\n')) ? text + 1 : NULL;
  return text;
}

static const char *
read_line (const char *file, int line, size_t *length)
{
  const char *text = *file ? line_start (source, line) : NULL;
  *length = text ? strcspn (text, "\n") : 0;
  return text && *text ? text : NULL;
}

/* Make TEXT the source, in FORM, with the construct NAME at LINE.  */

static void
given (enum gx_source_form form, const char *name, int line, const char *text)
{
  source = text;
  editor = (struct gx_editor){ { .arena = &arena },
                               form,
                               form == GX_FORM_C ? 0 : 40 };
  construct = (struct gx_item){ .kind = GX_ITEM_CONSTRUCT,
                                .parent = GX_NONE,
                                .name = name,
                                .place = { "file", line, 1, 0 } };
}

/* Check that EDITS make the source EXPECTED, or that there are none if that is
   null.  */

static void
expect (const char *what, struct gx_edits edits, const char *expected)
{
  const char *text = source;
  for (int i = GX_MAX_EDITS; i--;)
    if (edits.at[i].text)
      {
        const char *line = line_start (text, edits.at[i].place.line);
        text = gx_format (&arena, "%.*s%s%s",
                          (int) (line - text) + edits.at[i].place.column - 1,
                          text, edits.at[i].text,
                          line + edits.at[i].end_column - 1);
      }
  if (!check (expected ? strcmp (text, expected) == 0 : text == source, "%s",
              what))
    puts (text);
}

static void
test_c (void)
{
  given (GX_FORM_C, "omp target", 1,
         "#pragma omp target map(to: a, b[0:n], c) // x, b\r\n;");
  expect ("append before a comment",
          gx_append_clause (&editor, directive, "nowait"),
          "#pragma omp target map(to: a, b[0:n], c) nowait // x, b\r\n;");
  expect ("move the first item",
          gx_move_list_item (&editor, directive, "a", "map(from: "),
          "#pragma omp target map(from: a) map(to: b[0:n], c) // x, b\r\n;");
  expect ("move a middle item",
          gx_move_list_item (&editor, directive, "b", "map(from: "),
          "#pragma omp target map(to: a) map(from: b[0:n]) map(to: c) // x, "
          "b\r\n;");
  expect ("move the last item",
          gx_move_list_item (&editor, directive, "c", "map(from: "),
          "#pragma omp target map(to: a, b[0:n]) map(from: c) // x, b\r\n;");
  expect ("a bound is no item",
          gx_replace_list_item (&editor, directive, "n", "m"), NULL);

  given (GX_FORM_C, "acc parallel", 2,
         "{\n\t# pragma acc parallel copy(a, /* b, */ \\\n"
         "  t.v[:n], t), async(1)\n;");
  expect ("replace a member on a later line",
          gx_replace_list_item (&editor, directive, "t.v", "t.v[:m]"),
          "{\n\t# pragma acc parallel copy(a, /* b, */ \\\n"
          "  t.v[:m], t), async(1)\n;");
  expect ("move an item across lines",
          gx_move_list_item (&editor, directive, "t.v", "copyin("),
          "{\n\t# pragma acc parallel copy(a) copyin(\\\n"
          "  t.v[:n]) copy(t), async(1)\n;");
  expect ("remove a clause",
          gx_replace_clause (&editor, directive, "async", ""),
          "{\n\t# pragma acc parallel copy(a, /* b, */ \\\n"
          "  t.v[:n], t)\n;");
  expect (
      "insert a directive",
      gx_insert_before_directive (&editor, directive, "acc wait"),
      "{\n\t#pragma acc wait\n\t# pragma acc parallel copy(a, /* b, */ \\\n"
      "  t.v[:n], t), async(1)\n;");

  given (GX_FORM_C, "omp target", 2, "if (c) /* ; */\n#pragma omp target\n;");
  expect ("nothing goes before the only statement of an if",
          gx_insert_before_directive (&editor, directive, "omp taskwait"),
          NULL);
  given (GX_FORM_C, "omp target", 1, "OFFLOAD (a)\n;");
  expect ("a macro is left alone",
          gx_append_clause (&editor, directive, "nowait"), NULL);
}

static void
test_fortran (void)
{
  given (GX_FORM_FREE, "omp target", 3,
         "  !$OMP TARGET MAP(TO: A, & ! b\n! c\n  !$omp& B(1:n)) ! d\n");
  expect (
      "append on the last line",
      gx_append_clause (&editor, directive, "nowait"),
      "  !$OMP TARGET MAP(TO: A, & ! b\n! c\n  !$omp& B(1:n)) nowait ! d\n");
  expect ("continue a long line",
          gx_append_clause (&editor, directive, "map(tofrom: long_name(1:n))"),
          "  !$OMP TARGET MAP(TO: A, & ! b\n! c\n  !$omp& B(1:n))&\n"
          "!$omp&  map(tofrom: long_name(1:n)) ! d\n");
  expect ("ignore case", gx_move_list_item (&editor, directive, "b", "map("),
          "  !$OMP TARGET MAP(TO: A) map(& ! b\n! c\n  !$omp& B(1:n)) ! d\n");

  given (GX_FORM_FIXED, "acc parallel", 2,
         "C$ACC PARALLEL COPYIN(A, B)\nC$ACC+ COPY(C)\n      X = 1\n");
  expect (
      "continue in fixed form",
      gx_replace_list_item (&editor, directive, "a", "a(1:n + 2, 1:m + 2)"),
      "C$ACC PARALLEL COPYIN(\n!$acc& a(1:n + 2, 1:m + 2)\n!$acc& , B)\n"
      "C$ACC+ COPY(C)\n      X = 1\n");
  expect ("insert in fixed form",
          gx_insert_before_statement (
              &editor, (struct gx_place){ "file", 3, 1, 0 }, "acc wait"),
          "C$ACC PARALLEL COPYIN(A, B)\nC$ACC+ COPY(C)\n!$acc wait\n"
          "      X = 1\n");
  given (GX_FORM_FIXED, "acc parallel", 1,
         "C$ACC PARALLEL                          0010\n");
  expect ("leave sequence numbers where they are",
          gx_append_clause (&editor, directive, "async"), NULL);
}

int
main (void)
{
  gx_read_source_line = read_line;
  test_c ();
  test_fortran ();
  gx_arena_release (&arena);
  return check_status ();
}
