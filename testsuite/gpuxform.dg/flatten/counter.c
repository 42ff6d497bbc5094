/* A branch on the result of an atomic counter is not a wait.  */
/* { dg-do run } */
#include "inputs/flat.h"

enum { N = 3000, ROOM = 100 };

int
main (void)
{
  int count = 0, kept[ROOM] = { 0 };
  LOOP (map (count))
  for (int i = 1; i <= N; i++)
    if (i % 3 == 0)
      {
        int slot;
#pragma omp atomic capture
        slot = count++;
        if (slot < ROOM)
          kept[slot] = i;
      }
  CHECK (count == N / 3);
  for (int i = 0; i < ROOM; i++)
    CHECK (kept[i] && kept[i] % 3 == 0);
  return 0;
}

/* { dg-final { check-remark * flatten done flattened { target nvptx } } } */
