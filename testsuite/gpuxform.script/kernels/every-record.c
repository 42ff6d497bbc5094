/* A program whose JSON report has a record of each kind.  */

#include <gpuxform.h>

typedef float v4 __attribute__ ((vector_size (16)));

#pragma acc routine seq
__attribute__ ((noinline)) static void
bump (float *x)
{
  *x += 1;
}

void
everything (float *a, float **rows, int n)
{
#pragma acc parallel loop gang deviceptr(a, rows)
  for (int g = 0; g < n; g++)
    {
      float tile[64];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        {
          v4 sum = { 0 };
          for (int j = 0; j < n; j++)
            sum = sum * a[i * 8] + ((v4 *) a)[j];
          float x = sum[0] + sum[3];
          GPUXFORM_SHOW (i);
          if (x < 0)
            bump (&x);
          tile[2 * i] = x + rows[i][0];
        }
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        a[g * 32 + i] = tile[62 - 2 * i];
    }
#pragma acc parallel loop gang deviceptr(a)
  for (int i = 0; i < n; i++)
    a[i] += 1;
#pragma acc parallel loop gang worker num_workers(16) deviceptr(a)
  for (int g = 0; g < n; g++)
    {
      float row[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        row[i] = a[i];
      a[g] = row[g & 31];
    }
}
