/* Teams with parallel regions of their own.  Each row or tile has 1,024 numbers.  */

#include <omp.h>

void
matrix_vector (float *o, const float *a, int n, int m)
{
  int length = 64 * m;
#pragma omp target teams distribute map(o[0:n]) map(to: a[0:64 * m])
  for (int i = 0; i < n / length; i++)
    {
      float sum = 0;
#pragma omp parallel for reduction(+ : sum)
      for (int j = 0; j < length; j++)
        sum += o[i * length + j] * a[j];
      o[i * length] = sum / length;
    }
}

void
transposition (float *o, const float *a, int n, int m)
{
#pragma omp target teams distribute thread_limit(256) map(o[0:n])
  for (int base = 0; base <= n - 1024; base += 1024)
    {
      float tile[32][33];
#pragma omp parallel
      {
        int me = omp_get_thread_num (), step = omp_get_num_threads ();
        for (int i = me; i < 1024; i += step)
          tile[i / 32][i % 32] = o[base + i];
#pragma omp barrier
        for (int i = me; i < 1024; i += step)
          o[base + i] = tile[i % 32][i / 32];
      }
    }
}

void
tree_sum (float *o, const float *a, int n, int m)
{
#pragma omp target teams distribute thread_limit(256) map(o[0:n])
  for (int base = 0; base <= n - 1024; base += 1024)
    {
      float sums[512];
#pragma omp parallel
      {
#pragma omp for
        for (int i = 0; i < 512; i++)
          sums[i] = o[base + i] + o[base + 512 + i];
        for (int half = 256; half; half /= 2)
#pragma omp for
          for (int i = 0; i < half; i++)
            sums[i] += sums[half + i];
      }
      o[base] = sums[0] / 1024;
    }
}
