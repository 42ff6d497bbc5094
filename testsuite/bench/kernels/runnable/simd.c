/* OpenMP simd loops with storage for each iteration.  */

#define LOOP(...) \
  omp target teams distribute parallel for simd map(o[0:n]) map(to: a[0:64 * m]) __VA_ARGS__
#define STRING(...) #__VA_ARGS__
#define PRAGMA(...) _Pragma (STRING (__VA_ARGS__))
#define LOOK_UP                                                 \
  table[0] = o[i], table[1] = 1, table[2] = 2, table[3] = 3;    \
  o[i] = table[(int) (a[i % 64] * 4)];

typedef float v4 __attribute__ ((vector_size (16)));

void
declared_in_the_body (float *o, const float *a, int n, int m)
{
  PRAGMA (LOOP ())
  for (int i = 0; i < n; i++)
    {
      float table[4];
      LOOK_UP
    }
}

void
named_in_a_clause (float *o, const float *a, int n, int m)
{
  float table[4];
  PRAGMA (LOOP (private (table)))
  for (int i = 0; i < n; i++)
    {
      LOOK_UP
    }
}

void
carried_vector (float *o, const float *a, int n, int m)
{
  PRAGMA (LOOP ())
  for (int i = 0; i < n; i++)
    {
      v4 s = { 0 };
      for (int j = 0; j < m; j++)
        s = s * o[i] + ((const v4 *) a)[j];
      o[i] = s[0] + s[3];
    }
}

/* A control: the plugin has nothing to do here.  */
void
plain_openmp (float *o, const float *a, int n, int m)
{
  PRAGMA (LOOP ())
  for (int i = 0; i < n; i++)
    o[i] = o[i] * a[i % 64] + 1;
}
