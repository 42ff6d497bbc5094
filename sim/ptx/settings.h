/* What the environment asks of the simulator; see doc/simulator.md.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_SETTINGS_H
#define SIM_SETTINGS_H

#include "common/environment.h"

/* When the work in a stream is done.  */
enum sim_async
{
  SIM_IMMEDIATE,
  SIM_DEFERRED,
  SIM_AT_RANDOM
};

struct sim_settings
{
  const char *counters; /* A file, or NULL.  */
  bool races;           /* Check shared memory.  */
  bool global;          /* Check global memory.  */
  bool seeded;
  bool loose_joins; /* Even a join of the whole warp may be passed.  */
  enum sim_async async;
  const char *ptxas, *cache; /* NULL for the defaults.  */
};

/* They are read by cuInit.  */
extern struct sim_settings sim_settings;

/* Fill SIM_SETTINGS, once.  A bad value stops the run.  */
void sim_read_settings (void);

#endif
