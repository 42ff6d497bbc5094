/* Locals of a simd loop get a copy for each lane.  Stock GCC gives them one
   between them.  */
/* { dg-do run { target nvptx } } */

#include "lanes.h"

void
array (int *a, int offload)
{
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int table[4] = { a[i], 1, 2, i }; /* { dg-final { check-record findings . check=private-race repaired true } } */
      a[i] = table[a[i] & 3];
    }
}

/* The address of an element is an invariant, and leaves the outer loop.  */

void
hoisted (int *a, int offload)
{
#pragma omp target map(a[0 : N]) if (offload)
  for (int round = 0; round < a[0] % 2 + 2; round++)
#pragma omp simd
    for (int i = 1; i < N; i++)
      {
        int first[40], second[40]; /* { dg-final { check-record moved_variables . moved true } } */
        int count = a[i] % 30 + 5;
        for (int k = 0; k < count; k++)
          first[k] = a[i] * k, second[count - 1 - k] = k + i;
        for (int k = 0; k < count; k++)
          a[i] = (a[i] + first[k] * second[k]) % 1000;
      }
}

/* Only constants are stored, but not by all lanes.  */

void
chosen (int *a, int offload)
{
#pragma omp target simd map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      int weights[3]; /* { dg-final { check-record moved_variables . moved true } } */
      weights[0] = 1, weights[1] = 2, weights[2] = 3;
      if (a[i] > 50)
        weights[1] = 7, weights[2] = 9, a[i]++;
      a[i] *= weights[i % 3];
    }
}

struct record
{
  char tag;
  int words[50];
};

#pragma omp declare target
__attribute__ ((noipa)) void
fill (struct record *to, int *last, int seed)
{
  volatile int frame[8];
  frame[seed & 7] = seed;
  for (int k = 0; k < 50; k++)
    to->words[k] = frame[seed & 7] + k;
  *last = seed;
}

__attribute__ ((noipa)) struct record
make (int seed)
{
  struct record made;
  int last;
  fill (&made, &last, seed);
  return made;
}
#pragma omp end declare target

/* These are more than the 128 bytes that GCC sets aside beside a call.  */

void
called (int *a, int offload)
{
#pragma omp target parallel for simd num_threads(2) map(a[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      struct record one, other;
      int last; /* { dg-final { check-record moved_variables . moved true bytes 4 } } */
      fill (&one, &last, a[i]);
      fill (&other, &last, i);
      a[i] = (i & 1 ? &one : &other)->words[i % 50] + last;
    }
}

int
main (void)
{
  return differs (array) || differs (hoisted) || differs (chosen)
         || differs (called);
}

/* { dg-final { scan-dump fences {variable table, 16 bytes, has moved to storage for each lane} } } */
/* { dg-final { check-run stock wrong } } */
/* { dg-final { check-run {-O1 -g -fvar-tracking-assignments -gstatement-frontiers} right } } */
/* { dg-final { check-run -O3 right } } */
/* { dg-final { check-remark 13 repair done {gave each lane .* the loop's variables} } } */
