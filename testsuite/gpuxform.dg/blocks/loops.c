/* A loop gets a chunk only if it can have one, and no counter overflows.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

#define ROWS(...)                                                             \
  TEAMS (distribute num_teams (1) __VA_ARGS__) for (int i = 0; i < 1; i++)

static int visits[200];

#pragma omp declare target
static void
visit (int *cells)
{
#pragma omp for
  for (signed char j = 0; j < 100; j++)
    cells[j]++;
}
#pragma omp end declare target

int
main (void)
{
  int n = HIDDEN (15), sum = 0;
  ROWS (reduction (+ : sum)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  PARALLEL (for collapse (2) reduction (+ : sum))
  for (int j = 0; j < n; j++)
    for (int k = 0; k < j; k++)
      sum++;
  CHECK (sum == 105);

  ROWS (reduction (+ : sum) thread_limit (200)) /* { dg-final { check-remark . flatten done {block kernel} } } */
  PARALLEL (for reduction (+ : sum))
  for (short j = 0; j < 32760; j++)
    sum++;
  CHECK (sum == 105 + 32760);

  ROWS () /* { dg-final { check-remark . flatten missed {counter could overflow} } } */
  PARALLEL (for)
  for (unsigned char j = 0; j < 200; j++)
    visits[j]++;

  ROWS () /* { dg-final { check-remark . flatten missed {counter could overflow} } } */
  PARALLEL (for schedule (static, n << 21))
  for (int j = 0; j < 200; j++)
    visits[j]++;

  ROWS (thread_limit (200)) /* { dg-final { check-remark . flatten missed {counter could overflow} } } */
  PARALLEL ()
  visit (visits);
  for (int j = 0; j < 200; j++)
    CHECK (visits[j] == 2 + (j < 100));

  /* The threads of all teams would retry a compare-and-swap at one address.  */
  float total = 1;
  ROWS (map (total)) /* { dg-final { check-remark . flatten missed {compare-and-swap} } } */
  PARALLEL (for)
  for (int j = 0; j < 50; j++)
#pragma omp atomic
    total *= j < 5 ? 2 : 1;
  CHECK (total == 32);
}
