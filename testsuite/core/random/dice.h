/* Seeded random numbers, and the hash behind them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_TESTSUITE_DICE_H
#define GX_TESTSUITE_DICE_H

#include <stdbool.h>
#include <stdint.h>

#define LENGTH(array) ((int) (sizeof (array) / sizeof *(array)))

/* C leaves open the order in which arguments are evaluated.  For a seed to
   mean one program under every compiler, no expression may roll twice.  */
struct dice
{
  uint64_t state;
};

/* The finaliser is that of SplitMix64.  */
static inline uint64_t
hash (uint64_t a, uint64_t b)
{
  uint64_t x = a + (b + 1) * UINT64_C (0x9e3779b97f4a7c15);
  x = (x ^ x >> 30) * UINT64_C (0xbf58476d1ce4e5b9);
  x = (x ^ x >> 27) * UINT64_C (0x94d049bb133111eb);
  return x ^ x >> 31;
}

static inline struct dice
make_dice (uint64_t seed)
{
  return (struct dice){ hash (seed, 0) };
}

static inline uint64_t
roll_bits (struct dice *dice)
{
  return hash (dice->state++, 0);
}

/* A number from 0 up to BOUND, which is left out.  */
static inline int
roll (struct dice *dice, int bound)
{
  return (int) ((roll_bits (dice) >> 32) * (uint64_t) bound >> 32);
}

static inline bool
chance (struct dice *dice, int percent)
{
  return roll (dice, 100) < percent;
}

#endif
