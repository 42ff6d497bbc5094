/* The original of a reduction need not be in mapped memory, nor have an
   address.  */
/* { dg-do run } */
#include "inputs/flat.h"

constexpr int N = 200;
static int a[N];

struct Counter
{
  int count = 0;
  void
  run ()
  {
    LOOP (reduction (+ : count))
    for (int i = 0; i < N; i++)
      count++, a[i]++;
  }
};

int
main ()
{
  Counter ().run ();

#pragma omp target teams
  {
    int own = 0;
#pragma omp distribute parallel for reduction(+ : own)
    for (int i = 0; i < N; i++)
      own++, a[i]++;
  }

  _Complex float copied = 1;
#pragma omp target firstprivate(copied)
#pragma omp parallel for reduction(+ : copied)
  for (int i = 0; i < N; i++)
    copied += 1, a[i]++;
  CHECK (copied == 1);

  for (int value : a)
    CHECK (value == 3);
  return 0;
}

/* { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length == 3 and all(.done))} { target nvptx } } } */
