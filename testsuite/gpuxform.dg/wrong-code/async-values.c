/* An asynchronous kernel gets the values that its variables have at its
   launch.  */
/* { dg-do run { target amdgcn } } */
/* { dg-prune-output "vector_length" } */

#include <openacc.h>

enum { N = 16, STEPS = 24 };

/* The frame is gone when the kernel runs.  */
__attribute__ ((noipa)) static void
add (int *row, int amount, int on_device)
{
  int weights[2] = { amount, 2 * amount };
#pragma acc parallel loop async(1) deviceptr(row) firstprivate(weights) if(on_device) num_gangs(2)
  for (int i = 0; i < N; i++)
    row[i] += weights[i & 1];
}

int
main (void)
{
  int a[STEPS][N], on_host[N] = { 0 }, left = 0;
#pragma acc data copyout(a)
  {
    for (int step = 0; step < STEPS; step++)
      {
#pragma acc parallel loop async(1) num_gangs(2)
        for (int i = 0; i < N; i++)
          a[step][i] = step;
        left |= acc_is_present (&step, sizeof step);
      }
    for (int step = 0; step < STEPS; step++)
#pragma acc serial async(1)
      a[step][0] += 100;
    for (int step = 0; step < STEPS; step++)
      add (acc_deviceptr (a[step]), step, 1);

    /* What the user maps is still copied in the queue's order.  */
    int passed = 0;
#pragma acc serial async(1) copy(passed)
    passed = 7;
#pragma acc serial async(1) copy(passed)
    a[0][0] += passed - 7;

    /* A scalar that is present has the device's value.  */
    int kept = 0;
#pragma acc data create(kept)
    {
#pragma acc serial async(1)
      kept = 5;
#pragma acc serial async(1)
      a[0][1] += kept - 5;
#pragma acc wait
    }
  }
  add (on_host, 5, 0);
  for (int step = 0; step < STEPS; step++)
    for (int i = 0; i < N; i++)
      if (a[step][i] != (2 + i % 2) * step + (i ? 0 : 100))
        return 1;
  return left || on_host[1] != 10;
}
