/* At -O0 amdgcn tests twice for the one worker that runs, through copies.
   { dg-options "-O0" } */

#include <gpuxform.h>

void
rows (int *a, int n, int t)
{
#pragma acc parallel loop worker num_workers(4) copy(a[0 : n])
  for (int w = 0; w < n; w++)
    {
      GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (w); /* { dg-final { check-record probes . varies {worker} } } */
      int loaded = a[w];
      int sum = loaded + t;
      GPUXFORM_SHOW (sum - loaded); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (sum + loaded); /* { dg-final { check-record probes . varies {worker} } } */
    }
}
