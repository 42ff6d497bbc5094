/* Which code runs under divergent control.
   { dg-do link { target nvptx } } */

#include <gpuxform.h>
#include <omp.h>

#pragma omp declare target
__attribute__ ((noipa)) void
for_some (int n)
{
  GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} control {gang worker} } } */
}

__attribute__ ((noipa)) void
for_all (int n)
{
  GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} control {} } } */
}
#pragma omp end declare target

void
region (int *a, int n)
{
#pragma omp target map(a[0 : n])
#pragma omp parallel
  {
    int mine = a[omp_get_thread_num () + omp_get_team_num ()];
    if (mine < 0)
      __builtin_abort ();
    for_all (n);
    switch (mine)
      {
      case 1: for_some (n); break;
      case 5: for_some (2); break;
      }
    for_all (n + 1);
  }
}
