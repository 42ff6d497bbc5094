/* The cure that the check names, also for more bytes than GCC sets aside beside
   a call.  */
/* { dg-do run { target nvptx } } */

#include "lanes.h"

void
named (int *a, int offload)
{
  int table[100];
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload) private(table)
  for (int i = 0; i < N; i++)
    {
      for (int k = 0; k < 100; k++)
        table[k] = a[i] + k;
      a[i] = table[a[i] % 100];
    }
}

int
main (void)
{
  return differs (named);
}

/* { dg-final { check-no-record findings * check=private-race } } */
/* { dg-final { scan-dump fences {400 bytes are set aside for each lane} } } */
/* { dg-final { check-run stock stopped } } */
