/* What the parts of the driver share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_DRIVER_H
#define SIM_DRIVER_H

#include "cuda.h"
#include "machine.h"

enum
{
  SIM_MAX_THREADS = SIM_MAX_WARPS * SIM_LANES, /* In a block.  */
  SIM_REGISTER_FILE = 65536
};

/* Something for a stream to do.  */
struct sim_work
{
  enum
  {
    SIM_COPY,
    SIM_LAUNCH,
    SIM_CALLBACK,
    SIM_AWAIT
  } kind;
  union
  {
    struct
    {
      void *to;
      const void *from;
      size_t size;
      bool from_host;
      void *staged; /* What FROM held when the copy was queued, or NULL.  */
    } copy;
    struct sim_launch launch;
    struct
    {
      sim_callback *function;
      void *data;
    } callback;
    struct sim_event
    {
      struct sim_stream *stream;
      uint64_t count; /* It happens when STREAM has done this much work.  */
    } event;
  };
  struct sim_work *next;
};

/* streams.c  */

/* One lock lets the host's threads at the device one at a time.  */
void sim_lock (void);

/* Release the lock, and return success if OK, or else ERROR.  */
CUresult sim_unlock (bool ok, CUresult error);

/* Return true in a stream's callback, which may not use the device.  */
bool sim_in_callback_p (void);

/* Add WORK to STREAM, or to the default stream if that is NULL.  */
void sim_submit (struct sim_stream *stream, struct sim_work work);

/* Do the work of all streams.  */
void sim_finish_all (void);

/* limits.c  */

/* Return what the driver says to LAUNCH.  */
CUresult sim_check_launch (const struct sim_launch *launch);

/* Return a message if a kernel of MODULE has too much shared memory.  */
const char *sim_check_shared_memory (struct sim_module *module);

/* ptxas.c  */

/* Ask NVIDIA's assembler and linker, if they are there, for the frames and the
   registers of MODULE.  Return their message if they refuse it.  */
const char *sim_assemble (struct sim_module *module);

#endif
