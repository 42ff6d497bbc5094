/* What a kernel may take of the device, and the launches that the driver
   refuses for it.  The numbers are those of sm_80.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "driver.h"

#include <stdio.h>

enum
{
  MAX_SHARED_SIZE = 48 * 1024,
  MAX_GRID_HEIGHT = 65535,
  MAX_BLOCK_DEPTH = 64,
  PREFERRED_BLOCK_SIZE = 128,

  /* What a kernel is taken to use if ptxas has not seen it.  */
  ASSUMED_REGISTERS = 64,

  /* The register file has so many parts, and a warp lives in one.  A thread
     gets a multiple of the grain.  */
  N_PARTITIONS = 4,
  REGISTER_GRAIN = 8
};

static unsigned
registers_of (const struct sim_function *kernel)
{
  uint64_t bound = kernel->bounds.max_registers;
  if (kernel->registers_used)
    return kernel->registers_used;
  return bound && bound < ASSUMED_REGISTERS ? (unsigned) bound
                                            : ASSUMED_REGISTERS;
}

/* Return how many threads of KERNEL the register file holds.  */
static unsigned
threads_that_fit (const struct sim_function *kernel)
{
  uint64_t warp
      = sim_align (registers_of (kernel), REGISTER_GRAIN) * SIM_LANES;
  return (unsigned) (SIM_REGISTER_FILE / N_PARTITIONS / warp) * N_PARTITIONS
         * SIM_LANES;
}

/* Return the most threads that a block of KERNEL can have.  */
static unsigned
max_threads (const struct sim_function *kernel)
{
  unsigned most = threads_that_fit (kernel);
  if (kernel->bounds.max_threads && kernel->bounds.max_threads < most)
    most = (unsigned) kernel->bounds.max_threads;
  return most < SIM_MAX_THREADS ? most : SIM_MAX_THREADS;
}

/* Return true if KERNEL has room for DYNAMIC_SIZE more bytes of shared memory.
   Only the variables that it can reach count.  */
static bool
shared_memory_fits_p (struct sim_function *kernel, uint64_t dynamic_size)
{
  return kernel->module->shared_size + dynamic_size <= MAX_SHARED_SIZE
         || sim_reach_of (kernel)->shared_size + dynamic_size
                <= MAX_SHARED_SIZE;
}

const char *
sim_check_shared_memory (struct sim_module *module)
{
  for (gx_id i = 0; i < module->functions.count; i++)
    {
      struct sim_function *kernel = module->functions.at[i];
      if (!kernel->kernel || shared_memory_fits_p (kernel, 0))
        continue;
      size_t size = (size_t) kernel->name.length + 128;
      char *message = gx_take (&module->arena, size, 1);
      snprintf (message, size,
                "%.*s uses too much shared data: %lu bytes, of at most %d",
                SIM_TEXT (kernel->name), sim_reach_of (kernel)->shared_size,
                MAX_SHARED_SIZE);
      return message;
    }
  return NULL;
}

CUresult
sim_check_launch (const struct sim_launch *launch)
{
  const struct sim_bounds *bounds = &launch->kernel->bounds;
  const unsigned *grid = launch->grid, *block = launch->block;
  for (int axis = 0; axis < 3; axis++)
    if (grid[axis] == 0 || grid[axis] > (axis ? MAX_GRID_HEIGHT : INT32_MAX)
        || block[axis] == 0
        || block[axis] > (axis == 2 ? MAX_BLOCK_DEPTH : SIM_MAX_THREADS)
        || (bounds->block[axis] && bounds->block[axis] != block[axis]))
      return CUDA_ERROR_INVALID_VALUE;
  unsigned n_threads = block[0] * block[1] * block[2];
  if (n_threads > SIM_MAX_THREADS
      || (bounds->max_threads && n_threads > bounds->max_threads)
      || !shared_memory_fits_p (launch->kernel, launch->dynamic_size))
    return CUDA_ERROR_INVALID_VALUE;
  return n_threads <= threads_that_fit (launch->kernel)
             ? CUDA_SUCCESS
             : CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES;
}

CUresult
cuFuncGetAttribute (int *value, int attribute, struct sim_function *kernel)
{
  if (!kernel
      || (attribute != CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
          && attribute != CU_FUNC_ATTRIBUTE_NUM_REGS))
    return CUDA_ERROR_INVALID_VALUE;
  *value
      = (int) (attribute == CU_FUNC_ATTRIBUTE_NUM_REGS ? registers_of (kernel)
                                                       : max_threads (kernel));
  return CUDA_SUCCESS;
}

CUresult
cuOccupancyMaxPotentialBlockSize (int *grid, int *block,
                                  struct sim_function *kernel,
                                  size_t (*shared_for) (int), size_t shared,
                                  int limit)
{
  if (!kernel || shared_for || shared)
    return CUDA_ERROR_INVALID_VALUE;
  int most = (int) max_threads (kernel);
  if (limit > 0 && limit < most)
    most = limit;
  *grid = 1;
  *block = most < PREFERRED_BLOCK_SIZE ? most : PREFERRED_BLOCK_SIZE;
  return CUDA_SUCCESS;
}

/* Return the variable that holds LIMIT, or NULL.  */
static uint64_t *
find_limit (int limit)
{
  return limit == CU_LIMIT_STACK_SIZE         ? &sim_stack_limit
         : limit == CU_LIMIT_MALLOC_HEAP_SIZE ? &sim_heap_limit
                                              : NULL;
}

CUresult
cuCtxGetLimit (size_t *value, int limit)
{
  const uint64_t *variable = find_limit (limit);
  sim_lock ();
  if (variable)
    *value = *variable;
  return sim_unlock (variable != NULL, CUDA_ERROR_UNSUPPORTED_LIMIT);
}

CUresult
cuCtxSetLimit (int limit, size_t value)
{
  uint64_t *variable = find_limit (limit);
  if (!variable)
    return CUDA_ERROR_UNSUPPORTED_LIMIT;
  if (value > (variable == &sim_stack_limit ? SIM_MAX_STACK : SIM_MEMORY_SIZE))
    return CUDA_ERROR_INVALID_VALUE;
  sim_lock ();
  sim_finish_all ();
  *variable = value;
  return sim_unlock (true, CUDA_SUCCESS);
}
