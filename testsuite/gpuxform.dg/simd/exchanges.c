/* Values for which the device has no shuffle leave a simd loop word by word. */
/* { dg-do run { target nvptx } } */

#include "lanes.h"

void
last_values (int *a, int offload)
{
#pragma omp target map(a[0 : N]) if (offload)
  {
    int pair[2], side = a[1] & 1;
    struct
    {
      char letters[7];
    } odd;
#pragma omp simd lastprivate(pair, odd)
    for (int i = 0; i < N - 7; i++)
      {
        pair[side] = a[i];
        pair[1 - side] = i;
        for (int k = 0; k < 7; k++)
          odd.letters[k] = a[i] + k;
      }
    a[0] = pair[0], a[1] = pair[1];
    for (int k = 0; k < 7; k++)
      a[2 + k] = odd.letters[k];
  }
}

void
wide_sums (int *a, int offload)
{
#pragma omp target map(a[0 : N]) if (offload)
  {
    _Complex float z = 0;
    __int128 wide = 0;
#pragma omp simd reduction(+ : z, wide)
    for (int i = 0; i < N; i++)
      {
        z += a[i] + i * 1.0fi;
        wide += (__int128) a[i] << 60;
      }
    a[0] = __real__ z, a[1] = __imag__ z, a[2] = wide >> 62;
  }
}

int
main (void)
{
  return differs (last_values) | differs (wide_sums) << 1;
}

/* { dg-final { scan-dump-not fences {runs without lanes} } } */
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
