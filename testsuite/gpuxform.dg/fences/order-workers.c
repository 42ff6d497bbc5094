/* Workers exchange data.  Their barrier orders it on nvptx, but not on amdgcn.
 */
/* { dg-do run } */
/* GCC would copy a barrier for the remainder of a vectorised loop.
   { dg-additional-options "-fplugin-arg-gpuxform-vectorize=no" } */

void
between_workers (float *a, int n)
{
  float tile[16];
#pragma acc parallel loop gang num_workers(4) private(tile) copy(a[0 : n * 16])
  for (int g = 0; g < n; g++)
    {
#pragma acc loop worker /* { dg-final { check-record fences . policy order { target amdgcn } } } */
      for (int i = 0; i < 16; i++)
        tile[i] = a[g * 16 + i];
#pragma acc loop worker /* { dg-final { check-record fences . policy order { target amdgcn } } } */
      for (int i = 0; i < 16; i++)
        a[g * 16 + i] = tile[15 - i];
    }
}

int
main (void)
{
  float a[48];
  for (int i = 0; i < 48; i++)
    a[i] = i;
  between_workers (a, 3);
  return a[0] != 15 || a[47] != 32;
}

/* { dg-final { check-run fences=none {race {no s_waitcnt before the barrier}} { target amdgcn && gcc12 } } }
   Later versions wait for each store to LDS.  */
/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 0 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 2 { target amdgcn } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)\n(?:\s*[;.][^\n]*\n)*\s*s_barrier} 2 { target amdgcn } } } */
/* { dg-final { scan-dump fences {write to a buffer of GCC's[^\n]*\n  order: none needed, the thread waits for it} { target amdgcn } } } */

/* The same with vectors, as by default.
   { dg-final { check-run vectorize=yes right { target amdgcn } } }
   { dg-final { check-run {vectorize=yes fences=none} {race {no s_waitcnt before the barrier}} { target amdgcn && gcc12 } } } */
