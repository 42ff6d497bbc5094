/* Stock GCC gives each lane its own copy of an array that belongs to a worker,
   or that is "private" on the parallel construct, and starts each vector loop
   with the first lane's.  A gang's array is in shared memory, and works.  */
/* { dg-do link { target nvptx } } */

int
main (void)
{
  int a[4][32];
  for (int i = 0; i < 128; i++)
    a[i / 32][i % 32] = i + 1;
#if ON_PARALLEL
  int row[32];
#pragma acc parallel private(row) copy(a)
#pragma acc loop gang
#elif ON_GANG
#pragma acc parallel loop gang copy(a)
#else
#pragma acc parallel loop gang worker num_workers(2) copy(a)
#endif
  for (int g = 0; g < 4; g++)
    {
#if !ON_PARALLEL
      int row[32];
#endif
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        row[i] = a[g][i];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        a[g][i] = row[31 - i];
    }
  int right = 0;
  for (int i = 0; i < 128; i++)
    right += a[i / 32][i % 32] == (i ^ 31) + 1;
  __builtin_printf ("%d right\n", right);
  return right != 128;
}

/* { dg-prune-output "warning" } */
/* { dg-final { check-run stock {wrong {^4 right}} } } */
/* { dg-final { check-run {stock -DON_PARALLEL} {wrong {^4 right}} } } */
/* { dg-final { check-run {analyze-only -DON_GANG} {race {128 right}} } } */
/* { dg-final { check-run -DON_GANG right } } */
