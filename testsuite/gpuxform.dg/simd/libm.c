/* Lanes call copies of libm's functions, which reduce huge angles in a way of
   their own.  The results must be within an ulp or two of the host's.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-device-math=no" } */

#include <math.h>
#include <stdio.h>

enum
{
  N = 2200,
  FUNCTIONS = 8
};

static double x[N], y[2][N][FUNCTIONS];

static void
compute (double (*out)[FUNCTIONS], int offload)
{
#pragma omp target teams distribute parallel for simd map(to : x) map(from : out[0 : N]) if (target : offload)
  for (int i = 0; i < N; i++)
    {
      out[i][0] = i & 1 ? sin (x[i]) : cos (x[i]);
      out[i][1] = i & 1 ? cos (x[i]) : sin (x[i]);
      out[i][2] = tan (x[i]);
      out[i][3] = exp (x[i]);
      out[i][4] = pow (fabs (x[i]), i & 2 ? 1.5 : -1.5);
      out[i][5] = sinf (x[i]);
      out[i][6] = cosf (x[i]);
      out[i][7] = tanf (x[i]);
    }
}

int
main (void)
{
  /* Every exponent, and more of those that a float has.  */
  for (int i = 0; i < N; i++)
    x[i] = ldexp (1 + fmod (i * 0.6180339887498949, 1), i < 1024 ? i : i % 128)
           * (i % 3 ? 1 : -1);
  x[0] = ldexp (6381956970095103, 797); /* The nearest to a multiple of pi/2. */
  x[1] = ldexp (16367173, 72);          /* The float that is.  */
  x[2] = INFINITY;
  x[3] = NAN;
  compute (y[0], 0);
  compute (y[1], 1);

  /* The host's libm may be a few ulp out here.  */
  y[0][0][0] = -0x1.14ae72e6ba22fp-61;
  y[0][0][2] = 1 / y[0][0][0];
  int wrong = 0;
  for (int i = 0; i < N; i++)
    for (int f = 0; f < FUNCTIONS; f++)
      {
        double host = y[0][i][f], device = y[1][i][f];
        double ulp = fabs (host) * (f < 5 ? 0x1p-52 : 0x1p-23) + 0x1p-1074;
        if (host != device && !(isnan (host) && isnan (device))
            && !(fabs (host - device) <= 2 * ulp))
          wrong = printf ("%d (%a) is %a, not %a\n", f, x[i], device, host);
      }
  return wrong != 0;
}

/* { dg-final { scan-dump-not fences {runs without lanes} } } */
/* { dg-final { scan-device-assembler {call \(%value_in\), __gpuxform_sinf} } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run device-math=yes right } } */
/* { dg-final { check-run stock stopped } } */
/* { dg-final { check-remark * repair done {called a copy of 'sinf'} } } */
