/* The analyses take inline code for a function of its arguments.  */
/* { dg-do link { target nvptx } } */

void
scale (double *x, double t, int n)
{
#pragma acc parallel loop copy(x[:n])
  for (int i = 0; i < n; i++)
    {
      if (__builtin_sin (t) > __builtin_exp (t)) /* { dg-final { check-record branches . varies {} } } */
        x[i] += 1;
      if (__builtin_log (x[i]) > t) /* { dg-final { check-record branches . varies /lane/ } } */
        x[i] = 0;
    }
}
