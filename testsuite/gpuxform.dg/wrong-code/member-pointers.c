/* The members of a structure are mapped one by one, and some are pointers.  */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */

enum { N = 64 };
struct table { double *before; int n; struct { long *after; } inner; };

int
main (void)
{
  double x[N];
  long y[N];
  for (int i = 0; i < N; i++)
    x[i] = i;
  struct table t = { x, N, { y } };
#pragma omp target teams distribute parallel for map(to : t.n, t.before[:N]) map(from : t.inner.after[:N]) /* { dg-final { check-remark . repair done {mapped the members} } } */
  for (int i = 0; i < N; i++)
    t.inner.after[i] = t.before[i] + t.n;

#pragma omp target data map(to : t.n) map(t.inner.after[:N])
#pragma omp target map(to : t.n) map(t.inner.after[:N])
  t.inner.after[0] += t.n;

  /* GCC maps the whole structure here.  */
#pragma omp target map(t.inner.after[:N]) /* { dg-final { check-no-remark . repair } } */
  t.inner.after[1]++;
  return y[0] != 2 * N || y[1] != N + 2 || y[N - 1] != 2 * N - 1
         || t.before != x;
}

/* { dg-final { check-run repair=no stopped { target gcc12 } } } */
