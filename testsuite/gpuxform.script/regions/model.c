/* Each comment with an arrow gives lines of the dump for its own line.  */

#include <math.h>

struct cell
{
  float *q, x;
};

void
subscripts (int n, long l, float (*v)[n], float *a, struct cell *t, float **pp)
{
  float m[8][8], x;
#pragma acc kernels copy(a[1 : n]) async(1) // => acc kernels async(1) map(tofrom:a[1], n * 4 bytes)
  for (int i = 0; i < n; i++) // => loop i = 0; i < n; step 1
    {
      x = v[i][l];               // => read v[i][l]
      a[i * n + l + 1] = 0;      // => write a[i * n + l + 1]
      a[l - 1] += t[i].x;        // => update a[l - 1] + => read t[i].x
      x = t->q[2 * i];           // => read t->q => read t->q[i * 2]
      x = pp[0][1];              // => read pp[0] => read pp[0][1]
      pp[i][3]++;                // => read pp[i] => update pp[i][3] +
      m[i % 8][i >> 3] = x;      // => write m[i % 8][i >> 3]
      a[(unsigned char) i] = *a; // => write a[(unsigned char) i] => read *a
      ((double *) a)[i] = 0;     // => write ((double *) a)[i]
      *(float *) ((char *) a + i) = 0; // => write a[?]
      a[({ i + l; }) > 0 ? 1 : n] = 0; // => write a[?]
    }
}

void
loops (int n, float *a, float *end)
{
#pragma omp target teams distribute parallel for collapse(2) // => omp target => omp teams => omp distribute collapse(2)
  for (int i = n; i >= 1; i -= 2) // => directed loop i = n; i >= 1; step -2
    for (int j = 0; j < n; j++)   // => directed loop j = 0; j < n; step 1
      {
        for (unsigned k = n; 3 < k; k--) // => loop k = n; k > 3; step -1
          a[k] = 0;
        for (float *p = a; p != end; p++) // => loop p = a; p != end; step 4
          *p = 0;
        for (int k = 0; k < n; k++) // => loop k = 0; k < n; step ?
          k += a[k];
        int k = 0;
        while (k < n) // => loop k = 0; k < n; step ?
          {
            if (a[k]-- > 0)
              continue;
            k++;
          }
        do
          k /= 2;
        while (k); // => loop  // k read-write
      }
#pragma omp target simd collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) // => directed loop j = i + 1; j < n; step 1
      a[j] = 0;
}

#pragma acc routine seq
void use (float *);

#pragma acc routine vector
void
scalars (int n, float *a, float s, float t) // => function scalars
{
#pragma acc loop vector reduction(+ : s) // => acc loop reduction(+:s) vector
  for (int i = 0; i < n; i++) // => a read-only, s reduction +, t reduction max
    {
      s = s + a[i] - 1;
      t = fmaxf (t, a[i]);
    }
  for (int i = 0; i < n; i++) // => t written-first, s read-write
    {
      t = a[i];
      if (t > 0)
        s = t;
      a[i] = s;
    }
  for (int i = 0; i < n; i++) // => s read-write, t read-write
    {
      s += s * a[i];
      t += 1;
      t *= 2;
    }
  for (int i = 0; i < n; i++) // => s written-first, t read-write
    {
      s = a[i];
      if (s < 0)
        goto skip;
      t = 1;
    skip:
      a[i] = s + t;
    }
  for (int i = 0; i < n; i++) // => t read-write => s escapes
    switch (i)
      {
      case 0:
        t = 0;
        /* FALLTHRU */
      case 1:
        a[i] = t;
        use (&s); // => call use
      }
}

/* Nothing is lifted here.  */
void
on_host (float *a)
{
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    a[i] = 0;
}
