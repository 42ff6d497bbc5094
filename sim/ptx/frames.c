/* The memory of frames: the hardware's stack, which holds local variables, and
   the soft stack of OpenMP code.

   An address in a frame carries in its upper half the object that it was made
   from: a local variable, or the soft frame or the alloca blocks of some
   function.  An access must fall in a live instance of that object.  So an
   overrun is seen even where it lands in a neighbour, and so is a pointer that
   has outlived its call.

   A soft frame is just arithmetic on a pointer:

       ld.shared.u64 %sspprev,[%sspslot];
       sub.u64 %frame,%sspprev,512;        sim_open_soft_frame follows this
       sub.u64 %stack,%frame,0;            sim_move_soft_stack follows this

   Outside simd loops the pointer is in the warp's part of an allocation that
   libgomp makes.  On entry to such a loop GCC points it at the end of a local
   array, so that callees have a frame for each lane.  Either stack has a
   floor.  A frame may reach below that, as on a GPU, but an access may not.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

enum
{
  MAX_DEPTH = 4096,
  ALLOCA_ALIGNMENT = 8
};

uint64_t sim_stack_limit = 1024;

/* Return ADDRESS, which is in a frame, with the tag of OBJECT.  */
static uint64_t
retag (uint64_t address, const struct sim_frame_object *object)
{
  return object->start - (uint32_t) object->start + (uint32_t) address;
}

/* Return the byte of the OpenMP stacks of LAUNCH that ADDRESS names.  */
static char *
locate_in_stacks (const struct sim_launch *launch, uint64_t address)
{
  return sim_bytes_at (launch->stacks + sim_frame_offset (address), 0);
}

/* Poison the offsets from LOW up to HIGH in the local memory of LANES.  */
static void
poison_local (struct sim_warp *warp, sim_mask lanes, uint32_t low,
              uint32_t high)
{
  for (uint32_t offset = low & -8U; offset < high; offset += 8)
    SIM_FOR_LANES (lane, lanes)
      sim_put (warp->launch, sim_local_bytes (warp, lane, offset), 8,
               SIM_POISON);
}

/* Let FRAME of WARP end at TOP in local memory, or stop the run if that does
   not fit.  */
static void
claim_hardware_stack (struct sim_warp *warp, const struct sim_frame *frame,
                      uint64_t top)
{
  struct sim_function *kernel = warp->launch->kernel;
  uint64_t used = frame->stack_used + (top - frame->local_top);
  if (frame->depth == MAX_DEPTH)
    sim_fault (warp, "stack overflow: calls are %d deep", MAX_DEPTH);
  if (used > sim_stack_limit && !sim_reach_of (kernel)->bounded)
    sim_fault (warp,
               "stack overflow: with %.*s the frames take %lu bytes, but a "
               "kernel that may %s has %lu",
               SIM_TEXT (frame->function->name), used,
               sim_reach_of (kernel)->allocates ? "use alloca" : "recurse",
               sim_stack_limit);
  if (used > SIM_MAX_STACK || top > SIM_MAX_STACK)
    sim_fault (warp,
               "stack overflow: %.*s needs more than %d bytes of local memory",
               SIM_TEXT (frame->function->name), SIM_MAX_STACK);

  if (top > warp->local_capacity)
    {
      uint64_t capacity = sim_align (2 * top, SIM_LOCAL_PIECE);
      char *local = gx_alloc (&sim_warp_arena, capacity, SIM_LANES);
      if (warp->local)
        memcpy (local, warp->local, (size_t) warp->local_capacity * SIM_LANES);
      warp->local = local;
      warp->local_capacity = (uint32_t) capacity;
    }
}

/* Return where FRAME ends in the local memory of whichever of LANES has most
   from alloca.  */
static uint64_t
highest_top (const struct sim_frame *frame, sim_mask lanes)
{
  const struct sim_operand operand = { SIM_TOP_REGISTER, 0 };
  struct sim_values tops = sim_read (frame, &operand);
  uint64_t top = frame->local_top;
  SIM_FOR_LANES (lane, tops.spread ? lanes : 1)
    if (tops.at[lane] > top)
      top = tops.at[lane];
  return top;
}

void
sim_reserve_frame (struct sim_warp *warp, struct sim_frame *frame)
{
  const struct sim_function *function = frame->function;
  const struct sim_frame *caller = frame->caller;
  uint64_t below = caller ? highest_top (caller, frame->lanes) : 0;
  uint64_t base = sim_align (below, function->local_alignment);
  uint64_t top = sim_align (base + function->local_size, SIM_LOCAL_PIECE);
  frame->depth = caller ? caller->depth + 1 : 0;
  frame->local_top = (uint32_t) top;
  frame->stack_used
      = (caller ? caller->stack_used + (below - caller->local_top) : 0)
        + (function->assembled ? function->frame_size : function->local_size);
  claim_hardware_stack (warp, frame, top);

  frame->registers[SIM_FRAME_REGISTER].common = base;
  frame->registers[SIM_TOP_REGISTER].common = top;
  frame->soft = (struct sim_soft_frame){ 0 };
  frame->lane_floor = caller ? caller->lane_floor : 0;
  poison_local (warp, frame->lanes, (uint32_t) base, (uint32_t) top);
}

void
sim_alloca (struct sim_warp *warp, sim_mask mask)
{
  struct sim_frame *frame = warp->frame;
  struct sim_values sizes = sim_read (frame, &warp->insn->operands[1]);
  uint64_t origin = frame->function->allocations->start;
  uint64_t blocks[SIM_LANES], tops[SIM_LANES];
  SIM_FOR_LANES (lane, mask)
    {
      uint64_t start = highest_top (frame, UINT32_C (1) << lane);
      uint64_t size = sim_lane (sizes, lane);
      blocks[lane] = origin - sim_window (SIM_LOCAL) + start;
      tops[lane] = sim_align (start + (size < UINT32_MAX ? size : UINT32_MAX),
                              ALLOCA_ALIGNMENT);
      claim_hardware_stack (warp, frame, tops[lane]);
      poison_local (warp, UINT32_C (1) << lane, (uint32_t) start,
                    (uint32_t) tops[lane]);
    }
  sim_write_row (frame, SIM_TOP_REGISTER, mask, tops);
  sim_write_row (frame, warp->insn->operands[0].reg, mask, blocks);
}

/* Return the address that the local variable OBJECT has in FRAME.  */
static uint64_t
variable_start (const struct sim_frame *frame,
                const struct sim_frame_object *object)
{
  return object->start + frame->registers[SIM_FRAME_REGISTER].common;
}

void
sim_open_soft_frame (struct sim_warp *warp, sim_mask mask)
{
  const struct sim_launch *launch = warp->launch;
  const struct sim_operand *operands = warp->insn->operands;
  struct sim_frame *frame = warp->frame;
  unsigned lane = sim_first_lane (mask);
  uint64_t bottom = sim_lane (sim_read (frame, &operands[0]), lane);
  uint64_t top = sim_lane (sim_read (frame, &operands[1]), lane);
  const struct sim_frame_object *parent = sim_frame_object_of (top);
  if (!parent)
    {
      /* This is the warp's first frame.  */
      uint64_t offset = top - launch->stacks;
      if (!launch->stack_size || offset == 0 || offset > UINT32_MAX)
        sim_fault (warp, "wild address %#lx: it is in no soft stack", top);
      warp->stack_floor
          = (uint32_t) (offset - 1 - (offset - 1) % launch->stack_size)
            + SIM_FRAME_BIAS;
      top += SIM_FRAME_BIAS;
      bottom += SIM_FRAME_BIAS;
    }
  bool in_lane = parent && parent->space == SIM_LOCAL;
  const struct sim_frame_object *object
      = frame->function->soft_frames[in_lane];
  frame->soft = (struct sim_soft_frame){
    retag (top, object), retag (top, object),
    retag (in_lane ? frame->lane_floor : warp->stack_floor, object)
  };
  sim_write_common (frame, operands[0].reg, mask, retag (bottom, object));
}

/* A warp has one stack pointer, though its lanes have a stack each in a simd
   loop.  Lanes that are apart can so move it under each other.  Stop the run
   if that has put the current frame, in the lanes MASK, over one of a caller.
 */
static void
check_overlap (const struct sim_warp *warp, sim_mask mask)
{
  const struct sim_frame *frame = warp->frame;
  const struct sim_operand own = { frame->function->stack_register, 0 };
  const uint32_t high = (uint32_t) frame->soft.high;
  for (const struct sim_frame *caller = frame->caller; caller;
       caller = caller->caller)
    {
      if (!caller->soft.high || !caller->function->moves_pointer)
        continue;
      const struct sim_operand other = { caller->function->stack_register, 0 };
      bool in_lane
          = sim_frame_object_of (caller->soft.high)->space == SIM_LOCAL;
      uint32_t end = in_lane ? (uint32_t) caller->soft.high : UINT32_MAX;
      struct sim_values lows = sim_read (frame, &own);
      struct sim_values starts = sim_read (caller, &other);
      SIM_FOR_LANES (lane, lows.spread | starts.spread ? mask : mask & -mask)
        {
          uint32_t low = (uint32_t) sim_lane (lows, lane);
          uint32_t start = (uint32_t) sim_lane (starts, lane);
          if ((low > start ? low : start) < (high < end ? high : end))
            sim_fault (
                warp,
                "frames overlap: other lanes have moved the warp's "
                "stack pointer, and lane %u would overwrite its frame in %.*s",
                lane, SIM_TEXT (caller->function->name));
        }
      if (!in_lane)
        return;
    }
}

/* Let the current frame of WARP reach down to LOW, as the lanes MASK ask, and
   poison what it gains.  */
static void
grow_soft_frame (struct sim_warp *warp, sim_mask mask, uint64_t low)
{
  struct sim_soft_frame *soft = &warp->frame->soft;
  uint64_t from = low > soft->floor ? low : soft->floor, to = soft->low;
  soft->low = low;
  if (from >= to)
    return;
  if (sim_frame_object_of (to)->space == SIM_LOCAL)
    {
      check_overlap (warp, mask);
      poison_local (warp, warp->frame->lanes, sim_frame_offset (from),
                    sim_frame_offset (to));
      return;
    }
  char *bytes = locate_in_stacks (warp->launch, from);
  for (uint64_t i = 0; i + 8 <= to - from; i += 8)
    sim_put (warp->launch, bytes + i, 8, SIM_POISON);
}

void
sim_move_soft_stack (struct sim_warp *warp, sim_mask mask)
{
  struct sim_frame *frame = warp->frame;
  struct sim_values values = sim_read (frame, &warp->insn->operands[0]);
  uint64_t low = UINT64_MAX;
  SIM_FOR_LANES (lane, values.spread ? mask : 1)
    if (values.at[lane] < low)
      low = values.at[lane];

  const struct sim_frame_object *object = sim_frame_object_of (low);
  if (object && !object->soft && object->function == frame->function)
    frame->lane_floor = (uint32_t) variable_start (frame, object);
  else if (low >> 32 != frame->soft.high >> 32)
    sim_fault (warp, "stack overflow: the soft stack's pointer is %#lx", low);
  else if (low < frame->soft.low)
    grow_soft_frame (warp, mask, low);
  else if (mask == frame->lanes)
    frame->soft.low = low;
}

/* What a search of some frames has found out about an address.  */
struct search
{
  const struct sim_frame_object *object;
  uint64_t address;
  unsigned size, lane;
  bool living;                 /* The object has some instance.  */
  struct sim_soft_frame found; /* The one that holds the address.  */
};

static bool
try_instance (struct search *search, struct sim_soft_frame instance)
{
  search->found = instance;
  return search->address >= instance.low
         && search->address + search->size <= instance.high;
}

/* Look in FRAME and its callers.  Return true if one holds the address.  */
static bool
search_frames (struct search *search, const struct sim_frame *frame)
{
  const struct sim_frame_object *object = search->object;
  for (; frame; frame = frame->caller)
    if (frame->function == object->function)
      {
        uint64_t start = variable_start (frame, object);
        struct sim_soft_frame variable = { start, start + object->size, 0 };
        if (object == frame->function->allocations)
          variable = (struct sim_soft_frame){
            object->start + frame->local_top,
            object->start + highest_top (frame, UINT32_C (1) << search->lane),
            0
          };
        search->living = true;
        if (try_instance (search, object->soft ? frame->soft : variable))
          return true;
      }
  return false;
}

/* The soft stacks are global memory, so look in the frames of whichever warp
   of LAUNCH has the address in its stack.  */
static bool
search_owner (struct search *search, const struct sim_launch *launch)
{
  uint64_t index = sim_frame_offset (search->address) / launch->stack_size;
  for (gx_id i = 0; i < launch->n_resident; i++)
    {
      const struct sim_block *block = launch->resident[i];
      uint64_t place = index - block->id[0] * (uint64_t) launch->n_warps;
      if (place >= (uint64_t) launch->n_warps)
        continue;
      const struct sim_warp *owner = &block->warps[place];
      for (gx_id j = 0; j < owner->n_paths; j++)
        if (search_frames (search, owner->paths[j].frame))
          return true;
      return try_instance (search, owner->lasting);
    }
  return false;
}

struct sim_extent
sim_find_in_frames (const struct sim_warp *warp, unsigned lane,
                    uint64_t address, unsigned size)
{
  const struct sim_launch *launch = warp->launch;
  const struct sim_frame_object *object = sim_frame_object_of (address);
  struct search search = { object, address, size, lane, false, { 0 } };
  bool in_lane = object->space == SIM_LOCAL;
  if (!search_frames (&search, warp->frame)
      && (in_lane || !launch->stack_size || !search_owner (&search, launch)))
    sim_fault (warp, "wild address %#lx in lane %u: it is %s %.*s of %.*s%s",
               address, lane, search.living ? "outside" : "in",
               SIM_TEXT (object->name), SIM_TEXT (object->function->name),
               search.living ? "" : ", which is not running");

  struct sim_soft_frame found = search.found;
  if (address < found.floor)
    sim_fault (warp,
               "stack overflow: the frame of %.*s reaches %lu bytes below the "
               "%s",
               SIM_TEXT (object->function->name), found.floor - found.low,
               in_lane ? "stack that a lane has in a simd loop"
                       : "warp's soft stack");
  uint64_t low = found.low > found.floor ? found.low : found.floor;
  return (struct sim_extent){ low, found.high - low,
                              in_lane ? NULL : locate_in_stacks (launch, low),
                              object->space };
}
