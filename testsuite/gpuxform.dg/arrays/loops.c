/* Small arrays that loop counters index leave the frame.  */
/* { dg-do run { target nvptx } } */

enum { N = 70 };

static void
compute (const int *x, int *out, int device)
{
#pragma omp target teams distribute parallel for map(to : x[:N + 40]) map(from : out[:N]) if (target : device)
  for (int i = 0; i < N; i++)
    {
      int window[20]; /* { dg-final { check-remark . promote-arrays done {unrolled the loops that index 'window'} } } */
      for (int k = 0; k < 20; k++)
        window[k] = x[i + k] * (k + 1);
      int sum = 0;
      for (const int *p = window + 19; p > window; p--)
        sum = (sum * 3 + *p - p[-1]) & 0xffff;

      struct { int count, at[4][4]; } m; /* { dg-final { check-remark . promote-arrays done unrolled } } */
      for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++)
          m.at[r][c] = x[i + 4 * r + c];
      for (int step = 0; step < (sum & 3); step++)
        for (int r = 1; r < 4; r++)
          for (int c = 0; c < r; c++)
            m.at[r][c] += m.at[c][r] ^ m.at[r - 1][3 - c];
      for (int k = 0; k < 16; k++)
        {
          if (m.at[k / 4][k % 4] == 11)
            break;
          sum += m.at[k % 4][k / 4];
        }
      out[i] = sum;
    }
}

int
main (void)
{
  int x[N + 40], got[N], expected[N];
  for (int i = 0; i < N + 40; i++)
    x[i] = i * 37 % 23;
  compute (x, expected, 0);
  compute (x, got, 1);
  return __builtin_memcmp (got, expected, sizeof got) != 0;
}

/* { dg-final { check-no-record findings * check=local-memory } } */
/* { dg-final { check-run promote-arrays=no right } } */
/* { dg-final { check-counters {.[0].local_bytes == 0 and $again[0].local_bytes > 0 and .[0].instructions < $again[0].instructions} } } */
/* { dg-final { check-run "flatten=no -g" right } } */
