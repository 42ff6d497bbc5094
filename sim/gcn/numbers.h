/* Views of a register's bits as numbers, for the tables of instructions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GCN_NUMBERS_H
#define GCN_NUMBERS_H

#include <stdint.h>

union gcn_bits
{
  uint64_t wide;
  uint32_t narrow;
  double twice;
  float single;
};

static inline int64_t
i32 (uint64_t bits)
{
  return (int32_t) bits;
}

static inline float
f32 (uint64_t bits)
{
  return (union gcn_bits){ .narrow = (uint32_t) bits }.single;
}

static inline double
f64 (uint64_t bits)
{
  return (union gcn_bits){ .wide = bits }.twice;
}

static inline uint64_t
of32 (float value)
{
  return (union gcn_bits){ .single = value }.narrow;
}

static inline uint64_t
of64 (double value)
{
  return (union gcn_bits){ .twice = value }.wide;
}

#endif
