/* The part of the HSA run-time interface that libgomp uses, with the numbers
   and layouts of version 1.1 of its specification.  Each of HSA's handles is a
   structure of one word, and is passed as that word.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GCN_HSA_H
#define GCN_HSA_H

#include <stddef.h>
#include <stdint.h>

typedef enum
{
  HSA_SUCCESS = 0,
  HSA_INVALID_ARGUMENT = 0x1001,
  HSA_OUT_OF_RESOURCES = 0x1008,
  HSA_INVALID_SYMBOL_NAME = 0x1013
} hsa_status;

enum hsa_system_info
{
  HSA_SYSTEM_VERSION_MAJOR = 0,
  HSA_SYSTEM_VERSION_MINOR = 1
};

enum hsa_agent_info
{
  HSA_AGENT_NAME = 0,
  HSA_AGENT_VENDOR_NAME = 1,
  HSA_AGENT_FEATURE = 2,
  HSA_AGENT_WAVEFRONT_SIZE = 6,
  HSA_AGENT_QUEUE_MAX_SIZE = 14,
  HSA_AGENT_QUEUE_TYPE = 15,
  HSA_AGENT_DEVICE = 17,
  HSA_AGENT_COMPUTE_UNITS = 0xa002
};

enum hsa_region_info
{
  HSA_REGION_SEGMENT = 0,
  HSA_REGION_GLOBAL_FLAGS = 1,
  HSA_REGION_SIZE = 2
};

enum hsa_symbol_info
{
  HSA_SYMBOL_NAME_LENGTH = 1,
  HSA_SYMBOL_NAME = 2,
  HSA_SYMBOL_VARIABLE_SIZE = 9,
  HSA_SYMBOL_KERNARG_SEGMENT_SIZE = 11,
  HSA_SYMBOL_GROUP_SEGMENT_SIZE = 13,
  HSA_SYMBOL_PRIVATE_SEGMENT_SIZE = 14,
  HSA_SYMBOL_VARIABLE_ADDRESS = 21,
  HSA_SYMBOL_KERNEL_OBJECT = 22
};

enum
{
  HSA_NAME_SIZE = 64,
  HSA_DEVICE_GPU = 1,
  HSA_FEATURE_KERNEL_DISPATCH = 1,
  HSA_QUEUE_MULTI = 0,
  HSA_SEGMENT_GLOBAL = 0,
  HSA_FLAG_KERNARG = 1,
  HSA_FLAG_FINE_GRAINED = 2,
  HSA_FLAG_COARSE_GRAINED = 4,
  HSA_PACKET_KERNEL_DISPATCH = 2
};

struct hsa_signal
{
  int64_t value;
  struct hsa_queue *rings; /* If it is a doorbell.  */
};

struct hsa_packet
{
  uint16_t header, setup;
  uint16_t group_size[3], reserved0;
  uint32_t grid_size[3];
  uint32_t private_segment_size, group_segment_size;
  uint64_t kernel_object;
  char *arguments;
  uint64_t reserved1;
  struct hsa_signal *completion;
};

struct hsa_queue
{
  uint32_t type, features;
  struct hsa_packet *packets;
  struct hsa_signal *doorbell;
  uint32_t size, reserved;
  uint64_t id;

  /* The rest is the implementation's own.  */
  uint64_t write_index, read_index;
  struct hsa_signal own_doorbell;
};

struct hsa_code_object;
struct hsa_executable;
struct hsa_symbol;

#pragma GCC visibility push(default)

hsa_status hsa_init (void);
hsa_status hsa_status_string (hsa_status status, const char **text);
hsa_status hsa_system_get_info (enum hsa_system_info what, void *value);
hsa_status hsa_iterate_agents (hsa_status (*visit) (uint64_t, void *),
                               void *data);
hsa_status hsa_agent_get_info (uint64_t agent, enum hsa_agent_info what,
                               void *value);
hsa_status hsa_agent_iterate_regions (uint64_t agent,
                                      hsa_status (*visit) (uint64_t, void *),
                                      void *data);
hsa_status hsa_region_get_info (uint64_t region, enum hsa_region_info what,
                                void *value);

hsa_status hsa_memory_allocate (uint64_t region, size_t size,
                                uint64_t *address);
hsa_status hsa_memory_assign_agent (uint64_t address, uint64_t agent,
                                    int access);
hsa_status hsa_memory_copy (void *to, void *from, size_t size);
hsa_status hsa_memory_free (uint64_t address);

hsa_status hsa_code_object_deserialize (const char *file, size_t size,
                                        const char *options,
                                        struct hsa_code_object **object);
hsa_status hsa_executable_create (int profile, int state, const char *options,
                                  struct hsa_executable **executable);
hsa_status hsa_executable_load_code_object (struct hsa_executable *executable,
                                            uint64_t agent,
                                            struct hsa_code_object *object,
                                            const char *options);
hsa_status hsa_executable_freeze (struct hsa_executable *executable,
                                  const char *options);
hsa_status hsa_executable_destroy (struct hsa_executable *executable);
hsa_status hsa_executable_global_variable_define (void);
hsa_status hsa_executable_get_symbol (struct hsa_executable *executable,
                                      const char *module, const char *name,
                                      uint64_t agent, int32_t convention,
                                      struct hsa_symbol **symbol);
hsa_status hsa_executable_iterate_symbols (
    struct hsa_executable *executable,
    hsa_status (*visit) (struct hsa_executable *, struct hsa_symbol *, void *),
    void *data);
hsa_status hsa_executable_symbol_get_info (struct hsa_symbol *symbol,
                                           enum hsa_symbol_info what,
                                           void *value);

hsa_status hsa_queue_create (uint64_t agent, uint32_t size, int type,
                             void (*on_error) (void), void *data,
                             uint32_t private_size, uint32_t group_size,
                             struct hsa_queue **result);
hsa_status hsa_queue_destroy (struct hsa_queue *queue);
uint64_t hsa_queue_add_write_index_release (struct hsa_queue *queue,
                                            uint64_t count);
uint64_t hsa_queue_load_read_index_acquire (struct hsa_queue *queue);
uint64_t hsa_queue_load_read_index_relaxed (struct hsa_queue *queue);
uint64_t hsa_queue_load_write_index_relaxed (struct hsa_queue *queue);

hsa_status hsa_signal_create (int64_t value, uint32_t n_consumers,
                              const uint64_t *consumers,
                              struct hsa_signal **signal);
hsa_status hsa_signal_destroy (struct hsa_signal *signal);
void hsa_signal_store_relaxed (struct hsa_signal *signal, int64_t value);
void hsa_signal_store_release (struct hsa_signal *signal, int64_t value);
int64_t hsa_signal_load_acquire (struct hsa_signal *signal);
int64_t hsa_signal_wait_acquire (struct hsa_signal *signal, int condition,
                                 int64_t operand, uint64_t timeout, int state);

#pragma GCC visibility pop

#endif
