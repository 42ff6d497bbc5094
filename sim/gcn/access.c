/* Access memory, and check each address.

   The upper half of a flat address says where it leads: to an allocation or
   the code object, to the group's LDS, to the stack of a resident wavefront,
   or to the few pieces of the host's memory that a kernel is given.

   An access is done at once.  There are no caches, and only races.c knows that
   a store may not have completed.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"
#include "numbers.h"

#include <time.h>

/* The addresses from START on that stand for the SIZE BYTES.  */
struct extent
{
  uint64_t start, size;
  char *bytes;
};

static bool
holds_p (struct extent extent, uint64_t address, unsigned size)
{
  return address - extent.start < extent.size
         && address - extent.start + size <= extent.size;
}

/* Return the stack that ADDRESS names, which is empty if there is none.  */
static struct extent
stack_of (const struct gcn_launch *launch, uint64_t address)
{
  uint64_t slot = (address >> 32) - GCN_FIRST_STACK;
  const struct gcn_wave *owner
      = gcn_stack_address_p (address)
            ? launch->groups[slot / GCN_MAX_WAVES].waves[slot % GCN_MAX_WAVES]
            : NULL;
  return owner ? (struct extent){ address >> 32 << 32 | SIM_FRAME_BIAS,
                                  launch->stack_size, owner->stack }
               : (struct extent){ 0 };
}

/* Return the memory in which the access INSN of KIND finds ADDRESS, if that is
   valid.  Only loads may reach the rest of an allocation's last word.  */
static inline struct extent
extent_of (const struct gcn_wave *wave, const struct gcn_insn *insn,
           enum gcn_access_kind kind, uint64_t address)
{
  const struct gcn_launch *launch = wave->launch;
  uint64_t start = address >> 32 << 32;
  const struct sim_region *region = sim_region_of (address);
  if (region && kind == GCN_LOAD)
    return (struct extent){ start, region->limit, region->bytes };
  if (region)
    {
      uint32_t first
          = start == launch->image->base ? launch->image->writable_start : 0;
      return (struct extent){ start + first, region->size - first,
                              region->bytes + first };
    }
  if (address >> 32 == GCN_LDS_APERTURE && insn->vector_p
      && insn->encoding != GCN_GLOBAL)
    return (struct extent){ start, launch->packet.group_segment_size,
                            wave->group->lds };
  if (address >> 32 >= GCN_FIRST_STACK)
    return stack_of (launch, address);
  for (unsigned i = 0; i < GCN_N_WINDOWS; i++)
    {
      struct gcn_window window = launch->windows[i];
      if (address - (uintptr_t) window.start < window.size)
        return (struct extent){ (uintptr_t) window.start, window.size,
                                window.start };
    }
  return (struct extent){ 0 };
}

static _Noreturn void
stack_overflow (const struct gcn_wave *wave, const struct gcn_insn *insn,
                uint64_t lane, uint64_t size)
{
  gcn_fault (wave, insn,
             "stack overflow in lane %lu: a wavefront's stack has %lu bytes",
             lane, size);
}

/* Whether ADDRESS is in a frame of WAVE's that has outgrown its share of
   libgomp's stacks.  */
static inline bool
past_pooled_stack_p (const struct gcn_wave *wave, uint64_t address)
{
  const unsigned stack_pointer = 16;
  const struct gcn_launch *launch = wave->launch;
  uint64_t number = (uint64_t) wave->group->id * launch->n_waves + wave->index;
  return launch->pooled_stack_size
         && address >= launch->stack_pool
                           + (number + 1) * launch->pooled_stack_size
         && address < gcn_pair (wave, stack_pointer)
         && address >> 32 == launch->stack_pool >> 32;
}

/* Stop the run, as LANE has used ADDRESS, which EXTENT does not hold.  */
static _Noreturn void
wild_address (const struct gcn_wave *wave, const struct gcn_insn *insn,
              uint64_t lane, uint64_t address, struct extent extent)
{
  bool above_p = address >= extent.start;
  if (stack_of (wave->launch, address).size && above_p
      && address - extent.start < SIM_FRAME_BIAS)
    stack_overflow (wave, insn, lane, extent.size);
  gcn_fault (
      wave, insn, "wild address %#lx in lane %lu: %s", address, lane,
      extent.size && above_p              ? "it is past the end of its object"
      : gcn_image_at (address)            ? "it is read-only"
      : address >> 32 == GCN_LDS_APERTURE ? "this instruction cannot reach LDS"
      : address >> 32 == SIM_POISON >> 32 ? "it was never set"
      : address >> 32 < GCN_FIRST_STACK   ? "it is no address of the device"
                                          : "it is in no live object");
}

/* The lanes of an access, and where each leads.  */
struct request
{
  uint64_t lanes;
  char *bytes[GCN_LANES];
};

/* Fill REQUEST for the access INSN of KIND, to SIZE bytes.  */
static void
locate (struct gcn_wave *wave, const struct gcn_insn *insn,
        enum gcn_access_kind kind, unsigned size, struct request *request)
{
  enum gcn_format format = insn->opcode->format;
  uint64_t base = gcn_read (wave, insn->base, 2, 0), addresses[GCN_LANES];
  bool narrow_p = format == GCN_DS || insn->base.index != GCN_ZERO;
  uint64_t alignment = kind == GCN_ATOMIC               ? size
                       : format != GCN_FLAT && size > 4 ? 4
                       : format != GCN_FLAT             ? size
                                                        : 1;
  struct extent extent = { 0 };
  unsigned n = 0;
  request->lanes = format == GCN_SMEM ? 1 : gcn_pair (wave, GCN_EXEC);
  GCN_FOR_LANES (lane, request->lanes)
    {
      uint64_t address
          = base + gcn_read (wave, insn->sources[0], narrow_p ? 1 : 2, lane);
      if (format == GCN_DS)
        address = sim_window (SIM_SHARED) | (uint32_t) address;
      if (!holds_p (extent, address, size))
        {
          if (past_pooled_stack_p (wave, address))
            stack_overflow (wave, insn, lane, wave->launch->pooled_stack_size);
          extent = extent_of (wave, insn, kind, address);
          if (!holds_p (extent, address, size))
            wild_address (wave, insn, lane, address, extent);
        }
      if (address & (alignment - 1))
        gcn_fault (wave, insn,
                   "wild address %#lx in lane %lu: it is misaligned", address,
                   lane);
      request->bytes[lane] = extent.bytes + (address - extent.start);
      addresses[n++] = address;
    }
  if (wave->launch->counting)
    gcn_count_access (wave->launch, insn, addresses, n, size);
  if (wave->launch->checking_races)
    gcn_races_access (wave, insn, kind, addresses, n, size);
  for (unsigned i = 0; gcn_settings.global && i < n; i++)
    gcn_check_written (wave, insn, kind, addresses[i], size);
}

/* Return word number N of the register OPERAND in LANE.  */
static inline uint32_t *
word_of (struct gcn_wave *wave, struct gcn_operand operand, unsigned n,
         uint64_t lane)
{
  return &wave->r[operand.index + n * (operand.spread + 1U) + lane];
}

static inline struct gcn_insn *
load (struct gcn_wave *wave, struct gcn_insn *insn, unsigned size,
      bool signed_p)
{
  struct request request;
  uint32_t sign = signed_p ? UINT32_C (1) << (8 * size - 1) : 0;
  locate (wave, insn, GCN_LOAD, size, &request);
  GCN_FOR_LANES (lane, request.lanes)
    for (unsigned at = 0; at < size; at += 4)
      {
        uint32_t word = 0;
        memcpy (&word, request.bytes[lane] + at, size < 4 ? size : 4);
        *word_of (wave, insn->result, at / 4, lane) = (word ^ sign) - sign;
      }
  return insn->next;
}

static inline struct gcn_insn *
store (struct gcn_wave *wave, struct gcn_insn *insn, unsigned size)
{
  struct request request;
  locate (wave, insn, GCN_STORE, size, &request);
  GCN_FOR_LANES (lane, request.lanes)
    for (unsigned at = 0; at < size; at += 4)
      memcpy (request.bytes[lane] + at,
              word_of (wave, insn->sources[1], at / 4, lane),
              size < 4 ? size : 4);
  return insn->next;
}

/* Do the atomic INSN on SIZE bytes, where UPDATE gives the new contents.  Then
   let other wavefronts run, as this one may be waiting for a lock.  */
static struct gcn_insn *
atomic (struct gcn_wave *wave, struct gcn_insn *insn, unsigned size,
        uint64_t (*update) (uint64_t old, uint64_t a, uint64_t b))
{
  struct request request;
  unsigned words = size / 4;
  struct gcn_operand first = insn->sources[1], second = insn->sources[2];

  /* In FLAT, the data of a compare-and-swap are one wide operand.  */
  if (gcn_words (insn->opcode->signature[2]) > words)
    {
      second = first;
      second.index += (uint16_t) (words * GCN_LANES);
    }
  locate (wave, insn, GCN_ATOMIC, size, &request);
  GCN_FOR_LANES (lane, request.lanes)
    {
      uint64_t old = 0;
      memcpy (&old, request.bytes[lane], size);
      uint64_t new = update (old, gcn_read (wave, first, words, lane),
                             gcn_read (wave, second, words, lane));
      memcpy (request.bytes[lane], &new, size);
      if (insn->result.index != GCN_ZERO)
        gcn_write (wave, insn->result, words, lane, old);
    }
  return gcn_yield (wave, insn);
}

#define HANDLER(name, action)                                                 \
  static struct gcn_insn *name (struct gcn_wave *wave, struct gcn_insn *insn) \
  {                                                                           \
    return action;                                                            \
  }
#define LOAD(name, format, code, kinds, size, signed_p)                       \
  HANDLER (name, load (wave, insn, size, signed_p))
#define STORE(name, format, code, kinds, size)                                \
  HANDLER (name, store (wave, insn, size))
#define ATOMIC(name, format, code, kinds, size, value)                        \
  static uint64_t update_##name (uint64_t old, uint64_t a, uint64_t b)        \
  {                                                                           \
    (void) old, (void) b;                                                     \
    return value;                                                             \
  }                                                                           \
  HANDLER (name, atomic (wave, insn, size, update_##name))
#include "access.def"
#undef LOAD
#undef STORE
#undef ATOMIC

/* Each lane reads the data of the lane that its address names, or 0 if that
   one is off.  No memory is involved.  */
static struct gcn_insn *
ds_bpermute_b32 (struct gcn_wave *wave, struct gcn_insn *insn)
{
  uint64_t exec = gcn_pair (wave, GCN_EXEC), data[GCN_LANES] = { 0 };
  GCN_FOR_LANES (lane, exec)
    data[lane] = gcn_read (wave, insn->sources[1], 1, lane);
  GCN_FOR_LANES (lane, exec)
    {
      uint64_t address
          = gcn_read (wave, insn->sources[0], 1, lane) + insn->base.constant;
      gcn_write (wave, insn->result, 1, lane, data[address / 4 % GCN_LANES]);
    }
  return insn->next;
}

/* libgomp takes this clock to run at 27 MHz.  */
static struct gcn_insn *
s_memrealtime (struct gcn_wave *wave, struct gcn_insn *insn)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  gcn_set_pair (wave, insn->result.index,
                (uint64_t) (now.tv_sec * 27000000 + now.tv_nsec * 27 / 1000));
  return insn->next;
}

static struct gcn_insn *
cache_control (struct gcn_wave *wave, struct gcn_insn *insn)
{
  (void) wave;
  return insn->next;
}

/* clang-format off */
#define ROW(name, format, code, kinds, run) \
  { #name, GCN_##format, code, kinds, run, 0 },
#define LOAD(name, format, code, kinds, ...) ROW (name, format, code, kinds, name)
#define STORE LOAD
#define ATOMIC LOAD

const struct gcn_opcode gcn_memory_opcodes[] = {
#include "access.def"
  ROW (ds_bpermute_b32,    DS,    0x3f, "iii", ds_bpermute_b32)
  ROW (s_dcache_inv,       SMEM,  0x20, "-",   cache_control)
  ROW (s_dcache_wb,        SMEM,  0x21, "-",   cache_control)
  ROW (s_dcache_inv_vol,   SMEM,  0x22, "-",   cache_control)
  ROW (s_dcache_wb_vol,    SMEM,  0x23, "-",   cache_control)
  ROW (s_memrealtime,      SMEM,  0x25, "l",   s_memrealtime)
  ROW (buffer_wbinvl1,     MUBUF, 0x3e, "-",   cache_control)
  ROW (buffer_wbinvl1_vol, MUBUF, 0x3f, "-",   cache_control)
  { .name = NULL }
};
/* clang-format on */
