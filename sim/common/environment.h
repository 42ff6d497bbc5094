/* The variables of the environment, and the numbers that a seed stands for.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SIM_ENVIRONMENT_H
#define SIM_ENVIRONMENT_H

#include <stdbool.h>
#include <stdint.h>

/* Return the value of the variable NAME, or NULL if it is unset or empty.  */
const char *sim_variable (const char *name);

/* Return true if the variable NAME is YES, and false if it is NO or unset.  */
bool sim_read_choice (const char *name, const char *no, const char *yes);

/* Take the seed from the variable NAME.  Return false if that is unset.  */
bool sim_read_seed (const char *name);

/* Return the next number below BOUND of the sequence that the seed names.  */
uint32_t sim_random (uint32_t bound);

/* Return HASH with VALUE added to what it stands for.  */
static inline uint64_t
sim_mix (uint64_t hash, uint64_t value)
{
  hash = (hash + value + 1) * UINT64_C (0x9e3779b97f4a7c15);
  hash = (hash ^ hash >> 32) * UINT64_C (0xd6e8feb86659fd93);
  return hash ^ hash >> 32;
}

#endif
