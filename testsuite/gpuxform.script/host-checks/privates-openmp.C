// Private copies with no value, results that stay in them, and near misses.

#include <omp.h>
#include <utility>

#define APART __attribute__ ((noipa)) static
#ifdef FIXED
#define FIRST firstprivate
#define LAST lastprivate
#else
#define FIRST private
#define LAST private
#endif

const int N = 8;
struct Pair { int x, y; };
struct Zeroed { int x = 0; };

APART bool
no_value (int n)
{
  int table[2] = { 3, 4 }, out[N];
  Pair pair = { 1, 2 };
#pragma omp target teams distribute parallel for FIRST(table, pair)
  for (int i = 0; i < N; i++)
    {
      out[i] = table[i % 2]; // warns transfer-direction by hand <makes table private>
      if (i > n)
        out[i] += pair.y; // warns transfer-direction by hand <makes pair private>
    }
  return out[5] == 6;
}

APART bool
kept_inside (void)
{
  int last, out[N], inner;
#pragma omp target map(from: last)
#pragma omp parallel for LAST(last)
  for (int i = 0; i < N; i++)
    {
      last = 2 * i; // warns lost-result by hand <lastprivate(last)>
      out[i] = last;
    }
#pragma omp target map(from: inner)
  {
    int t;
#pragma omp simd LAST(t)
    for (int i = 0; i < N; i++)
      {
        t = i + 1; // warns lost-result by hand <lastprivate(t)>
        out[i] += t;
      }
    inner = t;
  }
  return last + inner == 22;
}

APART bool
counter_and_scratch (void)
{
  int next = 1, out[N];
  Pair scratch;
#pragma omp target parallel for map(next)
  for (int i = 0; i < N; i++)
    {
      Pair own = { i, 1 };
      std::swap (own.x, own.y);
      scratch.x = own.y; // warns data-race <private(scratch)>
      std::swap (own.x, own.y);
      out[i] = next + scratch.x;
      next += 3; // warns data-race <linear(next: 3)>
    }
  return out[2] == 9 && next == 25;
}

APART bool
near_misses (int n)
{
  int window[2], out[N], t = 5, done = 0;
  Zeroed zeroed;
  omp_event_handle_t event;
#pragma omp target teams distribute private(window, zeroed, t)
  for (int i = 0; i < N; i++)
    {
      for (int k = 0; k < 2; k++)
        {
          if (k > 0)
            out[i] = window[k - 1] + zeroed.x;
          window[k] = i;
        }
      t = n;
      out[i] += t;
    }
#pragma omp target parallel private(event) num_threads(1) map(done)
  {
#pragma omp task detach(event)
    done = 1;
    omp_fulfill_event (event);
  }

  // The host repeats the device's steps on its own copy, to check them.
#pragma omp target data map(to: out)
  for (int step = 0; step < n; step++)
    {
#pragma omp target
      for (int i = 0; i < N; i++)
        out[i] *= 2;
      for (int i = 0; i < N; i++)
        out[i] *= 2;
    }
  return out[1] + t + done == 18;
}

int
main ()
{
  return !(no_value (2) && kept_inside () && counter_and_scratch ()
           && near_misses (2));
}
