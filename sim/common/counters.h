/* What both devices count, and the line of JSON that each launch writes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_COUNTERS_H
#define SIM_COUNTERS_H

#include "common/names.h"

#include <stdio.h>

/* What is counted for each instruction; see doc/simulator.md.  */
enum sim_counter
{
  SIM_INSTRUCTIONS,
  SIM_ACTIVE_LANES,
  SIM_GLOBAL_REQUESTS,
  SIM_SECTORS,
  SIM_SHARED_REQUESTS,
  SIM_BANK_CONFLICTS,
  SIM_LOCAL_BYTES,
  SIM_STACK_BYTES,
  SIM_REPEATING_LANES,
  SIM_N_COUNTERS
};

#define SIM_COUNTER_NAMES                                                     \
  {                                                                           \
    "instructions", "active_lanes", "global_requests", "sectors",             \
        "shared_requests", "bank_conflicts", "local_bytes", "stack_bytes",    \
        "repeating_lanes"                                                     \
  }

/* The counts of an instruction at LINE of FILE, or of unknown origin if LINE
   is 0.  */
struct sim_tally
{
  struct sim_text file;
  gx_id line;
  uint64_t counts[SIM_N_COUNTERS];
};

/* The record of a launch, while it is being written.  */
struct sim_record
{
  const char *path;
  FILE *file;
  uint64_t totals[SIM_N_COUNTERS];
};

/* Start, at the end of the file PATH, the record of a launch of KERNEL with
   the three sizes of GRID and of BLOCK.  */
struct sim_record sim_begin_record (const char *path, struct sim_text kernel,
                                    const unsigned *grid,
                                    const unsigned *block);

/* Add the COUNT TALLIES of FUNCTION to RECORD, summed by line.  They are in
   the order of its code, and are sorted and overwritten.  */
void sim_record_function (struct sim_record *record, struct sim_text function,
                          struct sim_tally *tallies, gx_id count);

void sim_end_record (struct sim_record *record, uint64_t n_claims_checked);

#endif
