/* Stores to one place in what a gang shares.  */

#define TEST __attribute__ ((noipa)) void

int a[64], r[8];

TEST
one_trip (int k)
{
#pragma acc parallel loop gang num_workers(4)
  for (int g = 0; g < 8; g++)
    {
      int s[3] = { 0 }, one = 1;
#pragma acc loop vector
      for (int i = 0; i < 1; i++)
        s[k] += a[i + 1];
#pragma acc loop worker
      for (int i = 5; i > 4; i--)
        s[k] += a[i];
#pragma acc loop worker vector
      for (int i = 0; i < one; i++)
        s[k] += a[i + 2];
#pragma acc loop vector
      for (int i = g; i <= g; i++)
        s[k] += a[i];
#pragma acc loop vector
      for (int i = 3; i < 10; i += 7)
        s[k] += a[i];
#pragma acc loop vector collapse(2)
      for (int i = 0; i < 1; i++)
        for (int j = 1; j < 2; j++)
          s[k] += a[i + j];
      r[g] = s[a[1]];
    }
  if (r[7] != 19)
    __builtin_abort ();
}

TEST
one_worker (int k)
{
#pragma acc parallel num_gangs(1) num_workers(1)
  {
    int s[3] = { 0 };
#pragma acc loop worker
    for (int i = 0; i < 64; i++)
      s[k] += a[i];
    r[0] = s[a[1]];
  }
  if (r[0] != 63 * 32)
    __builtin_abort ();
}

TEST
combined (int k)
{
#pragma acc parallel num_gangs(1) num_workers(4)
  {
    int s[3] = { 0 }, sum = 0, *kept = &sum;
#pragma acc loop worker vector reduction(+ : sum)
    for (int i = 0; i < 64; i++)
      sum += a[i];
#pragma acc loop worker
    for (int i = 0; i < 64; i++)
      if (a[i] == 9)
        s[k] = i;
#pragma acc loop vector
    for (int i = 0; i < 64; i++)
#pragma acc atomic update
      s[k] += a[i];
    r[0] = s[a[1]] + *kept;
  }
  if (r[0] != 9 + 63 * 64)
    __builtin_abort ();
}

TEST
two_trips (int k, int n)
{
#pragma acc parallel loop gang num_workers(2)
  for (int g = 0; g < n; g++)
    {
      int s[3] = { 0 };
#pragma acc loop vector
      for (int i = g; i < g + 2; i++)
        s[k] += a[i]; /* warns */
#pragma acc loop worker
      for (int i = 0; i < n; i++)
        s[k] += a[i]; /* warns */
      r[g] = s[a[1]];
    }
}

int
main (void)
{
  for (int i = 0; i < 64; i++)
    a[i] = i;
  one_trip (1), one_worker (1), combined (1);
}
