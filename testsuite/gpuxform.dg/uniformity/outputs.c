/* What a callee writes through a pointer to a lane's own variable.
   { dg-do run { target nvptx } }
   { dg-options "-O2 -fplugin-arg-gpuxform-verify" } */

#include <gpuxform.h>

#define ROUTINE _Pragma ("acc routine seq") __attribute__ ((noipa)) void

ROUTINE
both (int a, int b, int *first, int *second)
{
  *first = a * 3;
  *second = b + 1;
}

ROUTINE
passes_on (int a, int b, int *first, int *second)
{
  both (b, a, second, first);
}

ROUTINE
maybe (int condition, int *out)
{
  if (condition)
    *out = 5;
}

ROUTINE
counts (int n, int *out)
{
  int spare;
  for (int k = 0; k * k < n; k++)
    both (k, k, out, &spare);
}

ROUTINE
at (int index, int *out)
{
  out[index & 1] = 7;
}

int
main (int argc, char **argv)
{
  int n = argc + 9;
#pragma acc parallel loop vector
  for (int i = 0; i < 40; i++)
    {
      int a, b, c, d, e = 0, f = 0, g = i, h[2] = { 0 }, j[2] = { 0 };
      both (n, i, &a, &b);
      GPUXFORM_SHOW (a); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (b); /* { dg-final { check-record probes . varies {lane} reason {/vector loop/} } } */
      passes_on (i, n, &c, &d);
      GPUXFORM_SHOW (c); /* { dg-final { check-record probes . varies {lane} } } */
      GPUXFORM_SHOW (d); /* { dg-final { check-record probes . varies {} } } */
      maybe (n, &e);
      GPUXFORM_SHOW (e); /* { dg-final { check-record probes . varies {} } } */
      maybe (i, &f);
      GPUXFORM_SHOW (f); /* { dg-final { check-record probes . varies {lane} } } */
      maybe (n - 10, &g);
      GPUXFORM_SHOW (g); /* { dg-final { check-record probes . varies {lane} } } */
      counts (i, h);
      GPUXFORM_SHOW (h[0]); /* { dg-final { check-record probes . varies {lane} } } */
      at (i, j);
      GPUXFORM_SHOW (j[0]); /* { dg-final { check-record probes . varies {lane} } } */
    }
  return 0;
}

/* { dg-prune-output "note: nvptx-none: " } */
/* { dg-final { check-counters {.[0].claims_checked > 0} } } */
