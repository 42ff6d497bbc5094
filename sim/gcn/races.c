/* Find races between the wavefronts of a group, and reads of memory that
   nothing has written.  The lanes of one wavefront run in lockstep, and cannot
   race.

   1. In LDS, two accesses to a byte race if one writes, one is not atomic, and
      no barrier stands between them.

   2. A store is pending until an s_waitcnt for its counter, and s_barrier does
      not wait for it.  So in any memory, a store that was pending at the last
      barrier races with an access by another wavefront:

          wavefront 0                  wavefront 1
          flat_store_dword             s_barrier
          s_barrier                    flat_load_dword      a race

      libgomp's own barriers count on the stores of one compute unit staying in
      order, so those are taken to wait.

   Neither depends on the schedule.  If both wavefronts have done an atomic
   operation since the first access, a lock may order the two, and they pass.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "common/events.h"
#include "common/written.h"

#include <stdlib.h>

enum
{
  MAX_ACCESS = 16,

  /* A counter has room for so many instructions, and so for so many lanes.  */
  MAX_IN_FLIGHT = 64,
  MAX_PENDING = MAX_IN_FLIGHT * GCN_LANES
};

/* An earlier access to a byte of LDS.  */
struct touch
{
  uint64_t time;
  const struct gcn_insn *insn;
  uint8_t wave;
  bool atomic_p;
};

/* The last write to a byte, and the last reads by two different wavefronts. */
struct gcn_shadow
{
  struct touch write, reads[2];
};

/* The pairs of instructions that have been reported, as offsets.  */
static struct gx_arena report_arena;
static GX_VEC (uint64_t) reports;

/* Return true, and tell of an event of KIND, unless the instructions FIRST and
   SECOND of IMAGE have been reported together before.  */
static bool
new_report_p (const struct gcn_image *image, const struct gcn_insn *first,
              const struct gcn_insn *second, enum sim_event_kind kind)
{
  uint64_t pair = (uint64_t) gcn_offset_of (image, first) << 32
                  | gcn_offset_of (image, second);
  for (gx_id i = 0; i < reports.count; i++)
    if (reports.at[i] == pair)
      return false;
  GX_PUSH (&report_arena, reports, pair);
  sim_tell (kind, 1);
  return true;
}

/* Report that INSN in WAVE races with the access OLD to ADDRESS, because of
   WHY, unless a lock may order them.  */
static void
report (const struct gcn_wave *wave, const struct gcn_insn *insn,
        uint64_t address, struct touch old, const char *why)
{
  struct gcn_image *image = wave->launch->image;
  if ((wave->last_atomic > old.time
       && wave->group->waves[old.wave]->last_atomic > old.time)
      || !new_report_p (image, old.insn, insn, SIM_EVENT_RACE))
    return;
  gcn_complain (wave, insn,
                "race on %s memory, in %.*s: wavefront %u uses what wavefront "
                "%u %s",
                address >> 32 == GCN_LDS_APERTURE ? "shared" : "global",
                SIM_TEXT (gcn_kernel_name (wave->launch)), wave->index,
                old.wave, why);
  gcn_show_place ("earlier, in", image, old.insn);
}

/* Whether A and B may both be atomic.  In a DS instruction nothing shows an
   atomic load or store, so one is taken for such beside a real atomic.  */
static bool
both_atomic_p (struct touch a, struct touch b)
{
  return (a.atomic_p && (b.atomic_p || b.insn->opcode->format == GCN_DS))
         || (b.atomic_p && a.insn->opcode->format == GCN_DS);
}

/* Check the access NOW by WAVE to ADDRESS in LDS against the access OLD.  */
static void
check_touch (const struct gcn_wave *wave, uint64_t address, struct touch now,
             struct touch old, const char *why)
{
  if (old.time > wave->group->last_barrier && old.wave != now.wave
      && !both_atomic_p (old, now))
    report (wave, now.insn, address, old, why);
}

static void
access_lds (struct gcn_wave *wave, struct touch now, bool writes_p,
            uint64_t address, unsigned size)
{
  struct gcn_shadow *shadow = &wave->group->shadow[(uint32_t) address];
  for (unsigned i = 0; i < size; i++, shadow++)
    {
      check_touch (wave, address, now, shadow->write,
                   "wrote since the last barrier");
      for (unsigned j = 0; writes_p && j < 2; j++)
        check_touch (wave, address, now, shadow->reads[j],
                     "read since the last barrier");
      if (!writes_p && shadow->reads[0].wave != now.wave)
        shadow->reads[1] = shadow->reads[0];
      *(writes_p ? &shadow->write : &shadow->reads[0]) = now;
    }
}

static int
compare_accesses (const void *left, const void *right)
{
  const struct gcn_access *a = left, *b = right;
  return (a->address > b->address) - (a->address < b->address);
}

/* Return the area of ADDRESS: a stack, LDS, or the rest.  */
static unsigned
area_of (uint64_t address)
{
  return gcn_stack_address_p (address)
             ? (unsigned) (address >> 32) % GCN_MAX_WAVES
             : GCN_MAX_WAVES + (address >> 32 == GCN_LDS_APERTURE);
}

/* Check the access INSN by WAVE against the stores that were pending at the
   last barrier.  Most are in their own wavefronts' stacks, and need no search.
 */
static void
check_unawaited (const struct gcn_wave *wave, const struct gcn_insn *insn,
                 uint64_t address, unsigned size)
{
  struct gcn_group *group = wave->group;
  const gcn_access_vec *stores = &group->unawaited;
  if (!(group->storers[area_of (address)] & ~(1U << wave->index)))
    return;
  if (!group->sorted_p)
    qsort (stores->at, (size_t) stores->count, sizeof *stores->at,
           compare_accesses);
  group->sorted_p = true;
  gx_id low = 0, high = stores->count;
  while (low < high)
    if (stores->at[(low + high) / 2].address + MAX_ACCESS <= address)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (; low < stores->count && stores->at[low].address < address + size;
       low++)
    {
      const struct gcn_access *store = &stores->at[low];
      if (store->address + store->size > address && store->wave != wave->index)
        report (wave, insn, address,
                (struct touch){ store->time, store->insn, store->wave, false },
                "stored, with no s_waitcnt before the barrier");
    }
}

/* Drop from PENDING the stores for which their counter has no room.  Those of
   one instruction have the same time.  */
static void
complete_oldest (gcn_access_vec *pending)
{
  gx_id first = pending->count;
  for (unsigned n = 0; first > 0 && n < MAX_IN_FLIGHT; n++)
    for (uint64_t time = pending->at[first - 1].time;
         first > 0 && pending->at[first - 1].time == time;)
      first--;
  pending->count -= first;
  if (first)
    memmove (pending->at, pending->at + first,
             (size_t) pending->count * sizeof *pending->at);
}

static void
add_pending (struct gcn_wave *wave, struct gcn_access store)
{
  bool lgkm_p
      = store.address >> 32 == GCN_LDS_APERTURE || !store.insn->vector_p;
  gcn_access_vec *pending = &wave->pending[lgkm_p ? GCN_LGKMCNT : GCN_VMCNT];
  if (pending->count == 2 * MAX_PENDING)
    complete_oldest (pending);
  GX_PUSH (&wave->launch->arena, *pending, store);
}

void
gcn_races_access (struct gcn_wave *wave, const struct gcn_insn *insn,
                  enum gcn_access_kind kind, const uint64_t *addresses,
                  unsigned n, unsigned size)
{
  /* GCC's atomic loads and stores are those that bypass the cache.  */
  struct touch now = { ++wave->launch->time, insn, (uint8_t) wave->index,
                       kind == GCN_ATOMIC || insn->glc };
  for (unsigned i = 0; i < n; i++)
    {
      if (addresses[i] >> 32 == GCN_LDS_APERTURE)
        access_lds (wave, now, kind != GCN_LOAD, addresses[i], size);
      check_unawaited (wave, insn, addresses[i], size);
      if (kind == GCN_STORE)
        add_pending (wave, (struct gcn_access){ addresses[i], now.time, insn,
                                                (uint8_t) size, now.wave });
    }
  if (now.atomic_p)
    wave->last_atomic = now.time;
}

/* Whether INSN of IMAGE is in a function whose name starts with PREFIX, in any
   case, or in one without a name.  */
static bool
maybe_in_library_p (const struct gcn_image *image, const struct gcn_insn *insn,
                    const char *prefix)
{
  struct sim_text name
      = gcn_function_at (image, gcn_offset_of (image, insn))->name;
  return !name.length || strncasecmp (name.at, prefix, strlen (prefix)) == 0;
}

void
gcn_check_written (const struct gcn_wave *wave, const struct gcn_insn *insn,
                   enum gcn_access_kind kind, uint64_t address, unsigned size)
{
  const struct gcn_image *image = wave->launch->image;

  /* memcpy and memmove may copy what is never used.  */
  if (kind != GCN_STORE && sim_unwritten_p (address, size)
      && !maybe_in_library_p (image, insn, "mem")
      && new_report_p (image, insn, image->insns, SIM_EVENT_UNWRITTEN))
    gcn_complain (wave, insn,
                  "unwritten memory: this reads %u bytes at %#lx that "
                  "neither the host has copied nor the device has stored",
                  size, address);
  if (kind != GCN_LOAD)
    sim_note_write (address, size);
}

/* Whether WAVE waits at a barrier of the user's code.  */
static bool
at_own_barrier_p (const struct gcn_wave *wave)
{
  return wave->state == GCN_AT_BARRIER
         && !maybe_in_library_p (wave->launch->image, wave->pc - 1, "gomp_");
}

void
gcn_races_barrier (struct gcn_launch *launch, struct gcn_group *group)
{
  if (!group->shadow)
    group->shadow = GX_NEW (&launch->arena, struct gcn_shadow,
                            launch->packet.group_segment_size + 1);
  group->last_barrier = launch->time;
  group->unawaited.count = 0;
  group->sorted_p = false;
  memset (group->storers, 0, sizeof group->storers);
  for (unsigned i = 0; i < launch->n_waves; i++)
    for (unsigned counter = 0; counter < GCN_N_COUNTERS; counter++)
      {
        gcn_access_vec *pending = &group->waves[i]->pending[counter];
        if (pending->count && !at_own_barrier_p (group->waves[i]))
          pending->count = 0;
        complete_oldest (pending);
        for (gx_id j = 0; j < pending->count; j++)
          {
            GX_PUSH (&launch->arena, group->unawaited, pending->at[j]);
            group->storers[area_of (pending->at[j].address)] |= 1U << i;
          }
      }
}
