/* The directives of OpenMP 5.1 that the host's model lacks draw no warning,
   and their regions run right.
   { dg-do run { target gcc15+ } } */

int
main (void)
{
  int a[8][8] = { 0 }, sum = 0;
#pragma omp target data map(a)
  {
#pragma omp target teams distribute parallel for map(present, tofrom : a)
#pragma omp tile sizes(2, 4)
    for (int i = 0; i < 8; i++)
      for (int j = 0; j < 8; j++)
        a[i][j] += i;

#pragma omp target parallel for reduction(+ : sum) defaultmap(tofrom : all)
#pragma omp unroll partial(3)
    for (int i = 0; i < 8; i++)
      sum += a[i][i];

#pragma omp target map(sum)
#pragma omp metadirective when(device = { kind(gpu) }                         \
                               : parallel for reduction(+ : sum))
    for (int i = 0; i < 8; i++)
      sum += a[i][0];
  }
  return sum != 56 || a[7][3] != 7;
}
