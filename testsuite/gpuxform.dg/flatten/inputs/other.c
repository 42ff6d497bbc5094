#pragma omp declare target
double
smooth (const double *x, int i)
{
  double window[8], sum = 0;
#pragma omp simd
  for (int k = 0; k < 8; k++)
    window[k] = x[i] + k;
#pragma omp simd reduction(+ : sum)
  for (int k = 0; k <= i % 8; k++)
    sum += window[k];
  return sum;
}
#pragma omp end declare target
