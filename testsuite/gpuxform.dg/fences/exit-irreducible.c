/* A cycle with two entries is left as a loop is.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8], i = 0;
    if (a[9])
      goto second;
    first:
    tile[a[i]] = i;
    i += a[8];
    second:
    i += a[i];
    if (i < n)
      goto first;
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {after the loop that holds the last writes to tile} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
