/* What belongs to a lane around an OpenMP simd loop, as GCC compiles it.
   { dg-do link { target nvptx } }
   { dg-additional-options "-fplugin-arg-gpuxform-repair=no -fplugin-arg-gpuxform-no-warn=private-race" } */
#include <gpuxform.h>

#pragma omp declare target
__attribute__ ((noipa)) void
put (int *where, int value)
{
  *where = value;
}

/* Called from a simd loop, it has a frame for each lane.  */
__attribute__ ((noipa)) int
callee (int i)
{
  int own;
  put (&own, i);
  GPUXFORM_SHOW (own); /* { dg-final { check-record probes . varies /lane/ } } */
  return own;
}

__attribute__ ((noipa)) int
search (const int *a, int n, int key)
{
  int found = -1;
#pragma omp simd
  for (int i = 0; i < n; i++)
    if (a[i] == key)
      found = i;
  GPUXFORM_SHOW (found); /* { dg-final { check-record probes . varies {lane} reason {/the simd loop at simd-frames.c:27$/} } } */
  return found;
}
#pragma omp end declare target

void
frames (int *a, int n, int k)
{
#pragma omp target simd map(a[0 : n])
  for (int i = 0; i < n; i++)
    {
      GPUXFORM_SHOW (callee (i)); /* { dg-final { check-record probes . varies /lane/ } } */
      int in_body[8] = { 0 };
      in_body[k & 7] = i;
      GPUXFORM_SHOW (in_body[k >> 3]); /* { dg-final { check-record probes . varies {lane} lane_stride null } } */
    }

  /* Nothing makes the lanes equal again after the search.  */
#pragma omp target map(a[0 : n])
  GPUXFORM_SHOW (search (a, n, k)); /* { dg-final { check-record probes . varies {lane} } } */
}

void
clauses (int *a, int n)
{
#pragma omp target map(a[0 : n])
  {
    int sum = 0, most = 0, last = 0, all = 1;
#pragma omp simd reduction(+ : sum) reduction(max : most) reduction(&& : all) lastprivate(last)
    for (int i = 0; i < n; i++)
      {
        last = a[i];
        sum += last;
        most = last > most ? last : most;
        all = all && last;
      }
    GPUXFORM_SHOW (sum + most + last + all); /* { dg-final { check-record probes . varies {} } } */
  }
}
/* { dg-final { check-no-record branches 59 origin=user } } */
