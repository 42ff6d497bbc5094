/* The optimisers copy a probe into the arms of a branch, and into the
   iterations of an unrolled loop.  One record speaks for the source line.
   { dg-do link { target nvptx } }
   { dg-options "-O3 --param max-jump-thread-duplication-stmts=100 -fplugin-arg-gpuxform-reconverge=no" } */

#include <gpuxform.h>

#pragma acc routine seq
__attribute__ ((noipa)) void
effect (int what)
{
}

void
copies (int *a, int n)
{
#pragma acc parallel loop vector copy(a[0 : n])
  for (int i = 0; i < n; i++)
    {
      int kind = 1;
      if (a[i] > 0)
        effect (0), kind = 2;
      GPUXFORM_SHOW (kind); /* { dg-final { check-record probes . varies {lane} lane_stride null } } */
      if (kind == 2)
        effect (1);
    }
#pragma acc parallel loop vector
  for (int i = 0; i < n; i++)
    {
      for (int j = 0; j < 3; j++)
        GPUXFORM_SHOW (j); /* { dg-final { check-record probes . varies {} } } */
    }
}

/* { dg-final { scan-dump-times uniformity {\[23:7\] __asm__[^\n]*;; probe uniform} 2 } }
   { dg-final { check-json {[.functions[].probes[].line] == [23, 31]} } } */
