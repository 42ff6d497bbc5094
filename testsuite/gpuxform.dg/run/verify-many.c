/* More claims than the nvptx assembler keeps comments in a row.  None may be
   lost, and nor may GCC's list of kernels, which is comments too.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-verify" } */

#define TEN(x) x x x x x x x x x x

int
main (void)
{
  int a[32];
#pragma acc parallel loop vector copyout(a)
  for (int i = 0; i < 32; i++)
    {
      volatile int *p = &a[i];
      TEN (TEN (TEN (*p = 1; *p = 2; *p = 3; *p = 4; *p = 5;)))
    }
  return a[31] != 5;
}
/* { dg-final { check-counters {.[0].claims_checked >= 5000} } } */
