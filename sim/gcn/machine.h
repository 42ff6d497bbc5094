/* The state of a running kernel: its work-groups and their wavefronts.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GCN_MACHINE_H
#define GCN_MACHINE_H

#include "hsa.h"
#include "program.h"

#include "common/environment.h"

enum
{
  GCN_COMPUTE_UNITS = 2,
  GCN_MAX_WAVES = 16,   /* In a group.  */
  GCN_MAX_RESIDENT = 4, /* Groups.  */
  GCN_N_WINDOWS = 3,
  GCN_MAX_CALLERS = 8, /* That are remembered, for messages.  */

  /* GCC keeps 48 bits of a stack's address.  The upper half is this, which no
     address of the host has, plus the number of the wavefront.  */
  GCN_FIRST_STACK = 0x8000
};

/* The upper half of a flat address in LDS.  */
#define GCN_LDS_APERTURE ((uint32_t) (sim_window (SIM_SHARED) >> 32))

/* What the environment asks for; see doc/simulator-amdgcn.md.  */
struct gcn_settings
{
  const char *counters; /* A file, or NULL.  */
  bool races, global, seeded;
};

extern struct gcn_settings gcn_settings;

/* The counters that s_waitcnt can wait for.  */
enum gcn_counter
{
  GCN_VMCNT,
  GCN_LGKMCNT,
  GCN_N_COUNTERS
};

/* One lane's access, as the race check remembers it.  */
struct gcn_access
{
  uint64_t address, time;
  const struct gcn_insn *insn;
  uint8_t size, wave;
};

typedef GX_VEC (struct gcn_access) gcn_access_vec;

enum gcn_state
{
  GCN_ENDED,
  GCN_READY,
  GCN_AT_BARRIER
};

struct gcn_wave
{
  struct gcn_launch *launch;
  struct gcn_group *group;
  struct gcn_insn *pc; /* Between its turns.  */
  enum gcn_state state;
  unsigned index;
  char *stack;

  /* The calls that it is in.  The one at DEPTH is at that modulo the size.  */
  const struct gcn_insn *callers[GCN_MAX_CALLERS];
  unsigned depth;

  gcn_access_vec pending[GCN_N_COUNTERS]; /* Stores that it has not awaited. */
  uint64_t last_atomic;                   /* A time.  */

  uint32_t r[]; /* See program.h.  */
};

struct gcn_group
{
  uint32_t id;
  unsigned n_live, n_waiting; /* Wavefronts.  */
  struct gcn_wave *waves[GCN_MAX_WAVES];
  char *lds;

  /* For the race check.  */
  uint64_t last_barrier;     /* A time.  */
  struct gcn_shadow *shadow; /* For each byte of LDS.  */
  gcn_access_vec unawaited;  /* Stores that were pending there.  */
  bool sorted_p;             /* They are in the order of their addresses.  */

  /* By the area that those are in, a bit for each wavefront that has one.  */
  uint32_t storers[GCN_MAX_WAVES + 2];
};

/* Memory of the host that a kernel can reach.  */
struct gcn_window
{
  char *start;
  size_t size;
};

struct gcn_launch
{
  struct gcn_launch *later;
  struct gx_arena arena;
  struct hsa_packet packet;
  struct gcn_window windows[GCN_N_WINDOWS]; /* Packet, queue, arguments.  */

  struct gcn_image *image;
  struct gcn_insn *entry;
  const struct gcn_descriptor *descriptor;
  unsigned n_vgprs, n_waves, n_resident;
  uint32_t stack_size;

  /* From GCC 13 on, libgomp has one allocation for all stacks instead.  */
  uint64_t stack_pool;
  uint32_t pooled_stack_size;

  bool counting, checking_races;

  uint32_t n_groups, n_started, n_finished;
  uint32_t first_group, group_stride; /* Their order.  */
  struct gcn_group groups[GCN_MAX_RESIDENT];
  unsigned n_offers; /* Of turns, which go round.  */
  uint64_t time;     /* It ticks at each access that is checked.  */
};

/* The first bytes of a kernel's descriptor in the image.  */
struct gcn_descriptor
{
  uint32_t group_segment_size, private_segment_size;
  uint32_t argument_size, reserved0;
  int64_t entry_offset;
  uint32_t reserved1[6];
  uint32_t rsrc1, rsrc2;
  uint16_t properties;
};

#define GCN_FOR_LANES(lane, mask)                                             \
  for (uint64_t left_ = (mask), lane;                                         \
       left_ && ((lane) = (uint64_t) __builtin_ctzll (left_), true);          \
       left_ &= left_ - 1)

static inline uint64_t
gcn_pair (const struct gcn_wave *wave, unsigned index)
{
  return wave->r[index] | (uint64_t) wave->r[index + 1] << 32;
}

static inline void
gcn_set_pair (struct gcn_wave *wave, unsigned index, uint64_t value)
{
  wave->r[index] = (uint32_t) value;
  wave->r[index + 1] = (uint32_t) (value >> 32);
}

/* Return the value of OPERAND in LANE.  It has so many WORDS, up to two.  */
static inline uint64_t
gcn_read (const struct gcn_wave *wave, struct gcn_operand operand,
          unsigned words, uint64_t lane)
{
  const uint32_t *at = &wave->r[operand.index + (lane & operand.spread)];
  return words == 0   ? 0
         : words == 1 ? at[0] + operand.constant
                      : (at[0] | (uint64_t) at[operand.spread + 1] << 32)
                            + operand.constant;
}

static inline void
gcn_write (struct gcn_wave *wave, struct gcn_operand operand, unsigned words,
           uint64_t lane, uint64_t value)
{
  uint32_t *at = &wave->r[operand.index + (lane & operand.spread)];
  if (words > 0)
    at[0] = (uint32_t) value;
  if (words > 1)
    at[operand.spread + 1] = (uint32_t) (value >> 32);
}

static inline bool
gcn_stack_address_p (uint64_t address)
{
  return (address >> 32) - GCN_FIRST_STACK
         < (uint64_t) GCN_MAX_RESIDENT * GCN_MAX_WAVES;
}

static inline bool
gcn_pooled_stack_p (const struct gcn_launch *launch, uint64_t address)
{
  return address - launch->stack_pool < (uint64_t) launch->pooled_stack_size
                                            * launch->n_groups
                                            * launch->n_waves;
}

/* End the turn of WAVE, which has executed INSN.  */
static inline struct gcn_insn *
gcn_yield (struct gcn_wave *wave, const struct gcn_insn *insn)
{
  wave->pc = insn->next;
  return NULL;
}

/* launch.c  */

/* Return a launch of the kernel that PACKET names, whose arguments are in the
   memory ARGUMENTS.  */
struct gcn_launch *gcn_begin_launch (const struct hsa_packet *packet,
                                     struct gcn_window arguments);

/* Run LAUNCH for a while.  Return true if it has ended.  */
bool gcn_continue_launch (struct gcn_launch *launch);

/* Write the counters of LAUNCH, which has ended, and free it.  */
void gcn_end_launch (struct gcn_launch *launch);

struct sim_text gcn_kernel_name (const struct gcn_launch *launch);

/* Let the wavefronts of GROUP pass their barrier, if all that live are there.
 */
void gcn_try_barrier (struct gcn_launch *launch, struct gcn_group *group);

/* counters.c  */

/* Count that WAVE executes INSN.  A scalar one has one active lane.  */
static inline void
gcn_count_insn (const struct gcn_wave *wave, const struct gcn_insn *insn)
{
  uint64_t lanes = insn->vector_p ? gcn_pair (wave, GCN_EXEC) : 1;
  insn->counts[SIM_INSTRUCTIONS]++;
  insn->counts[SIM_ACTIVE_LANES]
      += lanes == 1 ? 1 : (uint64_t) __builtin_popcountll (lanes);
}

/* Count the access INSN to SIZE bytes at each of the N ADDRESSES.  */
void gcn_count_access (const struct gcn_launch *launch,
                       const struct gcn_insn *insn, const uint64_t *addresses,
                       unsigned n, unsigned size);
void gcn_write_counters (const struct gcn_launch *launch, const char *path);

/* races.c  */

enum gcn_access_kind
{
  GCN_LOAD,
  GCN_STORE,
  GCN_ATOMIC
};

/* Check and remember such an access of KIND by WAVE.  */
void gcn_races_access (struct gcn_wave *wave, const struct gcn_insn *insn,
                       enum gcn_access_kind kind, const uint64_t *addresses,
                       unsigned n, unsigned size);

/* Check that such an access to SIZE bytes at ADDRESS reads nothing unwritten,
   and note what it writes.  */
void gcn_check_written (const struct gcn_wave *wave,
                        const struct gcn_insn *insn, enum gcn_access_kind kind,
                        uint64_t address, unsigned size);

/* Note that GROUP starts, or passes a barrier.  */
void gcn_races_barrier (struct gcn_launch *launch, struct gcn_group *group);

/* fault.c  */

/* Print the message, and that WAVE is at INSN.  */
void gcn_complain (const struct gcn_wave *wave, const struct gcn_insn *insn,
                   const char *format, ...) SIM_PRINTF (3);

/* The same, and end the process.  */
_Noreturn void gcn_fault (const struct gcn_wave *wave,
                          const struct gcn_insn *insn, const char *format, ...)
    SIM_PRINTF (3);

/* Print a line with LEAD, and the function, source line and text of INSN.  */
void gcn_show_place (const char *lead, struct gcn_image *image,
                     const struct gcn_insn *insn);

#endif
