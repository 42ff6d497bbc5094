/* What a simulated device tells gpuxform-sim besides its counters.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_EVENTS_H
#define SIM_EVENTS_H

#include "common/names.h"

#include <stdio.h>

/* The variable that names the file for events.  Each is a line of JSON:

       {"event": "to-device", "amount": 4096, "subject": ""}  */
#define SIM_EVENTS_VARIABLE "GPUXFORM_SIM_EVENTS"

enum sim_event_kind
{
  SIM_EVENT_OPEN,        /* libgomp has found the device.  */
  SIM_EVENT_LOAD,        /* It has loaded device code.  */
  SIM_EVENT_TO_DEVICE,   /* It has copied so many bytes.  */
  SIM_EVENT_FROM_DEVICE, /* Likewise.  */
  SIM_EVENT_PROGRESS,    /* The kernel SUBJECT has finished so many percent of
                            its blocks.  */
  SIM_EVENT_RACE,        /* A race has been reported.  */
  SIM_EVENT_UNWRITTEN,   /* So has a read of unwritten memory.  */
  SIM_N_EVENT_KINDS
};

#define SIM_EVENT_NAMES                                                       \
  {                                                                           \
    "open", "load", "to-device", "from-device", "progress", "race",           \
        "unwritten"                                                           \
  }

/* Tell of an event of KIND, if anyone listens.  */
void sim_tell (enum sim_event_kind kind, uint64_t amount);

/* Tell that KERNEL has finished DONE of its COUNT blocks, unless that was done
   a moment ago.  */
void sim_tell_progress (struct sim_text kernel, uint64_t done, uint64_t count);

/* Open PATH to add a line to it.  Other processes wait until it is closed.  */
FILE *sim_open_log (const char *path);
void sim_close_log (FILE *file, const char *path);

#endif
