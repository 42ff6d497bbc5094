/* Which bytes of the device's allocations have been written.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_WRITTEN_H
#define SIM_WRITTEN_H

#include "common/memory.h"

/* Keep that record for the new allocation at ADDRESS.  In any other memory all
   bytes count as written.  */
void sim_watch_writes (uint64_t address);

/* Note a store to the SIZE bytes at ADDRESS, which are in bounds.  */
void sim_note_write (uint64_t address, uint64_t size);

/* Note that the host is copying its SIZE bytes at FROM to ADDRESS.  */
void sim_note_host_copy (uint64_t address, const char *from, uint64_t size);

/* Whether none of the SIZE bytes at ADDRESS has been written.  */
bool sim_unwritten_p (uint64_t address, unsigned size);

/* Call this after an allocation that the host has asked for, with true, and
   before its next copy or launch, with false; see written.c.  */
void sim_mark_host_buffers (bool mark);

#endif
