/* Atomic operations on private variables, which fault in a frame.  */
/* { dg-do run { target nvptx } } */

enum { ROWS = 5, WIDTH = 64 };

#pragma acc routine seq
static void bump (int *counter);

#pragma acc routine seq
__attribute__ ((noipa)) static int
twice (int which)
{
  int counts[2] = { 0, 0 }; /* { dg-final { check-record private_variables . owner lane cause atomic repair shared } } */
  bump (&counts[which]);
  bump (&counts[which]);
  return counts[which];
}

int
main (int argc, char **argv)
{
  int bad = 0;
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) reduction(| : bad)
  for (int g = 0; g < ROWS; g++)
    {
      int bins[4] = { 0 }; /* { dg-final { check-record private_variables . owner worker cause atomic } } */
      int calls = 0;
      long sum = 0;
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        {
          int own = i; /* { dg-final { check-record private_variables . owner lane } } */
          bump (&own);
#pragma acc atomic update
          bins[i & 3] += own - i;
#pragma acc atomic update
          sum += twice (i & 1);
          bump (&calls);
        }
      bad |= bins[g & 3] != WIDTH / 4 || sum != 2 * WIDTH || calls != WIDTH;
    }
  return bad;
}

__attribute__ ((noipa)) static void
bump (int *counter)
{
#pragma acc atomic update
  ++*counter;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run stock stopped } } */
