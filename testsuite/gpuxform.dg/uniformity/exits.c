/* Loop exits, with the control flow exactly as written.
   { dg-do link { target nvptx } }
   { dg-options "-O0" } */

#include <gpuxform.h>

void
exits (int *a, int n, int m)
{
#pragma acc parallel loop vector copy(a[0 : n])
  for (int i = 0; i < n; i++)
    {
      int j = 0, invariant, how;
      do
        invariant = n * m + 1;
      while (a[++j] != i);
      GPUXFORM_SHOW (invariant); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (j); /* { dg-final { check-record probes . varies {lane} reason {/^is read after the divergent loop exit at exits.c:16/} } } */

      /* Constants meet from a uniform exit and a divergent one.  */
      for (j = 0;; j++)
        if (j == m)
          {
            how = 1;
            break;
          }
        else if (a[j] == i)
          {
            how = 2;
            break;
          }
      GPUXFORM_SHOW (how); /* { dg-final { check-record probes . varies {lane} } } */

      /* A counter is read in the loop after an exit from two.  */
      int outer;
      for (outer = 0;; outer++)
        for (int inner = 0; inner < m; inner++)
          if (a[outer + inner] == i)
            goto found;
    found:
      for (j = 0; j < m; j++)
        {
          GPUXFORM_SHOW (outer); /* { dg-final { check-record probes . varies {lane} } } */
          GPUXFORM_SHOW (j); /* { dg-final { check-record probes . varies {} } } */
        }
    }
}

void
irreducible (int *a, int n, int m)
{
#pragma acc parallel loop vector copy(a[0 : n])
  for (int i = 0; i < n; i++)
    {
      int together = 0, apart = 0;
      if (m & 1)
        goto second;
    first:
      together++;
    second:
      GPUXFORM_SHOW (together); /* { dg-final { check-record probes . varies {} } } */
      if (together < m)
        goto first;

      if (i & 1)
        goto fourth;
    third:
      apart++;
    fourth:
      GPUXFORM_SHOW (apart); /* { dg-final { check-record probes . varies {lane} } } */
      if (apart < m)
        goto third;
    }
}

/* { dg-final { scan-dump uniformity {"X" j_\d+[^\n]*\n    ;; use of j_\d+ after a divergent exit varies: lane} } }
   { dg-final { scan-dump-not uniformity {;; use of invariant} } }
   { dg-final { scan-dump-times uniformity {;; Irreducible cycle at} 1 } } */
