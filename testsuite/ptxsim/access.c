/* Loads, stores and atomics.  Each address is checked for its space, its
   bounds and its alignment.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

_Noreturn static void
wild (const struct sim_warp *warp, unsigned lane, uint64_t address,
      const char *why)
{
  sim_fault (warp, "wild address %#lx in lane %u: %s", address, lane, why);
}

static inline char *
locate_local (const struct sim_warp *warp, unsigned lane, uint32_t offset)
{
  size_t piece = offset / SIM_LOCAL_PIECE;
  return warp->local + (piece * SIM_LANES + lane) * SIM_LOCAL_PIECE
         + offset % SIM_LOCAL_PIECE;
}

static inline char *
locate (const struct sim_warp *warp, unsigned lane, uint64_t address,
        unsigned size, enum sim_space *space)
{
  uint64_t offset = (uint32_t) address;
  const struct sim_region *region = sim_region_of (address);
  if (region)
    {
      *space = region->space;
      if (offset + size > region->limit)
        wild (warp, lane, address, "it is past the end of its object");
      return region->bytes + offset;
    }
  if (address - offset == sim_window (SIM_LOCAL))
    {
      *space = SIM_LOCAL;
      if (offset + size > warp->local_top)
        wild (warp, lane, address, "it is in no frame of local memory");
      return locate_local (warp, lane, (uint32_t) offset);
    }
  if (address - offset != sim_window (SIM_SHARED))
    wild (warp, lane, address, "it is not in the device's memory");
  *space = SIM_SHARED;
  if (offset + size > sim_shared_size (warp->launch))
    wild (warp, lane, address, "it is past the end of shared memory");
  return warp->launch->shared + offset;
}

char *
sim_locate (const struct sim_warp *warp, unsigned lane, uint64_t address,
            unsigned size)
{
  enum sim_space space;
  if (address & (size - 1))
    wild (warp, lane, address, "it is misaligned");
  return locate (warp, lane, address, size, &space);
}

static inline char *
locate_for_insn (const struct sim_warp *warp, unsigned lane, uint64_t address)
{
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U * insn->n_elements;
  enum sim_space space;
  char *bytes = locate (warp, lane, address, size, &space);
  if (address & (size - 1))
    wild (warp, lane, address, "it is misaligned");
  if (insn->space != SIM_GENERIC && insn->space != space)
    wild (warp, lane, address, "it is in another space");
  if (space == SIM_CONST && insn->op != SIM_LOAD)
    wild (warp, lane, address, "it is read-only");
  if (space == SIM_LOCAL && insn->op == SIM_ATOMIC)
    wild (warp, lane, address, "local memory has no atomics");
  return bytes;
}

/* The places that one instruction reaches.  */
struct request
{
  unsigned spread; /* 0 if all lanes reach the first.  */
  char *bytes[SIM_LANES];
};

static void
observe (const struct sim_warp *warp, sim_mask mask, struct sim_values bases)
{
  uint64_t addresses[SIM_LANES];
  for (unsigned lane = 0; lane < SIM_LANES; lane++)
    addresses[lane] = sim_lane (bases, lane) + warp->insn->offset;
  if (warp->launch->counting)
    sim_count_access (warp, mask, addresses);
  if (warp->launch->checking_races)
    sim_races_access (warp, mask, addresses);
}

static inline void
make_request (const struct sim_warp *warp, sim_mask mask,
              struct request *request)
{
  const struct sim_insn *insn = warp->insn;
  struct sim_values bases = sim_read (warp->frame, &insn->operands[0]);
  uint64_t first = sim_lane (bases, sim_first_lane (mask)) + insn->offset;
  bool local = first - (uint32_t) first == sim_window (SIM_LOCAL);
  request->spread = bases.spread || local ? SIM_LANES - 1 : 0;
  if (!request->spread)
    request->bytes[0] = locate_for_insn (warp, sim_first_lane (mask), first);
  else
    SIM_FOR_LANES (lane, mask)
      request->bytes[lane] = locate_for_insn (
          warp, lane, sim_lane (bases, lane) + insn->offset);
  if (warp->launch->counting || warp->launch->checking_races)
    observe (warp, mask, bases);
}

/* With a constant SIZE each copy is one move.  */
static inline void
copy (void *to, const void *from, unsigned size)
{
  if (size == 8)
    memcpy (to, from, 8);
  else if (size == 4)
    memcpy (to, from, 4);
  else if (size == 2)
    memcpy (to, from, 2);
  else
    memcpy (to, from, 1);
}

static inline uint64_t
fetch (const char *bytes, unsigned size)
{
  uint32_t word;
  uint64_t value = 0;
  if (size == 4)
    {
      memcpy (&word, bytes, 4);
      return word;
    }
  copy (&value, bytes, size);
  return value;
}

static inline void
put (struct sim_launch *launch, char *bytes, unsigned size, uint64_t value)
{
  uint64_t spare = 64 - 8 * size, place = (uintptr_t) bytes;
  uint64_t change = (value << spare >> spare) - fetch (bytes, size);
  place *= UINT64_C (0x9e3779b97f4a7c15);
  launch->memory_hash += change * ((place ^ place >> 29) | 1);
  copy (bytes, &value, size);
}

void
sim_load (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U;
  struct request request;
  uint64_t values[SIM_LANES];
  make_request (warp, mask, &request);
  for (size_t i = 0; i < insn->n_elements; i++)
    {
      SIM_FOR_LANES (lane, request.spread ? mask : 1)
        values[lane] = sim_extend (
            insn->type, fetch (request.bytes[lane] + i * size, size));
      sim_write (warp->frame, insn->operands[1 + i].reg, mask,
                 (struct sim_values){ values, request.spread });
    }
}

/* Of the lanes that store to one place, the highest wins.  */
void
sim_store (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U;
  struct request request;
  make_request (warp, mask, &request);
  if (!request.spread)
    mask = UINT32_C (1) << (SIM_LANES - 1 - __builtin_clz (mask));
  for (size_t i = 0; i < insn->n_elements; i++)
    {
      struct sim_values values
          = sim_read (warp->frame, &insn->operands[1 + i]);
      SIM_FOR_LANES (lane, mask)
        put (warp->launch, request.bytes[lane & request.spread] + i * size,
             size, sim_lane (values, lane));
    }
}

void
sim_atomic (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U;
  struct sim_values b = sim_read (warp->frame, &insn->operands[2]);
  struct sim_values c = sim_read (warp->frame, &insn->operands[3]);
  struct request request;
  uint64_t old[SIM_LANES];
  make_request (warp, mask, &request);
  SIM_FOR_LANES (lane, mask)
    {
      char *bytes = request.bytes[lane & request.spread];
      uint64_t value;
      old[lane] = fetch (bytes, size);
      struct sim_values in[] = { { &old[lane], 0 },
                                 { &b.at[lane & b.spread], 0 },
                                 { &c.at[lane & c.spread], 0 } };
      insn->compute (insn, &value, in, 1);
      put (warp->launch, bytes, size, value);
    }
  sim_write_row (warp->frame, insn->operands[1].reg, mask, old);
}
