/* A private variable whose address escapes does not spoil the others.
   { dg-do link { target nvptx } }
   { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" } */

#include <gpuxform.h>

#pragma omp declare target
int *kept;

__attribute__ ((noipa)) void
keep (int *p)
{
  kept = p;
}
#pragma omp end declare target

void
f (int n)
{
  int x, table[4];
#pragma omp target simd private(x, table)
  for (int i = 0; i < n; i++)
    {
      x = table[0] = table[1] = table[2] = table[3] = n;
      keep (&x);
      table[n & 3] = 5;
      GPUXFORM_SHOW (table[n >> 2 & 3]); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (x); /* { dg-final { check-record probes . varies /lane/ } } */
    }
}
