/* Unsigned counters, whose lanes wrap together or may not.
   { dg-do run { target nvptx } }
   { dg-options "-O2 -fopenmp -fplugin-arg-gpuxform-verify" } */

float a[200];

__attribute__ ((noipa)) void
fill (unsigned first, unsigned n)
{
#pragma omp target teams distribute parallel for
  for (unsigned i = 0; i < n; i++)
    a[i] = 1; /* { dg-final { check-record accesses . bytes=4 kind=store lane_stride 4 } } */
#pragma omp target teams distribute parallel for
  for (unsigned i = 0; i < n; i++)
    a[i + first] = 1; /* { dg-final { check-record accesses . bytes=4 kind=store lane_stride null } } */
}

int
main (void)
{
  fill (3, 100);
}
