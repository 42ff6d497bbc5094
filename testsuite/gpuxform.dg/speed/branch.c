/* Branches that split most warps, those that split few, and each cure.  No
   branch varies by lane on amdgcn.
   { dg-do link { target nvptx } } */

void
on_data (float *x, float *y, int n, int flag)
{
#pragma acc parallel loop copy(x[0 : n], y[0 : n])
  for (int i = 0; i < n; i++)
    {
      if (x[i] < 0) /* { dg-final { check-record findings . check=divergent-branch cause {/this branch may diverge.*depends on x\[i\]/} } } */
        y[i] = 0;
      if (i % 3) /* { dg-final { check-record findings . check=divergent-branch } } */
        x[i] = y[i] * 2;
      if (flag) /* { dg-final { check-no-record findings . check=divergent-branch } } */
        x[i] += y[i];
    }
}

void
with_arithmetic (float *x, float *y, int n)
{
#pragma acc parallel loop copy(x[0 : n], y[0 : n])
  for (int i = 0; i < n; i++)
    y[i] *= !(x[i] < 0); /* { dg-final { check-no-record findings . check=divergent-branch } } */
}

void
boundaries (float *x, int n)
{
#pragma acc parallel loop collapse(2) copy(x[0 : n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        if (j > 0 && j < n - 1) /* { dg-final { check-no-record findings . check=divergent-branch } } */
          x[i * n + j] *= 2;
        if (i % 2) /* { dg-final { check-no-record findings . check=divergent-branch } } */
          x[i * n + j] += 1;
      }
}

void
uneven (float *x, int *count, int n)
{
#pragma acc parallel loop gang vector copy(x[0 : n], count[0 : n])
  for (int i = 0; i < n; i++)
    {
      for (int k = 0; k < count[i]; k++) /* { dg-final { check-record findings . check=divergent-branch cause {/loop exit may diverge/} } } */
        x[i] = x[i] * x[i] + 1;
      for (int k = 0; k < i; k++) /* { dg-final { check-record findings . check=divergent-branch cause {/loop exit may diverge/} } } */
        x[i] = x[i] * x[i] + 2;
      for (int k = 0; k < n; k++) /* { dg-final { check-no-record findings . check=divergent-branch } } */
        x[i] = x[i] * x[i] + 3;
    }
}

void
lanes_on_the_inner_loop (float *x, int *count, int n)
{
#pragma acc parallel loop gang copy(x[0 : n * n], count[0 : n])
  for (int i = 0; i < n; i++)
#pragma acc loop vector /* { dg-final { check-no-record findings . check=divergent-branch } } */
    for (int k = 0; k < count[i]; k++) /* { dg-final { check-no-record findings . check=divergent-branch } } */
      x[i * n + k] += 1;
}
