/* Stock GCC 12 crashes on these nests for amdgcn.  */
/* { dg-do run { target amdgcn } } */
/* { dg-final { check-run -O0 right } } */

enum { N = 70 };

int
main (void)
{
  static int a[N][N];
  volatile int size = N;
  int n = size;
#pragma omp target teams distribute parallel for collapse(2) map(a)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      a[i][j] += i - j;
#pragma omp target teams distribute parallel for simd collapse(2) map(a)
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++)
      a[i][j] += i - j;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      if (a[i][j] != i - j)
        return 1;
  return 0;
}
