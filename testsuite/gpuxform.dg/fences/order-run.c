/* The simulator's race check needs the fence, and no lane touches a frame.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-fopenacc" } */

#include "between-lanes.h"

int
main (void)
{
  float a[3 * 32];
  for (int i = 0; i < 3 * 32; i++)
    a[i] = i;
  between_lanes (a, 3);
  for (int i = 0; i < 3 * 32; i++)
    if (a[i] != (i ^ 31))
      return 1;
  return 0;
}

/* { dg-final { check-run fences=order,exit right } } */
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run {PTXSIM_SEED=1 PTXSIM_JOINS=loose} right } } */
/* { dg-final { check-run fences=none race } } */
/* { dg-final { check-run stock race } } */
/* { dg-final { check-counters {.[0].local_bytes == 0 and $again[0].local_bytes > 0} } } */
