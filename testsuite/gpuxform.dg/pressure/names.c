/* The elements of an array that lives in registers go by the array's name.  */

void
sums (float *a, int n)
{
#pragma acc parallel loop gang vector deviceptr(a)
  for (int i = 0; i < n; i++)
    {
      float total[12] = { 0 };
      for (int j = 0; j < n; j++)
#pragma GCC unroll 12
        for (int k = 0; k < 12; k++)
          total[k] = total[k] * a[j] + k;
#pragma GCC unroll 12
      for (int k = 0; k < 12; k++)
        a[k * n + i] = total[k];
    }
}

/* { dg-final { check-json {.functions[0].pressure.peak.values | any(.name == "total" and .registers == 12)} } } */

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */
