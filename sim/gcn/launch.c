/* Start a kernel's work-groups, and give their wavefronts turns.

   By default one group runs at a time, and its wavefronts get equal turns.
   With a seed, several groups are resident, they start in another order, and
   wavefronts get turns of random length in a random order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "common/events.h"

enum
{
  TURN = 1024, /* Instructions.  */
  TURN_BITS = 10,
  TURNS_AT_A_TIME = 1024,
  MAX_LDS = 65536,
  PACKED_ID_BITS = 10, /* gfx90a has a lane's three ids in one register.  */

  /* AMD's queue has the upper half of LDS addresses at this offset.  */
  APERTURE_OFFSET = 64,

  /* libgomp's arguments have its stacks, and the size of each, at these.  */
  POOL_OFFSET = 40,
  POOLED_SIZE_OFFSET = 52
};

/* The bits of a descriptor's properties, which ask for scalar registers in
   this order.  */
enum
{
  WANTS_PRIVATE_BUFFER,
  WANTS_DISPATCH,
  WANTS_QUEUE,
  WANTS_ARGUMENTS,
  N_WANTS
};

/* The fields of its rsrc2.  */
enum
{
  WANTS_WAVE_OFFSET = 1 << 0,
  WANTS_GROUP_ID = 1 << 7, /* For x; the next two bits are for y and z.  */
  WANTS_GROUP_INFO = 1 << 10,
  USER_SGPRS_SHIFT = 1,
  USER_SGPRS_MASK = 31,
  ITEM_IDS_SHIFT = 11
};

struct sim_text
gcn_kernel_name (const struct gcn_launch *launch)
{
  return gcn_function_at (launch->image,
                          gcn_offset_of (launch->image, launch->entry))
      ->name;
}

/* Find the code and the descriptor of the kernel that LAUNCH names.  */
static void
find_kernel (struct gcn_launch *launch)
{
  uint64_t address = launch->packet.kernel_object;
  launch->image = gcn_image_at (address);
  launch->descriptor
      = (const void *) sim_bytes_at (address, sizeof *launch->descriptor);
  if (launch->image && launch->descriptor)
    launch->entry = gcn_insn_at (
        launch->image,
        (uint32_t) address + (uint64_t) launch->descriptor->entry_offset);
  if (!launch->image || !launch->descriptor || !launch->entry)
    sim_stop ("wild call: %#lx is no kernel", address);
  if (launch->descriptor->properties >> N_WANTS
      || launch->descriptor->rsrc2 & WANTS_GROUP_INFO)
    sim_stop ("%.*s asks for an initial register that is not simulated",
              SIM_TEXT (gcn_kernel_name (launch)));
  launch->n_vgprs = (launch->image->gfx90a_p ? 8 : 4)
                    * (launch->descriptor->rsrc1 % 64 + 1);
}

/* Find the sizes of LAUNCH.  libgomp has groups along x, lanes along y and
   wavefronts along z.  */
static void
find_shape (struct gcn_launch *launch)
{
  const struct hsa_packet *packet = &launch->packet;
  const uint16_t *group = packet->group_size;
  if (group[0] != 1 || group[1] != GCN_LANES
      || group[1] != packet->grid_size[1] || group[2] != packet->grid_size[2]
      || !group[2])
    sim_stop ("a launch of %.*s in groups of %u by %u by %u is not simulated",
              SIM_TEXT (gcn_kernel_name (launch)), group[0], group[1],
              group[2]);
  launch->n_groups = packet->grid_size[0];
  launch->n_waves = group[2];
  launch->stack_size = packet->private_segment_size * GCN_LANES;

  /* A compute unit has four SIMDs, each with 256 VGPRs or twice that.  */
  unsigned vgprs = launch->image->gfx90a_p ? 512 : 256;
  if (launch->n_waves > GCN_MAX_WAVES
      || launch->n_waves > 4 * (vgprs / launch->n_vgprs)
      || packet->group_segment_size > MAX_LDS)
    sim_stop ("a group of %.*s does not fit a compute unit",
              SIM_TEXT (gcn_kernel_name (launch)));
}

/* Find libgomp's stacks, if the kernel of LAUNCH declares none.  */
static void
find_stack_pool (struct gcn_launch *launch, struct gcn_window arguments)
{
  if (launch->stack_size
      || arguments.size < POOLED_SIZE_OFFSET + sizeof (uint32_t))
    return;
  memcpy (&launch->stack_pool, arguments.start + POOL_OFFSET,
          sizeof launch->stack_pool);
  memcpy (&launch->pooled_stack_size, arguments.start + POOLED_SIZE_OFFSET,
          sizeof launch->pooled_stack_size);
}

/* Choose the order of the groups: each is a stride after the last.  */
static void
choose_order (struct gcn_launch *launch)
{
  launch->n_resident = 1;
  launch->group_stride = 1;
  if (!gcn_settings.seeded || launch->n_groups < 2)
    return;
  launch->n_resident = launch->n_groups < GCN_MAX_RESIDENT ? launch->n_groups
                                                           : GCN_MAX_RESIDENT;
  launch->first_group = sim_random (launch->n_groups);
  if (sim_random (2))
    launch->group_stride = launch->n_groups - 1;
}

static size_t
register_bytes (const struct gcn_launch *launch)
{
  return sizeof (uint32_t)
         * (launch->image->accumulators_p
                ? GCN_ALL_REGISTERS
                : GCN_V0 + (size_t) launch->n_vgprs * GCN_LANES);
}

static void
make_group (struct gcn_launch *launch, struct gcn_group *group)
{
  struct gx_arena *arena = &launch->arena;
  group->lds = gx_take (arena, launch->packet.group_segment_size + 1, 1);
  for (unsigned i = 0; i < launch->n_waves; i++)
    {
      struct gcn_wave *wave
          = gx_take (arena, 1, sizeof *wave + register_bytes (launch));
      *wave
          = (struct gcn_wave){ .launch = launch, .group = group, .index = i };
      wave->stack = gx_take (arena, launch->stack_size + 1, 1);
      group->waves[i] = wave;
    }
}

/* Whether the kernel of LAUNCH runs constructors or destructors for libgomp.
 */
static bool
housekeeping_p (const struct gcn_launch *launch)
{
  return sim_text_is (gcn_kernel_name (launch), "_init_array")
         || sim_text_is (gcn_kernel_name (launch), "_fini_array");
}

struct gcn_launch *
gcn_begin_launch (const struct hsa_packet *packet, struct gcn_window arguments)
{
  struct gx_arena arena = { 0 };
  struct gcn_launch *launch = GX_NEW (&arena, struct gcn_launch, 1);
  uint32_t *queue = GX_NEW (&arena, uint32_t, APERTURE_OFFSET / 4 + 1);
  queue[APERTURE_OFFSET / 4] = GCN_LDS_APERTURE;
  launch->arena = arena;
  launch->packet = *packet;
  launch->windows[WANTS_DISPATCH - 1]
      = (struct gcn_window){ (char *) &launch->packet, sizeof *packet };
  launch->windows[WANTS_QUEUE - 1]
      = (struct gcn_window){ (char *) queue, APERTURE_OFFSET + 4 };
  launch->windows[WANTS_ARGUMENTS - 1] = arguments;
  find_kernel (launch);
  find_shape (launch);
  find_stack_pool (launch, arguments);
  choose_order (launch);
  launch->counting = gcn_settings.counters && !housekeeping_p (launch);
  launch->checking_races = gcn_settings.races && launch->n_waves > 1;
  for (unsigned i = 0; i < launch->n_resident; i++)
    make_group (launch, &launch->groups[i]);
  return launch;
}

/* Set the scalar registers that the descriptor asks for.  */
static void
pass_scalars (struct gcn_wave *wave)
{
  const struct gcn_launch *launch = wave->launch;
  uint32_t rsrc2 = launch->descriptor->rsrc2;
  uint64_t slot = (uint64_t) (wave->group - launch->groups) * GCN_MAX_WAVES
                  + wave->index;
  unsigned next = 0;
  for (unsigned i = 0; i < N_WANTS; i++)
    if (launch->descriptor->properties >> i & 1)
      {
        gcn_set_pair (wave, next,
                      i == WANTS_PRIVATE_BUFFER
                          ? (GCN_FIRST_STACK + slot) << 32
                          : (uintptr_t) launch->windows[i - 1].start);
        next += i == WANTS_PRIVATE_BUFFER ? 4 : 2;
      }
  next = rsrc2 >> USER_SGPRS_SHIFT & USER_SGPRS_MASK;
  for (unsigned axis = 0; axis < 3; axis++)
    if (rsrc2 & WANTS_GROUP_ID << axis)
      wave->r[next++] = axis == 0 ? wave->group->id : 0;
  if (rsrc2 & WANTS_WAVE_OFFSET)
    wave->r[next] = SIM_FRAME_BIAS;
}

static void
start_wave (struct gcn_wave *wave)
{
  const struct gcn_launch *launch = wave->launch;
  unsigned last_id = launch->descriptor->rsrc2 >> ITEM_IDS_SHIFT & 3;
  sim_poison ((char *) wave->r, register_bytes (launch));
  sim_poison (wave->stack, launch->stack_size);
  memset (&wave->r[GCN_ZERO], 0, (GCN_SCRATCH - GCN_ZERO) * sizeof *wave->r);
  gcn_set_pair (wave, GCN_EXEC, UINT64_MAX);
  gcn_set_pair (wave, GCN_SHARED_BASE, (uint64_t) GCN_LDS_APERTURE << 32);
  pass_scalars (wave);
  for (unsigned axis = 0; axis <= last_id; axis++)
    for (unsigned lane = 0; lane < GCN_LANES; lane++)
      {
        unsigned id = axis == 1 ? lane : axis == 2 ? wave->index : 0;
        if (axis && launch->image->gfx90a_p)
          wave->r[GCN_V0 + lane] |= id << axis * PACKED_ID_BITS;
        else
          wave->r[GCN_V0 + axis * GCN_LANES + lane] = id;
      }
  wave->pc = launch->entry;
  wave->state = GCN_READY;
  wave->depth = 0;
  wave->pending[GCN_VMCNT].count = wave->pending[GCN_LGKMCNT].count = 0;
}

/* Start the next group of LAUNCH in the place of GROUP.  */
static void
start_group (struct gcn_launch *launch, struct gcn_group *group)
{
  group->id
      = (uint32_t) ((launch->first_group
                     + (uint64_t) launch->n_started++ * launch->group_stride)
                    % launch->n_groups);
  group->n_live = launch->n_waves;
  sim_poison (group->lds, launch->packet.group_segment_size);
  for (unsigned i = 0; i < launch->n_waves; i++)
    start_wave (group->waves[i]);
  if (launch->checking_races)
    gcn_races_barrier (launch, group);
}

void
gcn_try_barrier (struct gcn_launch *launch, struct gcn_group *group)
{
  launch->n_finished += !group->n_live;
  if (!group->n_waiting || group->n_waiting < group->n_live)
    return;
  if (launch->checking_races)
    gcn_races_barrier (launch, group);
  group->n_waiting = 0;
  for (unsigned i = 0; i < launch->n_waves; i++)
    if (group->waves[i]->state == GCN_AT_BARRIER)
      group->waves[i]->state = GCN_READY;
}

/* Decode INSN, which WAVE has reached, if that is still to do, and check that
   the kernel has its registers.  */
static void
prepare (const struct gcn_wave *wave, struct gcn_insn *insn)
{
  if (!insn->run && !gcn_decode (wave->launch->image, insn))
    gcn_fault (wave, insn, "unknown instruction");
  if (insn->n_vgprs > wave->launch->n_vgprs)
    gcn_fault (wave, insn, "wild register: the kernel has %u VGPRs",
               wave->launch->n_vgprs);
}

/* Let WAVE execute up to LENGTH instructions.  */
static void
take_turn (struct gcn_wave *wave, unsigned length)
{
  struct gcn_insn *insn = wave->pc;
  const bool counting = wave->launch->counting;
  const unsigned n_vgprs = wave->launch->n_vgprs;
  for (; insn && length; length--)
    {
      if (!insn->run || insn->n_vgprs > n_vgprs)
        prepare (wave, insn);
      if (counting)
        gcn_count_insn (wave, insn);
      insn = insn->run (wave, insn);
    }
  if (insn)
    wave->pc = insn;
}

bool
gcn_continue_launch (struct gcn_launch *launch)
{
  unsigned n_slots = launch->n_resident * launch->n_waves;
  for (unsigned turns = 0;
       turns < TURNS_AT_A_TIME && launch->n_finished < launch->n_groups;)
    {
      unsigned slot = gcn_settings.seeded ? sim_random (n_slots)
                                          : launch->n_offers++ % n_slots;
      struct gcn_group *group = &launch->groups[slot / launch->n_waves];
      struct gcn_wave *wave = group->waves[slot % launch->n_waves];
      if (!group->n_live && launch->n_started < launch->n_groups)
        start_group (launch, group);
      if (wave->state != GCN_READY)
        continue;
      take_turn (wave, gcn_settings.seeded
                           ? 1 + sim_random (2U << sim_random (TURN_BITS))
                           : TURN);
      turns++;
    }
  if (launch->n_finished == launch->n_groups)
    return true;
  sim_tell_progress (gcn_kernel_name (launch), launch->n_finished,
                     launch->n_groups);
  return false;
}

void
gcn_end_launch (struct gcn_launch *launch)
{
  if (launch->counting)
    gcn_write_counters (launch, gcn_settings.counters);
  struct gx_arena arena = launch->arena;
  gx_arena_release (&arena);
}
