/* The result of a reduction is the same in all lanes, but not a choice that they
   make between it and something else.  The repair would take the lanes from such
   a loop.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -fplugin-arg-gpuxform-verify -fplugin-arg-gpuxform-repair=no" } */

#include <gpuxform.h>

enum { N = 70 };
int a[N], out[3];

void
chosen_later (int key)
{
#pragma omp target map(a, out)
  {
    int sum = 0, found = -1;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < N; i++)
      sum += a[i];
#pragma omp simd
    for (int i = 0; i < N; i++)
      if (a[i] == key)
        found = sum;
    GPUXFORM_SHOW (found); /* { dg-final { check-record probes . varies {lane} } } */
    out[0] = found;
  }
}

void
only_reduced (void)
{
#pragma omp target map(a, out)
  {
    int sum = 0, most = 0, last;
#pragma omp simd reduction(+ : sum) reduction(max : most) lastprivate(last)
    for (int i = 0; i < N; i++)
      {
        sum += last = a[i];
        most = a[i] > most ? a[i] : most;
      }
    GPUXFORM_SHOW (sum); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (most); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (last); /* { dg-final { check-record probes . varies {} } } */
    out[1] = sum + most + last;
  }
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    a[i] = i;
  chosen_later (5);
  only_reduced ();
  return out[1] != N * (N - 1) / 2 + 2 * (N - 1);
}
