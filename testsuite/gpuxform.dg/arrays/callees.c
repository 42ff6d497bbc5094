/* A callee that keeps an array in memory is inlined, also from another.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -fopenacc" } */

enum { N = 64 };

#pragma acc routine seq
void
multiply (const int a[3][3], const int b[3][3], int product[3][3])
{
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < 3; c++)
      {
        product[r][c] = 0;
        for (int k = 0; k < 3; k++)
          product[r][c] = (product[r][c] + a[r][k] * b[k][c]) & 255;
      }
}

#pragma acc routine seq
void
cube (const int a[3][3], int result[3][3])
{
  int square[3][3];
  multiply (a, a, square);
  multiply (square, a, result);
}

#pragma acc routine seq
int
pick (const int *table, const int *choices)
{
  int sum = 0;
  for (int k = 0; k < 9; k++)
    sum = sum * 5 % 1021 + table[choices[k] & 7] * table[choices[k + 1] & 3];
  return sum;
}

static void
compute (const int *x, int *out, int device)
{
#pragma acc parallel loop copyin(x[:N + 9]) copyout(out[:N]) if (device)
  for (int i = 0; i < N; i++)
    {
      int m[3][3]; /* { dg-final { check-remark . promote-arrays done inlined } } */
      int result[3][3];
      for (int k = 0; k < 9; k++)
        m[k / 3][k % 3] = x[i + k];
      cube (m, result);
      cube (result, m);
      out[i] = m[0][1] + m[2][2] * m[1][0];
    }
#pragma acc parallel loop copyin(x[:N + 9]) copy(out[:N - 1]) if (device)
  for (int i = 0; i < N - 1; i++)
    {
      int table[8]; /* { dg-final { check-no-remark . promote-arrays done } } */
      for (int k = 0; k < 8; k++)
        table[k] = x[i + k];
      out[i] += pick (table, x + i) + pick (table, x);
    }
}

int
main (void)
{
  int x[N + 9], got[N], expected[N];
  for (int i = 0; i < N + 9; i++)
    x[i] = i * 37 % 23;
  compute (x, expected, 0);
  compute (x, got, 1);
  return __builtin_memcmp (got, expected, sizeof got) != 0;
}

/* { dg-final { check-run promote-arrays=no right } } */
/* { dg-final { check-counters {.[0].local_bytes == 0 and $again[0].local_bytes > 0 and .[1].instructions == $again[1].instructions} } } */
