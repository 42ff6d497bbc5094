/* OpenACC regions that leave lanes or workers idle.
   options <-fplugin-arg-gpuxform-split-kernels=no>  */

#include "fixes.h"

int a[N * N], b[N * N], cell[N];

/* gangs idle-lanes says <add vector to the directive of the loop; have
   reduction(+:sum) among its clauses> */
TEST
gangs (void)
{
  int sum = 0;
#pragma acc parallel loop gang AFTER (vector) reduction(+ : sum)
  for (int i = 0; i < N * N; i++)
    sum += a[i] = i;
  EXPECT (sum == N * N * (N * N - 1) / 2);
}

/* no_directive idle-lanes says <put "acc loop vector" on the loop over i, in
   place of any seq or auto clause> */
TEST
no_directive (void)
{
#pragma acc parallel
#ifdef FIXED
#pragma acc loop vector
#endif
  for (int i = 0; i < N; i++)
    b[i] = a[i] + 1;
  EXPECT_ALL (N, b[i] == i + 1);
}

/* needed_seq idle-lanes says <none, as the loop over i may carry a dependence
   through b> */
TEST
needed_seq (void)
{
#pragma acc parallel loop seq
  for (int i = 1; i < N; i++)
    b[i] += b[i - 1];
}

/* workers idle-lanes says <add worker to the directive of the loop> */
TEST
workers (void)
{
#pragma acc parallel loop gang AFTER (worker) vector num_workers(4)
  for (int i = 0; i < N * N; i++)
    b[i] = a[i] + 2;
  EXPECT_ALL (N * N, b[i] == i + 2);
}

#pragma acc routine vector
__attribute__ ((noipa)) static void
fill (int *row, int value)
{
#pragma acc loop vector
  for (int j = 0; j < N; j++)
    row[j] = value;
}

/* routine idle-lanes says <drop num_workers> */
TEST
routine (void)
{
#pragma acc parallel loop gang BEFORE (num_workers (4))
  for (int i = 0; i < N; i++)
    fill (b + i * N, i);
  EXPECT_ALL (N * N, b[i] == i / N);
}

/* one_nest idle-lanes says <if the loop's arrays do not overlap: put "acc
   parallel loop" on the loop over i in place of the kernels directive, and keep
   the data clauses> */
TEST
one_nest (int *x, int *y, int n)
{
#pragma acc BEFORE (kernels) AFTER (parallel loop) copy(x[0 : n], y[0 : n])
  for (int i = 0; i < n; i++)
    y[i] = x[i] + 3;
  EXPECT_ALL (n, y[i] == i + 3);
}

/* two_nests idle-lanes says <replace the kernels directive by "acc data" for
   its arrays, and put "acc parallel loop" on the loop over i; and put it on the
   loop over k too> */
TEST
two_nests (void)
{
#pragma acc BEFORE (kernels) AFTER (data) copy(a, b)
  {
#ifdef FIXED
#pragma acc parallel loop
#endif
    for (int i = 0; i < N; i++)
      b[i] = a[i] + 4;
#ifdef FIXED
#pragma acc parallel loop
#endif
    for (int k = 0; k < N; k++)
      b[k] *= a[k];
  }
  EXPECT_ALL (N, b[i] == (i + 4) * i);
}

/* total idle-lanes says <put "acc parallel loop" on the loop over i in place of
   the kernels directive, and keep the data clauses; keep the running value of
   sum in a scalar that is in a reduction(+) clause> */
TEST
total (int *x, int n)
{
  int sum = 0;
#pragma acc BEFORE (kernels) AFTER (parallel loop reduction (+ : sum)) copyin(x[0 : n])
  for (int i = 0; i < n; i++)
    sum += x[i];
  EXPECT (sum == n * (n - 1) / 2);
}

/* permute idle-lanes says <if no iteration uses an element of b that another
   stores: put "acc parallel loop" on the loop over i in place of the kernels
   directive, and keep the data clauses> */
TEST
permute (void)
{
#pragma acc BEFORE (kernels) AFTER (parallel loop) copy(b, cell)
  for (int i = 0; i < N; i++)
    b[cell[i]] = i;
  EXPECT_ALL (N, b[i] == N - 1 - i);
}

/* temporary idle-lanes says <if no value in t outlives its iteration: put "acc
   loop vector" on the loop over i, in place of any seq or auto clause; have t in
   a private clause, unless it is declared in the loop> */
TEST
temporary (void)
{
#pragma acc parallel
  {
    int t[2];
#ifdef FIXED
#pragma acc loop vector private(t)
#endif
    for (int i = 0; i < N; i++)
      {
        t[0] = i, t[1] = -i;
        b[i] = t[a[i] & 1];
      }
  }
  EXPECT_ALL (N, b[i] == (i & 1 ? -i : i));
}

#pragma acc routine seq
__attribute__ ((noipa)) static void
put (int *where, int value)
{
  *where = value;
}

/* calls idle-lanes says <if the calls of put are independent: put "acc loop
   vector" on the loop, in place of any seq or auto clause> */
TEST
calls (void)
{
#pragma acc parallel loop BEFORE (seq) AFTER (vector)
  for (int i = 0; i < N; i++)
    put (b + i, 7 * i);
  EXPECT_ALL (N, b[i] == 7 * i);
}

/* between idle-lanes says <none, as the region also uses b outside its
   independent loops> */
TEST
between (void)
{
#pragma acc kernels
  {
    for (int i = 0; i < N; i++)
      b[i] = a[i];
    b[0] = b[N - 1];
  }
}

/* last_hit idle-lanes says <none, as the loop over i may carry a dependence
   through last> */
TEST
last_hit (int n)
{
  int last = -1;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    if (a[i] % 5 == 0)
      last = i;
  EXPECT (last == 60);
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    cell[i] = N - 1 - i;
  gangs (), no_directive (), needed_seq (), workers (), routine ();
  one_nest (a, b, N), two_nests (), total (a, N), permute (), temporary ();
  calls (), between (), last_hit (N);
}
