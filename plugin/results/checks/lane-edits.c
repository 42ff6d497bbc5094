/* Exact edits for the fixes of idle-lanes that are certain.

   Those change one word or clause of a directive that already asserts that its
   loop is independent.  A fix with a condition or a further clause is not
   among them.

   The link does not know how a Fortran file was compiled, and goes by its
   suffix.  So no edit is made that would depend on the form or the line
   length: none that continues a line.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "results/checks/lane-edits.h"

#include "results/edits.h"

#include <string.h>
#include <strings.h>

/* A fix with just the rows IDS replaces WORD in the directive of CONSTRUCT,
   with any arguments, by TEXT.  */
static const struct rewrite
{
  const char *ids, *construct, *word, *text;
} rewrites[] = {
  { " add-simd", "omp for", "for", "for simd" },
  { " add-simd", "omp for", "do", "do simd" },
  { " add-vector", "acc loop", "loop", "loop vector" },
  { " add-worker", "acc loop", "loop", "loop worker" },
};

static struct gx_editor
make_editor (struct gx_results *results, const struct gx_function *fn,
             const char *file)
{
  const int free_limit = 132;
  const char *suffix = strrchr (file, '.');
  struct gx_editor editor = { .sources = results->sources };
  bool fixed = suffix && !strpbrk (suffix, "0123456789");
  if (fn->fortran)
    {
      editor.form = fixed ? GX_FORM_FIXED : GX_FORM_FREE;
      editor.line_limit = fixed ? GX_FIXED_FORM_LIMIT : free_limit;
    }
  return editor;
}

/* Whether a line of FILE, which has the directive at PLACE, may be the end
   directive of a combined construct with "do".  It would need "simd" too.  */

static bool
may_be_ended_p (struct gx_sources *sources, struct gx_place place)
{
  for (int line = place.line + 1;
       line <= gx_source_length (sources, place.file); line++)
    {
      const char *text = gx_source_line (sources, place.file, line);
      const char *omp = strcasestr (text, "$omp");
      if (omp && strcasestr (omp, "end") && strcasestr (omp, "do"))
        return true;
    }
  return false;
}

struct gx_edits
gx_lane_edits (struct gx_results *results, const struct gx_function *fn,
               const struct gx_fix *fix)
{
  struct gx_edits edits = { 0 };
  if (!fix->directive.file)
    return edits;
  struct gx_editor editor = make_editor (results, fn, fix->directive.file);
  for (const struct rewrite *r = rewrites;
       r < rewrites + sizeof rewrites / sizeof *rewrites && !edits.at[0].text;
       r++)
    if (strcmp (fix->ids, r->ids) == 0
        && !(*r->word == 'd'
             && may_be_ended_p (&editor.sources, fix->directive)))
      {
        struct gx_item item = { .kind = GX_ITEM_CONSTRUCT,
                                .parent = GX_NONE,
                                .place = fix->directive,
                                .name = r->construct };
        struct gx_host_region region = { .items = { &item, 1, 1 } };
        edits = gx_replace_clause (&editor,
                                   (struct gx_directive_ref){ &region, 0 },
                                   r->word, r->text);
      }
  results->sources = editor.sources;
  return edits.at[0].text && strchr (edits.at[0].text, '\n')
             ? (struct gx_edits){ 0 }
             : edits;
}
