/* Two kernels that look parallel, and are slow.

     gcc -O2 -fopenacc -fplugin=gpuxform.so -fplugin-arg-gpuxform-report slow.c

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdlib.h>

static void
sum_rows (float *sum, const float *a, int n)
{
#pragma acc parallel loop copyin(a[0 : n * n]) copyout(sum[0 : n])
  for (int i = 0; i < n; i++)
    {
      float s = 0;
      for (int j = 0; j < n; j++)
        s += a[i * n + j];
      if (s > 0)
        sum[i] = s;
    }
}

static void
scale (float *a, const float *sum, int n)
{
#pragma acc parallel loop gang copy(a[0 : n]) copyin(sum[0 : n])
  for (int i = 0; i < n; i++)
    a[i] /= sum[i];
}

int
main (void)
{
  enum { N = 256 };
  static float a[N * N], sum[N];
  for (int i = 0; i < N * N; i++)
    a[i] = 1;
  sum_rows (sum, a, N);
  scale (a, sum, N);
  return a[0] == 1.0f / N ? EXIT_SUCCESS : EXIT_FAILURE;
}
