/* A fence on one path does not do for the other, nor a relaxed one for any.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    tile[a[0]] = 1;
    if (n > 3)
      __atomic_thread_fence (__ATOMIC_SEQ_CST);
    __atomic_thread_fence (__ATOMIC_RELAXED);
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {exit: fence 1} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 1 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
