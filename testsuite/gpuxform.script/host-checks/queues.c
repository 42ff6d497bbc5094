/* Queues of OpenACC's that nobody waits for, and some that are waited for.  */

#include <openacc.h>

#define APART __attribute__ ((noipa)) static

enum { N = 40 };

APART int
two_queues (int *a, int *b, int n)
{
#pragma acc data copyout(a[0 : n], b[0 : n])
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc parallel loop async(2)
    for (int k = 1; k < n; k++)
      b[k] = a[k - 1]; /* warns data-race <nothing has waited for queue 1> */
#pragma acc wait(2)
#pragma acc parallel loop async
    for (int i = 0; i < n; i++)
      a[i]++;
#pragma acc update self(a[0 : n]) /* warns data-race <the default queue> */
  }
  return b[5] == 4 && a[5] == 6;
}

APART int
wrong_queue (void)
{
  int a[N], sum;
#pragma acc parallel loop copyout(a) async(1)
  for (int i = 0; i < N; i++)
    a[i] = i;
#pragma acc wait(2)
  sum = 0;
  for (int i = 0; i < N; i++)
    sum += a[i]; /* warns data-race <the host reads a> */
  return sum == 780;
}

APART int
at_the_end (void)
{
  int a[N] = { 0 };
#pragma acc data copy(a) /* warns data-race by hand <the end of this construct> */
  {
    for (int step = 0; step < 3; step++)
      {
#pragma acc parallel loop async(3)
        for (int i = 0; i < N; i++)
          a[i]++;
      }
#ifdef FIXED
#pragma acc wait(3)
#endif
  }
  return a[7] == 3;
}

APART int
near_misses (int *a, int *b, int n)
{
#pragma acc enter data create(a[0 : n], b[0 : n])
#pragma acc parallel loop present(a[0 : n]) async(1)
  for (int i = 0; i < n / 2; i++)
    a[i] = i;
#pragma acc parallel loop present(a[0 : n]) async(2)
  for (int i = n / 2; i < n; i++)
    a[i] = i;
#pragma acc update self(a[0 : n / 2]) async(1)
#pragma acc parallel loop present(a[0 : n], b[0 : n]) wait(1) async(2)
  for (int i = 0; i < n; i++)
    b[i] = a[i];
#pragma acc update self(b[0 : n]) async(2)
  acc_wait (2);
  int right = b[n - 1] == n - 1;
#pragma acc exit data delete(a[0 : n], b[0 : n])
  return right;
}

int
main (void)
{
  int a[N], b[N];
  return !(two_queues (a, b, N) && wrong_queue () && at_the_end ()
           && near_misses (a, b, N));
}
