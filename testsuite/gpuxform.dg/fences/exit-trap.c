/* A write before a trap needs no fence, and does not move the other.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    volatile int tile[8];
    if (n > 3)
      {
        tile[a[0]] = 1;
        __builtin_trap ();
      }
    tile[a[1]] = 2; /* { dg-final { check-record fences . policy exit } } */
  }
}

/* { dg-final { scan-dump fences {exit: none needed, every path traps or loops for ever} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
