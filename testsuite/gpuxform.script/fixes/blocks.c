/* The threads of a block kernel.  */

#include "fixes.h"

#include <omp.h>

int a[N], out[N];

/* scratch shared-race says <add private(t) to the parallel construct if each
   thread needs its own, and else store it in a single construct> */
TEST
scratch (void)
{
#pragma omp target teams num_teams(1) thread_limit(N)
  {
    int t;
#pragma omp parallel AFTER(private(t))
    {
      t = a[omp_get_thread_num ()];
#pragma omp barrier
      out[omp_get_thread_num ()] = t;
    }
  }
  EXPECT_ALL (N, out[i] == i);
}

/* mirror too-few-threads says <put the code between each two barriers in an
   "omp for" loop of 64 iterations, use its index for the thread number, and keep
   what must pass a barrier in arrays of the team> */
TEST
mirror (void)
{
#pragma omp target teams num_teams(1) thread_limit(N)
  {
    int tile[N];
#pragma omp parallel
    {
#ifdef FIXED
#pragma omp for
      for (int me = 0; me < N; me++)
        tile[me] = a[me];
#pragma omp for
      for (int me = 0; me < N; me++)
#else
      int me = omp_get_thread_num ();
      tile[me] = a[me];
#pragma omp barrier
#endif
#pragma omp critical
        out[me] = tile[N - 1 - me];
    }
  }
  EXPECT_ALL (N, out[i] == N - 1 - i);
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    a[i] = i;
  scratch ();
  mirror ();
}
