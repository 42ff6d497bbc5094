/* A routine runs on the axes of its callers, and on those that it forks.  */

#include <gpuxform.h>

#pragma acc routine vector
__attribute__ ((noipa)) int
total (const int *row, int n)
{
  int sum = 0;
  GPUXFORM_SHOW (row); /* { dg-final { check-record probes . varies {gang} } } */
#pragma acc loop vector reduction(+ : sum)
  for (int i = 0; i < n; i++)
    {
      GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} } } */
      sum += row[i]; /* { dg-final { check-record accesses . kind load lane_stride 4 { target nvptx } } } */
    }
  return sum;
}

void
totals (const int *a, int *out, int n)
{
#pragma acc parallel loop gang copyin(a[0 : n * n]) copyout(out[0 : n])
  for (int g = 0; g < n; g++)
    {
      out[g] = total (a + g * n, n);
      GPUXFORM_SHOW (out[g]); /* { dg-final { check-record probes . varies {gang} } } */
    }
}

void
alone (int *a)
{
#pragma acc serial copy(a[0 : 1]) /* { dg-prune-output "using .vector_length" } */
  {
    int old;
#pragma acc atomic capture
    old = a[0]++;
    GPUXFORM_SHOW (old); /* { dg-final { check-record probes . varies {} } } */
  }
}
