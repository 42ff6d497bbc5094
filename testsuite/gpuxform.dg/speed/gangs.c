/* { dg-do link { target nvptx } } */
/* { dg-options "-O3 -fplugin-arg-gpuxform-report=text,json -fplugin-arg-gpuxform-no-warn=redundant-work -fplugin-arg-gpuxform-promote-arrays=no" } */
/* { dg-prune-output "gangs.c:|^ |\n |gpuxform: " } */
/* A region's gangs are counted, and a fix does not ask for what is so.  */

void
redundant (float *a, int n)
{
#pragma acc parallel num_gangs(48) copy(a[0 : n]) /* { dg-final { check-record functions . gangs 48 lanes 1 } } */
  for (int i = 0; i < n; i++) /* { dg-final { check-record findings .-1 check=idle-lanes cause {/one thread of each of 48 gangs/} remedy {/^put "acc loop gang vector" on the loop over i/} } } */
    a[i] = i;
}
/* { dg-final { scan-output {in redundant \(nvptx-none\) runs whole on one thread of each of 48 gangs; unchanged} } } */

#pragma acc routine seq
__attribute__ ((noipa)) static int
twice (int x)
{
  return 2 * x;
}

void
table (int *c, int n)
{
#pragma acc parallel loop copy(c[0 : n])
  for (int i = 0; i < n; i++)
    {
      int w[20] = { 1, 3, 2, 7, 5, 9, 4, 8, 6, 11, 13, 12, 17, 15, 19, 14, 18, 16, 21, 20 };
      for (int k = 0; k < 20; k++)
        c[i] += w[k] * twice (k);
    }
}
/* { dg-final { check-record findings * check=local-memory remedy {make w static const, as it holds only constants} } } */
