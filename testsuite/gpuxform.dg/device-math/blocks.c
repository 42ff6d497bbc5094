/* Inline code and inlined callees may take more registers than the calls did.
   A kernel with many workers is then bounded, or keeps its calls.  */
/* { dg-do link { target nvptx } } */

#pragma acc routine seq
__attribute__ ((noinline)) double
public_routine (double x)
{
  return x + 1;
}

#pragma acc routine seq
static double
horner (const double *a, const double *x, int n)
{
  double sum = 0;
  for (int j = 0; j < n; j++)
    sum = (((sum + a[0]) * x[j] + a[1]) * x[j + 1] + a[2]) * x[j + 2] / a[3];
  return sum / (sum + a[0] / x[0] + a[1] / x[1] + a[2] / x[2] + a[3] / x[3]);
}

void
bounded (double *x, int n, int workers)
{
#pragma acc parallel loop gang worker vector num_workers(workers) deviceptr(x)
  for (int i = 0; i < n; i++)
    x[i] = __builtin_pow (x[i], x[n + i]);
}

void
inlined (double *x, int n, int workers)
{
#pragma acc parallel loop gang worker vector num_workers(workers) deviceptr(x)
  for (int i = 0; i < n; i++)
    {
      double a[4] = { x[i], i, n, 1 };
      x[i] = horner (a, x + n, n) + horner (a, x + 2 * n, i);
    }
}

void
unbounded (double *x, int n)
{
#pragma acc parallel loop gang worker vector num_workers(32) deviceptr(x)
  for (int i = 0; i < n; i++)
    x[i] = public_routine (__builtin_exp (x[i]));
}

void
few_workers (double *x, int n)
{
#pragma acc parallel loop gang vector deviceptr(x)
  for (int i = 0; i < n; i++)
    x[i] = public_routine (__builtin_log (x[i]));
}

int
main (void)
{
  return 0;
}

/* { dg-final { check-json {[.functions[] | select(.thread_bound == 1024) | .name | split(".")[0]] | sort == ["bounded", "inlined"]} } } */
/* { dg-final { scan-device-assembler {call[^;]*, exp,} } } */
/* { dg-final { scan-device-assembler-not {call[^;]*, (pow|log),} } } */
