/* Sums of products of unknown integers, as in n * m - 2 * n + 1.

   These are polynomials for work on a whole unit: there may be any number of
   unknowns, and an operation is a short loop.  A sum never changes.  A null
   one is unknown, and so is one that would overflow or grow too large; every
   operation passes that on.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GX_CORE_SUMS_H
#define GX_CORE_SUMS_H

#include "core/arena.h"

#define GX_MAX_FACTORS 4

/* COEFFICIENT times some atoms, which the user numbers from 1.  They descend,
   and a zero ends them.  */
struct gx_summand
{
  int64_t coefficient;
  gx_id atoms[GX_MAX_FACTORS];
};

/* The summands descend by their atoms, so a constant is last.  */
struct gx_sum
{
  int count;
  const struct gx_summand *at;
};

extern const struct gx_sum gx_zero_sum;

const struct gx_sum *gx_constant_sum (struct gx_arena *arena, int64_t value);
const struct gx_sum *gx_atom_sum (struct gx_arena *arena, gx_id atom);

/* Return A + FACTOR * B; A + VALUE; and A * B.  */
const struct gx_sum *gx_add_sums (struct gx_arena *arena,
                                  const struct gx_sum *a, int64_t factor,
                                  const struct gx_sum *b);
const struct gx_sum *gx_offset_sum (struct gx_arena *arena,
                                    const struct gx_sum *a, int64_t value);
const struct gx_sum *gx_multiply_sums (struct gx_arena *arena,
                                       const struct gx_sum *a,
                                       const struct gx_sum *b);

/* Return A / DIVISOR, if that divides each coefficient.  */
const struct gx_sum *gx_divide_sum (struct gx_arena *arena,
                                    const struct gx_sum *a, int64_t divisor);

/* Write A as Q * ATOM + *REST, where *REST lacks ATOM, and return Q.  */
const struct gx_sum *gx_split_sum (struct gx_arena *arena,
                                   const struct gx_sum *a, gx_id atom,
                                   const struct gx_sum **rest);

/* Return A with VALUE in place of ATOM.  */
const struct gx_sum *gx_replace_atom (struct gx_arena *arena,
                                      const struct gx_sum *a, gx_id atom,
                                      const struct gx_sum *value);

/* If A is a constant, set *VALUE to it and return true.  */
bool gx_constant_sum_p (const struct gx_sum *a, int64_t *value);

/* Whether A and B are known, and equal.  */
bool gx_same_sum_p (const struct gx_sum *a, const struct gx_sum *b);

/* Return 1 or -1 if A has summands, and all have that sign; otherwise 0.  */
int gx_sign_of_sum (const struct gx_sum *a);

/* Run the statement that follows with ATOM set to each factor in SUM.  */
/* NOLINTBEGIN(bugprone-macro-parentheses): ATOM is declared.  */
#define GX_FOR_EACH_ATOM(ATOM, SUM)                                           \
  for (gx_id ATOM, ATOM##_at = 0; ATOM##_at < (SUM)->count * GX_MAX_FACTORS;  \
       ATOM##_at++)                                                           \
    if ((ATOM = (SUM)                                                         \
                    ->at[ATOM##_at / GX_MAX_FACTORS]                          \
                    .atoms[ATOM##_at % GX_MAX_FACTORS]))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
