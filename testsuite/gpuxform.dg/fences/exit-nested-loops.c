/* The fence stands after the outermost loop.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    for (int i = 0; i < n; i++)
      for (int j = 0; j < a[i]; j++)
        tile[a[j]] += i;
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {after the loop that holds the last writes to tile} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
