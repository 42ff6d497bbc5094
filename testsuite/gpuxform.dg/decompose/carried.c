/* Stock GCC keeps a loop-carried vector in the frame that the lanes of a simd
   loop share.  */
/* { dg-do run } */

typedef float v4 __attribute__ ((vector_size (16)));

static __attribute__ ((noipa)) void
carried_vector (float *o, const float *a, int n, int m)
{
#pragma omp target teams distribute parallel for simd map(o[0 : n], a[0 : m * 4])
  for (int i = 0; i < n; i++)
    {
      v4 s = { 0 }; /* { dg-final { check-record vector_webs . name s decomposed true races false { target nvptx } } } */
      for (int j = 0; j < m; j++)
        s = s * o[i] + ((const v4 *) a)[j];
      o[i] = s[0] + s[3];
    }
}

int
main (void)
{
  enum { N = 1000 };
  static float o[N], a[12] __attribute__ ((aligned (16))) = { 1, 0, 0, 2, 3, 0, 0, 4, 5, 0, 0, 6 };
  for (int i = 0; i < N; i++)
    o[i] = i % 100;
  carried_vector (o, a, N, 3);
  for (int i = 0; i < N; i++)
    if (o[i] != 3 * (i % 100) * (i % 100) + 7 * (i % 100) + 11)
      return 1;
  return 0;
}

/* { dg-final { check-json {[.functions[] | select(.kind == "parallel-body") | .stack.own] == [0]} { target nvptx } } } */
/* { dg-final { check-run stock wrong { target nvptx } } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" } */
