/* The plugin's own fence costs the uniformity analysis nothing.  */
/* { dg-do link { target nvptx } } */

#include <gpuxform.h>

void
kernel (int *a, int *b)
{
#pragma acc parallel num_gangs(1) copy(a[0 : 32], b[0 : 32])
  {
#pragma acc loop vector /* { dg-final { check-record fences . policy order { target nvptx } } } */
    for (int i = 0; i < 32; i++)
      a[i] = i;
#pragma acc loop vector
    for (int i = 0; i < 32; i++)
      GPUXFORM_SHOW (b[3]); /* { dg-final { check-record probes . lane_stride 0 } } */
  }
}
