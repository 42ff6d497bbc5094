/* A pointer that may be shared counts as shared.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

/* GCC 12 for amdgcn cannot choose between the array itself and a pointer.  */
#pragma acc routine seq
__attribute__ ((noipa)) int *
second (int *array)
{
  return array + 1;
}

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    int *p = n > 3 ? second (tile) : a;
    p[a[0]] = 1; /* { dg-final { check-record fences . policy exit } } */
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {write to tile or global memory \(may be shared\)} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
