/* What each annotation says, and where.
   { dg-additional-options "-Wall -Wextra -Wpedantic" } */

#include <gpuxform.h>

#pragma acc routine seq
int
inlined (int n)
{
  GPUXFORM_EXPECT_UNIFORM (n);
  return n + 1;
}

void
annotated (const int *a, float *out, int n)
{
#pragma acc parallel loop vector copyin(a[0 : n]) copyout(out[0 : n])
  for (int i = 0; i < n; i++)
    {
      GPUXFORM_SHOW (n * 2); /* { dg-note {: n \* 2 is uniform} } */
      GPUXFORM_SHOW (&a[i]);
      /* { dg-note {nvptx-none: &a\[i\] varies by lane, with lane stride 4: it depends on the vector loop at annotations.c:17} "" { target nvptx } .-1 }
         { dg-note {amdgcn-amdhsa: &a\[i\] is uniform} "" { target amdgcn } .-2 } */
      GPUXFORM_EXPECT_UNIFORM (n); /* { dg-final { check-record probes . kind expect-uniform varies {} } } */
      GPUXFORM_EXPECT_UNIFORM (a[i]); /* { dg-warning {expected a uniform value, but a\[i\] varies by lane: it depends on} "" { target nvptx } } */

      int promised = GPUXFORM_UNIFORM (a[i]);
      GPUXFORM_EXPECT_UNIFORM (promised + 1);
      float denied = GPUXFORM_DIVERGENT (n * 0.5f);
      GPUXFORM_EXPECT_UNIFORM (denied); /* { dg-warning {denied varies by lane: it depends on GPUXFORM_DIVERGENT} "" { target nvptx } } */
      out[i] = *GPUXFORM_UNIFORM (a) + denied + inlined (n);
    }
}

/* The copy of INLINED that is left over has unknown arguments, and is silent.
   { dg-final { check-record functions * name=inlined called false probes {} } }
   { dg-final { check-record probes 10 varies {} } } */

#define BOTH(a, b) do { GPUXFORM_SHOW (a); GPUXFORM_SHOW (b); } while (0)

void
one_macro (int n)
{
#pragma acc parallel loop gang
  for (int g = 0; g < n; g++)
    BOTH (n, g); /* { dg-note {n is uniform} } */
  /* { dg-note {varies by gang} "the second" { target *-*-* } .-1 } */
}
