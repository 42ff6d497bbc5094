/* Quoting annotations from the source, and reading names off GCC's symbols.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "check.h"
#include "results/excerpt.h"
#include "results/names.h"

#include <string.h>

static struct gx_arena arena;

static bool
same_p (const char *found, const char *expected)
{
  return found && expected ? strcmp (found, expected) == 0 : found == expected;
}

static const char *const lines[][2] = {
  { " GPUXFORM_SHOW (f (a[i]));", "f (a[i])" },
  { " GPUXFORM_SHOW (/* ( */ x /* y) */ + 1 /**/); // z", "x + 1" },
  { " GPUXFORM_SHOW (x);\r", "x" },
  { " MY_MACRO (x);", NULL },
  { " GPUXFORM_SHOW (x +", NULL },
  { " GPUXFORM_SHOW (x // )", NULL },
  { " GPUXFORM_SHOW (x /* )", NULL },
  { "", NULL },
};

static const int n_lines = sizeof lines / sizeof *lines;

static const char *
read_line (const char *file, int line, size_t *length)
{
  if (strcmp (file, "lines.c") != 0 || line > n_lines)
    return NULL;
  *length = strlen (lines[line - 1][0]);
  return lines[line - 1][0];
}

static void
check_annotations (void)
{
  struct gx_sources sources = { .arena = &arena };
  gx_read_source_line = read_line;
  for (int i = 0; i < n_lines; i++)
    check (same_p (gx_excerpt_annotated (
                       &sources, (struct gx_place){ "lines.c", i + 1, 2, 0 }),
                   lines[i][1]),
           "the annotation on line %d", i + 1);
  check (
      same_p (gx_source_line (&sources, "lines.c", 3), " GPUXFORM_SHOW (x);"),
      "a line has no CR");
  check (gx_source_length (&sources, "lines.c") == n_lines
             && !gx_source_length (&sources, "gone.c")
             && !*gx_source_line (&sources, "lines.c", n_lines + 1),
         "what cannot be read is empty");
}

static void
check_names (void)
{
  check (same_p (gx_readable_function_name (&arena, "__grids_MOD_clip", true),
                 "clip"),
         "a module procedure");
  check (same_p (gx_readable_function_name (&arena, "clip_", true), "clip"),
         "an external procedure");
  check (same_p (gx_readable_function_name (&arena, "__builtin_sqrt", false),
                 "sqrt"),
         "a built-in");
  check (same_p (gx_readable_variable_name (&arena, "n.12"), "n"), "a copy");
  check (!gx_readable_variable_name (&arena, ".omp_data_i"), "OpenMP's block");
  check (!gx_readable_variable_name (&arena, "D.1512"), "a temporary");
}

int
main (void)
{
  check_annotations ();
  check_names ();
  gx_arena_release (&arena);
  return check_status ();
}
