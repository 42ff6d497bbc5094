/* The driver's calls that reach the device's state: memory, modules and
   launches.  One lock lets the host's threads in one at a time.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "cuda.h"
#include "machine.h"

#include <pthread.h>
#include <stdio.h>

enum
{
  JIT_INFO_LOG = 3,
  JIT_ERROR_LOG = 5,
  JIT_INPUT_PTX = 1,
  LAUNCH_BUFFER = 1,
  MAX_ARGUMENTS = 16,
  MAX_DYNAMIC_SIZE = 48 * 1024
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* A trap is reported by the next synchronisation.  */
static bool trap_pending;

/* Release the lock, and return success if OK, or else ERROR.  */
static CUresult
unlock (bool ok, CUresult error)
{
  pthread_mutex_unlock (&lock);
  return ok ? CUDA_SUCCESS : error;
}

CUresult
cuMemAlloc_v2 (uint64_t *address, size_t size)
{
  if (size == 0)
    return CUDA_ERROR_INVALID_VALUE;
  pthread_mutex_lock (&lock);
  *address = sim_allocate (size, SIM_GLOBAL);
  return unlock (*address != 0, CUDA_ERROR_OUT_OF_MEMORY);
}

CUresult
cuMemFree_v2 (uint64_t address)
{
  pthread_mutex_lock (&lock);
  return unlock (!address || sim_free (address), CUDA_ERROR_INVALID_VALUE);
}

CUresult
cuMemGetAddressRange_v2 (uint64_t *start, size_t *size, uint64_t address)
{
  pthread_mutex_lock (&lock);
  bool found = sim_bytes_at (address, 1) != NULL;
  if (found && start)
    *start = address - (uint32_t) address;
  if (found && size)
    *size = sim_region_of (address)->size;
  return unlock (found, CUDA_ERROR_NOT_FOUND);
}

CUresult
cuMemGetInfo_v2 (size_t *free, size_t *total)
{
  pthread_mutex_lock (&lock);
  *free = sim_bytes_free ();
  *total = SIM_MEMORY_SIZE;
  return unlock (true, CUDA_SUCCESS);
}

/* Copy, and release the lock.  */
static CUresult
copy (void *to, const void *from, size_t size)
{
  if (to && from)
    memmove (to, from, size);
  return unlock (size == 0 || (to && from), CUDA_ERROR_INVALID_VALUE);
}

CUresult
cuMemcpyHtoD_v2 (uint64_t to, const void *from, size_t size)
{
  pthread_mutex_lock (&lock);
  return copy (sim_bytes_at (to, size), from, size);
}

CUresult
cuMemcpyDtoH_v2 (void *to, uint64_t from, size_t size)
{
  pthread_mutex_lock (&lock);
  return copy (to, sim_bytes_at (from, size), size);
}

CUresult
cuMemcpyHtoDAsync_v2 (uint64_t to, const void *from, size_t size, void *stream)
{
  (void) stream;
  return cuMemcpyHtoD_v2 (to, from, size);
}

CUresult
cuMemcpyDtoHAsync_v2 (void *to, uint64_t from, size_t size, void *stream)
{
  (void) stream;
  return cuMemcpyDtoH_v2 (to, from, size);
}

CUresult
cuMemcpyDtoDAsync_v2 (uint64_t to, uint64_t from, size_t size, void *stream)
{
  (void) stream;
  pthread_mutex_lock (&lock);
  return copy (sim_bytes_at (to, size), sim_bytes_at (from, size), size);
}

/* A link, its image and the module that is loaded from it are one object.  */
CUresult
cuLinkCreate_v2 (unsigned n_options, const int *options, void **values,
                 struct sim_module **link)
{
  for (unsigned i = 0; i < n_options; i++)
    if (options[i] == JIT_INFO_LOG || options[i] == JIT_ERROR_LOG)
      *(char *) values[i] = '\0';
  *link = sim_new_module ();
  return CUDA_SUCCESS;
}

CUresult
cuLinkAddData_v2 (struct sim_module *link, int type, const void *data,
                  size_t size, const char *name, unsigned n_options,
                  const int *options, void **values)
{
  (void) name, (void) options, (void) values;
  if (type != JIT_INPUT_PTX || n_options > 0)
    return CUDA_ERROR_INVALID_VALUE;
  pthread_mutex_lock (&lock);
  sim_add_object (link, data, size);
  return unlock (true, CUDA_SUCCESS);
}

CUresult
cuLinkComplete (struct sim_module *link, void **image, size_t *size)
{
  pthread_mutex_lock (&lock);
  sim_finish_module (link);
  *image = link;
  *size = sizeof *link;
  return unlock (true, CUDA_SUCCESS);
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
  return CUDA_SUCCESS;
}

CUresult
cuModuleUnload (struct sim_module *module)
{
  pthread_mutex_lock (&lock);
  sim_free_module (module);
  return unlock (true, CUDA_SUCCESS);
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
    if ((uintptr_t) extra[0] == LAUNCH_BUFFER)
      buffer = extra[1];
  uint64_t offset = 0;
  for (gx_id i = 0; i < kernel->parameters.count; i++)
    {
      size_t size = kernel->parameters.at[i].bits / 8U;
      if (i == MAX_ARGUMENTS || (!pointers && !buffer))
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
                unsigned block_z, unsigned shared, void *stream,
                void **arguments, void **extra)
{
  uint64_t values[MAX_ARGUMENTS] = { 0 };
  struct sim_launch launch = { .kernel = kernel,
                               .grid = { grid_x, grid_y, grid_z },
                               .block = { block_x, block_y, block_z },
                               .dynamic_size = shared,
                               .arguments = values };
  double n_threads = (double) block_x * block_y * block_z;
  (void) stream;
  if (!grid_x || !grid_y || !grid_z || n_threads == 0
      || n_threads > SIM_MAX_WARPS * SIM_LANES || shared > MAX_DYNAMIC_SIZE)
    return CUDA_ERROR_INVALID_VALUE;

  pthread_mutex_lock (&lock);
  if (!kernel->counts)
    sim_decode (kernel);
  bool valid = gather_arguments (kernel, arguments, extra, values);
  if (valid && !trap_pending)
    trap_pending = !sim_run_kernel (&launch);
  fflush (stdout);
  return unlock (valid, CUDA_ERROR_INVALID_VALUE);
}

CUresult
cuCtxSynchronize (void)
{
  pthread_mutex_lock (&lock);
  bool trapped = trap_pending;
  trap_pending = false;
  return unlock (!trapped, CUDA_ERROR_LAUNCH_FAILED);
}
