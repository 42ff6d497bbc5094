/* The driver's description of the device, and its contexts.

   The device is as small as libgomp's formulas allow while still running
   several of each unit.  By default OpenMP gets up to 4 teams of 8 threads,
   and OpenACC up to 8 gangs of 4 workers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "driver.h"

#include "common/events.h"

#include <stdio.h>

CUresult
cuInit (unsigned flags)
{
  sim_read_settings ();
  sim_tell (SIM_EVENT_OPEN, 1);
  return flags == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult
cuDriverGetVersion (int *version)
{
  *version = 11000;
  return CUDA_SUCCESS;
}

static const char *
error_text (CUresult error)
{
  switch (error)
    {
    case CUDA_SUCCESS:
      return "no error";
    case CUDA_ERROR_INVALID_VALUE:
      return "invalid argument";
    case CUDA_ERROR_OUT_OF_MEMORY:
      return "out of memory";
    case CUDA_ERROR_INVALID_DEVICE:
      return "invalid device ordinal";
    case CUDA_ERROR_INVALID_CONTEXT:
      return "invalid device context";
    case CUDA_ERROR_UNSUPPORTED_LIMIT:
      return "the limit is not supported";
    case CUDA_ERROR_INVALID_PTX:
      return "the PTX cannot be compiled";
    case CUDA_ERROR_NOT_FOUND:
      return "named symbol not found";
    case CUDA_ERROR_NOT_READY:
      return "device not ready";
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
      return "too many resources requested for launch";
    case CUDA_ERROR_LAUNCH_FAILED:
      return "the kernel trapped";
    case CUDA_ERROR_NOT_PERMITTED:
      return "operation not permitted";
    }
  return NULL;
}

CUresult
cuGetErrorString (CUresult error, const char **text)
{
  *text = error_text (error);
  return *text ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

static CUresult
check_device (int device)
{
  return device == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult
cuDeviceGetCount (int *count)
{
  *count = 1;
  return CUDA_SUCCESS;
}

CUresult
cuDeviceGet (int *device, int ordinal)
{
  *device = ordinal;
  return check_device (ordinal);
}

CUresult
cuDeviceGetName (char *name, int size, int device)
{
  snprintf (name, (size_t) size, "ptxsim");
  return check_device (device);
}

CUresult
cuDeviceGetAttribute (int *value, int attribute, int device)
{
  static const int attributes[][2] = {
    { 1, SIM_MAX_THREADS },
    { 10, 32 },                /* Lanes in a warp.  */
    { 11, INT32_MAX },         /* The longest row of a copy.  */
    { 12, SIM_REGISTER_FILE }, /* Registers for a block.  */
    { 13, 1000000 },           /* The clock, in kHz.  */
    { 15, 0 },                 /* Copies overlap kernels.  */
    { 16, 1 },                 /* Multiprocessors.  */
    { 18, 0 },                 /* It shares the host's memory.  */
    { 19, 0 },                 /* It can map the host's memory.  */
    { 20, 0 },                 /* The compute mode.  */
    { 31, 0 },                 /* Kernels overlap each other.  */
    { 39, 2048 },              /* Threads for a multiprocessor.  */
    { 40, 1 },                 /* Copy engines.  */
    { 41, 1 }, /* One range of addresses serves host and device.  */
    { 82, SIM_REGISTER_FILE }, /* Registers for a multiprocessor.  */
    { 88, 0 },                 /* It can reach the host's pageable memory.  */
  };
  for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
    if (attributes[i][0] == attribute)
      {
        *value = attributes[i][1];
        return check_device (device);
      }
  return CUDA_ERROR_INVALID_VALUE;
}

CUresult
cuDeviceTotalMem_v2 (size_t *size, int device)
{
  *size = SIM_MEMORY_SIZE;
  return check_device (device);
}

/* All contexts are one, and share the memory.  Each thread of the host has a
   stack of them, of which only the depth matters.  */
static struct sim_context
{
  int device;
} the_context;
static _Thread_local int context_depth;

CUresult
cuCtxCreate_v2 (struct sim_context **context, unsigned flags, int device)
{
  (void) flags;
  *context = &the_context;
  return device == 0 ? cuCtxPushCurrent_v2 (*context) : check_device (device);
}

CUresult
cuCtxDestroy_v2 (struct sim_context *context)
{
  if (context != &the_context)
    return CUDA_ERROR_INVALID_CONTEXT;
  context_depth -= context_depth > 0;
  sim_lock ();
  sim_finish_all ();
  return sim_unlock (true, CUDA_SUCCESS);
}

CUresult
cuCtxGetCurrent (struct sim_context **context)
{
  *context = context_depth > 0 ? &the_context : NULL;
  return CUDA_SUCCESS;
}

CUresult
cuCtxGetDevice (int *device)
{
  *device = the_context.device;
  return context_depth > 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult
cuCtxPushCurrent_v2 (struct sim_context *context)
{
  if (context != &the_context)
    return CUDA_ERROR_INVALID_CONTEXT;
  context_depth++;
  return CUDA_SUCCESS;
}

CUresult
cuCtxPopCurrent_v2 (struct sim_context **context)
{
  if (context_depth == 0)
    return CUDA_ERROR_INVALID_CONTEXT;
  context_depth--;
  if (context)
    *context = &the_context;
  return CUDA_SUCCESS;
}
