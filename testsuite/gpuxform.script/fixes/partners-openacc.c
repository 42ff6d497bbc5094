/* Loops that count on a gang getting the same iterations of both.  */

#include "fixes.h"

int a[N], b[N], rows[N][N], copy[N][N];

/* chained idle-lanes says <none, as the loop at line COUNT may count on each
   gang keeping its elements of a> */
TEST
chained (void)
{
#pragma acc parallel num_gangs(2)
  {
#pragma acc loop gang
    for (int i = 0; i < N; i++)
      a[i] = i;
#pragma acc loop gang
    for (int i = 0; i < N; i++)
      b[i] = a[i];
  }
  EXPECT_ALL (N, b[i] == i);
}

/* A loop inside can have the lanes.
   inner idle-lanes says <put "acc loop vector" on the loop over j, in place of
   any seq or auto clause> */
TEST
inner (void)
{
#pragma acc parallel num_gangs(2)
  {
#pragma acc loop gang
    for (int i = 0; i < N; i++)
      a[i] = 2 * i;
#pragma acc loop gang
    for (int i = 0; i < N; i++)
#ifdef FIXED
#pragma acc loop vector
#endif
      for (int j = 0; j < N; j++)
        rows[i][j] = a[i];
  }
  EXPECT_ALL (N, rows[i][5] == 2 * i);
}

/* apart idle-lanes says <add vector to the directive of the loop at line
   COUNT> */
TEST
apart (void)
{
#pragma acc parallel num_gangs(2)
  {
#pragma acc loop gang AFTER (vector)
    for (int i = 0; i < N; i++)
      a[i] += rows[1][i];
#pragma acc loop gang
    for (int k = 0; k < N; k++)
      b[k] = rows[1][k];
  }
  EXPECT_ALL (N, a[i] == 2 * i + b[i]);
}

/* pointers idle-lanes says <if the loop at line COUNT shares no stored data
   with this one: add vector to the directive of the loop at line COUNT> */
TEST
pointers (int *x, int *y)
{
#pragma acc parallel num_gangs(2) copy(x[0 : N], y[0 : N])
  {
#pragma acc loop gang AFTER (vector)
    for (int i = 0; i < N; i++)
      x[i] += 1;
#pragma acc loop gang
    for (int k = 0; k < N; k++)
      y[k] = k;
  }
  EXPECT_ALL (N, x[i] == 2 * y[i] + 3);
}

#define AT(i, j) copy BEFORE ([i][j]) AFTER ([j][i])

/* The loop over i must keep its lanes.
   strided uncoalesced-access says <the contiguous index is j: transpose copy> */
TEST
strided (void)
{
#pragma acc parallel num_gangs(2)
  {
#pragma acc loop gang vector
    for (int i = 0; i < N; i++)
      b[i] = -i;
#pragma acc loop gang vector
    for (int i = 0; i < N; i++)
      {
        int value = b[i];
        for (int j = 0; j < N; j++)
          AT (i, j) = value;
      }
  }
  EXPECT_ALL (N, AT (i, 3) == -i);
}

int
main (void)
{
  chained (), inner (), apart (), pointers (a, b), strided ();
}
