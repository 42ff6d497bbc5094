/* The host knows nothing of the limit when it outlines the region, and the
   optimisers then make it a constant.  */
/* { dg-do run { target nvptx } } */

#include <omp.h>

static int
five (void)
{
  return 5;
}

int
main (void)
{
  int threads = 0;
#pragma omp target map(threads)
#pragma omp teams num_teams(1) thread_limit(five ())
#pragma omp parallel
#pragma omp master
  threads = omp_get_num_threads () + 100 * omp_get_thread_limit ();
  return threads != 505;
}

/* { dg-final { check-remark * flatten done {block kernel} } } */
