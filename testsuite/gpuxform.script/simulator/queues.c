/* Asynchronous work, for simulator-schedules.exp.  Print what the host sees
   after each step.  */

#include <openacc.h>
#include <stdio.h>

static int a, b;

static void
show (const char *step)
{
  printf ("%s %d %d;", step, *(volatile int *) &a, *(volatile int *) &b);
}

/* Have QUEUE append DIGIT to A, and send that to the host.  */
static void
append (int digit, int queue)
{
#pragma acc parallel num_gangs(1) present(a) async(queue)
  a = 10 * a + digit;
#pragma acc update self(a) async(queue)
}

int
main (void)
{
#pragma acc data copy(a, b)
  {
    append (1, 1);
#pragma acc parallel num_gangs(1) present(b) async(2)
    b = 7;
#pragma acc update self(b) async(2)
    show ("queued");
#pragma acc wait(1)
    show ("one");
    printf ("ready %d;", acc_async_test (2) != 0);
    while (!acc_async_test (2))
      continue;
    show ("polled");

    append (2, 1);
#pragma acc wait(1) async(2)
    append (3, 2);
#pragma acc wait(2)
    show ("event");

    append (4, 1);
#pragma acc update device(a) async(1)
    append (5, 1);
#pragma acc update self(b)
    show ("default");
  }
  return 0;
}
