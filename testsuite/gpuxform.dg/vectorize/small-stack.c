/* A loop stays scalar if its spilled vectors might not fit a fixed stack.  */
/* { dg-do run { target amdgcn } } */
/* { dg-additional-options "-fopenmp -foffload-options=-mstack-size=32768" } */

#define TEN(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7) F (n##8) F (n##9)
#define ALL(F) TEN (F, 1) TEN (F, 2) TEN (F, 3) TEN (F, 4) TEN (F, 5) TEN (F, 6) TEN (F, 7) TEN (F, 8)
#define LOAD(n) double v##n = a[n][i];
#define STORE(n) a[99 - n][i] = v##n;

enum { N = 200 };
static double a[100][N];

int
main (void)
{
#pragma omp target parallel for num_threads(2) /* { dg-final { check-remark * vectorize done vectorised } } */
  for (int i = 0; i < N; i++)
    a[10][i] = i;
#pragma omp target parallel for simd num_threads(2) /* { dg-final { check-remark * vectorize missed {overflow the wavefront's stack} } } */
  for (int i = 0; i < N; i++)
    {
      ALL (LOAD)
      ALL (STORE)
    }
  return a[89][N - 1] != N - 1 || a[10][N - 1] != 0;
}

/* The remark's advice.
   { dg-final { check-run -foffload-options=-mstack-size=262144 right } }
   { dg-final { check-counters {.[1].instructions > 4 * $again[1].instructions} } } */
