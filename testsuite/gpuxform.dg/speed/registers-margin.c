/* No finding for a kernel whose estimate is within the margin of the
   threshold, for one that a directive fits to 1,024 threads, or for one that
   keeps 64 floats across calls of its own routine.  */
/* { dg-do link { target nvptx } } */
/* The tiles overlap, which is nothing to the registers.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */

#define EACH(k, count) _Pragma ("GCC unroll 16") for (int k = 0; k < count; k++)
#define TILE(SIZE)                                                            \
  for (int t = 0; t < n; t++)                                                 \
    {                                                                         \
      float sum[SIZE][SIZE];                                                  \
      EACH (i, SIZE) EACH (j, SIZE) sum[i][j] = 0;                            \
      for (int k = 0; k < n; k++)                                             \
        EACH (i, SIZE) EACH (j, SIZE)                                         \
          sum[i][j] += a[(t + i) * n + k] * a[k * n + t + j];                 \
      EACH (i, SIZE) EACH (j, SIZE) c[(t + i) * n + j] = sum[i][j];           \
    }

void
near (int n, const float *restrict a, float *restrict c)
{
#pragma acc parallel loop gang vector deviceptr(a, c)
  TILE (9)
}

void
bounded (int n, const float *restrict a, float *restrict c)
{
#pragma acc parallel loop gang worker vector num_workers(32) deviceptr(a, c)
  TILE (12)
}

#pragma acc routine seq
__attribute__ ((noinline)) float
mean (float a, float b)
{
  return (a + b) / 2;
}

void
with_calls (int n, float *x)
{
#pragma acc parallel loop gang vector deviceptr(x)
  for (int t = 0; t < n; t++)
    {
      float v[8][8];
      EACH (i, 8) EACH (j, 8) v[i][j] = x[t * 64 + i * 8 + j];
      for (int k = 0; k < n; k++)
        EACH (i, 8) EACH (j, 8) v[i][j] = mean (v[i][j], v[j][7 - i]);
      EACH (i, 8) EACH (j, 8) x[t * 64 + i * 8 + j] = v[i][j];
    }
}

int
main (void)
{
  return 0;
}

/* { dg-final { check-json {[.functions[] | select(.pressure.registers > 128) | .name | split(".")[0]] | sort == ["bounded", "near"]} } } */
/* { dg-final { check-json {all(.findings[]; .check != "register-pressure" or .threshold != 128)} } } */
