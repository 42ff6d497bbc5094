/* The first argument picks a region.  Those with a comment are wrong.  */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define N 256
#define IS(name) (strcmp (argv[1], name) == 0)
float x[N], y[N], z[N], sum;
char letters[N];

static void
right (void)
{
  int bins[8] = { 0 }, last = 0, flag = 0;
  double total = 0, most = 0;
#pragma omp target teams distribute parallel for reduction(+ : total)          \
    reduction(max : most) lastprivate(last) map(flag) map(from : y)
  for (int i = 0; i < N; i++)
    {
      y[i] = x[i];
      total += y[i], most = most > i ? most : i, last = i, flag = 1;
      letters[i] = i;
#pragma omp atomic
      bins[i % 8]++;
    }
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
#pragma omp critical
    bins[i % 8]++;
#pragma omp target parallel
  {
#pragma omp for simd
    for (int i = 0; i < N; i++)
      z[i] = i + 1;
#pragma omp for
    for (int i = 0; i < 8; i++)
      {
#pragma omp simd
        for (int j = 0; j < 32; j++)
          y[32 * i + j] = z[N - 1 - 32 * i - j];
#pragma omp simd
        for (int j = 0; j < 32; j++)
          x[32 * i + j] = y[32 * i + 31 - j];
      }
  }
}

int
main (int argc, char **argv)
{
  float *host = malloc (sizeof x);
  for (int i = 0; i < N; i++)
    x[i] = i;
  if (IS ("right"))
    right ();
  if (IS ("unwritten"))
#pragma omp target teams distribute parallel for map(to : x) map(from : y)     \
    map(to : z)
    for (int i = 0; i < N; i++)
      y[i] += x[i] + z[i]; /* unwritten */
  if (IS ("sum"))
#pragma omp target teams distribute parallel for map(sum)
    for (int i = 0; i < N; i++)
      sum += x[i]; /* sum */
  if (IS ("carried"))
#pragma omp target teams distribute parallel for simd
    for (int i = 1; i < 32; i++)
      x[i] = x[i - 1] + 2; /* carried */
  if (IS ("teams"))
#pragma omp target teams distribute num_teams(2) map(sum)
    for (int i = 0; i < 2; i++)
      sum = i + 1; /* teams */
  if (IS ("wild"))
#pragma omp target teams distribute parallel for is_device_ptr(host)
    for (int i = 0; i < N; i++)
      host[i] = i; /* wild */
  if (IS ("signal"))
    raise (SIGUSR1);
  return argc > 2 ? atoi (argv[2]) : 0;
}
