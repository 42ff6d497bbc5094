/* A kernel that keeps 64 doubles live, and the same work in an order that does
   not.  */

#define EIGHT(f, a) f (a##0) f (a##1) f (a##2) f (a##3) f (a##4) f (a##5) f (a##6) f (a##7)
#define ALL(f) EIGHT (f, 01) EIGHT (f, 02) EIGHT (f, 03) EIGHT (f, 04) EIGHT (f, 05) EIGHT (f, 06) EIGHT (f, 07) EIGHT (f, 010)
#define LOAD(k) double v##k = x[k * n + i];
#define STORE(k) y[k * n + i] = v##k;

void
all_at_once (double *x, double *y, int n)
{
#pragma acc parallel loop deviceptr(x, y) /* { dg-final { check-record findings . check=register-pressure threshold 128 cause {/above the threshold of 128: an estimated \d+ \w+.*occupancy/} } } */
  for (int i = 0; i < n; i++)
    {
      ALL (LOAD)
      ALL (STORE)
    }
}
/* { dg-final { check-json {.findings[] | select(.check == "register-pressure") | .registers > 128 and (.related.text | test("peak of live"))} } } */

void
each_near_its_use (double *x, double *y, int n)
{
#pragma acc parallel loop deviceptr(x, y) /* { dg-final { check-no-record findings . check=register-pressure } } */
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 64; k++)
      y[k * n + i] = x[k * n + i];
}
