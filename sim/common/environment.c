/* Read variables from the environment, and draw the numbers that a seed stands
   for.  A bad value stops the run.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "common/environment.h"

#include "common/stop.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static uint64_t seed, n_draws;

const char *
sim_variable (const char *name)
{
  const char *value = getenv (name);
  return value && *value ? value : NULL;
}

bool
sim_read_choice (const char *name, const char *no, const char *yes)
{
  const char *value = sim_variable (name);
  if (value && strcmp (value, no) != 0 && strcmp (value, yes) != 0)
    sim_stop ("%s must be %s or %s, not '%s'", name, no, yes, value);
  return value && strcmp (value, yes) == 0;
}

bool
sim_read_seed (const char *name)
{
  const char *value = sim_variable (name);
  if (!value)
    return false;
  errno = 0;
  seed = sim_mix (0, strtoull (value, NULL, 10));
  if (errno != 0 || value[strspn (value, "0123456789")] != '\0')
    sim_stop ("%s must be a number from 0 to %lu, not '%s'", name, UINT64_MAX,
              value);
  return true;
}

uint32_t
sim_random (uint32_t bound)
{
  return (uint32_t) ((sim_mix (seed, n_draws++) >> 32) * bound >> 32);
}
