/* { dg-do link { target nvptx } } */
/* A choice that the back end makes with a select is no branch.  */

void
choose (const float *x, float *y, int n)
{
#pragma acc parallel loop gang vector copyin(x[0 : n]) copyout(y[0 : n])
  for (int i = 0; i < n; i++)
    y[i] = x[i] > 0 ? x[i] : 0.5f; /* { dg-final { check-no-record findings . } } */
}
/* { dg-final { check-no-record branches 9 } } */
/* { dg-final { scan-device-assembler {selp\.f32} } } */

void
guard (const float *x, float *y, int n)
{
#pragma acc parallel loop gang vector copyin(x[0 : n]) copy(y[0 : n])
  for (int i = 0; i < n; i++)
    if (x[i] > 0) /* { dg-final { check-record findings . check divergent-branch } } */
      y[i] = 0.5f;
}
