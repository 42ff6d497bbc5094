/* Each OpenACC loop is a source on its own axis, and its join clears that.  */

#include <gpuxform.h>

void
nest (int *a, int n)
{
#pragma acc parallel num_workers(4) copy(a[0 : n])
  {
    GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} lane_stride 0 control {} } } */
#pragma acc loop gang
    for (int g = 0; g < n; g++)
      {
        GPUXFORM_SHOW (g); /* { dg-final { check-record probes . varies {gang} lane_stride 0 control {gang} reason {/the gang loop at acc-axes.c:11$/} } } */
#pragma acc loop worker
        for (int w = 0; w < n; w++)
          {
            GPUXFORM_SHOW (w); /* { dg-final { check-record probes . varies {worker} reason {/the worker loop at acc-axes.c:15$/} } } */
            GPUXFORM_SHOW (g); /* { dg-final { check-record probes . varies {gang} } } */
            int sum = 0;
#pragma acc loop vector reduction(+ : sum)
            for (int v = 0; v < n; v++)
              {
                GPUXFORM_SHOW (v);
                /* { dg-final { check-record probes .-1 varies {lane} lane_stride 1 reason {/the vector loop at acc-axes.c:21$/} { target nvptx } } }
                   { dg-final { check-record probes .-2 varies {} lane_stride 0 { target amdgcn } } } */
                GPUXFORM_SHOW (g + w); /* { dg-final { check-record probes . varies {gang worker} } } */
                sum += a[v + w];
              }
            GPUXFORM_SHOW (sum); /* { dg-final { check-record probes . varies {worker} lane_stride 0 } } */
#pragma acc loop vector
            for (int v = 0; v < n; v++)
              {
                GPUXFORM_SHOW (sum); /* { dg-final { check-record probes . varies {worker} } } */
                a[v] = sum;
              }
          }
        if (a[g] > 0) /* { dg-final { check-record branches . origin=user varies {gang} } } */
          a[g] = 1;
      }
  }
}

/* { dg-final { check-record branches 21 origin scheduling varies /lane/ { target nvptx } } }
   { dg-final { check-record branches * origin=neutering varies {worker} { target amdgcn } } }
   { dg-final { check-no-record branches * origin=neutering { target nvptx } } }
   { dg-final { check-json {[.functions[].branches[] | select(.origin == "user")] | length == 1} } }
   { dg-final { scan-dump uniformity {;; run only by idle workers} { target amdgcn } } }
   { dg-final { check-record functions * axes {gang worker lane} { target nvptx } } }
   { dg-final { check-record functions * axes {gang worker} { target amdgcn } } } */

/* The regions are never run, and their accesses conflict.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race" } */
