/* An asm goto may send each thread its own way.  */

#include <gpuxform.h>
#include <omp.h>

#pragma omp declare target
__attribute__ ((noipa)) void
effect (void)
{
}

__attribute__ ((noipa)) void
jump (int n)
{
  int value = 1;
  __asm__ goto ("" : : : : taken);
  effect ();
  value = n;
taken:
  GPUXFORM_SHOW (value); /* { dg-final { check-record probes . varies {gang worker} } } */
  GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} } } */
}
#pragma omp end declare target

void
run (int n)
{
#pragma omp target parallel
  jump (n);
}
