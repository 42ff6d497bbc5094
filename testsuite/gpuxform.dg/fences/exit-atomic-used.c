/* The thread has waited for an atomic whose result it uses.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-fences=exit" } */

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int count, old;
#pragma acc atomic capture
    old = count++;
    a[1] = old;
  }
}

/* { dg-final { scan-dump fences {write to count \(shared\)[^\n]*__atomic_[^\n]*\n  exit: none needed, the thread waits for it} } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(exit\)} 0 } } */
/* { dg-final { scan-device-assembler-times {membar\.cta;} 0 { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {s_waitcnt vmcnt\(0\) lgkmcnt\(0\)} 0 { target amdgcn } } } */
