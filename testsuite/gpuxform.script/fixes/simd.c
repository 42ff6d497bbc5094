/* OpenMP loops that directives share out, and that have no lanes.
   options <-fplugin-arg-gpuxform-flatten=no> */

#include "fixes.h"

#include <omp.h>

int a[N * N], b[N * N];

/* combined idle-lanes says <add simd after "for" in the directive of the loop
   over i> */
TEST
combined (void)
{
  int sum = 0;
#pragma omp target teams distribute parallel for AFTER (simd) \
  reduction(+ : sum)
  for (int i = 0; i < N * N; i++)
    sum += i;
  EXPECT (sum == N * N * (N * N - 1) / 2);
}

/* nested idle-lanes says <add simd after "for" in the directive of the loop
   over c> */
TEST
nested (void)
{
#pragma omp target teams distribute
  for (int r = 0; r < 8; r++)
#pragma omp parallel for AFTER (simd) schedule(dynamic, 128)
    for (int c = 0; c < 512; c++)
      a[r * 512 + c] = r ^ c;
  EXPECT_ALL (N * N, a[i] == (i / 512 ^ i % 512));
}

/* scratch idle-lanes says <add simd after "for" in the directive of the loop
   over i; have t in a private clause, unless it is declared in the loop> */
TEST
scratch (void)
{
#pragma omp target parallel
  {
    int t[4];
#pragma omp for AFTER (simd private (t))
    for (int i = 0; i < N * N; i++)
      {
        t[0] = t[1] = t[2] = t[3] = i;
        t[i & 3]++;
        a[i] = t[i >> 2 & 3];
      }
  }
  EXPECT_ALL (N * N, a[i] == i + ((i & 3) == (i >> 2 & 3)));
}

/* teams_only idle-lanes says <add "parallel for simd" after "distribute" in the
   directive of the loop over i; make private each temporary that is declared
   outside the loop> */
TEST
teams_only (void)
{
#pragma omp target teams
  {
    int t;
#pragma omp distribute AFTER (parallel for simd private (t))
    for (int i = 0; i < N * N; i++)
      t = i + 1, a[i] = t * t;
  }
  EXPECT_ALL (N * N, a[i] == (i + 1) * (i + 1));
}

/* no_threads idle-lanes says <add "parallel for" before simd in the directive
   of the loop over i; make private each temporary that is declared outside the
   loop> */
TEST
no_threads (void)
{
#pragma omp target teams distribute AFTER (parallel for) simd
  for (int i = 0; i < N * N; i++)
    a[i] = 3 * i;
  EXPECT_ALL (N * N, a[i] == 3 * i);
}

/* collapsed idle-lanes says <lower collapse by one, and put "omp simd" on the
   innermost loop with a copy of each private, lastprivate and reduction clause,
   such as reduction(+:sum)> */
TEST
collapsed (void)
{
  int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) \
  collapse(BEFORE (2) AFTER (1))
  for (int i = 0; i < 50; i++)
#ifdef FIXED
#pragma omp simd reduction(+ : sum)
#endif
    for (int j = 0; j < 50; j++)
      sum += i + j;
  EXPECT (sum == 50 * 50 * 49);
}

/* collapsed_simd idle-lanes says <lower collapse by one, and move simd to an
   "omp simd" on the innermost loop, with any safelen, simdlen, aligned or
   nontemporal clause and a copy of each private, lastprivate and reduction
   clause, such as reduction(+:sum)> */
TEST
collapsed_simd (void)
{
  double sum = 0;
  int last = 0;
#pragma omp target teams distribute parallel for BEFORE (simd simdlen (8)) \
  collapse(BEFORE (2) AFTER (1)) reduction(+ : sum) lastprivate(last)
  for (int i = 0; i < N; i++)
#ifdef FIXED
#pragma omp simd simdlen(8) reduction(+ : sum) lastprivate(last)
#endif
    for (int j = 0; j < N; j++)
      sum += last = i + j;
  EXPECT (sum == N * N * (N - 1) && last == 2 * N - 2);
}

/* needless_safelen idle-lanes says <drop safelen from the directive of the loop
   over i> */
TEST
needless_safelen (void)
{
#pragma omp target teams distribute parallel for simd BEFORE (safelen (8))
  for (int i = 0; i < N * N; i++)
    a[i] = i + 5;
  EXPECT_ALL (N * N, a[i] == i + 5);
}

/* needed_safelen idle-lanes says <none, as the loop over i may carry a
   dependence through a> */
TEST
needed_safelen (void)
{
#pragma omp target simd safelen(8)
  for (int i = 8; i < N; i++)
    a[i] = a[i - 8] + 1;
}

/* limited idle-lanes says <drop safelen(1), simdlen(1) or if(false) from the
   directive of the loop over i, and use only built-in operators in its
   reductions> */
TEST
limited (void)
{
#pragma omp target teams distribute parallel for simd BEFORE (safelen (1))
  for (int i = 0; i < N * N; i++)
    a[i] = i + 6;
  EXPECT_ALL (N * N, a[i] == i + 6);
}

/* array_reduction idle-lanes says <reduce into scalars with built-in operators,
   in place of the array or the user-defined reduction> */
TEST
array_reduction (void)
{
  int sums[2] = { 0, 0 }, even = 0, odd = 0;
#pragma omp target teams distribute parallel for simd \
  reduction(+ : BEFORE (sums) AFTER (even, odd))
  for (int i = 0; i < N; i++)
    BEFORE (sums[i & 1] += i) AFTER (even += i & 1 ? 0 : i, odd += i & 1 ? i : 0);
  EXPECT (sums[0] + even == 992 && sums[1] + odd == 1024);
}

/* The outer loop cannot be simd.
   critical idle-lanes says <put "omp simd" on the loop over j; have
   reduction(+:row) among its clauses> */
TEST
critical (void)
{
  int sum = 0;
#pragma omp target parallel for map(sum)
  for (int i = 0; i < 8; i++)
    {
      int row = 0;
#ifdef FIXED
#pragma omp simd reduction(+ : row)
#endif
      for (int j = 0; j < N; j++)
        row += a[i * N + j];
#pragma omp critical
      sum += row;
    }
  EXPECT (sum == 512 * 511 / 2 + 512 * 6);
}

/* only_critical idle-lanes says <none, as the loop over i contains a critical
   construct> */
TEST
only_critical (void)
{
#pragma omp target parallel for
  for (int i = 0; i < 8; i++)
#pragma omp critical
    b[0] += i;
}

#pragma omp declare target
__attribute__ ((noipa)) static int
whose (int i)
{
  return omp_get_thread_num () + i;
}
#pragma omp end declare target

/* api idle-lanes says <none, as the loop over i contains a call of the OpenMP
   API> */
TEST
api (void)
{
#pragma omp target parallel for
  for (int i = 0; i < 8; i++)
    b[i] = whose (i);
}

/* own_sum idle-lanes says <none, as the lanes of the loop over i would share
   their thread's copy of mine> */
TEST
own_sum (void)
{
#pragma omp target parallel
  {
    int mine = 0;
#pragma omp for nowait
    for (int i = 0; i < N; i++)
      mine += a[i];
#pragma omp atomic
    b[0] += mine;
  }
}

/* own_bins idle-lanes says <none, as the lanes of the loop over i would share
   their thread's copy of b> */
TEST
own_bins (void)
{
#pragma omp target parallel
  {
    int me = omp_get_thread_num ();
#pragma omp for
    for (int i = 0; i < N; i++)
      b[me * 4 + (a[i] & 3)]++;
  }
}

/* own_array idle-lanes says <none, as the lanes of the loop over i would share
   their thread's copy of t> */
TEST
own_array (void)
{
  int t[4] = { 1, 2, 3, 4 };
#pragma omp target parallel for firstprivate(t)
  for (int i = 0; i < N; i++)
    {
      t[0] = i;
      b[i] = t[a[i] & 3];
    }
}

/* stepped idle-lanes says <none, as the lanes of the loop over i would share
   their thread's copy of k> */
TEST
stepped (void)
{
  int k = 0;
#pragma omp target parallel for linear(k : 2)
  for (int i = 0; i < N; i++)
    b[k] = i, k += 2;
}

/* tasks idle-lanes says <none, as no loop in it has a form that can take the
   directive> */
TEST
tasks (void)
{
#pragma omp target parallel
#pragma omp single
#pragma omp taskloop
  for (int i = 0; i < N; i++)
    b[i] = i;
}

int
main (void)
{
  combined (), nested (), scratch (), teams_only (), no_threads ();
  collapsed (), collapsed_simd (), needless_safelen (), needed_safelen ();
  limited (), array_reduction (), critical (), only_critical (), api ();
  own_sum (), own_bins (), own_array (), stepped ();
}
