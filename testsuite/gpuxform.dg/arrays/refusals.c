/* The arrays that stay in memory, and why.  */
/* { dg-do link { target nvptx } } */

#define FILL(a, n) for (int k = 0; k < n; k++) a[k] = x[i + k] * x[k]
#define FOLD(a, n) for (int k = 1; k < n; k++) x[i] = x[i] * a[k] + a[n - 1 - k]

void
refusals (int *x, int n)
{
#pragma acc parallel loop deviceptr(x)
  for (int i = 0; i < n; i++)
    {
      int data[20]; /* { dg-final { check-remark . promote-arrays missed {depends on more than loop counters} } } */
      FILL (data, 20);
      x[i] += data[x[i] & 15];

      int open[20]; /* { dg-final { check-remark . promote-arrays missed {iterations is not constant} } } */
      FILL (open, n);
      FOLD (open, 20);

      int rolled[20]; /* { dg-final { check-remark . promote-arrays missed {a directive limits} } } */
#pragma GCC unroll 1
      FILL (rolled, 20);
      FOLD (rolled, 20);

      int large[65]; /* { dg-final { check-no-remark . promote-arrays } } */
      FILL (large, 65);
      FOLD (large, 65);

      int deep[40]; /* { dg-final { check-remark . promote-arrays missed {too much code} } } */
      FILL (deep, 40);
      for (int a = 0; a < 40; a++)
        for (int b = 0; b < 40; b++)
          deep[a] += deep[b] * x[a + b];
      x[i] += deep[7];
    }

  /* A block of 1,024 threads leaves each 64 registers.  */
#pragma acc parallel loop gang worker vector num_workers(32) deviceptr(x)
  for (int i = 0; i < n; i++)
    {
      int first[20]; /* { dg-final { check-remark . promote-arrays done unrolled } } */
      int second[40]; /* { dg-final { check-remark . promote-arrays missed {too few registers} } } */
      FILL (first, 20);
      FILL (second, 40);
      FOLD (first, 20);
      FOLD (second, 40);
    }
}

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */
