/* GCC's default architecture has no atomic addition of doubles.  */
/* { dg-do link { target nvptx } } */

void
sum (double *total, const double *x, int n)
{
#pragma omp target teams distribute parallel for map(total[:1], x[:n]) /* { dg-final { check-remark . flatten missed {from -misa=sm_70 on} } } */
  for (int i = 0; i < n; i++)
#pragma omp atomic /* { dg-final { check-remark * device-math missed {only with -foffload-options=-misa=sm_70} } } */
    *total += x[i];
}

/* { dg-final { scan-device-assembler-not {atom[.a-z]*\.add\.f64} } } */
