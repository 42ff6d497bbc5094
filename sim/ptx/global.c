/* Check the user's accesses to global memory: for reads of what nothing has
   written, and for races.

   Two accesses in one launch race if they overlap, come from different
   threads, one is a plain store that changes the memory, and
   nothing orders them.  Global memory is too large for the vector clocks of
   races.c.  Here there is one clock, which ticks at each synchronisation, and
   a warp has three horizons.  An access is taken to happen before its own if
   it is older than the horizon for its scope:

       scope          the horizon moves up
       its own warp   at a shuffle, a vote or a sync, and at each end of a simd
                      loop, since GCC counts on lockstep there
       its own block  at a barrier or a fence, and at libgomp's atomics
       the grid       at a fence or such an atomic, to when its block last made
                      an atomic access to a word that blocks contend for

   That orders more than the program does, and each word remembers only one
   write and one read.  So races are missed, but what is reported is one.

   The accesses of libgomp and newlib count only as synchronisation.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "common/events.h"
#include "common/written.h"

enum
{
  WORD = 4,
  PAGE_WORDS = 1024,

  /* About 2 GiB.  Memory that a launch first touches later is not checked for
     races.  */
  MAX_PAGES = 40000,

  /* Several lanes did it, or one that had its warp to itself.  */
  ANY_LANE = SIM_LANES
};

struct touch
{
  const struct sim_insn *insn; /* NULL if there was none.  */
  uint64_t time;
  uint32_t block;
  uint8_t warp, lane;
  uint8_t bytes; /* Those of the word, as bits.  */
};

struct word
{
  struct touch write, read;
  bool contended; /* Several blocks have accessed it atomically.  */
};

/* What is known of the running launch.  */
static struct
{
  struct gx_arena arena;
  GX_VEC (struct word **) regions; /* By region, then by page.  */
  int n_pages;
  uint64_t clock;
} history;

/* The lines that have been reported, as text.  */
static struct gx_arena report_arena;
static struct sim_names reported;

void
sim_global_start_block (const struct sim_launch *launch,
                        struct sim_block *block)
{
  block->grid_horizon = block->grid_offer = 0;
  for (gx_id i = 0; i < launch->n_warps; i++)
    block->warps[i].warp_horizon = block->warps[i].block_horizon = 0;
}

void
sim_global_end_launch (void)
{
  gx_arena_release (&history.arena);
  memset (&history, 0, sizeof history);
}

void
sim_global_meet (struct sim_warp *warp, bool whole_block)
{
  warp->warp_horizon = ++history.clock;
  if (whole_block)
    warp->block_horizon = history.clock;
}

void
sim_global_fence (struct sim_warp *warp)
{
  sim_global_meet (warp, true);
  warp->block->grid_horizon = warp->block->grid_offer;
}

/* Return the history of the word at ADDRESS, which is in an allocation, or
   NULL if there is no room for it.  */
static struct word *
word_at (uint64_t address)
{
  gx_id id = (gx_id) ((address >> 32) - SIM_ORIGIN);
  uint32_t index = (uint32_t) address / WORD;
  while (history.regions.count <= id)
    GX_PUSH (&history.arena, history.regions, NULL);
  if (!history.regions.at[id])
    history.regions.at[id]
        = GX_NEW (&history.arena, struct word *,
                  sim_regions.at[id].limit / WORD / PAGE_WORDS + 1);
  struct word **page = &history.regions.at[id][index / PAGE_WORDS];
  if (!*page && history.n_pages < MAX_PAGES)
    {
      uint32_t left
          = sim_regions.at[id].limit / WORD - index / PAGE_WORDS * PAGE_WORDS;
      history.n_pages += left >= PAGE_WORDS;
      *page = GX_NEW (&history.arena, struct word,
                      left < PAGE_WORDS ? left : PAGE_WORDS);
    }
  return *page ? *page + index % PAGE_WORDS : NULL;
}

void
sim_global_forget (uint64_t address)
{
  uint64_t id = (address >> 32) - SIM_ORIGIN;
  if (id < (uint64_t) history.regions.count)
    history.regions.at[id] = NULL;
}

/* Return true the first time that an event of KIND happens on the current line
   of WARP.  Without lines, a function counts as one.  */
static bool
new_report_p (const struct sim_warp *warp, enum sim_event_kind kind)
{
  const struct sim_insn *insn = warp->insn;
  const struct sim_function *function = warp->frame->function;
  if (insn->reported >> kind & 1)
    return false;
  function->insns.at[insn - function->insns.at].reported |= 1 << kind;
  struct sim_text where
      = insn->line ? function->object->files.at[insn->file] : function->name;
  const char *key = gx_format (&report_arena, "%d %d %.*s", (int) kind,
                               insn->line, SIM_TEXT (where));
  if (sim_bind_name (&report_arena, &reported, sim_text_of (key), 0)
      != GX_NONE)
    return false;
  sim_tell (kind, 1);
  return true;
}

static void
report_race (const struct sim_warp *warp, const struct touch *now,
             const struct touch *old)
{
  const struct sim_module *module = warp->frame->function->module;
  if (!new_report_p (warp, SIM_EVENT_RACE))
    return;
  sim_complain (warp,
                "race on global memory: this %s what another %s %s, with "
                "nothing to order them",
                now->insn->op == SIM_LOAD ? "reads" : "overwrites",
                old->block != now->block ? "block"
                : old->warp != now->warp ? "warp of the block"
                                         : "lane of the warp",
                old->insn->op == SIM_LOAD ? "read" : "wrote");
  for (gx_id i = 0; i < module->functions.count; i++)
    {
      const struct sim_function *function = module->functions.at[i];
      if ((uintptr_t) old->insn - (uintptr_t) function->insns.at
          < (size_t) function->insns.count * sizeof *old->insn)
        sim_show_place ("the earlier access is in", function, old->insn);
    }
}

static bool
same_warp_p (const struct touch *a, const struct touch *b)
{
  return a->block == b->block && a->warp == b->warp;
}

/* Whether OLD is not known to happen before NOW, which WARP does.  */
static bool
concurrent_p (const struct sim_warp *warp, const struct touch *old,
              const struct touch *now)
{
  if (!old->insn)
    return false;
  if (old->block != now->block)
    return old->time >= warp->block->grid_horizon;
  if (old->warp != now->warp)
    return old->time >= warp->block_horizon;
  return old->time >= warp->warp_horizon && old->lane != now->lane
         && old->lane != ANY_LANE && now->lane != ANY_LANE;
}

/* Whether A and B cannot race.  GCC writes an atomic read, and the read that
   starts a compare-and-swap loop, as a plain load.  */
static bool
compatible_p (const struct sim_insn *a, const struct sim_insn *b)
{
  return (a->strong || a->op == SIM_LOAD) && (b->strong || b->op == SIM_LOAD);
}

static void
check (const struct sim_warp *warp, const struct touch *old,
       const struct touch *now)
{
  if (old->bytes & now->bytes && concurrent_p (warp, old, now)
      && !compatible_p (old->insn, now->insn))
    report_race (warp, now, old);
}

/* Check the access NOW of WARP to WORD, and remember it.  A SILENT one stores
   what is there already, as do threads that all repeat the same code.  */
static void
touch_word (const struct sim_warp *warp, struct word *word, struct touch now,
            bool silent)
{
  if (!silent)
    check (warp, &word->write, &now);
  if (now.insn->op == SIM_LOAD)
    {
      if (!concurrent_p (warp, &word->read, &now))
        word->read = now;
      return;
    }
  if (!silent)
    check (warp, &word->read, &now);
  else if (word->write.insn && same_warp_p (&word->write, &now))
    now.lane = ANY_LANE;
  else
    now.bytes = 0;
  *word = (struct word){ .write = now, .contended = word->contended };
}

/* Take the atomic or volatile access NOW to WORD as synchronisation.  USER
   says that it is in the user's code, which needs a fence for that.  */
static void
synchronise (struct sim_warp *warp, struct word *word, struct touch now,
             bool user)
{
  const struct touch *last = &word->write;
  word->contended
      |= last->insn && last->insn->strong && last->block != now.block;
  if (word->contended)
    warp->block->grid_offer = ++history.clock;
  if (user)
    return;
  sim_global_fence (warp);
  now.bytes = 0;
  if (now.insn->op != SIM_LOAD)
    *word = (struct word){ .write = now, .contended = word->contended };
}

void
sim_global_access (struct sim_warp *warp, unsigned lane, uint64_t address,
                   unsigned size, bool silent)
{
  const struct sim_insn *insn = warp->insn;
  const struct sim_launch *launch = warp->launch;
  const struct sim_frame_object *object = sim_frame_object_of (address);
  bool user = warp->frame->function->object == launch->kernel->object;
  if (object && object->space == SIM_GLOBAL)
    address = launch->stacks + sim_frame_offset (address);
  else if (!sim_region_of (address))
    {
      if (insn->strong && !user)
        sim_global_fence (warp);
      return;
    }
  else
    {
      if (user && insn->op != SIM_STORE && sim_unwritten_p (address, size)
          && new_report_p (warp, SIM_EVENT_UNWRITTEN))
        sim_complain (warp,
                      "unwritten memory: this reads %u bytes at %#lx that "
                      "neither the host has copied nor the device has stored",
                      size, address);
      if (insn->op != SIM_LOAD)
        sim_note_write (address, size);
    }

  struct touch now = { insn,
                       history.clock,
                       warp->block->number,
                       (uint8_t) warp->index,
                       (uint8_t) (lane < SIM_LANES ? lane : ANY_LANE),
                       (uint8_t) (((1U << (size < WORD ? size : WORD)) - 1)
                                  << address % WORD) };
  for (unsigned i = 0; i < size && (user || insn->strong); i += WORD)
    {
      struct word *word = word_at (address + i);
      if (word && insn->strong)
        synchronise (warp, word, now, user);
      if (word && user)
        touch_word (warp, word, now, silent && !insn->strong);
    }
}
