/* Pointers that are in no clause of the region that uses them.  */
/* { dg-do run } */
/* { dg-prune-output "using .vector_length" } */

#include <openacc.h>
#include <stdlib.h>

#define APART __attribute__ ((noipa)) static

enum
{
  N = 40
};

struct point
{
  double x, y;
};

static double *grid;

#pragma acc routine seq
static void
bump (double *p)
{
  *p += 1;
}

APART void
through_global (void)
{
#pragma acc parallel loop /* { dg-final { check-remark . repair done {the pointer 'grid'} } } */
  for (int i = 0; i < N; i++)
    grid[i] += 1;
}

APART void
in_each_construct (double *p, int offloaded)
{
#pragma acc serial
  for (int i = 0; i < N; i++)
    p[i] += 1;
#pragma acc kernels
  for (int i = 0; i < N; i++)
    p[i] += 1;
#pragma acc parallel loop async if (offloaded)
  for (int i = 0; i < N; i++)
    bump (p + i);
#pragma acc wait
}

APART void
between (double *begin, double *end)
{
#pragma acc serial
  while (begin != end)
    *begin++ += 1;
}

APART void
with_other_shapes (double (*rows)[8], struct point *points, double *counter,
                   const double *ones, int n)
{
#pragma acc parallel loop collapse(2) copyin(ones[0 : n])
  for (int j = 0; j < N / 8; j++)
    for (int i = 0; i < 8; i++)
      rows[j][i] += ones[0];
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++)
    {
      struct point *q = &points[i];
      q->x += 1, q->y += 1;
    }
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
#pragma acc atomic update
    *counter += 1;
}

APART void
from (double *p, int first)
{
#pragma acc parallel loop
  for (int i = first; i < N; i++)
    p[i] += 1;
#pragma acc kernels num_gangs(1)
  for (int i = first; i < N; i++)
    p[i] += 1;
}

#ifdef __cplusplus
struct counter
{
  double unused, count;

  void
  step (double *&p)
  {
#pragma acc serial
    count += ++p[1];
  }
};
#endif

int
main (void)
{
  double *a = grid = (double *) calloc (N, sizeof *a), one = 1, *kept = NULL;
#pragma acc enter data copyin(a[0 : N])
  through_global ();
  in_each_construct (a, 1);
  between (a, a + N);
  with_other_shapes ((double (*)[8]) a, (struct point *) a, a + 3, &one, 1);

  /* This one is the device's already.  */
  in_each_construct ((double *) acc_deviceptr (a), 1);

  /* These are not dereferenced, or are in a clause.  */
  double *b = a, *listed = NULL;
#pragma acc serial copyout(kept, listed) firstprivate(b)
  kept = grid, listed = b;
#pragma acc exit data copyout(a[0 : N])
  if (a[0] != 10 || a[3] != 10 + N || a[N - 1] != 10 || kept != a
      || listed != a)
    return 1;

  /* A section need not begin at 0.  */
#pragma acc data copy(a[5 : N - 5])
  {
    from (a, 5);
#pragma acc parallel loop
    for (int i = 5; i < N; i++)
      a[i] += 1;
  }
  if (a[4] != 10 || a[5] != 13 || a[N - 1] != 13)
    return 2;

#ifdef __cplusplus
  counter c = { 0, 1 }, *p = &c;
#pragma acc data copy(a[0 : N], p->count)
  p->step (a);
  if (c.count != 12 || a[1] != 11)
    return 3;
#endif
  return 0;
}

/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run repair=no stopped } } */
