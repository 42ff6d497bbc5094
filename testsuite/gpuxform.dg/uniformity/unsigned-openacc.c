/* An unsigned counter, on vectors whose length is a power of two or is not.
   { dg-do link { target nvptx } } */

void
fill (float *a, unsigned n)
{
#pragma acc parallel loop gang vector vector_length(128) deviceptr(a)
  for (unsigned i = 0; i < n; i++)
    a[i] = 1; /* { dg-final { check-record accesses . bytes=4 kind=store lane_stride 4 } } */
#pragma acc parallel loop gang vector vector_length(96) deviceptr(a)
  for (unsigned i = 0; i < n; i++)
    a[i] = 1; /* { dg-final { check-record accesses . bytes=4 kind=store lane_stride null } } */
}
