/* The branches of the lanes' own loop are scheduling branches.  */
/* { dg-do link { target nvptx } } */

double
dot (double *a, double *b, int n)
{
  double sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(a[:n], b[:n])
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

int
last (int *a, unsigned long n, int m)
{
  int x;
#pragma omp target teams distribute parallel for collapse(2) lastprivate(x) map(a[:n * m])
  for (unsigned long i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      x = a[i * m + j]++;
  return x;
}

void
clamp (float *a, int n)
{
#pragma omp target teams distribute parallel for map(a[:n])
  for (int i = 0; i < n; i++)
    if (a[i] < 0) /* { dg-final { check-record findings . check=divergent-branch cause {/a\[i\].*the parallel loop/} } } */
      a[i] = 0;
}

/* { dg-final { check-json {[.remarks[] | select(.pass == "flatten" and .done)] | length == 3} } } */
/* { dg-final { check-json {.findings | length == 1} } } */
/* { dg-final { check-json {[.functions[].branches[] | select(.origin == "user")] | length == 1} } } */
/* { dg-final { check-json {[.functions[].branches[] | select(.varies | index("lane")) | .origin] | unique == ["scheduling", "user"]} } } */
