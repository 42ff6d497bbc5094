/* A vector whose elements are written by different lanes must stay in the
   frame that they share.  One that they only read need not.  */
/* { dg-do run } */

typedef int v16 __attribute__ ((vector_size (64)));

int
main (void)
{
  int a[16], sum = 0, n = 16;
  volatile int pick[2] = { 2, 15 };
  for (int i = 0; i < 16; i++)
    a[i] = i;
#pragma omp target map(a, sum, pick)
  {
    v16 weights = { a[1], a[2] }; /* { dg-final { check-record vector_webs . name weights decomposed true } } */
    v16 s = { 0 }; /* { dg-final { check-no-record vector_webs * name=s { target nvptx } } } */
#pragma omp simd
    for (int k = 0; k < n; k++)
      s[k] = a[k] * weights[k & 1];
    sum = s[pick[0]] + s[pick[1]];
  }
  return sum != 32;
}
