/* GCC's fence counts on nvptx.  On amdgcn it waits for nothing.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int tile[8];
    tile[a[0]] = 1;
    __atomic_thread_fence (__ATOMIC_SEQ_CST);
    a[1] = tile[a[2]];
  }
}

/* { dg-final { scan-dump fences {exit: none needed, a fence or barrier follows} { target nvptx } } } */
/* { dg-final { scan-device-assembler {membar\.sys;} { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 0 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 1 { target amdgcn } } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 1 { target amdgcn } } } */
