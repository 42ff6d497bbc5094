/* Races in OpenACC's regions, and right code that looks like them.  */

#define APART __attribute__ ((noipa)) static

enum { N = 40 };
static int a[N], b[N], m[N][N];

APART int
sum_and_product (int n)
{
  int sum = 0;
  long product = 1;
#pragma acc data copy(sum)
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    sum += i; /* warns data-race <reduction(+: sum)> */
#pragma acc parallel copy(product)
#pragma acc loop gang
  for (int j = 0; j < 2; j++)
#pragma acc loop vector
    for (int i = 0; i < 3; i++)
      product *= 2; /* warns data-race <of each loop around> */
  return sum == 780 && product == 64;
}

APART int
inner_sum (void)
{
#pragma acc parallel loop gang copyout(a)
  for (int j = 0; j < N; j++)
    {
      int sum = 0;
#pragma acc loop vector
      for (int i = 0; i < N; i++)
        sum += j; /* warns data-race <lanes race on sum> */
      a[j] = sum;
    }
  return a[3] == 3 * N;
}

APART int
scratch (int *y, int n)
{
  int w[2];
#pragma acc parallel loop gang copyout(y[0 : n])
  for (int i = 0; i < n; i++)
    {
      w[0] = i, w[1] = -i; /* warns data-race <private(w)> */
      y[i] = w[i % 2];
    }
  return y[3] == -3;
}

APART int
collapsed (int *y, int n)
{
  y[2] = 0;
#pragma acc parallel loop collapse(2) copy(y[0 : n])
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      y[j] += i; /* warns data-race <the loop over i runs in order> */
  return y[2] == 780;
}

APART int
in_place (int *u, int n)
{
  for (int i = 0; i < n * n; i++)
    u[i] = 1;
#ifdef FIXED
#pragma acc parallel loop seq copy(u[0 : n * n])
#else
#pragma acc parallel loop gang copy(u[0 : n * n])
#endif
  for (int j = 1; j < n; j++)
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      u[j * n + i] += u[(j - 1) * n + i]; /* warns data-race by hand <at j = 2> */
  return u[n * n - 1] == n;
}

APART int
histogram (void)
{
  int bins[4] = { 0 }, most = 0, odd = 0;
#ifdef FIXED
#pragma acc parallel loop copy(bins) reduction(max : most)
#else
#pragma acc parallel loop copy(bins, most)
#endif
  for (int i = 0; i < N; i++)
    {
#ifdef FIXED
#pragma acc atomic update
#endif
      bins[i % 4]++; /* warns data-race by hand <acc atomic update> */
      if (i > most)
        most = i; /* warns data-race by hand <an extreme> */
    }
#pragma acc parallel loop copy(odd)
  for (int i = 0; i < N; i++)
    if (i % 2)
      odd++; /* notes data-race <if two iterations> */
  return bins[1] == 10 && most == N - 1 && odd == N / 2;
}

APART int
two_loops (int n)
{
#pragma acc parallel copy(a, b)
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = i; /* warns data-race by hand <do not wait for each other> */
#ifdef FIXED
  }
#pragma acc parallel copy(a, b)
  {
#endif
#pragma acc loop
    for (int i = 1; i < n; i++)
      b[i] = a[i] + a[i - 1];
  }
  return b[9] == 17;
}

APART int
redundant (int n)
{
  b[0] = a[5] = 0;
#pragma acc parallel num_gangs(3) copy(a)
#pragma acc loop vector
  for (int i = 0; i < n; i++) /* warns redundant-work <once for each gang> */
    a[i] += 2;
#pragma acc parallel num_gangs(3) copy(m)
#pragma acc loop worker
  for (int i = 0; i < n; i++) /* notes redundant-work <is wasted> */
    m[0][i] = i;
#ifdef FIXED
#pragma acc parallel copy(b)
#else
#pragma acc parallel num_gangs(3) copy(b)
#endif
  b[0]++; /* warns data-race by hand <a region of its own> */
  return a[5] == 2 && b[0] == 1;
}

APART int
near_misses (int *u, int n, int k, int shift)
{
  int flag = 0, t, sum = 0, w[2], half = N / 2;
#pragma acc parallel loop copy(a, b, flag) private(w) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    {
      t = w[0] = i;
      a[i] = b[i] = t + w[0];
      sum += t;
      if (i == 3)
        flag = i;
    }
#pragma acc parallel loop copy(a)
  for (int i = 0; i < half; i++)
    a[i] = a[i + N / 2];
#pragma acc parallel loop copy(a)
  for (int i = 0; i < n / 4; i++)
    a[i] = a[i + 20] + a[i + k];
#pragma acc parallel loop copy(u[0 : n * n])
  for (int j = 0; j < n; j++)
    for (int i = 0; i < k; i++)
      u[j * N + i] += j;
#pragma acc parallel loop copy(a)
  for (int i = 0; i < N; i += 2)
    a[i] = a[i + 1];
#pragma acc parallel loop copy(a)
  for (int i = 0; i < shift + 8; i++)
    a[i] = a[i + shift] + i;
#pragma acc parallel loop gang num_gangs(1) copy(a)
  for (int i = 1; i < n; i++)
    a[i] = a[i - 1] + 1;
#pragma acc parallel num_gangs(2) copy(a, b, sum)
  {
#pragma acc loop gang
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc loop gang
    for (int i = 0; i < n; i++)
      {
        b[i] = a[i];
#pragma acc atomic update
        sum++;
      }
  }
  return flag == 3 && sum == 820;
}

#pragma acc routine
static int
twice (int x)
{
  return 2 * x;
}

APART int
rows_and_counters (int shift)
{
  int row[8], next = 0;
#pragma acc parallel num_gangs(1) num_workers(4) private(row) copyout(a)
#pragma acc loop worker
  for (int j = 0; j < N; j++)
    {
      int seed[1] = { twice (j) };
#pragma acc loop vector
      for (int i = 0; i < 8; i++)
        row[i] = seed[0] + i; /* warns data-race <workers race on row> */
      a[j] = twice (row[3]);
    }
#pragma acc parallel loop copy(next) copyout(b)
  for (int i = 0; i < N; i++)
    {
#ifdef FIXED
      int next = 2 * i;
#endif
      b[i] = next;
      next += 2; /* warns data-race by hand <compute next from the index> */
    }
#pragma acc parallel loop gang copyout(m)
  for (int j = 0; j < N; j++)
    {
      int most = 0;
#ifdef FIXED
#pragma acc loop vector reduction(max: most)
#else
#pragma acc loop vector
#endif
      for (int i = 0; i < N; i++)
        if (most < i + j)
          most = i + j; /* warns data-race by hand <lanes race on most> */
      m[j][0] = most;
    }

  /* The shift may be 0, even though that leaves no row.  */
#pragma acc parallel loop collapse(2) copy(a)
  for (int j = 0; j < shift; j++)
    for (int i = 0; i < 12; i++)
      a[j * 12 + i] = a[j * 12 + i + shift] + 1;
  return a[5] == 26 && b[5] == 10 && m[1][0] == N;
}

int
main (void)
{
  return !(sum_and_product (N) && inner_sum () && scratch (a, N)
           && collapsed (a, N) && in_place (m[0], 6) && histogram ()
           && rows_and_counters (0)
           && two_loops (N) && redundant (N) && near_misses (m[0], N, 20, 0));
}
