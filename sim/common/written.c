/* Keep a bit for each byte of an allocation, which is set once the host or the
   device has written it.

   libgomp puts all variables of a construct into one allocation, gathers the
   small ones that go to the device in a buffer from malloc, and copies that
   buffer whole, gaps and all:

       map(to: x) map(from: y) map(to: z)      | x | y, never filled | z |

   So Y would seem written.  The buffer is allocated just after the device's
   memory, and for that time glibc is told to fill new memory with a marker.
   Words of the copy that still hold it were not written.  glibc does not fill
   what comes from a thread's cache, which gpuxform-sim therefore turns off.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/written.h"

#include "common/stop.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#define MARKER "\xd7\xd7\xd7\xd7"

enum
{
  WORD = sizeof MARKER - 1
};

/* The allocation whose buffer may hold the marker.  */
static uint64_t newest;

void
sim_watch_writes (uint64_t address)
{
  struct sim_region *region = &sim_regions.at[(address >> 32) - SIM_ORIGIN];
  region->written = calloc (region->limit / 8 + 1, 1);
  if (!region->written)
    sim_stop ("out of memory");
  if (region->source == SIM_DRIVER)
    newest = address;
}

/* Return the bits of the allocation that holds ADDRESS, or NULL.  */
static uint8_t *
bits_of (uint64_t address)
{
  const struct sim_region *region = sim_region_of (address);
  return region ? region->written : NULL;
}

void
sim_note_write (uint64_t address, uint64_t size)
{
  uint8_t *bits = bits_of (address);
  uint64_t at = (uint32_t) address, end = at + size;
  if (!bits)
    return;
  for (; at < end && at % 8; at++)
    bits[at / 8] |= 1 << at % 8;
  for (; at + 8 <= end; at += 8)
    bits[at / 8] = UINT8_MAX;
  for (; at < end; at++)
    bits[at / 8] |= 1 << at % 8;
}

void
sim_note_host_copy (uint64_t address, const char *from, uint64_t size)
{
  uint64_t done = 0;
  if (newest && address >> 32 == newest >> 32)
    for (uint64_t at = -address % WORD; at + WORD <= size; at += WORD)
      if (memcmp (from + at, MARKER, WORD) == 0)
        {
          sim_note_write (address + done, at - done);
          done = at + WORD;
        }
  sim_note_write (address + done, size - done);
}

bool
sim_unwritten_p (uint64_t address, unsigned size)
{
  const uint8_t *bits = bits_of (address);
  uint32_t start = (uint32_t) address;
  for (uint32_t at = start; bits && at < start + size; at++)
    if (bits[at / 8] >> at % 8 & 1)
      return false;
  return bits;
}

/* glibc fills new memory with the complement of the byte that it is given.  */
void
sim_mark_host_buffers (bool mark)
{
  static bool marking;
  if (mark != marking)
    mallopt (M_PERTURB, mark ? (uint8_t) ~MARKER[0] : 0);
  marking = mark;
}
