/* PHIs at joins, and uses after loops, as the optimisers leave them.
   { dg-do link { target nvptx } } */

#include <gpuxform.h>

#pragma acc routine seq
__attribute__ ((noipa)) void
effect (void)
{
}

void
shapes (int *a, int n, int m)
{
#pragma acc parallel loop vector copy(a[0 : n])
  for (int i = 0; i < n; i++)
    {
      int chosen = 1, same = 1, j, k;
      if (a[i] > 0) /* { dg-final { check-record branches . origin=user varies {lane} reason {/^depends on a\[i\] at joins.c:19, which depends on .*the vector loop at joins.c:15$/} } } */
        effect (), chosen = m;
      GPUXFORM_SHOW (chosen); /* { dg-final { check-record probes . varies {lane} reason {/chosen by the branch at joins.c:19/} } } */

      if (m > 3) /* { dg-final { check-record branches . origin=user varies {} reason null } } */
        {
          same = n;
          if (a[i] > 7)
            effect ();
        }
      GPUXFORM_SHOW (same); /* { dg-final { check-record probes . varies {} } } */

      for (j = 0; a[j] != i; j++)
        GPUXFORM_SHOW (j); /* { dg-final { check-record probes . varies {} control {lane} } } */
      GPUXFORM_SHOW (j); /* { dg-final { check-record probes . varies {lane} } } */

      for (k = 0; k * k < m; k++)
        {
          effect ();
          if (a[k] == i)
            goto skipped;
        }
      GPUXFORM_SHOW (k); /* { dg-final { check-record probes . varies {} } } */
    skipped:;
    }
}

/* { dg-final { scan-dump uniformity {;; Loop at <bb \d+> has a divergent exit, <bb \d+> to <bb \d+>: lane} } }
   { dg-final { scan-dump uniformity {j_\d+ = PHI [^\n]*;; uniform} } }
   { dg-final { scan-dump uniformity {\n  \[19:\d+\] if [^\n]*;; user branch varies: lane\n} } }
   { dg-final { scan-dump uniformity {<bb \d+>:  ;; under divergent control: lane} } } */
