/* Plain kernels draw no finding on nvptx.
   { dg-do link { target nvptx } }
   { dg-additional-options "-fplugin-arg-gpuxform-error=all" } */

void
saxpy (int n, float a, const float *x, float *y)
{
#pragma omp target teams distribute parallel for simd map(x[0 : n], y[0 : n])
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

double
total (unsigned n, const double *x)
{
  double sum = 0;
#pragma omp target teams distribute parallel for simd reduction(+ : sum) map(x[0 : n])
  for (unsigned i = 0; i < n; i++)
    sum += x[i];
  return sum;
}
/* { dg-final { check-json {.findings == [] and .functions != []} } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" } */
