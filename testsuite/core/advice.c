/* Test what the checks on speed count, and what they read off the source.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <string.h>

#include "check.h"
#include "core/speed/traffic.h"
#include "results/source-loops.h"
#include "results/unicode.h"

#define COUNT(ARRAY) (sizeof (ARRAY) / sizeof *(ARRAY))

static struct gx_arena arena;

/* The slow way: list the UNIT of every byte that LANES lanes access, and count
   the different ones in the fullest of N_BINS.  */

static int
count_units (int lanes, int64_t stride, int bytes, int unit, int n_bins)
{
  int64_t seen[64 * GX_WIDEST_ACCESS];
  int bins[GX_BANKS] = { 0 }, count = 0, most = 0;
  int64_t start = stride < 0 ? -stride * (lanes - 1) : 0;
  for (int i = 0; i < lanes * bytes; i++)
    {
      int k = 0;
      seen[count] = (start + i / bytes * stride + i % bytes) / unit;
      while (seen[k] != seen[count])
        k++;
      if (k == count && ++bins[seen[count++] % n_bins] > most)
        most++;
    }
  return most;
}

static bool
traffic_agrees_p (int64_t stride, int bytes)
{
  static const struct gx_memory_system nvidia = { 32, 32 }, amd = { 64, 64 };
  int parts = (bytes + GX_BANK_BYTES - 1) / GX_BANK_BYTES;
  return gx_count_sectors (&nvidia, stride, bytes)
             == count_units (32, stride, bytes, 32, 1)
         && gx_count_sectors (&amd, stride, bytes)
                == count_units (64, stride, bytes, 64, 1)
         && gx_count_bank_passes (stride, bytes)
                == parts * count_units (32 / parts, stride, bytes, 4, 32);
}

static void
test_traffic (void)
{
  for (int bytes = 1; bytes <= GX_WIDEST_ACCESS; bytes *= 2)
    {
      int wrong = 0;
      for (int64_t stride = -600; stride <= 600; stride++)
        wrong += !traffic_agrees_p (stride, bytes)
                 + !traffic_agrees_p (stride + (INT64_C (1) << 40), bytes);
      check (!wrong, "sectors and passes of %d bytes, at every stride", bytes);
    }
}

static void
check_text (const char *what, const char *line, const char *found,
            const char *expected)
{
  check (found && expected ? strcmp (found, expected) == 0 : found == expected,
         "%s in '%s'", what, line);
}

static const char *const loops[][2] = {
  { "  for (int i = 0; i < n; i++)", "i" },
  { "for(row=0;row<n;row++) x = 1;", "row" },
  { "for (; p != end; p += 2)", NULL },
  { "for (auto x : f (y = 1))", NULL },
  { "  outer: DO 10, k2 = 1, n", "k2" },
  { "do while (x == 1)", NULL },
  { "do { x = 1;", NULL },
  { "! do it = later", NULL },
  { "before = dot", NULL },
};

static const char *const elements[][2] = {
  { "a(j, i) = A (i + 1, mod (j, 2))", "A (i + 1, mod (j, 2))" },
  { "a(f(i, j), j) = 0", NULL },
  { "data(i, j) = a(j)", NULL },
  { "a(i, jj) = a(i, j", NULL },
};

static const char *const subscripted[][2] = {
  { "float x = a[b[i]][j] + data[i];", "a[b[i]][j]" },
  { "x = a[i] + a[j];", NULL },
  { "x = a[i", NULL },
};

static const char *const assignments[][2] = {
  { "s->a[i].x <<= 2;", "s->a[i].x" },
  { "*p <<= 2;", NULL },
  { "<<= 2;", NULL },
};

static void
test_source (void)
{
  for (size_t i = 0; i < COUNT (loops); i++)
    check_text ("the index", loops[i][0],
                gx_loop_index_in_line (&arena, loops[i][0]), loops[i][1]);
  for (size_t i = 0; i < COUNT (elements); i++)
    check_text ("a across j", elements[i][0],
                gx_element_across (&arena, elements[i][0], "a", "j").text,
                elements[i][1]);
  for (size_t i = 0; i < COUNT (subscripted); i++)
    check_text ("the element of a", subscripted[i][0],
                gx_element_in_line (&arena, subscripted[i][0], "a"),
                subscripted[i][1]);
  for (size_t i = 0; i < COUNT (assignments); i++)
    {
      const char *line = assignments[i][0];
      check_text (
          "the store", line,
          gx_assigned_in_line (&arena, line, (int) strcspn (line, "<") + 1),
          assignments[i][1]);
    }
}

static void
test_unicode (void)
{
  check (strcmp (gx_printable (&arena, "\t\xc3\xa9\x1b\xc2\x9b\xe2\x82"),
                 "\t\xc3\xa9\\x1b\\xc2\\x9b\\xe2\\x82")
             == 0,
         "controls and broken characters are escaped");
  check (gx_character_column ("\xe2\x82\xac\xff=", 5) == 3
             && gx_character_column ("", 7) == 7,
         "columns count characters, where the line is known");
}

int
main (void)
{
  test_traffic ();
  test_source ();
  test_unicode ();
  gx_arena_release (&arena);
  return check_status ();
}
