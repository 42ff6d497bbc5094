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

/* Return the object that holds the SIZE bytes that LANE sees at ADDRESS.  */
static inline struct sim_extent
find_extent (const struct sim_warp *warp, unsigned lane, uint64_t address,
             unsigned size)
{
  uint64_t offset = (uint32_t) address, start = address - offset;
  const struct sim_region *region = sim_region_of (address);
  if (region)
    {
      if (offset + size > region->limit)
        wild (warp, lane, address, "it is past the end of its object");
      return (struct sim_extent){ start, region->limit, region->bytes,
                                  region->space };
    }
  if (start == sim_window (SIM_SHARED))
    {
      if (offset + size > sim_shared_size (warp->launch))
        wild (warp, lane, address, "it is past the end of shared memory");
      return (struct sim_extent){ start, sim_shared_size (warp->launch),
                                  warp->block->shared, SIM_SHARED };
    }
  if (sim_frame_object_of (address))
    return sim_find_in_frames (warp, lane, address, size);
  wild (warp, lane, address,
        start == sim_window (SIM_LOCAL) ? "it is in no frame of local memory"
        : address >> 32 == SIM_POISON >> 32
            ? "it comes from a value that was never set"
            : "it is not in the device's memory");
}

static inline char *
locate (const struct sim_warp *warp, const struct sim_extent *extent,
        unsigned lane, uint64_t address, unsigned size)
{
  if (address & (size - 1))
    wild (warp, lane, address, "it is misaligned");
  return extent->bytes
             ? extent->bytes + (address - extent->start)
             : sim_local_bytes (warp, lane, sim_frame_offset (address));
}

char *
sim_locate (const struct sim_warp *warp, unsigned lane, uint64_t address,
            unsigned size)
{
  struct sim_extent extent = find_extent (warp, lane, address, size);
  return locate (warp, &extent, lane, address, size);
}

/* As find_extent, and check that the current instruction may go there.  */
static inline struct sim_extent
find_extent_for_insn (const struct sim_warp *warp, unsigned lane,
                      uint64_t address, unsigned size)
{
  const struct sim_insn *insn = warp->insn;
  struct sim_extent extent = find_extent (warp, lane, address, size);
  if (insn->space != SIM_GENERIC && insn->space != extent.space)
    wild (warp, lane, address, "it is in another space");
  if (extent.space == SIM_CONST && insn->op != SIM_LOAD)
    wild (warp, lane, address, "it is read-only");
  if (extent.space == SIM_LOCAL && insn->op == SIM_ATOMIC)
    wild (warp, lane, address, "local memory has no atomics");
  return extent;
}

/* The places that one instruction reaches.  */
struct request
{
  unsigned spread; /* 0 if all lanes reach the first.  */
  char *bytes[SIM_LANES];
};

/* Whether LANE's store of element I changes nothing: the value is in the BYTES
   already, or an earlier lane of MASK stores it to the same one of ADDRESSES.
 */
static bool
silent_store_p (const struct sim_warp *warp, sim_mask mask,
                const uint64_t *addresses, unsigned lane, unsigned i,
                const char *bytes)
{
  const struct sim_insn *insn = warp->insn;
  struct sim_values values = sim_read (warp->frame, &insn->operands[1 + i]);
  uint64_t there = sim_fetch (bytes, insn->type.bits / 8U);
  SIM_FOR_LANES (other, mask & ((UINT32_C (1) << lane) - 1))
    if (addresses[other] == addresses[lane])
      there = sim_lane (values, other);
  return sim_extend (insn->type, sim_lane (values, lane) ^ there) == 0;
}

/* Show global.c each element that the lanes of MASK access at ADDRESSES, whose
   bytes are in REQUEST.  A lane that runs alone stands for its warp, as does
   one that the others repeat.  */
static void
check_global (struct sim_warp *warp, sim_mask mask, const uint64_t *addresses,
              const struct request *request)
{
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U;
  bool alone = !(mask & (mask - 1)) || warp->repeating
               || (!request->spread && insn->op == SIM_LOAD);
  SIM_FOR_LANES (lane, alone && !request->spread ? mask & -mask : mask)
    for (unsigned i = 0, at = 0; i < insn->n_elements; i++, at += size)
      sim_global_access (
          warp, alone ? SIM_LANES : lane, addresses[lane] + at, size,
          insn->op == SIM_STORE
              && silent_store_p (warp, mask, addresses, lane, i,
                                 request->bytes[lane & request->spread] + at));
}

/* Count and check REQUEST, which the lanes of MASK make from BASES.  */
static void
observe (struct sim_warp *warp, sim_mask mask, struct sim_values bases,
         const struct request *request)
{
  uint64_t addresses[SIM_LANES];
  for (unsigned lane = 0; lane < SIM_LANES; lane++)
    addresses[lane] = sim_lane (bases, lane) + warp->insn->offset;
  if (warp->launch->counting)
    sim_count_access (warp, mask, addresses);
  if (warp->launch->checking_races)
    sim_races_access (warp, mask, addresses);
  if (warp->launch->checking_global)
    check_global (warp, mask, addresses, request);
  if (warp->insn->op == SIM_STORE && sim_switches_mode_p (warp, mask))
    {
      struct sim_values modes
          = sim_read (warp->frame, &warp->insn->operands[1]);
      warp->repeating = !(uint32_t) sim_lane (modes, sim_first_lane (mask));
      sim_global_meet (warp, false);
    }
}

static inline void
make_request (struct sim_warp *warp, sim_mask mask, struct request *request)
{
  const struct sim_insn *insn = warp->insn;
  struct sim_values bases = sim_read (warp->frame, &insn->operands[0]);
  unsigned size = insn->type.bits / 8U * insn->n_elements;
  unsigned first = sim_first_lane (mask);
  uint64_t address = sim_lane (bases, first) + insn->offset;
  struct sim_extent extent = find_extent_for_insn (warp, first, address, size);
  request->spread = bases.spread || !extent.bytes ? SIM_LANES - 1 : 0;
  if (!request->spread)
    request->bytes[0] = locate (warp, &extent, first, address, size);
  else
    SIM_FOR_LANES (lane, mask)
      {
        address = sim_lane (bases, lane) + insn->offset;
        if (address - extent.start > extent.size - size)
          extent = find_extent_for_insn (warp, lane, address, size);
        request->bytes[lane] = locate (warp, &extent, lane, address, size);
      }
  if (warp->launch->observed)
    observe (warp, mask, bases, request);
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
            insn->type, sim_fetch (request.bytes[lane] + i * size, size));
      sim_write (warp->frame, insn->operands[1 + i].reg, mask,
                 (struct sim_values){ values, request.spread });
    }
}

/* Return the lanes of MASK that go first when lanes reach one place in one
   instruction.  Those of either part go in rising order.  */
static inline sim_mask
early_lanes (const struct sim_warp *warp, sim_mask mask)
{
  return warp->launch->at_random && (mask & (mask - 1))
             ? mask & UINT32_MAX << sim_random (SIM_LANES)
             : mask;
}

static inline void
store_lanes (struct sim_warp *warp, const struct request *request,
             sim_mask mask)
{
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U;
  if (mask && !request->spread)
    mask = UINT32_C (1) << (SIM_LANES - 1 - __builtin_clz (mask));
  for (size_t i = 0; mask && i < insn->n_elements; i++)
    {
      struct sim_values values
          = sim_read (warp->frame, &insn->operands[1 + i]);
      SIM_FOR_LANES (lane, mask)
        sim_put (warp->launch,
                 request->bytes[lane & request->spread] + i * size, size,
                 sim_lane (values, lane));
    }
}

void
sim_store (struct sim_warp *warp, sim_mask mask)
{
  struct request request;
  make_request (warp, mask, &request);
  sim_mask early = early_lanes (warp, mask);
  store_lanes (warp, &request, early);
  if (early != mask)
    store_lanes (warp, &request, mask & ~early);
}

/* Run the atomic in the lanes of MASK, and put what each finds in OLD.  */
static void
update_lanes (struct sim_warp *warp, const struct request *request,
              sim_mask mask, uint64_t *old)
{
  const struct sim_insn *insn = warp->insn;
  unsigned size = insn->type.bits / 8U;
  struct sim_values b = sim_read (warp->frame, &insn->operands[2]);
  struct sim_values c = sim_read (warp->frame, &insn->operands[3]);
  SIM_FOR_LANES (lane, mask)
    {
      char *bytes = request->bytes[lane & request->spread];
      uint64_t value;
      old[lane] = sim_fetch (bytes, size);
      struct sim_values in[] = { { &old[lane], 0 },
                                 { &b.at[lane & b.spread], 0 },
                                 { &c.at[lane & c.spread], 0 } };
      insn->compute (insn, &value, in, 1);
      sim_put (warp->launch, bytes, size, value);
    }
}

void
sim_atomic (struct sim_warp *warp, sim_mask mask)
{
  struct request request;
  uint64_t old[SIM_LANES];
  make_request (warp, mask, &request);
  sim_mask early = early_lanes (warp, mask);
  update_lanes (warp, &request, early, old);
  update_lanes (warp, &request, mask & ~early, old);
  sim_write_row (warp->frame, warp->insn->operands[1].reg, mask, old);
}
