/* Strides in global memory, and each cure.  On amdgcn the vectoriser leaves
   such loops scalar.
   { dg-do link { target nvptx } } */

void
row_sums (float *sum, float *a, int n)
{
#pragma acc parallel loop gang vector copy(sum[0 : n], a[0 : n * n])
  for (int i = 0; i < n; i++)
    {
      float s = 0;
#pragma acc loop seq
      for (int j = 0; j < n; j++)
        s += a[i * n + j]; /* { dg-final { check-record findings . check=uncoalesced-access sectors 32 least_sectors 4 cause {/in a\[i \* n \+ j\] .* 4 \* n bytes apart/} remedy {/contiguous index is j: make j the vector loop/} } } */
      sum[i] = s; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
    }
}

void
lanes_on_the_row (float *sum, float *a, int n)
{
#pragma acc parallel loop gang copy(sum[0 : n], a[0 : n * n])
  for (int i = 0; i < n; i++)
    {
      float s = 0;
#pragma acc loop vector reduction(+ : s)
      for (int j = 0; j < n; j++)
        s += a[i * n + j]; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
      sum[i] = s;
    }
}

void
outer_index (double a[][256])
{
#pragma acc parallel loop gang copy(a[0 : 256])
  for (int j = 0; j < 256; j++)
#pragma acc loop vector
    for (int i = 0; i < 256; i++)
      a[i][j] = i; /* { dg-final { check-record findings . check=uncoalesced-access lane_stride 2048 sectors 32 least_sectors 8 cause {/in a\[i\]\[j\] /} remedy {/index is j:.*transpose a/} } } */
}

void
transposed (double a[][256])
{
#pragma acc parallel loop gang copy(a[0 : 256])
  for (int j = 0; j < 256; j++)
#pragma acc loop vector
    for (int i = 0; i < 256; i++)
      a[j][i] = i; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
}

void
collapsed (float *a, float *b, int n)
{
#pragma acc parallel loop collapse(2) copy(a[0 : n * n], b[0 : n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        a[j * n + i] = 1; /* { dg-final { check-record findings . check=uncoalesced-access cause {/4 \* n bytes/} remedy {/index is i: transpose a, unless it is the array at /} } } */
        b[i * n + j] = 2; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
      }
}

struct point
{
  float x, y, z;
};

void
fields (struct point *p, float *x, int n)
{
#pragma acc parallel loop copy(p[0 : n], x[0 : n])
  for (int i = 0; i < n; i++)
    {
      p[i].y = 0; /* { dg-final { check-record findings . check=uncoalesced-access lane_stride 12 sectors 12 remedy {/an array for each field/} } } */
      x[i] = 0; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
    }
}

void
sparse (float *y, float *value, int *row, int n)
{
#pragma acc parallel loop gang vector present(y[0 : n], value[0 : 1], row[0 : n])
  for (int i = 0; i < n; i++)
#pragma acc loop seq
    for (int k = row[i]; k < row[i + 1]; k++)
      y[i] += value[k]; /* { dg-final { check-record findings . check=uncoalesced-access cause {/value.*offsets that they have loaded/} remedy {/index is k/} } } */
}

void
near_misses (float *a, float *b, int *pick, unsigned n, int k)
{
#pragma acc parallel loop copy(a[0 : n], b[0 : n], pick[0 : n])
  for (unsigned i = 0; i < n; i++)
    {
      float t[8] = { 1, 2, a[i] };
      a[i] = b[k]; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
      a[i] += b[n - 1 - i]; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
      a[i] += b[i / 2]; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
      a[i] += b[pick[i]]; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
      a[i] += t[i * 2 & 7]; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
    }
}
