/* Bases that each lane chooses, and each cure.
   { dg-do link { target nvptx } } */

void
rows (float *y, float **rows, float *flat, int *k, int n)
{
#pragma acc parallel loop deviceptr(y, rows, flat, k)
  for (int i = 0; i < n; i++)
    {
      y[i] = rows[k[i]][0]; /* { dg-final { check-record findings . check=resource-loop accesses 1 cause {/^rows\[k\[i\]\] differs by lane.*scatter/} } } */
      y[i] += flat[k[i]]; /* { dg-final { check-no-record findings . check=resource-loop } } */
      y[i] += rows[n][i]; /* { dg-final { check-no-record findings . check=resource-loop } } */
    }
}

void
calls (float *y, float (**f) (float), int n)
{
#pragma acc parallel loop deviceptr(y, f)
  for (int i = 0; i < n; i++)
    {
      y[i] = f[i & 3](y[i]); /* { dg-final { check-record findings . check=resource-loop cause {/calls are serialised/} } } */
      y[i] = f[n & 3](y[i]); /* { dg-final { check-no-record findings . check=resource-loop } } */
    }
}
