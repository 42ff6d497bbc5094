/* Locks, the frame that a warp shares, and the private storage of its lanes.  */

#include <gpuxform.h>
#include <omp.h>

#pragma omp declare target
int counter;
void __attribute__ ((noipa)) fill (int *table, int value) { table[value & 3] = value; }
#pragma omp end declare target

void
locks (int *a)
{
#pragma omp target parallel map(a[0 : 2])
  {
    GPUXFORM_SHOW (a[0]); /* { dg-final { check-record probes . varies {} } } */
#pragma omp barrier
    GPUXFORM_SHOW (a[1]); /* { dg-final { check-record probes . varies {} } } */
    int ticket;
#pragma omp critical
    ticket = counter++;
    GPUXFORM_SHOW (ticket); /* { dg-final { check-record probes . varies {gang worker} reason {/changed by other threads after GOMP_critical_start/} } } */
  }
}

void
shared_variable (int n)
{
#pragma omp target teams
  {
    int leader = 0;
#pragma omp parallel shared(leader)
    {
#pragma omp single
      leader = omp_get_team_num ();
      GPUXFORM_SHOW (leader); /* { dg-final { check-record probes . varies {gang} } } */
      GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} } } */
    }
  }
}

void
frames (int n)
{
#pragma omp target parallel
  {
    int of_thread[4] = { 0 }, of_lane[4];
    fill (of_thread, omp_get_thread_num ());
#pragma omp simd private(of_lane)
    for (int i = 0; i < n; i++)
      {
        GPUXFORM_SHOW (of_thread[n & 3]); /* { dg-final { check-record probes . varies {gang worker} } } */
        fill (of_lane, i);
        GPUXFORM_SHOW (of_lane[n & 3]); /* { dg-final { check-record probes . varies {gang worker lane} { target nvptx } } } */
      }
  }
}
