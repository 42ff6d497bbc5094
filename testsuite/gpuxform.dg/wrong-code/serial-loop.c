/* A serial construct has one thread, whatever its loops say.  */
/* { dg-do run } */
/* { dg-prune-output "using .vector_length" } */

int
main (void)
{
  enum { N = 70 };
  int a[N] = { 0 }, b[8][8] = { { 0 } }, last = -1, hash = 0, sum = 5;
#pragma acc serial loop copy(a) /* { dg-final { check-remark . repair done {ran the loop in order} } } */
  for (int i = 1; i < N; i++)
    a[i] = a[i - 1] + 1;

#pragma acc serial copy(a, b, last, hash)
  {
#pragma acc loop vector
    for (int i = 1; i < N; i++)
      last = a[i] += a[i - 1];
#pragma acc loop gang worker
    for (int j = 1; j < 8; j++)
#pragma acc loop auto
      for (int i = 1; i < 8; i++)
        b[j][i] = b[j - 1][i] + b[j][i - 1] + 1;
#pragma acc loop collapse(2)
    for (int j = 0; j < 3; j++)
      for (int i = 0; i < 3; i++)
        hash = 2 * hash + (i == j);
#pragma acc loop tile(2, 4)
    for (int j = 0; j < 8; j++)
      for (int i = 0; i < 8; i++)
        a[0]++;
  }

#pragma acc serial loop gang vector reduction(+ : sum) copy(a)
  for (int i = 2; i < N; i++)
    sum += a[i] = a[i - 1];
  return last != 2415 || b[7][7] != 3431 || hash != 0421 || a[0] != 64
         || sum != 73;
}

/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run repair=no wrong { target nvptx } } } */
