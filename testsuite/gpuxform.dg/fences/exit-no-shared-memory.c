/* Global memory needs no fence at the end.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    a[a[0]] = n;
  }
}

/* { dg-final { scan-dump fences {no fences are needed} } } */
/* { dg-final { scan-dump fences {exit: none needed, no shared write is pending} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 0 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 0 { target amdgcn } } } */
