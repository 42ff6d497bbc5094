/* Read the simulator's variables from the environment, and draw the numbers
   that a seed stands for.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "settings.h"
#include "program.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

struct sim_settings sim_settings;

static uint64_t seed, n_draws;

/* Return the value of the variable NAME, or NULL if it is unset or empty.  */
static const char *
value_of (const char *name)
{
  const char *value = getenv (name);
  return value && *value ? value : NULL;
}

/* Return true if the variable NAME is YES, and false if it is NO or unset.  */
static bool
read_choice (const char *name, const char *no, const char *yes)
{
  const char *value = value_of (name);
  if (value && strcmp (value, no) != 0 && strcmp (value, yes) != 0)
    sim_stop ("%s must be %s or %s, not '%s'", name, no, yes, value);
  return value && strcmp (value, yes) == 0;
}

static void
read_seed (void)
{
  const char *value = value_of ("PTXSIM_SEED");
  if (!value)
    return;
  errno = 0;
  seed = sim_mix (0, strtoull (value, NULL, 10));
  if (errno != 0 || value[strspn (value, "0123456789")] != '\0')
    sim_stop ("PTXSIM_SEED must be a number from 0 to %lu, not '%s'",
              UINT64_MAX, value);
  sim_settings.seeded = true;
}

static void
read_all (void)
{
  const char *counters = value_of ("PTXSIM_COUNTERS");
  if (counters && strcmp (counters, "0") != 0)
    sim_settings.counters = counters;
  sim_settings.races = read_choice ("PTXSIM_RACES", "0", "1");
  sim_settings.ptxas = value_of ("PTXSIM_PTXAS");
  sim_settings.cache = value_of ("PTXSIM_CACHE");

  read_seed ();
  sim_settings.loose_joins = read_choice ("PTXSIM_JOINS", "firm", "loose");
  if (sim_settings.loose_joins && !sim_settings.seeded)
    sim_stop ("PTXSIM_JOINS=loose needs PTXSIM_SEED");
  if (read_choice ("PTXSIM_ASYNC", "immediate", "deferred"))
    sim_settings.async = SIM_DEFERRED;
  else if (sim_settings.seeded && !value_of ("PTXSIM_ASYNC"))
    sim_settings.async = SIM_AT_RANDOM;
}

void
sim_read_settings (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, read_all);
}

uint32_t
sim_random (uint32_t bound)
{
  return (uint32_t) ((sim_mix (seed, n_draws++) >> 32) * bound >> 32);
}
