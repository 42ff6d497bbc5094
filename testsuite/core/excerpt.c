/* Reading expressions off a source line, and names off GCC's symbols.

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

/* CARET is a line with a ^ under the column.  */

static void
check_access (const char *line, const char *caret, const char *expected)
{
  const char *found = gx_access_in_line (&arena, line, (int) strlen (caret));
  check (same_p (found, expected), "access in \"%s\" at %zu", line,
         strlen (caret));
}

static void
check_accesses (void)
{
  check_access ("x = a[j] + 1;", "     ^", "a[j]");
  check_access ("x = a[j] + 1;", "       ^", "a[j]");
  check_access ("x = a[b[j]];", "     ^", "a[b[j]]");
  check_access ("x = a[b[j]];", "       ^", "b[j]");
  check_access ("x = m[i][j];", "        ^", "m[i][j]");
  check_access ("x = p->q[i].y;", "           ^", "p->q[i].y");
  check_access ("x = p->next;", "     ^", "p->next");
  check_access ("x = p->next;", "       ^", "p->next");
  check_access ("x = f (i)[2];", "         ^", NULL);
  check_access ("x = (p + i)[2];", "           ^", "(p + i)[2]");
  check_access ("x = *p;", "    ^", "*p");
  check_access ("x = *p[3];", "    ^", NULL);
  check_access ("x = 1.5;", "     ^", NULL);
  check_access ("x = a[j", "     ^", NULL);
  check_access ("j] + 1;", " ^", NULL);
  check_access ("x = y;", "    ^", NULL);
  check_access ("x", "    ^", NULL);
  check_access ("", "", NULL);
}

static void
check_annotations (void)
{
  check (
      same_p (gx_annotated_in_line (&arena, " GPUXFORM_SHOW (f (a[i]));", 2),
              "f (a[i])"),
      "an annotation's argument");
  check (!gx_annotated_in_line (&arena, " MY_MACRO (x);", 2),
         "another macro has none");
  check (!gx_annotated_in_line (&arena, " GPUXFORM_SHOW (x +", 2),
         "an argument that goes on below is left out");
}

static void
check_files (void)
{
  FILE *out = fopen ("lines.c", "w");
  if (!check (out != NULL, "the source is written"))
    return;
  fputs ("\xef\xbb\xbfx = a[0];\r\n\ty = b[1];\rz = c[2];", out);
  fclose (out);

  struct gx_sources sources = { .arena = &arena };
  const struct
  {
    struct gx_place place;
    const char *expected;
  } cases[] = {
    { { "lines.c", 1, 6, 0 }, "a[0]" }, { { "lines.c", 2, 7, 0 }, "b[1]" },
    { { "lines.c", 3, 6, 0 }, "c[2]" }, { { "lines.c", 4, 6, 0 }, NULL },
    { { "gone.c", 1, 6, 0 }, NULL },    { { ".", 1, 6, 0 }, NULL }
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    check (same_p (gx_excerpt_access (&sources, cases[i].place),
                   cases[i].expected),
           "excerpt from %s:%d", cases[i].place.file, cases[i].place.line);
}

static int
directive_in (const char *line)
{
  return gx_directive_column (line);
}

static void
check_directives (void)
{
  check (directive_in ("  # pragma  omp simd") == 3
             && directive_in ("!$ACC loop") == 1,
         "directives are found");
  check (!directive_in ("#pragma GCC unroll 4")
             && !directive_in ("// #pragma omp") && !directive_in ("#pragma"),
         "other lines are no directives");
}

static const char *
components (const char *line)
{
  return gx_components_in_line (&arena, line, "a");
}

static void
check_components (void)
{
  check (same_p (components ("x = A(k(i))%v(1) + a(k(i))%v(2)"), "A(k(i))%v"),
         "one component, in either case");
  check (same_p (components ("x = a(i) % b(j)%v(1) ! a(i)%w"),
                 "a(i) % b or a(i) % b(j)%v"),
         "each level of a component, and no comment");
  check (!components ("x = ba(i)%v + ab(i)%v + b%a(i)%v + a(i) + a(i"),
         "other names have no component of this one");
  check (!components ("x = a%p + a%q + a%r + a%s + a%t"),
         "too many components are not listed");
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
  check_accesses ();
  check_annotations ();
  check_files ();
  check_directives ();
  check_components ();
  check_names ();
  gx_arena_release (&arena);
  return check_status ();
}
