/* The driver's streams and events.  All work is done before the call that asks
   for it returns, which is one of the orders that CUDA allows.  So a stream is
   always idle and an event has always happened, and neither has any state.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "cuda.h"

#include <stdatomic.h>

static CUresult
new_handle (void **handle, unsigned flags)
{
  static atomic_uintptr_t last;
  (void) flags;
  *handle = (void *) (atomic_fetch_add (&last, 16) + 16);
  return CUDA_SUCCESS;
}

CUresult
cuStreamCreate (void **stream, unsigned flags)
{
  return new_handle (stream, flags);
}

CUresult
cuStreamDestroy_v2 (void *stream)
{
  return stream ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult
cuStreamSynchronize (void *stream)
{
  (void) stream;
  return cuCtxSynchronize ();
}

CUresult
cuStreamQuery (void *stream)
{
  return cuStreamSynchronize (stream);
}

CUresult
cuStreamWaitEvent (void *stream, void *event, unsigned flags)
{
  (void) stream;
  return event && flags == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult
cuStreamAddCallback (void *stream, sim_callback *callback, void *data,
                     unsigned flags)
{
  if (flags != 0)
    return CUDA_ERROR_INVALID_VALUE;
  callback (stream, CUDA_SUCCESS, data);
  return CUDA_SUCCESS;
}

CUresult
cuEventCreate (void **event, unsigned flags)
{
  return new_handle (event, flags);
}

CUresult
cuEventRecord (void *event, void *stream)
{
  return cuStreamWaitEvent (stream, event, 0);
}
