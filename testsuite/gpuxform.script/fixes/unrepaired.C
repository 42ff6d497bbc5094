// What the plugin would repair.
// options <-O1 -fplugin-arg-gpuxform-analyze-only>

#include "fixes.h"

int a[N], out[N];

/* local private-race says <declare t before the loop, and add private(t) to the
   directive> */
TEST
local ()
{
#pragma omp target
  {
    AFTER (int t[2];)
#pragma omp simd AFTER (private (t))
    for (int i = 0; i < N; i++)
      {
        BEFORE (int t[2];)
        t[0] = i, t[1] = -i;
        out[i] = t[a[i] & 1];
      }
  }
  EXPECT_ALL (N, out[i] == (i & 1 ? -i : i));
}

int
main ()
{
  for (int i = 0; i < N; i++)
    a[i] = i;
  local ();
}
