/* The stand-in for the HSA run-time library: one agent, its memory, its
   executables and its queues.

   A kernel runs while a thread of the host waits for a signal.  HSA lets that
   wait return early, and it does so at intervals, since libgomp must empty the
   kernel's buffer of output meanwhile.  Kernels run one after another, in the
   order of their doorbells.  One lock guards everything.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "machine.h"

#include "common/events.h"
#include "common/written.h"

#include <pthread.h>
#include <stdlib.h>

enum
{
  AGENT = 1,
  QUEUE_SIZE = 64,

  /* A larger allocation starts as zeros.  libgomp makes one of 100 MiB for the
     heap in each program, and poison would cost more than most kernels.  */
  MOST_POISON = 64 << 20
};

/* A region's handle is its flags.  */
enum
{
  HOST_REGION = HSA_FLAG_KERNARG | HSA_FLAG_FINE_GRAINED,
  DEVICE_REGION = HSA_FLAG_COARSE_GRAINED
};

struct hsa_code_object
{
  const char *file;
  size_t size;
};

struct hsa_symbol
{
  const struct gcn_image *image;
  struct gcn_symbol symbol;
};

struct hsa_executable
{
  struct gcn_image *image;
  struct hsa_symbol *symbols; /* For each of the image's.  */
};

const char sim_simulator_name[] = "gcnsim";
struct gcn_settings gcn_settings;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct gx_arena arena;

/* The live allocations in HOST_REGION.  */
static GX_VEC (struct gcn_window) windows;

static struct gcn_launch *oldest_launch, **after_launches = &oldest_launch;

static hsa_status
unlock (hsa_status status)
{
  pthread_mutex_unlock (&lock);
  return status;
}

static void *
new_object (size_t count, size_t size)
{
  void *object = calloc (count, size);
  if (!object)
    sim_stop ("out of memory");
  return object;
}

/* Store the SIZE lowest bytes of ANSWER at VALUE.  */
static hsa_status
answer (void *value, size_t size, uint64_t answer)
{
  memcpy (value, &answer, size);
  return HSA_SUCCESS;
}

static hsa_status
answer_name (void *value, const char *name)
{
  memset (value, 0, HSA_NAME_SIZE);
  snprintf (value, HSA_NAME_SIZE, "%s", name);
  return HSA_SUCCESS;
}

hsa_status
hsa_init (void)
{
  gcn_settings.counters = sim_variable ("GCNSIM_COUNTERS");
  gcn_settings.races = sim_read_choice ("GCNSIM_RACES", "0", "1");
  gcn_settings.global = sim_read_choice ("GCNSIM_GLOBAL", "0", "1");
  gcn_settings.seeded = sim_read_seed ("GCNSIM_SEED");
  sim_tell (SIM_EVENT_OPEN, 1);
  return HSA_SUCCESS;
}

hsa_status
hsa_status_string (hsa_status status, const char **text)
{
  *text = status == HSA_SUCCESS               ? "no error"
          : status == HSA_OUT_OF_RESOURCES    ? "out of memory"
          : status == HSA_INVALID_SYMBOL_NAME ? "no such symbol"
                                              : "invalid argument";
  return HSA_SUCCESS;
}

hsa_status
hsa_system_get_info (enum hsa_system_info what, void *value)
{
  return what == HSA_SYSTEM_VERSION_MAJOR || what == HSA_SYSTEM_VERSION_MINOR
             ? answer (value, 2, 1)
             : HSA_INVALID_ARGUMENT;
}

hsa_status
hsa_iterate_agents (hsa_status (*visit) (uint64_t, void *), void *data)
{
  return visit (AGENT, data);
}

hsa_status
hsa_agent_get_info (uint64_t agent, enum hsa_agent_info what, void *value)
{
  (void) agent;
  switch (what)
    {
    case HSA_AGENT_NAME:
      return answer_name (value, gcn_device_of_program ());
    case HSA_AGENT_VENDOR_NAME:
      return answer_name (value, "AMD");
    case HSA_AGENT_FEATURE:
      return answer (value, 4, HSA_FEATURE_KERNEL_DISPATCH);
    case HSA_AGENT_WAVEFRONT_SIZE:
      return answer (value, 4, GCN_LANES);
    case HSA_AGENT_QUEUE_MAX_SIZE:
      return answer (value, 4, QUEUE_SIZE);
    case HSA_AGENT_QUEUE_TYPE:
      return answer (value, 4, HSA_QUEUE_MULTI);
    case HSA_AGENT_DEVICE:
      return answer (value, 4, HSA_DEVICE_GPU);
    case HSA_AGENT_COMPUTE_UNITS:
      return answer (value, 4, GCN_COMPUTE_UNITS);
    }
  return HSA_INVALID_ARGUMENT;
}

hsa_status
hsa_agent_iterate_regions (uint64_t agent,
                           hsa_status (*visit) (uint64_t, void *), void *data)
{
  (void) agent;
  hsa_status status = visit (HOST_REGION, data);
  return status == HSA_SUCCESS ? visit (DEVICE_REGION, data) : status;
}

hsa_status
hsa_region_get_info (uint64_t region, enum hsa_region_info what, void *value)
{
  switch (what)
    {
    case HSA_REGION_SEGMENT:
      return answer (value, 4, HSA_SEGMENT_GLOBAL);
    case HSA_REGION_GLOBAL_FLAGS:
      return answer (value, 4, region);
    case HSA_REGION_SIZE:
      return answer (value, 8, SIM_MEMORY_SIZE);
    }
  return HSA_INVALID_ARGUMENT;
}

hsa_status
hsa_memory_allocate (uint64_t region, size_t size, uint64_t *address)
{
  pthread_mutex_lock (&lock);
  if (region == HOST_REGION)
    {
      struct gcn_window window = { new_object (1, size), size };
      GX_PUSH (&arena, windows, window);
      *address = (uintptr_t) window.start;
    }
  else
    *address = sim_allocate (size, SIM_GLOBAL,
                             size > MOST_POISON ? SIM_VARIABLE : SIM_DRIVER);
  if (*address && region != HOST_REGION && size <= MOST_POISON
      && gcn_settings.global)
    {
      sim_watch_writes (*address);
      sim_mark_host_buffers (true);
    }
  return unlock (*address ? HSA_SUCCESS : HSA_OUT_OF_RESOURCES);
}

hsa_status
hsa_memory_assign_agent (uint64_t address, uint64_t agent, int access)
{
  (void) address, (void) agent, (void) access;
  return HSA_SUCCESS;
}

/* Return the allocation in HOST_REGION that starts at ADDRESS, or NULL.  */
static struct gcn_window *
window_at (uint64_t address)
{
  for (gx_id i = 0; i < windows.count; i++)
    if ((uintptr_t) windows.at[i].start == address)
      return &windows.at[i];
  return NULL;
}

hsa_status
hsa_memory_free (uint64_t address)
{
  pthread_mutex_lock (&lock);
  struct gcn_window *window = window_at (address);
  if (window)
    {
      free (window->start);
      *window = windows.at[--windows.count];
    }
  bool freed_p
      = window || !address || sim_free (address, SIM_DRIVER)
        || (!gcn_image_at (address) && sim_free (address, SIM_VARIABLE));
  return unlock (freed_p ? HSA_SUCCESS : HSA_INVALID_ARGUMENT);
}

static bool
on_device_p (const void *pointer)
{
  return (uintptr_t) pointer >> 32 >= GCN_FIRST_STACK;
}

/* Return the SIZE bytes that POINTER names, on the device or on the host.  */
static char *
bytes_to_copy (void *pointer, size_t size)
{
  char *bytes = on_device_p (pointer)
                    ? sim_bytes_at ((uintptr_t) pointer, size)
                    : pointer;
  if (!bytes)
    sim_stop ("wild address %#lx in a copy of %zu bytes by the host",
              (uintptr_t) pointer, size);
  return bytes;
}

hsa_status
hsa_memory_copy (void *to, void *from, size_t size)
{
  if (!size)
    return HSA_SUCCESS;
  pthread_mutex_lock (&lock);
  memmove (bytes_to_copy (to, size), bytes_to_copy (from, size), size);
  if (on_device_p (to) && on_device_p (from))
    sim_note_write ((uintptr_t) to, size);
  else if (on_device_p (to))
    {
      sim_note_host_copy ((uintptr_t) to, from, size);
      sim_tell (SIM_EVENT_TO_DEVICE, size);
    }
  else if (on_device_p (from))
    sim_tell (SIM_EVENT_FROM_DEVICE, size);
  sim_mark_host_buffers (false);
  return unlock (HSA_SUCCESS);
}

hsa_status
hsa_code_object_deserialize (const char *file, size_t size,
                             const char *options,
                             struct hsa_code_object **object)
{
  (void) options;
  pthread_mutex_lock (&lock);
  *object = GX_NEW (&arena, struct hsa_code_object, 1);
  **object = (struct hsa_code_object){ file, size };
  return unlock (HSA_SUCCESS);
}

hsa_status
hsa_executable_create (int profile, int state, const char *options,
                       struct hsa_executable **executable)
{
  (void) profile, (void) state, (void) options;
  *executable = new_object (1, sizeof **executable);
  return HSA_SUCCESS;
}

hsa_status
hsa_executable_load_code_object (struct hsa_executable *executable,
                                 uint64_t agent,
                                 struct hsa_code_object *object,
                                 const char *options)
{
  (void) agent, (void) options;
  if (executable->image)
    sim_stop ("an executable of several code objects is not simulated");
  pthread_mutex_lock (&lock);
  struct gcn_image *image = gcn_load_image (object->file, object->size);
  executable->image = image;
  sim_tell (SIM_EVENT_LOAD, 1);
  executable->symbols
      = GX_NEW (&image->arena, struct hsa_symbol, image->symbols.count);
  for (gx_id i = 0; i < image->symbols.count; i++)
    executable->symbols[i]
        = (struct hsa_symbol){ image, image->symbols.at[i] };
  return unlock (HSA_SUCCESS);
}

hsa_status
hsa_executable_freeze (struct hsa_executable *executable, const char *options)
{
  (void) executable, (void) options;
  return HSA_SUCCESS;
}

hsa_status
hsa_executable_destroy (struct hsa_executable *executable)
{
  pthread_mutex_lock (&lock);
  if (executable->image)
    gcn_unload_image (executable->image);
  free (executable);
  return unlock (HSA_SUCCESS);
}

hsa_status
hsa_executable_global_variable_define (void)
{
  sim_stop ("%s is not simulated", __func__);
}

static gx_id
count_symbols (const struct hsa_executable *executable)
{
  return executable->image ? executable->image->symbols.count : 0;
}

hsa_status
hsa_executable_get_symbol (struct hsa_executable *executable,
                           const char *module, const char *name,
                           uint64_t agent, int32_t convention,
                           struct hsa_symbol **symbol)
{
  (void) module, (void) agent, (void) convention;
  struct sim_text wanted = sim_text_of (name);
  for (gx_id i = 0; i < count_symbols (executable); i++)
    if (sim_text_equal_p (executable->symbols[i].symbol.name, wanted))
      {
        *symbol = &executable->symbols[i];
        return HSA_SUCCESS;
      }
  return HSA_INVALID_SYMBOL_NAME;
}

hsa_status
hsa_executable_iterate_symbols (struct hsa_executable *executable,
                                hsa_status (*visit) (struct hsa_executable *,
                                                     struct hsa_symbol *,
                                                     void *),
                                void *data)
{
  hsa_status status = HSA_SUCCESS;
  for (gx_id i = 0; i < count_symbols (executable) && status == HSA_SUCCESS;
       i++)
    status = visit (executable, &executable->symbols[i], data);
  return status;
}

hsa_status
hsa_executable_symbol_get_info (struct hsa_symbol *symbol,
                                enum hsa_symbol_info what, void *value)
{
  struct sim_text name = symbol->symbol.name;
  const struct gcn_descriptor *kernel
      = (const void *) (symbol->image->bytes + symbol->symbol.start);
  switch (what)
    {
    case HSA_SYMBOL_NAME_LENGTH:
      return answer (value, 4, (uint64_t) name.length);
    case HSA_SYMBOL_NAME:
      memcpy (value, name.at, (size_t) name.length);
      return HSA_SUCCESS;
    case HSA_SYMBOL_VARIABLE_SIZE:
      return answer (value, 4, symbol->symbol.size);
    case HSA_SYMBOL_KERNARG_SEGMENT_SIZE:
      return answer (value, 4, kernel->argument_size);
    case HSA_SYMBOL_GROUP_SEGMENT_SIZE:
      return answer (value, 4, kernel->group_segment_size);
    case HSA_SYMBOL_PRIVATE_SEGMENT_SIZE:
      return answer (value, 4, kernel->private_segment_size);
    case HSA_SYMBOL_VARIABLE_ADDRESS:
    case HSA_SYMBOL_KERNEL_OBJECT:
      return answer (value, 8, symbol->image->base + symbol->symbol.start);
    }
  return HSA_INVALID_ARGUMENT;
}

hsa_status
hsa_queue_create (uint64_t agent, uint32_t size, int type,
                  void (*on_error) (void), void *data, uint32_t private_size,
                  uint32_t group_size, struct hsa_queue **result)
{
  (void) agent, (void) on_error, (void) data;
  (void) private_size, (void) group_size;
  struct hsa_queue *queue = *result = new_object (1, sizeof *queue);
  queue->type = (uint32_t) type;
  queue->features = HSA_FEATURE_KERNEL_DISPATCH;
  queue->packets = new_object (size, sizeof *queue->packets);
  queue->doorbell = &queue->own_doorbell;
  queue->doorbell->rings = queue;
  queue->size = size;
  return HSA_SUCCESS;
}

hsa_status
hsa_queue_destroy (struct hsa_queue *queue)
{
  free (queue->packets);
  free (queue);
  return HSA_SUCCESS;
}

uint64_t
hsa_queue_add_write_index_release (struct hsa_queue *queue, uint64_t count)
{
  return __atomic_fetch_add (&queue->write_index, count, __ATOMIC_SEQ_CST);
}

uint64_t
hsa_queue_load_read_index_acquire (struct hsa_queue *queue)
{
  return __atomic_load_n (&queue->read_index, __ATOMIC_SEQ_CST);
}

uint64_t
hsa_queue_load_read_index_relaxed (struct hsa_queue *queue)
{
  return hsa_queue_load_read_index_acquire (queue);
}

uint64_t
hsa_queue_load_write_index_relaxed (struct hsa_queue *queue)
{
  return __atomic_load_n (&queue->write_index, __ATOMIC_SEQ_CST);
}

hsa_status
hsa_signal_create (int64_t value, uint32_t n_consumers,
                   const uint64_t *consumers, struct hsa_signal **signal)
{
  (void) n_consumers, (void) consumers;
  *signal = new_object (1, sizeof **signal);
  (*signal)->value = value;
  return HSA_SUCCESS;
}

hsa_status
hsa_signal_destroy (struct hsa_signal *signal)
{
  free (signal);
  return HSA_SUCCESS;
}

/* Take from QUEUE the packets that are complete, up to the first that another
   thread is still writing.  */
static void
take_packets (struct hsa_queue *queue)
{
  for (;; __atomic_fetch_add (&queue->read_index, 1, __ATOMIC_SEQ_CST))
    {
      struct hsa_packet *packet
          = &queue->packets[queue->read_index % queue->size];
      if ((uint8_t) __atomic_load_n (&packet->header, __ATOMIC_SEQ_CST)
          != HSA_PACKET_KERNEL_DISPATCH)
        return;
      const struct gcn_window *arguments
          = window_at ((uintptr_t) packet->arguments);
      if (!arguments)
        sim_stop ("the arguments of a kernel are not in memory for arguments");
      sim_mark_host_buffers (false);
      *after_launches = gcn_begin_launch (packet, *arguments);
      after_launches = &(*after_launches)->later;
      packet->header = 0;
    }
}

void
hsa_signal_store_release (struct hsa_signal *signal, int64_t value)
{
  pthread_mutex_lock (&lock);
  __atomic_store_n (&signal->value, value, __ATOMIC_SEQ_CST);
  if (signal->rings)
    take_packets (signal->rings);
  pthread_mutex_unlock (&lock);
}

void
hsa_signal_store_relaxed (struct hsa_signal *signal, int64_t value)
{
  hsa_signal_store_release (signal, value);
}

int64_t
hsa_signal_load_acquire (struct hsa_signal *signal)
{
  return __atomic_load_n (&signal->value, __ATOMIC_SEQ_CST);
}

int64_t
hsa_signal_wait_acquire (struct hsa_signal *signal, int condition,
                         int64_t operand, uint64_t timeout, int state)
{
  (void) condition, (void) operand, (void) timeout, (void) state;
  pthread_mutex_lock (&lock);
  struct gcn_launch *launch = oldest_launch;
  if (launch && gcn_continue_launch (launch))
    {
      struct hsa_signal *completion = launch->packet.completion;
      oldest_launch = launch->later;
      if (!oldest_launch)
        after_launches = &oldest_launch;
      gcn_end_launch (launch);
      __atomic_fetch_sub (&completion->value, 1, __ATOMIC_SEQ_CST);
    }
  pthread_mutex_unlock (&lock);
  return hsa_signal_load_acquire (signal);
}
