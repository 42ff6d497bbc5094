/* The stride of each access, through all that the loop optimisers do.
   { dg-do link { target nvptx } } */

#include <gpuxform.h>

struct point { float x, y, z; };

void
flat (float *a, float *b, struct point *p, int *index, int n, unsigned u)
{
#pragma acc parallel loop gang vector deviceptr(a, b, p, index)
  for (int i = 0; i < n; i++)
    {
      float sum = a[i]; /* { dg-final { check-record accesses . bytes=4 kind load lane_stride 4 } } */
      sum += a[2 * i + 1]; /* { dg-final { check-record accesses . bytes=4 lane_stride 8 } } */
      sum += a[n - i]; /* { dg-final { check-record accesses . bytes=4 lane_stride -4 } } */
      sum += p[i].y; /* { dg-final { check-record accesses . bytes=4 lane_stride 12 } } */
      sum += a[i * n]; /* { dg-final { check-record accesses . bytes=4 lane_stride symbolic } } */
      sum += a[n]; /* { dg-final { check-record accesses . bytes=4 lane_stride 0 varies {} } } */
      sum += a[(long) i << 3]; /* { dg-final { check-record accesses . bytes=4 lane_stride 32 } } */
      sum += a[i * i]; /* { dg-final { check-record accesses . bytes=4 lane_stride null varies {gang lane} } } */
      int j = index[i];
      sum += a[j]; /* { dg-final { check-record accesses . bytes=4 lane_stride null } } */

      /* These wrap.  */
      sum += a[i + u]; /* { dg-final { check-record accesses . bytes=4 lane_stride null } } */
      sum += a[(int) (i + 3 * u)]; /* { dg-final { check-record accesses . bytes=4 lane_stride null } } */
      sum += a[(unsigned char) (i * 16)]; /* { dg-final { check-record accesses . bytes=4 lane_stride null } } */
      GPUXFORM_SHOW (i + u); /* { dg-final { check-record probes . lane_stride null } } */
      GPUXFORM_SHOW ((float) i); /* { dg-final { check-record probes . lane_stride null } } */
      GPUXFORM_SHOW (3 * i - n); /* { dg-final { check-record probes . lane_stride 3 } } */
      GPUXFORM_SHOW (&p[i]); /* { dg-final { check-record probes . lane_stride 12 } } */
      b[i] = sum; /* { dg-final { check-record accesses . bytes=4 kind store lane_stride 4 } } */
    }
}

/* An access under a condition keeps its 32-bit index, which becomes an unsigned
   induction variable.  */

void
nested (float *image, const float *limit, int rows, int columns)
{
#pragma acc parallel loop gang deviceptr(image, limit)
  for (int row = 0; row < rows; row++)
#pragma acc loop vector
    for (int column = 0; column < columns; column++)
      if (limit[column] > 0)
        {
          image[row * columns + column] = 0; /* { dg-final { check-record accesses . bytes=4 lane_stride 4 } } */
          image[column * rows + row] = 1; /* { dg-final { check-record accesses . bytes=4 lane_stride symbolic } } */
        }
}

#pragma acc routine seq
__attribute__ ((noipa)) void
clear_column (float *a, int column, int n)
{
  for (int j = 0; j < n; j++)
    if (a[j] > 0)
      a[j * n + column] = 0; /* { dg-final { check-record accesses . bytes=4 lane_stride 4 } } */
}

#pragma acc routine seq
__attribute__ ((noipa)) void
clear_wrapped (float *a, int column, int n)
{
  for (int j = 0; j < n; j++)
    if (a[j] > 0)
      a[j * n + column] = 0; /* { dg-final { check-record accesses . bytes=4 lane_stride null } } */
}

void
through_calls (float *a, int n, unsigned u)
{
#pragma acc parallel loop vector deviceptr(a)
  for (int i = 0; i < n; i++)
    {
      clear_column (a, i, n);
      clear_wrapped (a, i + u, n);
    }
}

/* { dg-final { scan-dump uniformity {= \(int\) ivtmp[^\n]*;; varies: gang lane, stride 1} } } */
