/* The claims on flat kernels hold, and there is nothing to repair, to fence or
   to warn of: each lane has its own frame.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-verify" } */
#include "inputs/flat.h"

enum { N = 37 };

__attribute__ ((noipa)) static int
fill (int *t, int x)
{
  for (int k = 0; k < 4; k++)
    t[k] = x + k;
  return x & 3;
}

int
main (void)
{
  int a[N * N], n = HIDDEN (N), t[4], x;
  long sum = 0;
  LOOP (collapse (2) private (t) lastprivate (x))
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x = a[i * n + j] = t[fill (t, j)];
  CHECK (x == N - 1);

  LOOP (simd reduction (+ : sum) num_teams (2) thread_limit (2))
  for (int i = n * n - 1; i >= 0; i--)
    {
      int u[4];
      sum += a[i] - u[fill (u, i % n)] + 1;
    }
  CHECK (sum == N * N);
  return 0;
}

/* { dg-final { check-json {[.remarks[] | select(.pass == "flatten" or .pass == "repair") | [.pass, .done]] == [["flatten", true], ["flatten", true]]} } } */
/* { dg-final { check-json {[.findings[].check] - ["local-memory"] == []} } } */
/* { dg-final { check-counters {all(.claims_checked > 0)} } } */
