/* In a flat kernel each lane may choose a resource of its own.  */
/* { dg-do link { target nvptx } } */
#include "inputs/flat.h"

void
chosen (float **rows, int *k, float *out, int n, int m)
{
  LOOP (is_device_ptr (rows, k, out))
  for (int i = 0; i < n; i++)
    out[i] = rows[k[i]][0] * rows[k[i]][m]; /* { dg-final { check-record resource_loops . accesses=2 resource {rows[k[i]]} } } */
}

void
common (float **rows, float *out, int n, int m)
{
  LOOP (is_device_ptr (rows, out))
  for (int i = 0; i < n; i++)
    out[i] = rows[m][i]; /* { dg-final { check-no-record resource_loops . } } */
}
