/* Verification passes true claims, and refutes each kind of false one.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -fplugin-arg-gpuxform-verify" } */

#include "gpuxform.h"

#ifndef LIE
#define LIE 0
#endif
#define CLAIM(kind, x) (LIE == kind ? GPUXFORM_UNIFORM (x) : (x))

#pragma acc routine seq
__attribute__ ((noipa)) static void
add (int *to, int amount)
{
  *to += amount;
}

int
main (void)
{
  int a[64] = { 0 }, b[128] = { 0 }, n = 5;
#pragma acc parallel loop vector copy(a, b, n)
  for (int i = 0; i < 64; i++)
    {
      a[i] = CLAIM (1, i / 2);
      if (CLAIM (2, i % 4) > 1)
        add (&a[i], 1);
      b[i + CLAIM (3, i)] = 1;

      /* The lanes meet at the call in different iterations.  */
      for (int j = 0;; j++)
        {
          asm volatile ("");
          if ((i + j) % 3 == 0)
            continue;
          add (&a[i], j);
          if (j > n)
            break;
        }

      /* They reach the call by two paths, and so at two times.  */
      int half = CLAIM (4, i & 1);
      if (b[2 * i + 1] == i % 2 || (add (&a[i], 0), a[i] < n * 1000))
        add (&b[2 * i + 1], half);
    }
  return 0;
}

/* { dg-final { check-counters {.[0].claims_checked > 100} } } */
/* { dg-final { check-run -DLIE=1 {false-claim {verify.c:26: the value[^\n]* is uniform, but lane 0 has 0 and lane 2 has 1}} } } */
/* { dg-final { check-run -DLIE=2 {false-claim {verify.c:27: the condition[^\n]* is uniform}} } } */
/* { dg-final { check-run -DLIE=3 {false-claim {verify.c:29: the address[^\n]* has the stride 4,}} } } */
/* { dg-final { check-run -DLIE=4 {false-claim {the value of amount}} } } */
/* { dg-final { check-run {-DLIE=1 analyze-only} right } } */
