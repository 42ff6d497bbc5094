/* A loop that would be wrong with lanes runs without, and the report says why.
 */
/* { dg-do run { target nvptx } } */

#include "lanes.h"
#include <stdio.h>

#pragma omp declare target
__attribute__ ((noipa)) static int
recursive (int n)
{
  volatile int own[2] = { n, 1 };
  return n ? recursive (n / 2) * 2 + own[0] : 0;
}

__attribute__ ((noipa)) static void
bump (int *counter)
{
#pragma omp atomic
  *counter += 3;
}

__attribute__ ((noipa)) static int
with_own_atomic (int seed)
{
  int own = seed;
  bump (&own);
  return own;
}

__attribute__ ((noipa)) static int
with_own_loop (int seed)
{
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int k = 0; k < 40; k++)
    sum += seed ^ k;
  return sum;
}
#pragma omp end declare target

/* Each loop is in a region of its own, as the stack is judged by function.  */

void
storage (int *a, int offload)
{
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int large[300]; /* { dg-final { check-record moved_variables . moved false reason {/take 1200 bytes in each lane/} } } */
      for (int k = 0; k < 300; k++)
        large[k] = a[i] + k;
      a[i] = large[i * 7 % 300] % 101;
    }
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] = recursive (a[i] % 8); /* { dg-final { check-record findings . check=idle-lanes cause {/recursive may take any amount/} } } */
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    if (a[i] < 0) /* { dg-final { check-record findings . check=idle-lanes cause {/variable arguments of printf/} } } */
      printf ("%d %d\n", i, a[i]);
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int length = a[i] % 5 + 1; /* { dg-final { check-record findings . check=idle-lanes cause {/variable length/} } } */
      int *row = __builtin_alloca (length * sizeof (int));
      for (int k = 0; k < length; k++)
        row[k] = i + k;
      a[i] += row[i % length];
    }
}

void
atomics (int *a, int offload)
{
  int total = 0;
#pragma omp target simd map(a[0 : N], total) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int own = i; /* { dg-final { check-record findings . check=idle-lanes cause {/atomic operation.* through own/} } } */
      int *table[2] = { &total, &own };
#pragma omp atomic
      *table[a[i] & 1] += 2;
      a[i] += own;
    }
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int own = a[i]; /* { dg-final { check-record findings . check=idle-lanes cause {/atomic operation.* through own/} } } */
      bump (&own);
      a[i] = own;
    }
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] = with_own_atomic (a[i]); /* { dg-final { check-record findings . check=idle-lanes cause {/through with_own_atomic/} } } */
  a[0] += total;
}

void
values (int *a, int offload)
{
#pragma omp target map(a[0 : N]) if (offload)
  {
    int found = -1, j = 0;
#pragma omp simd
    for (int i = 0; i < N; i++)
      if (a[i] == 10) /* { dg-final { check-record findings . check=idle-lanes cause {/found is used after it/} } } */
        found = i;
#pragma omp simd linear(j : 2)
    for (int i = 0; i < N / 2; i++)
      a[j] += i, j += 2; /* { dg-final { check-record findings . check=idle-lanes cause {/it steps/} } } */
    a[1] = found + j;
  }
}

/* Each of these variables is stepped in a way that hides it.  */

void
stepped (int *a, int offload)
{
#pragma omp target map(a[0 : N]) if (offload)
  {
    int j = 0, k = 0, last = -1;
#pragma omp simd linear(j)
    for (int i = 0; i < N; i++)
      a[j] += i, j = i + 1; /* { dg-final { check-record findings . check=idle-lanes cause {/it steps/} } } */
#pragma omp simd linear(k) reduction(max : last)
    for (int i = 0; i < N; i++)
      {
        if (a[i] & 1) /* { dg-final { scan-dump fences {without lanes, because it steps k} } } */
          last = k;
        k++;
      }
    a[0] = last;
  }
}

void
wrapping (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (unsigned long i = N; i > 0; i--)
    a[i - 1] += i; /* { dg-final { check-record findings . check=idle-lanes cause {/limit of its type/} } } */
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (unsigned i = N; i > 0; i--)
    a[i - 1] += i; /* { dg-final { check-record findings . check=idle-lanes cause {/limit of its type/} } } */
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (unsigned char c = 200; c < 250; c++)
    a[c - 200] += c; /* { dg-final { check-record findings . check=idle-lanes cause {/limit of its type/} } } */
}

void
constructs (int *a, int offload)
{
  int total = 0;
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    a[i] = with_own_loop (a[i]); /* { dg-final { check-record findings . check=idle-lanes cause {/calls with_own_loop, where another simd loop/} } } */
#pragma omp target simd map(a[0 : N], total) if (target : offload)
  for (int i = 0; i < N - 3; i++)
    if (a[i] & 8) /* { dg-final { check-record findings . check=idle-lanes cause {/its ordered construct/} } } */
#pragma omp ordered simd
      total = (total * 5 + a[i]) % 1009;
#pragma omp target simd collapse(2) map(a[0 : N], total) if (target : offload)
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 5; j++)
#pragma omp ordered simd
      total += a[i * j];
#pragma omp target simd map(a[0 : N]) if (target : offload) if (simd : total < 0)
  for (int i = 1; i < N; i++)
    a[i] = (a[i] + a[i - 1]) % 101; /* { dg-final { check-record findings . check=idle-lanes cause {/if.simd:./} } } */
  a[0] = total;
}

int
main (void)
{
  return differs (storage) | differs (atomics) << 1 | differs (values) << 2
         | differs (constructs) << 3 | differs (stepped) << 4
         | differs (wrapping) << 5;
}

/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
/* { dg-final { check-remark 10 repair missed {did not make the function safe .*: a callee} } } */
/* { dg-final { check-remark 143 repair missed {ran the simd loop without lanes: its index} } } */
