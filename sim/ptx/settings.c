/* Read the simulator's variables from the environment.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "settings.h"
#include "program.h"

#include <pthread.h>

struct sim_settings sim_settings;

const char sim_simulator_name[] = "ptxsim";

static void
read_all (void)
{
  const char *counters = sim_variable ("PTXSIM_COUNTERS");
  if (counters && strcmp (counters, "0") != 0)
    sim_settings.counters = counters;
  sim_settings.races = sim_read_choice ("PTXSIM_RACES", "0", "1");
  sim_settings.global = sim_read_choice ("PTXSIM_GLOBAL", "0", "1");
  sim_settings.ptxas = sim_variable ("PTXSIM_PTXAS");
  sim_settings.cache = sim_variable ("PTXSIM_CACHE");

  sim_settings.seeded = sim_read_seed ("PTXSIM_SEED");
  sim_settings.loose_joins = sim_read_choice ("PTXSIM_JOINS", "firm", "loose");
  if (sim_settings.loose_joins && !sim_settings.seeded)
    sim_stop ("PTXSIM_JOINS=loose needs PTXSIM_SEED");
  if (sim_read_choice ("PTXSIM_ASYNC", "immediate", "deferred"))
    sim_settings.async = SIM_DEFERRED;
  else if (sim_settings.seeded && !sim_variable ("PTXSIM_ASYNC"))
    sim_settings.async = SIM_AT_RANDOM;
}

void
sim_read_settings (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, read_all);
}
