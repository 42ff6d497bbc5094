/* The scalars of split regions keep the values of a run in order.  */
/* { dg-do run } */
#ifndef F
#define SOURCE "../scalars.c"
#define CASES \
  CASE (finals) CASE (reductions) CASE (present) CASE (queues)
#include "inputs/twice.h"
#else

static int F (global);

static void
F (finals) (struct state *s)
{
  int n = s->n, *a = s->a, last = -1, either = -1, maybe = -1, found = 0;
  int dead, carried = 1, k = 0;
  ACC (kernels copy (a[0:SIZE]))
  {
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      {
        last = a[i];
        if (last & 1)
          either = 1, dead = 2;
        else
          either = i, dead = 3;
        F (global) = dead;
        a[i] = dead * either;
      }
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels missed {'maybe' may be used after the loop} } } */
      if (a[i] > 9)
        maybe = i;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      if (a[i] > 30)
        found = 1;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels missed {'carried' carries a value} } } */
      a[i] = carried = (carried + a[i]) % 50;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels missed {'k' carries a value} } } */
      a[i] += k++;
  }
  s->out[0] = last, s->out[1] = either, s->out[2] = maybe, s->out[3] = found;
  s->out[4] = n ? F (global) : 0;
}

static void
F (reductions) (struct state *s)
{
  int n = s->n, m = s->m, *a = s->a, bits = 0, most = -1, count = 0;
  double *x = s->x, sum = 1, product = 1, least = 99;
  short narrow = 0;
  _Bool all = 1;
  ACC (kernels copy (a[0:SIZE], x[0:SIZE]))
  {
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      for (int j = 0; j < m; j++) /* { dg-final { check-remark . split-kernels done {collapsed} } } */
        {
          sum -= x[i * m + j];
          bits ^= a[j] << i % 8;
          least = __builtin_fmin (least, x[i + j] + 2);
        }
    ACC (loop reduction (max:most) reduction (&&:all) reduction (+:narrow))
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      {
        if (a[i] > most)
          most = a[i];
        all = all && a[i] < 30;
        narrow += a[i];
        product *= i % 9 ? 1 : 2;
      }
    ACC (loop independent)
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      if (a[i] > most / 2)
        {
          ACC (atomic)
          count++;
        }
  }
  int all_out[] = { sum, bits, least, most, all, narrow, product, count };
  memcpy (s->out, all_out, sizeof all_out);
}

/* The device's copy of a scalar is the one that counts.  */
static void
F (present) (struct state *s)
{
  int n = s->n, *a = s->a, total = 0, scale = 1;
  ACC (data copy (a[0:SIZE], total, scale))
  {
    ACC (parallel present (scale) num_gangs (1))
    scale = 3;
    ACC (kernels)
    if (scale > 2)
      for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
        total += a[i] * scale;
  }
  s->out[0] = total;
}

static void
F (queues) (struct state *s)
{
  int n = s->n, *restrict a = s->a, *restrict b = s->b, sum = 0, calls = 0;
  ACC (data copy (a[0:SIZE]))
  {
    for (int round = 1; round < 3; round++)
      ACC (kernels async (1))
      {
        for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
          a[i] += round;
        for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
          sum += a[i];
      }
    ACC (kernels copy (b[0:SIZE]) wait (1) async (2) if (++calls))
    {
      for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
        b[i] += a[n - i];
      for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
        b[i + n] = b[i] + 1;
    }
    ACC (wait (2))
  }
  ACC (kernels copy (b[0:SIZE]) if (n > 3) num_gangs (3) vector_length (64))
  for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
    b[i]++;
  s->out[0] = sum, s->out[1] = calls > 1;
}

#endif
