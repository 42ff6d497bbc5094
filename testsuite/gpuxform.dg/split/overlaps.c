/* Pointers that may overlap are compared on the device.  */
/* { dg-do run } */
#ifndef F
#define SOURCE "../overlaps.c"
#define CASES \
  CASE (shifts) CASE (members)
#include "inputs/twice.h"
#else

static void
F (add) (int n, int *to, const int *from)
{
  ACC (kernels present (to[0:n], from[0:n]))
  for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {unless its arrays overlap at run time} } } */
    to[i] += from[i];
}

static void
F (stencil) (int n, int m, double to[n][m], double from[n][m])
{
  ACC (kernels present (to[0:n], from[0:n]))
  for (int i = 1; i < n - 1; i++) /* { dg-final { check-remark . split-kernels done {unless its arrays overlap} } } */
    for (int j = m - 2; j > 0; j--) /* { dg-final { check-remark . split-kernels done {collapsed} } } */
      {
        int up = i - 1;
        to[i][j] = from[up][j] - from[i + 1][j + 1];
      }
}

static void
F (multiply) (int n, int m, int *to, const int *matrix, const int *from)
{
  ACC (kernels present (to[0:n], matrix[0:n * m], from[0:m]))
  for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs, unless its arrays overlap} } } */
    {
      int sum = 0;
      for (int j = 0; j < m; j++) /* { dg-final { check-remark . split-kernels done {on vector lanes} } } */
        sum += matrix[i * m + j] * from[j];
      to[i] = sum % 10;
    }
}

static void
F (gather) (int n, int *to, const int *from, const int *where)
{
  ACC (kernels present (to[0:n], from[0:N], where[0:n]))
  for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels missed {'to.i.' may be the same memory as 'from.where} } } */
    to[i] = from[where[i]];
}

/* A store may change the bound.  */
static void
F (bounded) (int *to, const int *limit)
{
  ACC (kernels present (to[0:N], limit[0:1]))
  for (int i = 0; i < *limit; i++) /* { dg-final { check-remark . split-kernels missed {may be the same memory as '.limit'} } } */
    to[i] = 9;
}

static void
F (shifts) (struct state *s)
{
  int n = s->n + 1, m = s->m + 1;
  ACC (data copy (s[0:1]))
  {
    F (add) (n, s->a, s->b);
    for (int shift = -1; shift <= 1; shift++)
      F (add) (n, s->a + N, s->a + N + shift);
    F (add) (n, s->b + n - 1, s->b);
    F (stencil) (n, m, (void *) s->x, (void *) s->y);
    F (stencil) (n, m, (void *) s->y, (void *) s->y);
    F (multiply) (n, m, s->a, s->b, s->c);
    F (multiply) (n, m, s->a, s->b, s->a);
    F (gather) (n, s->c + 1, s->c, s->c + 2 * N);
    F (bounded) (s->a + 20 * N - 3, s->a + 20 * N);
  }
}

static void
F (members) (struct state *s)
{
  union { int words[2 * N]; long pairs[N]; } u = { { 0 } };
  ACC (kernels copy (s[0:1]))
  {
    for (int i = 0; i < s->n; i++) /* { dg-final { check-remark . split-kernels done {on gangs and vector lanes$} } } */
      s->a[i] = s->b[i + 1] + s->m;
    for (int i = 1; i < N; i++) /* { dg-final { check-remark . split-kernels missed {'u.pairs.i.' may be written} } } */
      u.pairs[i] = u.words[2 * i - 2] + 1;
  }
  s->out[0] = u.pairs[N - 1];
}

#endif
