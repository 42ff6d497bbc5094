/* Rows whose length may exceed their stride are compared on the device.  */
/* { dg-do run } */
/* { dg-additional-options "-Wall -Wextra -g -fchecking" } */
#ifndef F
#define SOURCE "../rows.c"
#define CASES \
  CASE (strides) CASE (others)
#include "inputs/twice.h"
#else

static void
F (rows) (int n, int m, int stride, int *to, const int *from)
{
  ACC (kernels deviceptr (to, from))
  for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs and vector lanes, unless its arrays or its iterations overlap} } } */
    for (int j = 0; j < m; j++) /* { dg-final { check-remark . split-kernels done {collapsed} } } */
      to[i * stride + j] = (to[i * stride + j] * 3 + from[j] + i) % 1000;
}

static void
F (strides) (struct state *s)
{
  int n = s->n / 2, m = s->m, *a = s->a, *b = s->b;
  ACC (data copy (a[0:SIZE], b[0:SIZE]))
  ACC (host_data use_device (a, b))
  {
    for (int stride = m - 1; stride <= m + 1; stride++)
      F (rows) (n, m, stride, a + N, b), F (rows) (n, m, -stride, a + 20 * N, b);
    F (rows) (n, m, 0, a, b);
    F (rows) (n, m, N, a, a + 3);
  }
}

static void
F (others) (struct state *s)
{
  int n = s->n / 2, m = s->m, stride = m + 1;
  ACC (kernels copy (s[0:1]))
  {
    for (int i = n; i > 0; i -= 2) /* { dg-final { check-remark . split-kernels done {unless its iterations overlap} } } */
      s->a[i * m] += i;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {unless its iterations overlap} } } */
      for (int j = 0; j < m; j++)
        s->b[i * stride + j] = s->b[i * stride + j + 2] + 1;
    for (int i = 1; i < n; i++) /* { dg-final { check-remark . split-kernels missed {may be written} } } */
      for (int j = 0; j < m; j++)
        s->c[i * stride + j] = s->c[(i - 1) * stride + j] + j;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels missed {may be written} } } */
      for (int j = 0; j < 2 * i; j++)
        s->x[i * stride + j] = i;
    for (int k = 0; k < n / 5; k++) /* { dg-final { check-remark . split-kernels done {unless its iterations overlap} } } */
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < m; j++)
          s->y[(k * n + i) * n + j] = k - i;
  }
}

#endif
