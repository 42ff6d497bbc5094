/* What most warps see holds in the functions that they call.
   { dg-do link { target nvptx } } */

#pragma acc routine seq
__attribute__ ((noipa)) static void
update (float *a, float *b, int row, int column)
{
  if (row % 2) /* { dg-final { check-no-record findings . check=divergent-branch } } */
    a[column] = 1; /* { dg-final { check-no-record findings . check=uncoalesced-access } } */
  if (column % 2) /* { dg-final { check-record findings . check=divergent-branch } } */
    b[column * 16] = 2; /* { dg-final { check-record findings . check=uncoalesced-access lane_stride 64 } } */
}

#pragma acc routine seq
__attribute__ ((noipa)) static void
either (float *a, int index)
{
  if (index % 2) /* { dg-final { check-record findings . check=divergent-branch } } */
    a[0] += 1;
}

void
grid (float *a, float *b, int n)
{
#pragma acc parallel loop collapse(2) deviceptr(a, b)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      {
        update (a + i * n, b + i * n, i, j);
        either (a + i * n + j, i);
        either (b + i * n + j, j);
      }
}
