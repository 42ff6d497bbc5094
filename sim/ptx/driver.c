/* The driver's calls that reach the device's state: memory, modules and
   launches.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "driver.h"

#include "common/events.h"
#include "common/written.h"

#include <stdio.h>

CUresult
cuMemAlloc_v2 (uint64_t *address, size_t size)
{
  if (size == 0)
    return CUDA_ERROR_INVALID_VALUE;
  sim_lock ();
  *address = sim_allocate (size, SIM_GLOBAL, SIM_DRIVER);
  if (*address && sim_settings.global)
    {
      sim_watch_writes (*address);
      sim_mark_host_buffers (true);
    }
  return sim_unlock (*address != 0, CUDA_ERROR_OUT_OF_MEMORY);
}

CUresult
cuMemFree_v2 (uint64_t address)
{
  sim_lock ();
  sim_finish_all ();
  return sim_unlock (!address || sim_free (address, SIM_DRIVER),
                     CUDA_ERROR_INVALID_VALUE);
}

CUresult
cuMemGetAddressRange_v2 (uint64_t *start, size_t *size, uint64_t address)
{
  /* libgomp asks this to learn whether it may free memory yet.  */
  if (sim_in_callback_p ())
    return CUDA_ERROR_NOT_PERMITTED;
  sim_lock ();
  bool found = sim_bytes_at (address, 1) != NULL;
  if (found && start)
    *start = address - (uint32_t) address;
  if (found && size)
    *size = sim_region_of (address)->size;
  return sim_unlock (found, CUDA_ERROR_NOT_FOUND);
}

CUresult
cuPointerGetAttribute (int *value, int attribute, uint64_t address)
{
  const int memory_type = 2;
  if (attribute != memory_type)
    sim_stop ("the attribute %d of a pointer is not simulated", attribute);
  sim_lock ();
  bool found = sim_bytes_at (address, 1) != NULL;
  *value = found ? CU_MEMORYTYPE_DEVICE : 0;
  return sim_unlock (found, CUDA_ERROR_INVALID_VALUE);
}

CUresult
cuMemGetInfo_v2 (size_t *free, size_t *total)
{
  sim_lock ();
  *free = sim_bytes_free ();
  *total = SIM_MEMORY_SIZE;
  return sim_unlock (true, CUDA_SUCCESS);
}

/* As sim_bytes_at, but the host cannot reach the device's heap.  */
static char *
copyable_bytes (uint64_t address, size_t size)
{
  char *bytes = sim_bytes_at (address, size);
  return bytes && sim_region_of (address)->source != SIM_HEAP ? bytes : NULL;
}

/* Have STREAM copy SIZE bytes from FROM to TO, and release the lock. FROM_HOST
   says whose memory FROM is.  */
static CUresult
copy (void *to, const void *from, size_t size, bool from_host,
      struct sim_stream *stream)
{
  if (to && from && size > 0)
    sim_submit (stream,
                (struct sim_work){
                    SIM_COPY, .copy = { to, from, size, from_host, NULL } });
  return sim_unlock (size == 0 || (to && from), CUDA_ERROR_INVALID_VALUE);
}

CUresult
cuMemcpyHtoD_v2 (uint64_t to, const void *from, size_t size)
{
  return cuMemcpyHtoDAsync_v2 (to, from, size, NULL);
}

CUresult
cuMemcpyDtoH_v2 (void *to, uint64_t from, size_t size)
{
  return cuMemcpyDtoHAsync_v2 (to, from, size, NULL);
}

CUresult
cuMemcpyHtoDAsync_v2 (uint64_t to, const void *from, size_t size,
                      struct sim_stream *stream)
{
  sim_lock ();
  char *bytes = copyable_bytes (to, size);
  if (bytes && from)
    sim_note_host_copy (to, from, size);
  sim_tell (SIM_EVENT_TO_DEVICE, size);
  return copy (bytes, from, size, true, stream);
}

CUresult
cuMemcpyDtoHAsync_v2 (void *to, uint64_t from, size_t size,
                      struct sim_stream *stream)
{
  sim_lock ();
  sim_tell (SIM_EVENT_FROM_DEVICE, size);
  return copy (to, copyable_bytes (from, size), size, false, stream);
}

CUresult
cuMemcpyDtoDAsync_v2 (uint64_t to, uint64_t from, size_t size,
                      struct sim_stream *stream)
{
  sim_lock ();
  char *bytes = copyable_bytes (to, size);
  if (bytes)
    sim_note_write (to, size);
  return copy (bytes, copyable_bytes (from, size), size, false, stream);
}

CUresult
cuMemsetD8_v2 (uint64_t to, unsigned char value, size_t size)
{
  sim_lock ();
  sim_finish_all ();
  char *bytes = copyable_bytes (to, size);
  if (bytes)
    {
      sim_note_write (to, size);
      memset (bytes, value, size);
    }
  return sim_unlock (size == 0 || bytes, CUDA_ERROR_INVALID_VALUE);
}

/* A link, its image and the module that is loaded from it are one object.  */
CUresult
cuLinkCreate_v2 (unsigned n_options, const int *options, void **values,
                 struct sim_module **link)
{
  *link = sim_new_module ();
  for (unsigned i = 0; i < n_options; i++)
    {
      if (options[i] == CU_JIT_INFO_LOG_BUFFER
          || options[i] == CU_JIT_ERROR_LOG_BUFFER)
        *(char *) values[i] = '\0';
      if (options[i] == CU_JIT_ERROR_LOG_BUFFER)
        (*link)->error_log = values[i];
      if (options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
        (*link)->error_log_size = (uintptr_t) values[i];
    }
  return CUDA_SUCCESS;
}

CUresult
cuLinkAddData_v2 (struct sim_module *link, int type, const void *data,
                  size_t size, const char *name, unsigned n_options,
                  const int *options, void **values)
{
  (void) name, (void) options, (void) values;
  if (type != CU_JIT_INPUT_PTX || n_options > 0)
    return CUDA_ERROR_INVALID_VALUE;
  sim_lock ();
  sim_add_object (link, data, size);
  return sim_unlock (true, CUDA_SUCCESS);
}

CUresult
cuLinkComplete (struct sim_module *link, void **image, size_t *size)
{
  sim_lock ();
  sim_finish_module (link);
  const char *refusal = sim_check_shared_memory (link);
  if (!refusal)
    refusal = sim_assemble (link);
  if (refusal && link->error_log)
    snprintf (link->error_log, link->error_log_size, "%s", refusal);
  *image = link;
  *size = sizeof *link;
  return sim_unlock (!refusal, CUDA_ERROR_INVALID_PTX);
}

CUresult
cuLinkDestroy (struct sim_module *link)
{
  return link ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult
cuModuleLoadData (struct sim_module **module, void *image)
{
  *module = image;
  sim_tell (SIM_EVENT_LOAD, 1);
  return CUDA_SUCCESS;
}

CUresult
cuModuleUnload (struct sim_module *module)
{
  sim_lock ();
  sim_finish_all ();
  sim_free_module (module);
  return sim_unlock (true, CUDA_SUCCESS);
}

CUresult
cuModuleGetFunction (struct sim_function **kernel, struct sim_module *module,
                     const char *name)
{
  const struct sim_symbol *symbol
      = sim_find_symbol (module, NULL, sim_text_of (name));
  *kernel = symbol ? sim_function_at (module, symbol->address) : NULL;
  return *kernel && (*kernel)->kernel ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult
cuModuleGetGlobal_v2 (uint64_t *address, size_t *size,
                      struct sim_module *module, const char *name)
{
  const struct sim_symbol *symbol
      = sim_find_symbol (module, NULL, sim_text_of (name));
  if (!symbol || (symbol->space != SIM_GLOBAL && symbol->space != SIM_CONST))
    return CUDA_ERROR_NOT_FOUND;
  if (address)
    *address = symbol->address;
  if (size)
    *size = symbol->size;
  return CUDA_SUCCESS;
}

/* Read the arguments of KERNEL into VALUES: from POINTERS, one for each, or
   else from the buffer that EXTRA names.  */
static bool
gather_arguments (const struct sim_function *kernel, void **pointers,
                  void **extra, uint64_t *values)
{
  const char *buffer = NULL;
  for (; extra && extra[0]; extra += 2)
    if ((uintptr_t) extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
      buffer = extra[1];
  uint64_t offset = 0;
  for (gx_id i = 0; i < kernel->parameters.count; i++)
    {
      size_t size = kernel->parameters.at[i].bits / 8U;
      if (i == SIM_MAX_ARGUMENTS || (!pointers && !buffer))
        return false;
      offset = sim_align (offset, size);
      memcpy (&values[i], pointers ? pointers[i] : buffer + offset, size);
      offset += size;
    }
  return true;
}

CUresult
cuLaunchKernel (struct sim_function *kernel, unsigned grid_x, unsigned grid_y,
                unsigned grid_z, unsigned block_x, unsigned block_y,
                unsigned block_z, unsigned shared, struct sim_stream *stream,
                void **arguments, void **extra)
{
  struct sim_launch launch = { .kernel = kernel,
                               .grid = { grid_x, grid_y, grid_z },
                               .block = { block_x, block_y, block_z },
                               .dynamic_size = shared };
  sim_lock ();
  if (!kernel->counts)
    sim_decode (kernel);
  CUresult result
      = gather_arguments (kernel, arguments, extra, launch.arguments)
            ? sim_check_launch (&launch)
            : CUDA_ERROR_INVALID_VALUE;
  if (result == CUDA_SUCCESS)
    sim_submit (stream, (struct sim_work){ SIM_LAUNCH, .launch = launch });
  return sim_unlock (result == CUDA_SUCCESS, result);
}
