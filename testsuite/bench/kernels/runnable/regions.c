/* OpenACC that stock GCC runs on one thread, or with its lanes apart at -O3.  */

#include <math.h>

void
kernels_sweep (float *o, const float *a, int n, int m)
{
  int rows = n / 2 / 256, half = n / 2;
  float largest = 0;
#pragma acc kernels copy(o[0:n])
  {
#pragma acc loop independent
    for (int i = 1; i < rows - 1; i++)
#pragma acc loop independent
      for (int j = 1; j < 255; j++)
        o[i * 256 + j] = o[half + i * 256 + j - 256] + o[half + i * 256 + j + 256];
    for (int i = 0; i < half; i++)
      largest = fmaxf (largest, o[i]);
    for (int i = 0; i < half; i++)
      o[i] /= largest;
  }
}

void
two_paths (float *o, const float *a, int n, int m)
{
#pragma acc parallel loop gang vector copy(o[0:n]) copyin(a[0:64 * m])
  for (int i = 0; i < n; i++)
    {
      float x = o[i], sum = 0;
      for (int k = 0; k < m; k++)
        {
          float term = a[k];
          if (x < term)
            term = term / (1 + x);
          sum += term;
        }
      o[i] = sum;
    }
}
