/* Arrays and structures that the lanes of a worker, or the workers of a gang,
   fill together.  */
/* { dg-do run { target nvptx } } */

#include <string.h>

enum { ROWS = 11, WIDTH = 80 };
static int out[ROWS][WIDTH];

static void
expect_reversed (void)
{
  for (int g = 0; g < ROWS; g++)
    for (int i = 0; i < WIDTH; i++)
      if (out[g][i] != g * 100 + WIDTH - 1 - i)
        __builtin_abort ();
  memset (out, 0, sizeof out);
}

static void
declared_in_the_loop (void)
{
#pragma acc parallel loop gang worker num_gangs(2) num_workers(4) copyout(out)
  for (int g = 0; g < ROWS; g++)
    {
      int row[WIDTH]; /* { dg-final { check-record private_variables . owner worker cause loop repair shared } } */
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        row[i] = g * 100 + i; /* { dg-final { check-record findings . check=lost-private repaired true } } */
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        out[g][i] = row[WIDTH - 1 - i];
    }
}

/* The third loop overwrites what the second reads.  */

static void
reused_by_wide_vectors (int workers)
{
  int row[WIDTH];
#pragma acc parallel loop gang worker num_gangs(2) num_workers(workers)       \
    vector_length(64) private(row) copyout(out)
  for (int g = 0; g < ROWS; g++)
    {
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        row[i] = i;
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        out[g][i] = row[WIDTH - 1 - i];
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        row[i] = g * 100;
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        out[g][i] += row[(i + 1) % WIDTH];
    }
}

static void
private_to_the_region (void)
{
  int row[WIDTH], steps[2] = { 100, 0 };
#pragma acc parallel num_gangs(3) num_workers(3) private(row)                 \
    firstprivate(steps) copyout(out)
#pragma acc loop gang
  for (int g = 0; g < ROWS; g++)
    {
#pragma acc loop worker vector
      for (int i = 0; i < WIDTH; i++)
        {
          row[i] = g * steps[0] + i;
          if (i == 70)
            steps[1] = WIDTH - 1;
        }
#pragma acc loop worker
      for (int i = 0; i < WIDTH; i++)
        out[g][i] = row[steps[1] - i];
    }
}

/* One loop reads what it stored when it ran before.  OWN is each lane's.  */

static void
carried_between_runs (int one)
{
#pragma acc parallel loop gang worker num_gangs(2) copyout(out)
  for (int g = 0; g < ROWS; g++)
    {
      struct { int half[2][WIDTH]; } s;
      int own[3];
      for (int t = 0; t <= one; t++)
#pragma acc loop vector private(own)
        for (int i = 0; i < WIDTH; i++)
          {
            own[one] = g * 100 + i;
            s.half[t][i] = own[one * one];
            if (t)
              out[g][i] = s.half[t - 1][WIDTH - 1 - i];
          }
    }
}
/* { dg-final { check-no-record private_variables * name=own } } */

/* The rows are reached through a table, and are too large for shared memory.
 */

static void
large (int one)
{
#pragma acc parallel loop gang worker num_gangs(2) num_workers(8) copyout(out)
  for (int g = 0; g < ROWS; g++)
    {
      int row[WIDTH * 25]; /* { dg-final { check-record private_variables . repair global reason /no.room/ } } */
      int *table[2] = { 0, row };
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        table[one][i * 25] = g * 100 + i;
      for (int i = 0; i < WIDTH; i++)
        out[g][i] = row[(WIDTH - 1 - i) * 25];
    }
}

/* This would not even fit the buffer
   through which a frame goes to the workers.  */

static void
huge (int one)
{
  int row[WIDTH * 200];
#pragma acc parallel num_gangs(2) num_workers(3) private(row) copyout(out)
#pragma acc loop gang
  for (int g = 0; g < ROWS; g++)
    {
#pragma acc loop worker
      for (int i = 0; i < WIDTH; i++)
        row[i * 200] = g * 100 + i;
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        out[g][i] = row[(WIDTH - one - i) * 200];
    }
}

/* The loops have no clauses, so GCC chooses their axes.  */

static void
chosen_by_gcc (void)
{
#pragma acc parallel loop num_gangs(2) copyout(out)
  for (int g = 0; g < ROWS; g++)
    {
      int row[WIDTH];
#pragma acc loop
      for (int i = 0; i < WIDTH; i++)
        row[i] = g * 100 + i;
#pragma acc loop
      for (int i = 0; i < WIDTH; i++)
        out[g][i] = row[WIDTH - 1 - i];
#pragma acc loop
      for (int i = 0; i < WIDTH; i++)
        row[i] = 0;
      out[g][0] += row[g];
    }
}

int
main (int argc, char **argv)
{
  declared_in_the_loop ();
  expect_reversed ();
  reused_by_wide_vectors (argc + 2);
  expect_reversed ();
  private_to_the_region ();
  expect_reversed ();
  carried_between_runs (argc);
  expect_reversed ();
  large (argc);
  expect_reversed ();
  huge (argc);
  expect_reversed ();
  chosen_by_gcc ();
  expect_reversed ();
  return 0;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
