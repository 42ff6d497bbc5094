/* What the remarks say, and what the lanes gain.  */
/* { dg-do run { target amdgcn } } */

enum { N = 1 << 15 };
static double a[N], b[N];

#pragma acc routine seq
__attribute__ ((noipa)) static double
twice (double x)
{
  return 2 * x;
}

int
main (int argc, char **)
{
  int n = N * argc, index[64] = { 0 };
  double sum = 0, *p = a;
#pragma acc parallel loop num_gangs(2) reduction(+ : sum) /* { dg-final { check-remark . vectorize done {^vectorised the loop$} } } */
  for (int i = 0; i < n; i++)
    a[i] = i, sum += b[i] + 1;
#pragma acc parallel loop /* { dg-final { check-remark . vectorize missed {it calls twice$} } } */
  for (int i = 0; i < 64; i++)
    b[i] = twice (a[i]);
#pragma acc parallel loop /* { dg-final { check-remark . vectorize missed {the vectoriser says: (relevant stmt not supported: .* = .double. |.*SLP)} } } */
  for (int i = 0; i < 64; i++)
    b[i] = (long) index[i] * n;
#pragma acc parallel loop copy(p[0 : 64]) /* { dg-final { check-remark . vectorize missed {reach only 2 GiB} } } */
  for (int i = 0; i < 64; i++)
    b[i] = p[index[i]];
  return sum != N || a[N - 1] != N - 1;
}

/* { dg-final { check-run vectorize=no right } } */
/* { dg-final { check-counters {.[0].instructions * 16 < $again[0].instructions} } } */
