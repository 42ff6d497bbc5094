/* Kernels that hand nothing over unordered get no fence on nvptx.  */
/* { dg-do link { target nvptx } } */

void
saxpy (float *x, float *y, float s, int n)
{
#pragma acc parallel loop copy(y[0 : n]) copyin(x[0 : n])
  for (int i = 0; i < n; i++)
    y[i] += s * x[i];
}

/* The lanes meet at the test of the outer loop.  */

void
rows (float *a, int n)
{
#pragma acc parallel loop gang copy(a[0 : n * n])
  for (int i = 0; i < n; i++)
#pragma acc loop vector
    for (int j = 0; j < 100; j++)
      a[i * n + j] += j;
}

/* What one lane writes is ordered by GCC, and the others' array is never used
   again.  */

void
apart (float *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    float factors[8];
    volatile float unread[32];
    factors[n] = a[0];
#pragma acc loop vector
    for (int i = 0; i < 32; i++)
      unread[i] = factors[i & 7];
    a[1] = 0;
  }
}

/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 0 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 0 { target nvptx } } } */
/* { dg-final { scan-dump fences {none needed, GCC orders it before the fork} } } */
/* { dg-final { scan-dump fences {write to unread[^\n]*\n  order: none needed, no other thread uses it unordered} } } */

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */
