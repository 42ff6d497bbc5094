/* The loops of loops.c in CUDA, with a grid-stride loop, as they take any size.  */

#define KERNEL(name) extern "C" __global__ void name (float *o, const float *a, int n, int m)
#define LOOP(i, from, to) \
  for (int i = from + blockIdx.x * blockDim.x + threadIdx.x; i < to; i += gridDim.x * blockDim.x)

KERNEL (triad)
{
  int third = n / 3;
  LOOP (i, 0, third)
    o[i] = o[third + i] + m * o[2 * third + i];
}

__device__ double dot_result;

KERNEL (dot)
{
  int half = n / 2;
  double sum = 0;
  LOOP (i, 0, half)
    sum += o[i] * o[half + i];
  for (int distance = 16; distance; distance /= 2)
    sum += __shfl_down_sync (0xffffffff, sum, distance);
  if (threadIdx.x % 32 == 0)
    atomicAdd (&dot_result, sum);
}

KERNEL (stencil)
{
  int rows = n / 2 / 256, half = n / 2;
  LOOP (k, 0, (rows - 2) * 254)
    {
      int i = 1 + k / 254, j = 1 + k % 254;
      const float *at = o + half + i * 256 + j;
      o[i * 256 + j] = at[-1] + at[1] + at[-256] + at[256];
    }
}

KERNEL (histogram)
{
  int bins = 64 * m;
  LOOP (i, bins, n)
    atomicAdd (&o[(int) (o[i] * bins) % bins], 1);
}

KERNEL (library)
{
  LOOP (i, 0, n)
    o[i] = fmax (sqrt ((double) o[i]), exp ((double) -o[i]));
}
