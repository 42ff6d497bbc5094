// With analyze-only, an address that GCC has left behind is a warning.  This
// is a shape in which GCC goes on to read an undefined value, and does not crash.
// GCC 14 has chosen between the values by then.
// { dg-do link { target nvptx && ! gcc14+ } }
// { dg-options "-O1 -fplugin-arg-gpuxform-analyze-only" }

#include <algorithm>

int a[70], r[70];

int
main ()
{
#pragma omp target simd map(a, r)
  for (int i = 0; i < 70; i++) // { dg-warning {GCC loses each lane's own copy, and it was not repaired} }
    r[i] = std::max (std::min (a[i], 9), i & 7);
  return r[7] != 7;
}

// { dg-final { check-run {} wrong } }
