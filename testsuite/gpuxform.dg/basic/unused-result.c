/* From GCC 14 on, lround has an internal function, whose types GCC takes from
   a result that the call may lack.
   { dg-options "-O1" } */

void
round_in_vain (double *x)
{
#pragma acc parallel copy(x[0 : 1])
  {
    __builtin_lround (x[0]);
    x[0]++;
  }
}
/* { dg-final { check-record functions * name=round_in_vain._omp_fn.0 kind kernel } } */
