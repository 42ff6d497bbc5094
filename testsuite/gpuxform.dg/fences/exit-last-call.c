/* The fence survives a call that was to be a tail call.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

#pragma acc routine seq
__attribute__ ((noipa)) void
put (int *to, const int *from)
{
  *to = *from;
}

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    put (tile, a); /* { dg-final { check-record fences . policy exit } } */
  }
}

/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
