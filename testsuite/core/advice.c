/* Test what the checks on speed count, and how reports show odd text.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <string.h>

#include "check.h"
#include "core/speed/traffic.h"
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
  test_unicode ();
  gx_arena_release (&arena);
  return check_status ();
}
