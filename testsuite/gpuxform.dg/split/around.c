/* The statements before, between and around the nests of a region.  */
/* { dg-do run } */
/* { dg-additional-options "-Wall -Wextra -g -fchecking" } */
#ifndef F
#define SOURCE "../around.c"
#define CASES \
  CASE (prologues) CASE (heads) CASE (loops) CASE (present) CASE (aliases) \
  CASE (locals) CASE (narrow) CASE (idle)
static int global;
static double factor;

#pragma acc routine seq
static int
draw (int *seed)
{
  return ++*seed;
}

#include "inputs/twice.h"
#else

static void
F (prologues) (struct state *s)
{
  int n = s->n, t, u = 1;
  ACC (kernels copy (s[0:1]))
  {
    s->out[0] = 1;
    int k = s->m + 2;
    int w;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      w = k + i, s->a[i] = w;

    /* No gang may see the second assignment before it makes the first.  */
    t = u;
    u = s->m + 7;
    for (int i = 0; i < SIZE; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      s->b[i] = t * 100 + u;

    int p = s->b[2];
    {
      int q = p + s->m;
      {
        ;
        for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
          s->c[i] = p - q;
      }
      s->out[1] = s->c[1];
    }
  }
}

static void
F (heads) (struct state *s)
{
  int n = s->n, m = s->m, k = 2, i;
  unsigned step = m + 1, size = n;
  ACC (kernels copy (s[0:1]))
  {
    for (i = k++; i < SIZE; i++)
      s->a[i] = i;
    for (unsigned u = size - 1; u < size; u -= step) /* { dg-final { check-remark . split-kernels missed {not known when it starts} } } */
      s->x[u] = -1;
    for (unsigned u = size + step; u > step; u -= step) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      s->y[u] = -1;

    /* The call is made once for each row.  */
    ACC (loop independent)
    for (int row = 0; row < n; row++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      {
        int r = draw (&s->b[row]);
        for (int j = 0; j < m; j++)
          s->c[row * m + j] = r;
      }
  }
  s->out[0] = k, s->out[1] = i;
}

static void
F (loops) (struct state *s)
{
  int n = s->n, sum = 0;
  ACC (kernels copy (s[0:1]))
  {
    ACC (loop seq private (sum))
    for (int pass = 0; pass < 3; pass++) /* { dg-final { check-remark . split-kernels missed {on the host} } } */
      {
        sum = 0;
        for (int i = 0; i < n; i++)
          sum += s->a[i];
        for (int i = 0; i < n; i++)
          s->a[i] = (s->a[i] + sum) % 100;
      }
    for (int pass = 0; pass < 5; pass++) /* { dg-final { check-remark . split-kernels missed {on the host} } } */
      {
        for (int i = 0; i < n; i++)
          s->b[i]++;
        if (s->b[0] > 1)
          pass = s->b[0] + 5;
      }
  }
  for (int pass = 0; pass < 5; pass++)
    {
      ACC (kernels copy (s[0:1]))
      {
        for (int i = 0; i < n; i++)
          s->c[i]++;
        pass = s->c[0] + 4;
      }
    }
}

static void
F (scale) (struct state *s, int offload)
{
  int n = s->n;
  (void) offload;
  ACC (kernels present (s[0:1]) if (offload))
  {
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      s->x[i] *= factor;
    factor = 1;
    while (global-- > 3) /* { dg-final { check-remark . split-kernels missed {on the host} } } */
      for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
        factor += s->y[i];
  }
}

/* Only the caller knows that the scalars are on the device.  */
static void
F (present) (struct state *s)
{
  global = 4, factor = 2;
  F (scale) (s, 0);
  ACC (data copy (s[0:1], global, factor))
  {
    ACC (parallel num_gangs (1))
    global = 5, factor = 3;
    F (scale) (s, 1);
  }
  s->out[0] = global, s->out[1] = (int) factor;
}

static void
F (aliases) (struct state *s)
{
  int n = s->n, v = 1, *p = &v;
  ACC (kernels copy (s[0:1], p[0:1]))
  {
    *p = 4;
    s->out[0] = v;
    for (int i = 0; i < n; i++)
      s->x[i] = v;
    v = 9;
    s->out[1] = *p;
  }
}

static void
F (locals) (struct state *s)
{
  int n = s->n, m = s->m;
  ACC (data copy (s[0:1]))
  ACC (kernels default (present))
  {
    int copy[N];
    const int first = s->a[1];
    const int weights[3] = { 1, first, n };
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      copy[i] = s->a[i] + first;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      s->a[i] = copy[n - 1 - i] * weights[i % 3] - first;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      {
        int row[N];
        for (int j = 0; j < m; j++)
          row[j] = s->b[i * N + j] + i;
        for (int j = 0; j < m; j++)
          s->c[i * N + j] = row[m - 1 - j];
      }
  }
}

static void
F (narrow) (struct state *s)
{
  unsigned char c = 3, most = 0;
  short h = -5;
  _Complex double z = 1;
  _Complex float near = 2, one = s->m;
  static _Complex float far;
  int count = 0, after = 0;
  far = 3;
  long bits = -1;
  _Bool any = 0;
  ACC (kernels copy (s[0:1]))
  {
    for (int i = 0; i < SIZE; i++)
      c += s->a[i], h -= s->b[i];
    for (int i = 0; i < SIZE; i++)
      {
        unsigned char v = s->a[i];
        most = v > most ? v : most;
        z += s->x[i];
        bits &= ~(1L << s->b[i]);
      }
    for (int i = 0; i < SIZE; i++)
      any |= s->a[i] == 30;
    for (int i = 0; i < SIZE; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      count++, near += one, after++;
    for (int i = 0; i < SIZE; i++) /* { dg-final { check-remark . split-kernels missed {'far' may not be aligned} } } */
      far += one;
    for (int i = 0; i < 600; i++)
      s->c[(unsigned char) i] += i;
  }
  s->out[0] = c, s->out[1] = h, s->out[2] = most, s->out[3] = (int) z;
  s->out[4] = (int) bits, s->out[5] = any;
  s->out[6] = count + after, s->out[7] = (int) (near + far);
}

/* The optimisers leave the second kernel nothing to do.  */
static void
F (idle) (struct state *s)
{
  int n = s->n, unused __attribute__ ((unused));
  ACC (data copy (s[0:1]))
  ACC (kernels)
  {
    for (int i = 0; i < n; i++)
      s->a[i] = i;
    switch (n)
      {
      case 3:
        unused = 9;
      }
  }
}

#endif
