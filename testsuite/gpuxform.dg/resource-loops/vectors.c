/* On amdgcn GCC leaves a loop over loaded bases scalar, and each gather that
   it makes has one base.  The dump says so.  */
/* { dg-do link { target amdgcn } } */
/* { dg-additional-options "-Wl,--no-as-needed" } */
/* { dg-options "-O3 -fplugin-arg-gpuxform-vectorize=no" } */

#pragma omp declare target
void
rows (float **rows, float *restrict out, int n)
{
#pragma omp simd
  for (int i = 0; i < n; i++)
    out[i] = rows[i][0] + rows[i][1];
}

void
gather (float *a, int *k, float *restrict out, int n)
{
#pragma omp simd
  for (int i = 0; i < n; i++)
    out[i] = a[k[i]];
}
#pragma omp end declare target

/* { dg-final { scan-dump uniformity {GATHER_LOAD} } } */
/* { dg-final { scan-dump resource-loops {Function rows\n;; No resource loops: only vectors vary by lane, and GCC has made no gather} { target ! gcc16+ } } } */
/* { dg-final { scan-dump resource-loops {Function gather\n;; No resource loops: only vectors vary by lane, and GCC has made each vector access from one scalar base} } } */
/* { dg-final { check-json {[.functions[] | .resource_loops == [] and .resource_loops_reordered == 0] | all} } } */
