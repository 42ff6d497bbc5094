/* A write in a loop with no exit never reaches the end.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    volatile int tile[8];
    if (n > 3)
      for (;;)
        tile[a[0]]++;
  }
}

/* { dg-final { scan-dump fences {exit: none needed, every path traps or loops for ever} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 0 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 0 { target amdgcn } } } */
