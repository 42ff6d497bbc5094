/* Why an OpenACC region leaves lanes idle on nvptx, and each cure.
   { dg-do link { target nvptx } }
   { dg-additional-options -fplugin-arg-gpuxform-split-kernels=no } */

void
aliased (float *x, float *y, int n)
{
#pragma acc kernels copy(x[0 : n], y[0 : n]) /* { dg-final { check-record findings . check=idle-lanes cause {/runs on one thread: GCC did not parallelise/} remedy {/^none, .* dependence/} } } */
  for (int i = 1; i < n; i++)
    y[i] += x[i] * y[i - 1];
}

float table[1024];

void
gangs_only (void)
{
#pragma acc kernels copy(table) /* { dg-final { check-record findings . check=idle-lanes cause {/only across gangs/} } } */
  for (int i = 0; i < 1024; i++)
    table[i] *= 2;
}

void
parallel_loop (float *x, float *y, int n)
{
#pragma acc parallel loop copy(x[0 : n], y[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    y[i] += x[i];
}
/* { dg-final { check-record functions .-4 lanes 32 workers 1 } } */

void
no_vector (float *x, int n)
{
#pragma acc parallel loop gang copy(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes remedy {/add vector/} } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
long_vectors (float *x, int n)
{
#pragma acc parallel loop gang vector vector_length(128) copy(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}
/* { dg-final { check-record functions .-4 lanes 128 } } */

void
no_loop_directive (float *x, int n)
{
#pragma acc parallel copy(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes cause {/no loop in it is partitioned/} } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
unused_workers (float *x, int n)
{
#pragma acc parallel loop gang vector num_workers(4) copy(x[0 : n]) /* { dg-final { check-record findings . check=idle-lanes cause {/1 of 4 workers/} } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
used_workers (float *x, int n)
{
#pragma acc parallel loop gang worker vector num_workers(4) copy(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 0; i < n; i++)
    x[i] *= 2;
}

void
meant_to_be_serial (float *x, int n)
{
#pragma acc serial copy(x[0 : n]) /* { dg-final { check-no-record findings . check=idle-lanes } } */
  for (int i = 1; i < n; i++)
    x[i] += x[i - 1];
}
/* { dg-prune-output "using .vector_length \\(32\\)." } */
