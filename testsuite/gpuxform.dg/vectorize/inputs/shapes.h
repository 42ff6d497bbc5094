/* Loops that the three tests of shapes vectorise, or must leave right.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "twice.h"

#define FOR for (int i = 0; i < n; i++)

KERNEL (triad) { LOOP () FOR a[i] = b[i] + 2 * f[i]; }
KERNEL (widths) { LOOP () FOR c[i] += x[i], l[i] += x[i] * 3L, y[i] = c[i] >> 2; }
KERNEL (conditional) { LOOP () FOR if (x[i] > 0) a[i] = b[i] * b[i]; else y[i] = i; }
KERNEL (downward) { LOOP () for (int i = n - 1; i >= 0; i--) x[i] += i; }
KERNEL (stepped) { LOOP () for (int i = 1; i <= n; i += 3) a[i] -= b[i - 1]; }
KERNEL (variable_step) { int step = n % 3 + 1; LOOP () for (int i = 0; i < n; i += step) x[i] = i; }
KERNEL (long_counter) { LOOP () for (long i = -5; i < n - 5; i++) l[i + 5] = i; }
KERNEL (unsigned_counter) { LOOP () for (size_t i = 0; i < (size_t) n; i++) f[i] += 1; }
KERNEL (high_counter) { LOOP () for (long i = 1L << 40; i < (1L << 40) + n; i++) x[i - (1L << 40)] = i; }
KERNEL (same_array) { LOOP () FOR { double *from = n % 2 ? a : b; a[i] = from[i] + 1; } }
KERNEL (gather) { LOOP () FOR a[i] = b[y[i]]; }
KERNEL (scatter) { LOOP () FOR a[y[i]] = b[i]; }
KERNEL (modulus) { int m = n / 5 + 1; LOOP () FOR a[i] = b[i % m] + i / m; }
KERNEL (negative_modulus) { int m = n / 5 + 1; LOOP () for (int i = -n / 2; i < n / 2; i++) x[i + n / 2] = i % m * 100 + i / m; }
KERNEL (masked_counter) { LOOP () for (int i = -n / 2; i < n / 2; i++) x[i + n / 2] = (i & 31) * 100 + (i >> 5); }

KERNEL (wide_products) { LOOP () FOR l[i] = (l[i] + x[i]) * (y[i] - 1000); }
KERNEL (wide_product) { unsigned long p = 1; LOOP (reduction (* : p)) FOR p *= l[i] | 1; results[0] = p >> 32; }
KERNEL (bit_counts) { LOOP () FOR y[i] = __builtin_popcount (x[i]); }
KERNEL (negated_zeros) { LOOP () FOR a[i] = -b[i], f[i] = -f[i]; }
KERNEL (quotients) { LOOP () FOR a[i] /= b[i] + 0.3, f[i] = 1 / (f[i] + 0.1f); }
KERNEL (remainders) { LOOP () FOR if (x[i]) y[i] = y[i] * -1000003 / x[i] + y[i] % 7 + (i + 4000000000u) % x[i]; }
KERNEL (wrapping_index) { unsigned from = n > 9 ? -9 : 0; LOOP () FOR if (from + i < SIZE) x[from + i] = i; }
KERNEL (byte_index) { LOOP () FOR a[i] = b[(unsigned char) (200 + i)] + b[128 + (signed char) (n - i)]; }
KERNEL (cut_index) { long from = n ? (1L << 31) - 9 : 0; LOOP () for (long i = 0; i < n; i++) { int j = from + i; if (j < 0) y[j + (1L << 31)] = x[i]; } }
KERNEL (misaligned) { typedef int loose __attribute__ ((aligned (1), may_alias)); LOOP () for (int i = 0; i < n / 4; i++) x[i] = ((loose *) c)[i]; }
KERNEL (columns) { LOOP () for (int i = 0; i < n % 70; i++) for (int k = 1; k < 20; k++) x[k * 70 + i] += x[k * 70 + i - 70]; }

KERNEL (table)
{
  int squares[256];
  for (int i = 0; i < 256; i++)
    squares[i] = i * i;
  LOOP () FOR x[i] = squares[y[i] & 255];
}

KERNEL (sums)
{
  double sum = 0.5;
  float single = 1;
  int count = 3;
  long wide = 0;
  LOOP (reduction (+ : sum, single, count, wide))
  FOR sum += a[i] * b[i], single += f[i], count += x[i] > 0, wide += l[i];
  results[0] = sum, results[1] = single, results[2] = count, results[3] = wide;
}

KERNEL (extremes)
{
  int least = 1000, most = -1000, all = -1, parity = 0;
  LOOP (reduction (min : least) reduction (max : most) reduction (& : all) reduction (^ : parity))
  FOR
    {
      least = least < x[i] + 60 ? least : x[i] + 60;
      most = most > x[i] - 60 ? most : x[i] - 60;
      all &= y[i] | 0x1001, parity ^= y[i];
    }
  results[0] = least, results[1] = most, results[2] = all, results[3] = parity;
}

KERNEL (conditional_sum)
{
  double sum = 0, product = 1;
  LOOP (reduction (+ : sum) reduction (* : product))
  FOR if (x[i] > 48) sum += a[i], product *= 2;
  results[0] = sum, results[1] = product;
}

KERNEL (collapsed)
{
  int m = n / 11;
  LOOP (collapse (2))
  for (int i = 0; i < 11; i++)
    for (int j = 1; j <= m; j++)
      a[i * m + j] = b[i * m + j - 1] + i;
}

KERNEL (collapsed_sum)
{
  int m = n / 12, sum = 0;
  LOOP (collapse (3) reduction (+ : sum))
  for (int i = 0; i < 3; i++)
    for (int j = 4; j > 0; j--)
      for (int k = 0; k < m; k += 2)
        sum += x[(i * 4 + j - 1) * m + k] * (j + k);
  results[0] = sum;
}

KERNEL (collapsed_constant)
{
  LOOP (collapse (2))
  for (int i = 0; i < n / 128; i++)
    for (int j = 0; j < 128; j++)
      x[i * 128 + j] = i - j;
}

KERNEL (narrow_index)
{
  long m = n / 5 + 1, high = __INT_MAX__ - 20;
  LOOP ()
  for (long k = 0; k < n; k++)
    l[k] = (int) (k % m + high) + k / m;
}

KERNEL (inner_loop)
{
  LOOP ()
  FOR
    {
      double sum = 0;
      for (int k = 0; k < n % 7; k++)
        sum += b[i + k];
      a[i] = sum;
    }
}

KERNEL (local_array)
{
  LOOP ()
  FOR
    {
      int own[4];
      own[0] = i, own[1] = 2 * i, own[2] = x[i], own[3] = 7;
      own[y[i] & 3] += 5;
      x[i] = own[i & 3];
    }
}

KERNEL (private_array)
{
  int own[2];
  LOOP (private (own))
  FOR
    {
      int *p = own + n % 2;
      *p = i;
      y[i] = 0;
      x[i] = own[n & 1] + own[n % 2];
    }
}

KERNEL (atomic)
{
  LOOP ()
  FOR
    {
      ATOMIC
      x[i % 4] += i;
    }
}

#ifndef _OPENACC
KERNEL (last)
{
  int i = -1, value = -1;
  LOOP (lastprivate (i, value))
  for (i = 0; i < n + 1; i++)
    value = x[i] + i, y[i] = value;
  results[0] = i, results[1] = value;
}

KERNEL (last_of_nest)
{
  int i, j, m = n / 3 + 1;
  double value = 0;
  LOOP (collapse (2) lastprivate (i, j, value))
  for (i = 0; i < 3; i++)
    for (j = 0; j < m; j++)
      value = a[i * m + j] + j;
  results[0] = i, results[1] = j, results[2] = value;
}

KERNEL (pointer) { LOOP () for (int *p = x; p < x + n; p++) *p += 1; }
KERNEL (chunks) { LOOP (schedule (static, 100)) FOR x[i] += y[i]; }
KERNEL (dynamic) { LOOP (schedule (dynamic, 70)) FOR x[i] += y[i]; }
#endif

int
main (void)
{
  int wrong = DIFFERS (triad) | DIFFERS (widths) | DIFFERS (conditional)
              | DIFFERS (downward) | DIFFERS (stepped) | DIFFERS (variable_step)
              | DIFFERS (long_counter) | DIFFERS (unsigned_counter)
              | DIFFERS (high_counter) | DIFFERS (same_array) | DIFFERS (gather)
              | DIFFERS (scatter) | DIFFERS (modulus)
              | DIFFERS (negative_modulus) | DIFFERS (masked_counter)
              | DIFFERS (table) | DIFFERS (sums) | DIFFERS (extremes)
              | DIFFERS (conditional_sum) | DIFFERS (collapsed)
              | DIFFERS (collapsed_sum) | DIFFERS (collapsed_constant)
              | DIFFERS (narrow_index) | DIFFERS (quotients)
              | DIFFERS (remainders) | DIFFERS (wrapping_index)
              | DIFFERS (byte_index) | DIFFERS (cut_index)
              | DIFFERS (misaligned) | DIFFERS (columns)
              | DIFFERS (wide_products) | DIFFERS (wide_product)
              | DIFFERS (bit_counts) | DIFFERS (negated_zeros)
              | DIFFERS (inner_loop) | DIFFERS (local_array)
              | DIFFERS (private_array) | DIFFERS (atomic);
#ifndef _OPENACC
  wrong |= DIFFERS (last) | DIFFERS (last_of_nest) | DIFFERS (pointer)
           | DIFFERS (chunks) | DIFFERS (dynamic);
#endif
  return wrong != 0;
}
