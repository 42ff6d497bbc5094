/* The levels, the collapse and the forms of the loops in split regions.  */
/* { dg-do run } */
#ifndef F
#define SOURCE "../nests.c"
#define CASES \
  CASE (levels) CASE (forms) CASE (control)
#include "inputs/twice.h"
#else

static void
F (levels) (struct state *s)
{
  int n = s->n, m = s->m;
  int *restrict a = s->a, *restrict b = s->b, *restrict c = s->c;
  ACC (kernels copy (a[0:SIZE], b[0:SIZE], c[0:SIZE]))
  {
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {'i' on gangs and vector lanes$} } } */
      for (int j = 0; j < m; j++) /* { dg-final { check-remark . split-kernels done {collapsed .*'j'.*; the lanes run along it} } } */
        c[i * m + j] = a[i * m + j] + 1;
    for (int j = 0; j < n; j++) /* { dg-final { check-remark . split-kernels done {'j' on gangs and vector lanes; the lanes run} } } */
      for (int i = 0; i < m; i++)
        b[i * n + j] += i;
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {'i' on gangs$} } } */
      {
        int sum = 0;
        for (int j = 0; j < m; j++) /* { dg-final { check-remark . split-kernels done {'j' on vector lanes} } } */
          sum += a[i * m + j] * b[j];
        c[i] = sum;
      }
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {'i' on gangs and vector lanes} } } */
      {
        int sum = 0;
        for (int j = 0; j < 3; j++) /* { dg-final { check-remark . split-kernels missed {it has only 3 iterations} } } */
          sum += c[3 * i + j];
        a[i] = sum;
      }
    for (int i = 1; i < n; i++) /* { dg-final { check-remark . split-kernels missed {is written at i = \d+ and read as 'b.* at i =} } } */
      for (int j = 0; j < m; j++) /* { dg-final { check-remark . split-kernels done {'j' on vector lanes} } } */
        b[i * m + j] += b[(i - 1) * m + j];
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {'i' on gangs} } } */
      for (int j = 0; j <= i; j++)
        a[i * n + j] += j;
  }
}

static void
F (forms) (struct state *s)
{
  int n = s->n, m = s->m, *a = s->a, i, j = 5;
  unsigned char small;
  size_t wide;
  ACC (kernels copy (a[0:SIZE]))
  {
    for (i = n; i > m; i -= 3) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      a[i]++;
    for (small = 2; small < 200; small++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      a[small] += 2;
    for (wide = 0; wide != (size_t) n; ++wide) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      a[wide] *= 2;
    for (unsigned u = n; u > 0; u--) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      a[u - 1] += u;
    for (int k = -5; k < n; k += m + 1) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      a[k + 5] += 3;
    for (int k = 0; k < n; k++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      for (j = k; j < m; j += 2)
        a[k * m + j]--;
    ACC (loop independent)
    for (int *p = a; p < a + n; p++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      *p += 4;
    ACC (loop independent tile (4, 4))
    for (int k = 0; k < n; k++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      for (int l = m; l > 0; l--)
        a[k * N + l] += l;
    ACC (loop seq)
    for (int k = 0; k < n; k++) /* { dg-final { check-remark . split-kernels missed {its directive says 'seq'} } } */
      a[k] += 5;
  }
  s->out[0] = i, s->out[1] = j, s->out[2] = small, s->out[3] = wide;
}

ACC (routine seq)
static int
F (twice) (int v)
{
  return 2 * v;
}

ACC (routine vector)
static void
F (clear) (int *row, int n)
{
  ACC (loop vector)
  for (int j = 0; j < n; j++)
    row[j] = j;
}

static void
F (control) (struct state *s)
{
  int n = s->n, *restrict a = s->a, *restrict b = s->b, steps = 0, error;
  ACC (kernels copy (a[0:SIZE], b[0:SIZE]))
  {
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels missed {a jump leaves the loop} } } */
      {
        if (a[i] > 28)
          break;
        a[i]++;
      }
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      {
        if (a[i] & 1)
          continue;
        switch (b[i])
          {
          case 1:
            a[i] = 0;
            break;
          default:
            a[i]++;
          }
      }
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels missed {the call of 'twice' may have side effects} } } */
      a[i] = F (twice) (a[i]);
    ACC (loop independent)
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {'i' on gangs$} } } */
      F (clear) (b + i * N, F (twice) (9));
    if (a[2] > 100)
      goto done;
    do
      {
        error = 0;
        for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
          error += a[i] /= 2;
        if (b[0]++ > 3)
          break;
        steps++;
      }
    while (error > 10);
  done:
    ACC (loop independent)
    for (int i = 1; i < n; i++) /* { dg-final { check-remark . split-kernels missed {'b.i.' is written at i = 1 and read} } } */
      b[i] += b[i - 1]; /* { dg-warning {says independent, but its iterations share b} } */
  }
  s->out[0] = steps;
}

#endif
