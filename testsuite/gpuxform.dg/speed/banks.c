/* Strides in shared memory, and each cure.
   { dg-do link { target nvptx } } */

void
transpose (float *a, int n)
{
#pragma acc parallel loop gang copy(a[0 : n * 1024])
  for (int g = 0; g < n; g++)
    {
      float tile[32][32], padded[32][33];
      for (int r = 0; r < 32; r++)
#pragma acc loop vector
        for (int c = 0; c < 32; c++)
          {
            tile[r][c] = a[g * 1024 + r * 32 + c]; /* { dg-final { check-no-record findings . check=bank-conflict } } */
            padded[c][r] = a[g * 1024 + r * 32 + c]; /* { dg-final { check-no-record findings . check=bank-conflict } } */
          }
      for (int r = 0; r < 32; r++)
#pragma acc loop vector
        for (int c = 0; c < 32; c++)
          {
            float x = tile[c][r]; /* { dg-final { check-record findings . check=bank-conflict bank_passes 32 least_bank_passes 1 lane_stride 128 cause {/in tile\[c\]\[r\] /} remedy {/pad each row of tile/} } } */
            x += tile[r][0]; /* { dg-final { check-no-record findings . check=bank-conflict } } */
            a[g * 1024 + r * 32 + c] = x + padded[r][c];
          }
    }
}

#pragma acc routine vector
__attribute__ ((noinline)) static void
fill_pairs (double *pairs, double *plain, double value)
{
#pragma acc loop vector
  for (int i = 0; i < 32; i++)
    {
      pairs[2 * i] = value; /* { dg-final { check-record findings . check=bank-conflict bank_passes 4 least_bank_passes 2 remedy {/lay out pairs/} } } */
      plain[i] = value; /* { dg-final { check-no-record findings . check=bank-conflict } } */
    }
}

void
through_a_call (double *a, int n)
{
#pragma acc parallel loop gang copy(a[0 : n])
  for (int g = 0; g < n; g++)
    {
      double pairs[64], plain[32];
      fill_pairs (pairs, plain, a[g]);
      a[g] = pairs[g & 62] + plain[g & 31];
    }
}

/* Shared memory has no sectors.
   { dg-final { check-no-record findings * check=uncoalesced-access } } */
