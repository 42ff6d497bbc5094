/* The code of a team outside its parallel regions has its effects once, and
   all threads see its values.  */
/* { dg-do run { target nvptx } } */
#include "inputs/blocks.h"

enum { ROWS = 23, N = 100 };
static int first[ROWS + 1], x[ROWS * N], y[ROWS], z[ROWS * N], calls, kinds[ROWS];

#pragma omp declare target
__attribute__ ((noipa)) static int
counted (int *count, int value)
{
#pragma omp atomic
  ++*count;
  return value + omp_get_num_teams () - omp_get_num_teams ();
}
#pragma omp end declare target

static void
rows (int on_device)
{
#pragma omp target teams distribute if (on_device) map (calls)
  for (int i = 0; i < ROWS; i++)
    {
      int from = first[i], to = counted (&calls, first[i + 1]), sum = 0, skip = 0;
      while (x[from + skip] % 5)
        skip++;
      if (skip > N)
        __builtin_abort ();
      if (i % 7 == 3)
        continue;
#pragma omp parallel for reduction (+ : sum)
      for (int j = from; j < to; j++)
        sum += x[j] + skip;
      y[i] += sum;

      /* The leader's values decide whether, and how often, the threads run.  */
      for (int left = sum % 4; left > 0; left--)
        switch (kinds[i] + left)
          {
          case 1:
          case 5:
            y[i] *= 3;
            break;
          case 2:
          case 4:
#pragma omp parallel for
            for (int j = 0; j < N; j++)
              z[i * N + j] += y[i] + left;
            break;
          case 3:
            {
              struct { double scale; int offsets[3]; } s = { sum / 8., { left, skip, 2 } };
              int last = -1;
#pragma omp parallel for lastprivate (last) firstprivate (s) schedule (dynamic, 3)
              for (int j = 0; j < N; j++)
                z[i * N + j] += last = s.scale * j + s.offsets[j % 3];
              y[i] -= last;
            }
          }
    }
}

/* Return a digest of the results, and clear them.  */
static unsigned
digest (void)
{
  unsigned hash = calls;
  for (int i = 0; i < ROWS * N; i++)
    hash = hash * 31 + y[i % ROWS] + z[i], z[i] = 0;
  __builtin_memset (y, 0, sizeof y);
  calls = 0;
  return hash;
}

int
main (void)
{
  for (int i = 0; i < ROWS * N; i++)
    x[i] = i * 7 % 101;
  for (int i = 0; i < ROWS; i++)
    first[i + 1] = first[i] + i * 37 % N, kinds[i] = i % 3;
  rows (0);
  unsigned expected = digest ();
  rows (1);
  CHECK (digest () == expected);
}
/* { dg-final { check-remark * flatten done {block kernel.* 128 threads} } } */
/* { dg-final { check-run verify right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run {-O3 -g} right } } */
