/* A deferred target task that nobody waits for, and two that are waited for.  */

int
main ()
{
  int a[8], b[8];
#pragma omp target map(from : a) nowait
  for (int i = 0; i < 8; i++)
    a[i] = i;
  int last = a[7]; /* warns data-race <omp taskwait> */

#pragma omp target map(from : b) nowait depend(out : b)
  for (int i = 0; i < 8; i++)
    b[i] = i;
#pragma omp target map(b) nowait depend(inout : b)
  for (int i = 0; i < 8; i++)
    b[i]++;
#pragma omp taskwait
  return last != 7 || b[7] != 8;
}
