/* Lanes exchange data through a gang's array.  */

#ifndef LANES
#define LANES 32
#endif

void
between_lanes (float *a, int n)
{
#pragma acc parallel loop gang vector_length(LANES) copy(a[0 : n * 32])
  for (int g = 0; g < n; g++)
    {
      float tile[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        tile[i] = a[g * 32 + i];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        a[g * 32 + i] = tile[31 - i];
    }
}
