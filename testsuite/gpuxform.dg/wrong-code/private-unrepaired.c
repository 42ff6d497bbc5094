/* With analyze-only, what the plugin would repair is a warning.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-analyze-only" } */

void
array (int *a, int n)
{
#pragma omp target simd map(a[0 : n])
  for (int i = 0; i < n; i++)
    {
      int table[4] = { a[i], 1, 2, 3 }; /* { dg-warning {table belongs to one iteration} "" { target nvptx } } */
      a[i] = table[a[i] & 3];
    }
}

/* { dg-final { scan-output {declare table before the loop, and add private\(table\)} { target nvptx } } } */
/* { dg-final { check-no-record moved_variables * } } */
