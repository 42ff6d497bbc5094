/* Races in OpenMP's regions, and right code that looks like them.  */

#include <omp.h>

#define APART __attribute__ ((noipa)) static

const int N = 40;
static int a[N], b[N], m[N][N];

template <typename type>
APART void
add_up (type &sum, int n)
{
#pragma omp target teams distribute parallel for map(sum) num_teams(2)
  for (int i = 0; i < n; i++)
    sum += i; /* warns data-race <reduction(+: sum)> */
}

APART bool
across_teams ()
{
  int count = 0;
#pragma omp target map(count)
#pragma omp teams num_teams(2)
#pragma omp distribute parallel for
  for (int i = 0; i < N; i++)
    {
#pragma omp critical
      count++; /* warns data-race <only the threads of one team> */
    }
  return count == N;
}

APART bool
shared_index (int n)
{
  int j, t;
#pragma omp target teams distribute parallel for map(m) num_teams(2)
  for (int i = 0; i < n; i++)
    for (j = 0; j < n; j++) /* warns data-race <private(j)> */
      m[i][j] = i + j;
#pragma omp target teams loop map(a) num_teams(2)
  for (int i = 0; i < n; i++)
    {
      t = 2 * i; /* warns data-race <threads race on t> */
      a[i] = t;
    }
  return m[3][4] == 7 && a[4] == 8;
}

struct series
{
  int terms[N], work[2];

  bool
  scan ()
  {
    terms[0] = 1;
#ifdef FIXED
#pragma omp target
#else
#pragma omp target parallel for
#endif
    for (int i = 1; i < N; i++)
      terms[i] = terms[i - 1] + 1; /* warns data-race by hand <on one thread> */
    return terms[N - 1] == N;
  }
};

APART bool
with_lanes (int n)
{
  a[0] = 0;
#ifdef FIXED
#pragma omp target map(a)
#else
#pragma omp target simd map(a)
#endif
  for (int i = 1; i < n; i++)
    a[i] = a[i - 1] + 1; /* warns data-race by hand <lanes race> */
  return a[n - 1] == n - 1;
}

APART bool
kept_scratch (int n)
{
  int w[2] = { 0, 0 };
#ifdef FIXED
#pragma omp target teams distribute map(a) num_teams(2) private(w)
#else
#pragma omp target teams distribute map(a, w) num_teams(2)
#endif
  for (int i = 0; i < n; i++)
    {
      w[0] = i; /* warns data-race by hand <if each iteration sets> */
      a[i] = w[0];
    }
  return a[7] == 7 && !w[1];
}

APART bool
without_waiting (int n)
{
  b[0] = 0;
#pragma omp target parallel map(a, b)
  {
#ifdef FIXED
#pragma omp for
#else
#pragma omp for nowait
#endif
    for (int i = 0; i < n; i++)
      a[i] = i; /* warns data-race by hand <remove nowait> */
#pragma omp for
    for (int i = 0; i < n; i++)
      m[0][i] = a[n - 1 - i];
#ifdef FIXED
#pragma omp single
#endif
    b[0] += 2; /* warns data-race by hand <a single construct> */
  }
  return b[0] == 2 && m[0][0] == n - 1;
}

APART bool
redundant (int n)
{
  int sum = 0;
  a[3] = b[0] = 0;
#pragma omp target teams map(a) num_teams(2)
#pragma omp parallel for
  for (int i = 0; i < n; i++) /* warns redundant-work <"distribute"> */
    a[i] = 2 * a[i] + 1;
#pragma omp target teams reduction(+ : sum)
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) /* warns redundant-work <sum is changed once> */
    sum += i;
#ifdef FIXED
#pragma omp target parallel map(b) num_threads(1)
#else
#pragma omp target parallel map(b)
#endif
  for (int i = 1; i < n; i++) /* warns redundant-work by hand <num_threads(1)> */
    b[i] = b[i - 1] + 1;
  return a[3] == 1 && sum == 780 && b[9] == 9;
}

APART bool
near_misses (int n)
{
  int count = 0, t, teams = 0;
#pragma omp target teams distribute parallel for map(count) num_teams(1)
  for (int i = 0; i < n; i++)
    {
#pragma omp critical
      count++;
    }
#pragma omp target parallel for ordered map(a)
  for (int i = 1; i < n; i++)
#pragma omp ordered
    a[i] = a[i - 1] + 1;
#pragma omp target parallel for num_threads(1) map(a)
  for (int i = 1; i < n; i++)
    a[i] = a[i - 1] + 1;
#pragma omp target parallel for schedule(static, 4) map(a)
  for (int i = 0; i < N; i++)
    a[i / 4] += i;
#pragma omp target teams distribute map(m) num_teams(2)
  for (int i = 0; i < n; i++)
    {
      t = i;
#pragma omp parallel for
      for (int j = 0; j < n; j++)
        m[i][j] = t;
    }
#pragma omp target teams map(b, teams) num_teams(2)
  {
    if (omp_get_team_num () == 0)
      teams += omp_get_num_teams ();
    b[omp_get_team_num ()] += 1;
  }
#pragma omp target parallel map(a, b)
  {
#pragma omp for
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma omp for nowait
    for (int i = 0; i < n; i++)
      b[i] = a[n - 1 - i];
    for (int i = omp_get_thread_num (); i < n; i += omp_get_num_threads ())
      m[0][i] += 1;
  }
#pragma omp target parallel for num_threads(n / N) map(count)
  for (int i = 0; i < n; i++)
    count++; /* notes data-race */
  return count == 2 * n && teams == 2;
}

int
main ()
{
  int sum = 0;
  long wide = 0;
  add_up (sum, N);
  add_up (wide, N);
  series s;
  return !(sum == 780 && wide == 780 && across_teams () && shared_index (N)
           && s.scan () && with_lanes (N) && kept_scratch (N)
           && without_waiting (N) && redundant (N) && near_misses (N));
}
