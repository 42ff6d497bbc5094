/* A happens-before race detector for shared memory, with vector clocks.

   Two accesses to a byte race if they come from different lanes, one is a
   write, one is neither atomic nor volatile, and neither happens before the
   other.  As in PTX's memory model, running in lockstep orders nothing, and
   nor does a shuffle.  What orders accesses is "bar.warp.sync" among its
   members, a barrier among its warps, and a fence and an atomic on one side
   with an atomic and a fence on the other.

   Each warp counts epochs, and starts a new one whenever it synchronises.  It
   has a vector clock: for each warp, the epochs that all its lanes know to be
   over.  Each byte remembers its last write and two of its reads.  So a report
   is always of a race, but with three readers one can be missed.

   OpenMP runs all lanes through the same code outside simd loops.  Lanes that
   store one value in one instruction therefore each count as its writer.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "common/events.h"

enum
{
  /* Atomics whose addresses are equal modulo this count as one object.  */
  N_CHANNELS = 61,
  WORD = 4
};

struct clock
{
  uint32_t epochs[SIM_MAX_WARPS];
};

struct warp_order
{
  uint32_t epoch;
  struct clock known;
  struct clock released; /* KNOWN at its last fence.  */
  struct clock offered;  /* What its next fence will let it know.  */

  /* What each lane knows of each other, from syncs of a part of the warp.  */
  struct clock lanes[SIM_LANES];
};

struct access
{
  const struct sim_function *function;
  const struct sim_insn *insn; /* NULL if there was none.  */
  gx_id warp;
  sim_mask lanes;
  uint32_t epoch;
};

struct history
{
  struct access write, reads[2];
  bool exempt;
  bool
      split; /* In the first byte of a word: it does not stand for all four. */
};

struct report
{
  const struct sim_insn *earlier, *later;
};

/* What the check knows of one block.  */
struct sim_races
{
  struct gx_arena arena;
  struct warp_order *warps;
  struct clock *barriers, *channels;
  struct history *bytes;
  bool fenced; /* Until then atomics have nothing to pass on.  */
};

static struct gx_arena report_arena;
static GX_VEC (struct report) reports;

static void
merge (struct clock *to, const struct clock *from)
{
  for (int i = 0; i < SIM_MAX_WARPS; i++)
    if (to->epochs[i] < from->epochs[i])
      to->epochs[i] = from->epochs[i];
}

/* Each warp keeps its stack pointer and its mode in shared memory, and GCC
   counts on the lanes running in step when they change these.  */
static void
exempt (struct sim_races *races, const struct sim_module *module,
        const char *name)
{
  gx_id id = sim_find_name (&module->globals, sim_text_of (name));
  if (id == GX_NONE || module->symbols.at[id].space != SIM_SHARED)
    return;
  for (uint64_t i = 0; i < module->symbols.at[id].size; i++)
    races->bytes[module->symbols.at[id].address + i].exempt = true;
}

void
sim_races_start_block (const struct sim_launch *launch,
                       struct sim_block *block)
{
  if (!block->races)
    block->races = GX_NEW (&sim_warp_arena, struct sim_races, 1);
  struct sim_races *races = block->races;
  const struct sim_module *module = launch->kernel->module;
  gx_arena_release (&races->arena);
  races->warps = GX_NEW (&races->arena, struct warp_order, launch->n_warps);
  races->barriers = GX_NEW (&races->arena, struct clock, SIM_N_BARRIERS);
  races->channels = GX_NEW (&races->arena, struct clock, N_CHANNELS);
  races->bytes = GX_NEW (&races->arena, struct history,
                         sim_align (sim_shared_size (launch), WORD));
  races->fenced = false;
  exempt (races, module, "__nvptx_stacks");
  exempt (races, module, "__nvptx_uni");
}

/* End the epoch of WARP, and add all that it knows to TO.  */
static void
release (const struct sim_warp *warp, struct clock *to)
{
  struct warp_order *order = &warp->block->races->warps[warp->index];
  merge (to, &order->known);
  to->epochs[warp->index] = ++order->epoch;
}

void
sim_races_fence (const struct sim_warp *warp)
{
  struct sim_races *races = warp->block->races;
  struct warp_order *order = &races->warps[warp->index];
  races->fenced = true;
  merge (&order->known, &order->offered);
  release (warp, &order->released);
}

void
sim_races_sync_warp (const struct sim_warp *warp, sim_mask mask)
{
  struct warp_order *order = &warp->block->races->warps[warp->index];
  struct clock joint = { { 0 } };
  order->epoch++;
  if (mask == warp->alive)
    {
      order->known.epochs[warp->index] = order->epoch;
      return;
    }
  SIM_FOR_LANES (lane, mask)
    {
      merge (&joint, &order->lanes[lane]);
      joint.epochs[lane] = order->epoch;
    }
  SIM_FOR_LANES (lane, mask)
    order->lanes[lane] = joint;
}

void
sim_races_arrive (const struct sim_warp *warp, unsigned barrier)
{
  release (warp, &warp->block->races->barriers[barrier]);
}

void
sim_races_open (const struct sim_block *block, unsigned barrier,
                uint32_t waiting)
{
  struct sim_races *races = block->races;
  SIM_FOR_LANES (index, waiting)
    merge (&races->warps[index].known, &races->barriers[barrier]);
  races->barriers[barrier] = (struct clock){ { 0 } };
}

/* Return the lanes of the access OLD that LANE of WARP does not know, by a
   sync of a part of the warp, to come before what it does now.  */
static sim_mask
unordered_lanes (const struct access *old, const struct sim_warp *warp,
                 unsigned lane)
{
  const struct warp_order *order = &warp->block->races->warps[warp->index];
  if (old->warp != warp->index)
    return old->lanes;
  sim_mask lanes = 0;
  SIM_FOR_LANES (other, old->lanes)
    if (other != lane && order->lanes[lane].epochs[other] <= old->epoch)
      lanes |= UINT32_C (1) << other;
  return lanes;
}

static const char *
variable_at (const struct sim_module *module, uint64_t offset,
             struct gx_arena *arena)
{
  for (gx_id i = 0; i < module->symbols.count; i++)
    {
      const struct sim_symbol *symbol = &module->symbols.at[i];
      if (symbol->space == SIM_SHARED
          && offset - symbol->address < symbol->size)
        return gx_copy_string (arena, symbol->name.at,
                               (size_t) symbol->name.length);
    }
  return "padding";
}

/* Report a race, once for each pair of instructions.  */
static void
report (const struct sim_warp *warp, unsigned lane, uint32_t offset,
        const struct access *old, unsigned other)
{
  for (gx_id i = 0; i < reports.count; i++)
    if (reports.at[i].earlier == old->insn
        && reports.at[i].later == warp->insn)
      return;
  GX_PUSH (&report_arena, reports, ((struct report){ old->insn, warp->insn }));
  sim_tell (SIM_EVENT_RACE, 1);
  sim_complain (
      warp,
      "race on shared memory, in %s: lane %u of warp %d %s what lane %u of "
      "warp %d %s, with no barrier between them",
      variable_at (warp->launch->kernel->module, offset,
                   &warp->block->races->arena),
      lane, warp->index, warp->insn->op == SIM_LOAD ? "reads" : "overwrites",
      other, old->warp, old->insn->op == SIM_LOAD ? "read" : "wrote");
  sim_show_place ("the earlier access is in", old->function, old->insn);
}

/* Check the access NOW to the byte at OFFSET against the access OLD.  */
static void
check (const struct sim_warp *warp, uint32_t offset, const struct access *old,
       const struct access *now)
{
  if (!old->insn || (old->insn->strong && now->insn->strong)
      || warp->block->races->warps[now->warp].known.epochs[old->warp]
             > old->epoch)
    return;
  bool same_warp = old->warp == now->warp;
  bool writes = now->insn->op != SIM_LOAD;
  SIM_FOR_LANES (lane, now->lanes)
    {
      /* It reads its own copy of the value.  */
      if (same_warp && !writes && old->lanes >> lane & 1)
        continue;
      sim_mask others = unordered_lanes (old, warp, lane);
      if (same_warp && writes)
        others &= ~now->lanes;
      if (others)
        report (warp, lane, offset, old, sim_first_lane (others));
    }
}

static void
remember_read (struct history *history, const struct access *now)
{
  struct access *last = &history->reads[0];
  if (last->insn && last->warp == now->warp && last->epoch == now->epoch
      && last->insn->strong == now->insn->strong)
    last->lanes |= now->lanes;
  else
    {
      if (last->warp != now->warp)
        history->reads[1] = *last;
      *last = *now;
    }
}

static void
touch (const struct sim_warp *warp, uint32_t offset, const struct access *now)
{
  struct history *history = &warp->block->races->bytes[offset];
  check (warp, offset, &history->write, now);
  if (now->insn->op == SIM_LOAD)
    {
      remember_read (history, now);
      return;
    }
  check (warp, offset, &history->reads[0], now);
  check (warp, offset, &history->reads[1], now);
  *history = (struct history){ .write = *now, .split = history->split };
}

/* Most words are only ever accessed whole, and have one history.  */
static void
touch_bytes (const struct sim_warp *warp, uint32_t offset, unsigned size,
             const struct access *now)
{
  struct sim_races *races = warp->block->races;
  struct history *word = &races->bytes[offset - offset % WORD];
  if (size < WORD && !word->split)
    {
      word[1] = word[2] = word[3] = word[0];
      word->split = true;
    }
  for (uint32_t at = offset; at < offset + size;
       at += races->bytes[at - at % WORD].split ? 1 : WORD)
    touch (warp, at, now);
}

/* Return the lanes of MASK that do just what its first lane does.  */
static sim_mask
alike_lanes (const struct sim_warp *warp, sim_mask mask,
             const uint64_t *addresses)
{
  const struct sim_insn *insn = warp->insn;
  unsigned first = sim_first_lane (mask);
  sim_mask alike = 0;
  SIM_FOR_LANES (lane, mask)
    alike |= (sim_mask) (addresses[lane] == addresses[first]) << lane;
  if (insn->op == SIM_ATOMIC)
    return alike & -alike;
  for (int i = 1; insn->op == SIM_STORE && i <= insn->n_elements; i++)
    {
      struct sim_values values = sim_read (warp->frame, &insn->operands[i]);
      SIM_FOR_LANES (lane, alike)
        if (sim_extend (insn->type,
                        sim_lane (values, lane) ^ sim_lane (values, first)))
          alike &= ~(UINT32_C (1) << lane);
    }
  return alike;
}

/* Pass on what fences have released through the object at ADDRESS.  */
static void
communicate (const struct sim_warp *warp, uint64_t address)
{
  struct sim_races *races = warp->block->races;
  struct warp_order *order = &races->warps[warp->index];
  struct clock *channel = &races->channels[address % N_CHANNELS];
  if (warp->insn->op != SIM_STORE)
    merge (&order->offered, channel);
  if (warp->insn->op != SIM_LOAD)
    merge (channel, &order->released);
}

void
sim_races_access (const struct sim_warp *warp, sim_mask mask,
                  const uint64_t *addresses)
{
  struct sim_races *races = warp->block->races;
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U * insn->n_elements;
  struct access now = { warp->frame->function, insn, warp->index, 0,
                        races->warps[warp->index].epoch };
  sim_mask checked = 0;
  SIM_FOR_LANES (lane, mask)
    if (addresses[lane] >> 32 == sim_window (SIM_SHARED) >> 32
        && !races->bytes[(uint32_t) addresses[lane]].exempt)
      checked |= UINT32_C (1) << lane;
  SIM_FOR_LANES (lane, insn->strong && races->fenced ? mask : 0)
    communicate (warp, addresses[lane]);
  for (; checked; checked &= ~now.lanes)
    {
      now.lanes = alike_lanes (warp, checked, addresses);
      touch_bytes (warp, (uint32_t) addresses[sim_first_lane (checked)], size,
                   &now);
    }
}
