/* Races on what a gang shares.  */

#include "fixes.h"

int a[N], out[N];

/* scratch shared-race says <add private(t) to the directive of the worker loop,
   with t declared before it> */
TEST
scratch (void)
{
#pragma acc parallel num_gangs(1) num_workers(4)
  {
    int t[2];
#pragma acc loop worker AFTER (private (t))
    for (int i = 0; i < N; i++)
      {
        t[0] = i, t[1] = -i;
        out[i] = t[a[i] & 1];
      }
  }
  EXPECT_ALL (N, out[i] == (i & 1 ? -i : i));
}

/* sums shared-race says <put "acc atomic update" before each update of s in the
   loop> */
TEST
sums (int k)
{
#pragma acc parallel num_gangs(1)
  {
    int s[2] = { 0, 0 };
#pragma acc loop vector
    for (int i = 0; i < N; i++)
#ifdef FIXED
#pragma acc atomic update
#endif
      s[k] += a[i];
    out[0] = s[a[1]];
  }
  EXPECT (out[0] == N * (N - 1) / 2);
}

/* hash shared-race says <remove vector from the loop and make it seq, as h carries
   values into or out of it> */
TEST
hash (int k)
{
#pragma acc parallel num_gangs(1)
  {
    int h[2] = { 0, 0 };
#pragma acc loop BEFORE (vector) AFTER (seq)
    for (int i = 0; i < N; i++)
      h[k] = h[k] / 2 + a[i];
    out[0] = h[a[1]];
  }
  EXPECT (out[0] == 2 * N - 4);
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    a[i] = i;
  scratch (), sums (1), hash (1);
}
