/* Outside worker loops, the other workers on amdgcn must neither repeat what
   the first one does nor fall behind it.  */
/* { dg-do run { target amdgcn } } */

#pragma acc routine vector
__attribute__ ((noipa)) void
increment (int *a, int n)
{
#pragma acc loop vector
  for (int i = 0; i < n; i++)
    a[i]++;
}

static int
calls_vector_routine (int n)
{
  int a[8] = { 0 };
#pragma acc parallel num_gangs(1) num_workers(4) copy(a)
  {
    increment (a, n); /* { dg-final { check-remark . repair done {only the first worker calls} } } */
#pragma acc loop worker
    for (int i = 0; i < n; i++)
      a[i] *= 3;
  }
  return a[0] == 3 && a[7] == 3;
}

/* The loop around the stores has one broadcast, of its condition.  */
static int
fills_gang_array (int n)
{
  int a[8];
#pragma acc parallel num_gangs(1) num_workers(4) copyout(a)
  {
    int tile[8];
    for (int i = 0; i < n; i++)
      tile[i % 8] = i;
#pragma acc loop worker
    for (int i = 0; i < 8; i++)
      a[i] = tile[i];
  }
  return a[0] == n - 8 && a[7] == n - 1;
}

int
main (void)
{
  volatile int eight = 8;
  return !calls_vector_routine (eight) || !fills_gang_array (5 * eight);
}

/* { dg-final { check-remark * fences done {before 1 of GCC's broadcasts} } } */
/* { dg-final { check-run repair=no {wrong {^$}} } } */
/* { dg-final { check-run fences=none {race {since the last barrier}} } } */
