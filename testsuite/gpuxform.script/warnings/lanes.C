// Stores to one place from a simd loop, by one lane at a time.

#define TEST __attribute__ ((noipa)) void

int a[64], r;

TEST
in_order (int k)
{
#pragma omp target map(r)
  {
    int s[2] = { 0, 0 };
#pragma omp simd
    for (int i = 0; i < 64; i++)
      {
#pragma omp ordered simd
        s[k] += a[i];
      }
    r = s[a[1]];
  }
  if (r != 63 * 32)
    __builtin_abort ();
}

TEST
one_lane (int k)
{
#pragma omp target map(r)
  {
    int s[2] = { 0, 0 };
#pragma omp simd
    for (int i = 0; i < 1; i++)
      s[k] += a[i + 1];
#pragma omp simd
    for (int i = k; i < k + 1; i++)
      s[k] += a[i];
#pragma omp simd safelen(1)
    for (int i = 0; i < 64; i++)
      s[k] += a[i];
#pragma omp simd
    for (int i = 0; i < 64; i++)
      if (i == 63)
        s[k] += a[i];
#pragma omp simd
    for (int i = 0; i < 64; i++)
#pragma omp atomic
      s[k] += a[i];
#pragma omp simd
    for (int i = 0; i < 64; i++)
      s[1 - k] = i / 32;
    r = s[a[1]] + s[a[0]];
  }
  if (r != 2 + 63 + 2 * 63 * 32 + 1)
    __builtin_abort ();
}

TEST
two_lanes (int k)
{
#pragma omp target map(r)
  {
    int s[2] = { 0, 0 };
#pragma omp simd
    for (int i = 0; i < 2; i++)
      s[k] += a[i]; // warns if optimised
    r = s[a[1]];
  }
}

int
main ()
{
  for (int i = 0; i < 64; i++)
    a[i] = i;
  in_order (1), one_lane (1);
}
