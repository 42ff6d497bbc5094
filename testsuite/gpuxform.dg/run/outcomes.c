/* The harness tells each way of going wrong from the others.  */
/* { dg-do run { target nvptx } } */

int
main (void)
{
  int x = 0, *host = &x;
#pragma omp target map(x) is_device_ptr(host) if (!FALLBACK)
  {
    x = 1;
    if (TRAP)
      __builtin_abort ();
    if (WILD)
      *host = 1;
  }
  return x != 1;
}

/* { dg-additional-options "-DFALLBACK=0 -DTRAP=0 -DWILD=0" } */
/* { dg-final { check-run {-UFALLBACK -DFALLBACK} fallback } } */
/* { dg-final { check-run {-UTRAP -DTRAP} {wrong {abort was called}} } } */
/* { dg-final { check-run {-UWILD -DWILD} {stopped {wild address}} } } */
/* { dg-final { check-run PTXSIM_SEED=none {stopped {must be a number}} } } */
