/* GCC itself ends a simd loop with a warp barrier.  */

void
kernel (float *a)
{
#pragma omp target map(a[0 : 64])
  {
#pragma omp simd
    for (int i = 0; i < 64; i++)
      a[i] = i;
    a[0] = a[63];
  }
}

/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 0 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 0 { target amdgcn } } } */
/* { dg-final { scan-dump fences {order: none needed, a fence or barrier follows} { target nvptx } } } */
