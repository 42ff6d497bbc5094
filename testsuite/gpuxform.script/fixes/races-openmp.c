/* Races among simd lanes, and barriers that threads miss.
   options <-fplugin-arg-gpuxform-flatten=no> */

#include "fixes.h"

#include <omp.h>

int a[N], out[N];

/* scratch private-race says <add private(t) to the directive of the simd loop,
   with t declared before it> */
TEST
scratch (void)
{
#pragma omp target
  {
    int t[2];
#pragma omp simd AFTER(private(t))
    for (int i = 0; i < N; i++)
      {
        t[0] = i, t[1] = -i;
        out[i] = t[a[i] & 1];
      }
  }
  EXPECT_ALL (N, out[i] == (i & 1 ? -i : i));
}

/* sums private-race says <put "omp atomic update" before each update of s in
   the loop> */
TEST
sums (int k)
{
#pragma omp target
  {
    int s[2] = { 0, 0 };
#pragma omp simd
    for (int i = 0; i < N; i++)
#ifdef FIXED
#pragma omp atomic update
#endif
      s[k] += a[i];
    out[0] = s[a[1]];
  }
  EXPECT (out[0] == N * (N - 1) / 2);
}

/* hash private-race says <remove simd from the loop, as h carries values into or
   out of it> */
TEST
hash (int k)
{
#pragma omp target
  {
    int h[2] = { 0, 0 };
#ifndef FIXED
#pragma omp simd
#endif
    for (int i = 0; i < N; i++)
      h[k] = h[k] / 2 + a[i];
    out[0] = h[a[1]];
  }
  EXPECT (out[0] == 2 * N - 4);
}

/* temporary private-race says <remove simd from the loop> */
TEST
temporary (void)
{
#pragma omp target parallel for BEFORE(simd)
  for (int i = 0; i < N; i++)
    out[i] = (int[8]){ i, -i }[a[i] & 1];
  EXPECT_ALL (N, out[i] == (i & 1 ? -i : i));
}

/* branch divergent-barrier says <move the barrier out of the branch, so that
   every thread passes it> */
TEST
branch (void)
{
#pragma omp target parallel num_threads(4)
  {
    int me = omp_get_thread_num ();
    if (me < 2)
      {
        a[me] = 10 + me;
#ifdef FIXED
      }
#endif
#pragma omp barrier
#ifdef FIXED
    if (me < 2)
      {
#endif
        out[me] = a[1 - me];
      }
  }
  EXPECT (out[0] == 11 && out[1] == 10);
}

/* loop divergent-barrier says <give every thread the same trip count, and in
   its extra trips let it skip all but the barrier> */
TEST
loop (void)
{
#pragma omp target parallel num_threads(4)
  for (int i = omp_get_thread_num (); i < BEFORE (10) AFTER (12); i += 4)
    {
      AFTER (if (i < 10)) out[i] = i < 4 ? 1 : out[i - 4 - i % 4] + 1;
#pragma omp barrier
    }
  EXPECT_ALL (10, out[i] == i / 4 + 1);
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    a[i] = i;
  scratch (), sums (1), hash (1), temporary (), branch (), loop ();
}
