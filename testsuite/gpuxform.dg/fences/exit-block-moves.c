/* memcpy and memset write.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    if (n > 3)
      __builtin_memcpy (tile, a, n);
    else
      __builtin_memset (tile, 0, n);
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {write to tile \(shared\): __builtin_memcpy} } } */
/* { dg-final { scan-dump fences {write to tile \(shared\): __builtin_memset} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
