/* Neighbouring lanes run neighbouring iterations of the innermost loop.  GCC 16
   peels one, and the stride in the rest is then only estimated.  */
/* { dg-do link { target nvptx } } */

void
single (float *a, float *y, int n)
{
#pragma omp target teams distribute parallel for map(a[:n * n], y[:n])
  for (int i = 0; i < n; i++)
    {
      float x = a[i * n]; /* { dg-final { check-record findings . check=uncoalesced-access cause {/4 \* n bytes apart/} } } */
      y[i] = x + 1; /* { dg-final { check-record accesses . lane_stride 4 { xfail gcc16+ } } } */
    }
}

void
collapsed (float *a, float *b, int n)
{
#pragma omp target teams distribute parallel for collapse(2) map(a[:n * n], b[:n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        float x = a[j * n + i]; /* { dg-final { check-record findings . check=uncoalesced-access cause {/4 \* n bytes apart/} } } */
        b[i * n + j] = x + 1; /* { dg-final { check-no-record findings . } } */
      }
}

/* The sum is the outer loop's, so the loops cannot be collapsed.  */
void
row_sums (float *a, float *y, int n)
{
#pragma omp target teams distribute parallel for map(a[:n * n], y[:n])
  for (int i = 0; i < n; i++)
    {
      float sum = 0;
      for (int j = 0; j < n; j++)
        sum += a[i * n + j]; /* { dg-final { check-record findings . check=uncoalesced-access remedy {the contiguous index is j: transpose a} } } */
      y[i] = sum;
    }
}

/* { dg-final { check-json {[.remarks[] | select(.pass == "flatten" and .done)] | length == 3} } } */
/* { dg-final { check-json {.findings | length == 3} } } */
