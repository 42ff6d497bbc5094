/* The functions that libgomp's plugin looks up when it opens the driver, but
   calls only for reverse offload, managed memory and omp_target_is_accessible,
   or never.  It would not start without them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/stop.h"

#define UNUSED(name)                                                          \
  __attribute__ ((visibility ("default"))) void name (void);                  \
  void name (void) { sim_stop ("%s is not simulated", #name); }

UNUSED (cuEventDestroy_v2)
UNUSED (cuEventElapsedTime)
UNUSED (cuEventQuery)
UNUSED (cuEventSynchronize)
UNUSED (cuLinkAddData)
UNUSED (cuLinkCreate)
UNUSED (cuMemAllocHost_v2)
UNUSED (cuMemAllocManaged)
UNUSED (cuMemFreeHost)
UNUSED (cuMemHostAlloc)
UNUSED (cuMemHostGetDevicePointer_v2)
UNUSED (cuMemcpy)
UNUSED (cuModuleLoad)
