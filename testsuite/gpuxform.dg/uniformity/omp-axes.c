/* OpenMP's teams, threads and simd lanes, and the block that a parallel body
   gets its variables in.  */

#include <gpuxform.h>
#include <omp.h>

void
nest (int *a, int n)
{
#pragma omp target teams map(a[0 : n])
  {
    int team = omp_get_team_num ();
    GPUXFORM_SHOW (team); /* { dg-final { check-record probes . varies {gang} reason {/the team number/} } } */
    GPUXFORM_SHOW (omp_get_num_teams ()); /* { dg-final { check-record probes . varies {} } } */
#pragma omp parallel firstprivate(team)
    {
      GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} function nest._omp_fn.1 } } */
      GPUXFORM_SHOW (team); /* { dg-final { check-record probes . varies {gang} reason {/the team number at omp-axes.c:12$/} } } */
      GPUXFORM_SHOW (omp_get_num_threads ()); /* { dg-final { check-record probes . varies {} } } */
      int thread = omp_get_thread_num (), sum = 0, old;
      GPUXFORM_SHOW (thread); /* { dg-final { check-record probes . varies {worker} lane_stride 0 } } */
#pragma omp atomic capture
      old = a[0]++;
      GPUXFORM_SHOW (old); /* { dg-final { check-record probes . varies {gang worker} reason {/an atomic operation/} } } */
#pragma omp simd reduction(+ : sum)
      for (int i = 0; i < n; i++)
        {
          GPUXFORM_SHOW (i);
          /* { dg-final { check-record probes .-1 varies {lane} lane_stride 1 reason {/the simd loop/} { target nvptx } } }
             { dg-final { check-record probes .-2 varies {} { target amdgcn } } } */
          int mine;
#pragma omp atomic capture
          mine = a[1]++;
          GPUXFORM_SHOW (mine); /* { dg-final { check-record probes . varies {gang worker lane} { target nvptx } } } */
          sum += a[i + thread];
        }
      GPUXFORM_SHOW (sum); /* { dg-final { check-record probes . varies {worker} { target nvptx } } } */
#pragma omp for schedule(dynamic)
      for (int i = 0; i < n; i++)
        GPUXFORM_SHOW (i); /* { dg-final { check-record probes . varies {gang worker} } } */
    }
  }
}

void
sizes (void)
{
#pragma omp target teams
#pragma omp parallel num_threads(omp_get_team_num() + 1)
  GPUXFORM_SHOW (omp_get_num_threads ()); /* { dg-final { check-record probes . varies {gang} } } */
}

/* { dg-final { check-record functions * name=nest._omp_fn.0 kind kernel axes {gang} source_name nest } }
   { dg-final { check-record functions * name=nest._omp_fn.1 kind parallel-body called true } }
   { dg-final { check-no-record branches * origin=user } } */

/* Two fields would be stored as one short vector, which has lanes.
   { dg-additional-options "-fno-tree-slp-vectorize" { target amdgcn && gcc13+ } } */
