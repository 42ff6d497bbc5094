/* A write in one arm is fenced in that arm.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    if (n > 3)
      tile[a[0]] = 1; /* { dg-final { check-record fences . policy exit } } */
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {where all paths from the last writes to tile meet} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
