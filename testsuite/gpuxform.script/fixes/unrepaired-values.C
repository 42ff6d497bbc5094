// What the plugin would repair, and later versions get right.  until <13>
// options <-O1 -fplugin-arg-gpuxform-analyze-only -Wno-psabi>

#include "fixes.h"

#include <algorithm>

int a[N], out[N];

/* addresses private-race says <choose between the values; std::min and std::max
   choose between addresses> */
TEST
addresses ()
{
#pragma omp target simd
  for (int i = 0; i < N; i++)
    {
#ifdef FIXED
      int low = a[i] < 9 ? a[i] : 9;
      out[i] = low > (i & 7) ? low : i & 7;
#else
      out[i] = std::max (std::min (a[i], 9), i & 7);
#endif
    }
  EXPECT_ALL (N, out[i] == (i < 9 ? i : 9));
}

/* vector private-race says <use an array in its place, declared before the loop
   and named in a private clause> */
TEST
vector (int n)
{
#pragma omp target
  {
    AFTER (int v[4];)
#pragma omp simd AFTER (private (v))
    for (int i = 0; i < N; i++)
      {
        BEFORE (int __attribute__ ((vector_size (16))) v = { i, i, i, i };)
        AFTER (v[0] = v[1] = v[2] = v[3] = i;)
        for (int k = 0; k < n; k++)
          {
            BEFORE (v += v;)
            AFTER (for (int e = 0; e < 4; e++) v[e] += v[e];)
          }
        out[i] = v[0] + v[3];
      }
  }
  EXPECT_ALL (N, out[i] == 8 * i);
}

int
main ()
{
  for (int i = 0; i < N; i++)
    a[i] = i;
  addresses (), vector (2);
}
