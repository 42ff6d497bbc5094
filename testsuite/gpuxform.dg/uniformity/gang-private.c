/* Storage that a gang shares has one address, and each gang's own content.  */

#include <gpuxform.h>

void
tiles (int *a, int n, int k)
{
  int tile[16];
#pragma acc parallel loop gang num_workers(4) private(tile) deviceptr(a)
  for (int g = 0; g < n; g++)
    {
#pragma acc loop worker
      for (int i = 0; i < 16; i++)
        tile[i] = a[g + i];
#pragma acc loop worker
      for (int i = 0; i < 16; i++)
        GPUXFORM_SHOW (tile[k]); /* { dg-final { check-record probes . varies {gang} } } */
    }
}
