/* Large integers of 64 bits are divided rightly, with simd and without.  */
/* { dg-do run { target amdgcn } } */

enum { N = 128 };
long a[N], b[N], quotients[N];
unsigned long remainders[N];

int
main (void)
{
  for (int i = 0; i < N; i++)
    a[i] = 0x7123456789abcdef - i * 0x10203040506, b[i] = 0x180000001 * (i + 1);
#pragma omp target parallel for num_threads(1)
  for (int i = 0; i < N; i++)
    quotients[i] = a[i] / b[i];
#pragma omp target simd
  for (int i = 0; i < N; i++)
    remainders[i] = (unsigned long) a[i] % b[i];
  for (int i = 0; i < N; i++)
    if (quotients[i] != a[i] / b[i] || remainders[i] != a[i] % b[i])
      return 1;
  return 0;
}
