/* No call of these functions is left, at any level of optimisation.
   math-errors.exp tests their accuracy.  */
/* { dg-do run } */
/* { dg-options "-O2 -fopenacc -lm" } */
#include <math.h>

enum { N = 96, RESULTS = 10 };

#pragma acc routine seq
static inline void
evaluate (double x, double *out)
{
  float f = x;
  out[0] = exp (-fabs (x) / 1e3) + expf (-fabsf (f) / 1e3f);
  out[1] = log (fabs (x) + 1) + logf (fabsf (f) + 1);
  out[2] = pow (fabs (x), 0.01) + powf (fabsf (f), 0.02f);
  out[3] = 3 * sin (x) + cos (x);
  out[4] = 3 * sinf (f) + cosf (f);
  out[5] = sqrt (fmax (x, 1)) + fminf (f, -2);
  out[6] = lround (fmin (fabs (x), 1e9)) + llroundf (fmaxf (-fabsf (f), -1e9f));
  out[7] = lrint (fmin (fabs (x), 1e9)) + (int) round (fmin (fabs (x), 1e9));
  out[8] = sin (x + 1);
  out[9] = cosf (f + 1);
  exp (x);
}

int
main (void)
{
  double x[N], got[N][RESULTS], expected[RESULTS];
  for (int i = 0; i < N; i++)
    x[i] = i % 3 ? (i - 40) / 2.0 : ldexp (i - 50, i);
#pragma acc parallel loop gang worker vector num_workers(32) copyin(x) copyout(got)
  for (int i = 0; i < N; i++)
    evaluate (x[i], got[i]);
  for (int i = 0; i < N; i++)
    {
      evaluate (x[i], expected);
      for (int k = 0; k < RESULTS; k++)
        if (!(fabs (got[i][k] - expected[k]) <= 1e-6 * (1 + fabs (expected[k]))))
          return 1;
    }
  return 0;
}

/* { dg-final { scan-device-assembler-not {\mcall\M[^;]*(exp|log|pow|sin|cos|sqrt|fm[ai]|round|rint)} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {\.approx} { target nvptx } } } */
/* { dg-final { check-remark 16 device-math done {inline code} { target nvptx } } } */
/* { dg-final { check-run "-O0 verify" right { target nvptx } } } */
/* { dg-final { check-run "-O1 -fno-math-errno -g" right { target nvptx } } } */
