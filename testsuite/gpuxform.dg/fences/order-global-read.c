/* The lanes only read global memory, which the first one then overwrites.  */
/* { dg-do link { target nvptx } } */

void
check_and_clear (int *a)
{
#pragma acc parallel num_gangs(1) vector_length(32) copy(a[0 : 32])
  {
#pragma acc loop vector /* { dg-final { check-record fences . reason {/they read global memory/} } } */
    for (int i = 0; i < 32; i++) /* { dg-final { check-remark .-1 fences done {added a fence before the lanes join} } } */
      if (a[i] < 0)
        __builtin_trap ();
    a[5] = -1;
  }
}

/* A shuffle orders no memory, and OUT may point into A.  */

void
sums (float *a, float *out, int n)
{
#pragma acc parallel loop gang copy(a[0 : n * n], out[0 : n])
  for (int i = 0; i < n; i++)
    {
      float sum = 0;
#pragma acc loop vector reduction(+ : sum) /* { dg-final { check-record fences . reason {/they read global memory/} } } */
      for (int j = 0; j < n; j++)
        sum += a[i * n + j];
      out[i] = sum;
    }
}

/* { dg-final { scan-device-assembler {#APP\s+bar.warp.sync} } } */
