/* Arguments come from the callers, and a result from the arguments that reach
   it.  Workers stand in for lanes, so that both targets have something to say.  */

#include <gpuxform.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>

#pragma omp declare target
#define APART __attribute__ ((noipa))

APART int first (int a, int b) { return a + 1; }
APART int by_control (int a, int b) { int n = 0; while (n * n < b) n++; return n; }
APART int own_source (int a) { return a + omp_get_thread_num (); }
APART int factorial (int n, int unused) { return n < 2 ? 1 : n * factorial (n - 1, unused) + 1; }
APART int pong (int a, int b);
APART int ping (int a, int b) { return a > 0 ? pong (b, a - 1) * 3 : a; }
APART int pong (int a, int b) { return ping (a, b) + 1; }
APART int second_of (const int *pair) { return pair[1]; }

APART void
only_uniform (int n)
{
  GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {} } } */
}

APART void
sometimes (int n)
{
  GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies {worker} reason {/^comes from the call at calls.c:\d+, .*the thread number/} } } */
}

APART int
pointed_to (int n)
{
  GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies /worker/ reason {/unknown callers of pointed_to/} } } */
  return 0;
}

APART void
never_called (int n)
{
  GPUXFORM_SHOW (n); /* { dg-final { check-record probes . varies /worker/ } } */
  only_uniform (n);
}

int (*volatile hook) (int) = pointed_to;
#pragma omp end declare target

void
calls (int n)
{
#pragma omp target parallel
  {
    int t = omp_get_thread_num ();
    GPUXFORM_SHOW (first (n, t)); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (first (t, n)); /* { dg-final { check-record probes . varies {worker} } } */
    GPUXFORM_SHOW (by_control (t, n)); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (by_control (n, t)); /* { dg-final { check-record probes . varies {worker} } } */
    GPUXFORM_SHOW (own_source (n)); /* { dg-final { check-record probes . varies {worker} reason {/the thread number at calls.c:14$/} } } */
    GPUXFORM_SHOW (factorial (n, t)); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (ping (n, n)); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (ping (n, t)); /* { dg-final { check-record probes . varies {worker} } } */
    GPUXFORM_SHOW (sinf (n) + pow (n, 1.5)); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (expf (t)); /* { dg-final { check-record probes . varies {worker} } } */

    int steady[2] = { t, n }, varied[2] = { n, t };
    GPUXFORM_SHOW (second_of (steady)); /* { dg-final { check-record probes . varies {} } } */
    GPUXFORM_SHOW (second_of (varied)); /* { dg-final { check-record probes . varies {worker} } } */

    only_uniform (n);
    only_uniform (4);
    sometimes (n);
    sometimes (t);
    pointed_to (n);
    GPUXFORM_SHOW (hook (n)); /* { dg-final { check-record probes . varies {gang worker} reason {/an indirect call/} } } */
    GPUXFORM_SHOW (atoi ("1")); /* { dg-final { check-record probes . varies {gang worker} } } */
    int from_asm;
    __asm__ ("" : "=r"(from_asm) : "0"(n));
    GPUXFORM_SHOW (from_asm); /* { dg-final { check-record probes . varies {gang worker} reason {/an asm statement/} } } */
  }
}

/* { dg-final { check-record functions * name=never_called called false } }
   { dg-final { check-record functions * name=first called true kind function } } */

/* For C23 the host's headers rename strtol.  { dg-additional-options "-std=gnu17" } */
