/* OpenACC loops that exchange values through an array.  N is a multiple of 32.  */

#define REVERSE(level, size, tile)                      \
  _Pragma (#level) for (int i = 0; i < size; i++)       \
    tile[i] = o[g * size + i] + a[i];                   \
  _Pragma (#level) for (int i = 0; i < size; i++)       \
    o[g * size + i] = tile[size - 1 - i];

void
between_lanes (float *o, const float *a, int n, int m)
{
#pragma acc parallel loop gang vector_length(32) copy(o[0:n]) copyin(a[0:64 * m])
  for (int g = 0; g < n / 32; g++)
    {
      float tile[32];
      REVERSE (acc loop vector, 32, tile)
    }
}

void
between_workers (float *o, const float *a, int n, int m)
{
  float tile[16];
#pragma acc parallel loop gang num_workers(4) private(tile) copy(o[0:n]) copyin(a[0:64 * m])
  for (int g = 0; g < n / 16; g++)
    {
      REVERSE (acc loop worker, 16, tile)
    }
}

void
worker_private (float *o, const float *a, int n, int m)
{
#pragma acc parallel loop gang worker num_workers(4) copy(o[0:n]) copyin(a[0:64 * m])
  for (int g = 0; g < n / 32; g++)
    {
      float row[32];
      REVERSE (acc loop vector, 32, row)
    }
}

/* A control: the plugin has nothing to do here.  */
void
plain_openacc (float *o, const float *a, int n, int m)
{
#pragma acc parallel loop gang vector copy(o[0:n]) copyin(a[0:64 * m])
  for (int i = 0; i < n; i++)
    o[i] = o[i] * a[i % 64] + 1;
}
