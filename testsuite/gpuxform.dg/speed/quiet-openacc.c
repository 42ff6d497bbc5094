/* Plain kernels draw no finding on nvptx.
   { dg-do link { target nvptx } }
   { dg-additional-options "-fplugin-arg-gpuxform-error=all" } */

void
saxpy (int n, float a, const float *x, float *y)
{
#pragma acc parallel loop copyin(x[0 : n]) copy(y[0 : n])
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

double
total (unsigned n, const double *x)
{
  double sum = 0;
#pragma acc parallel loop reduction(+ : sum) copyin(x[0 : n])
  for (unsigned i = 0; i < n; i++)
    sum += x[i];
  return sum;
}
/* { dg-final { check-json {.findings == [] and .functions != []} } } */
