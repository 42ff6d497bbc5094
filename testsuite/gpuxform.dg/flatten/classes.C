/* Lambdas, templates, references, members, iterators and classes with
   constructors.  */
/* { dg-do run } */
#include "inputs/flat.h"
#include <algorithm>
#include <array>

constexpr int N = 3000;

template <typename Body>
void
for_all (int n, Body body)
{
  LOOP ()
  for (int i = 0; i < n; i++)
    body (i);
}

struct Counter
{
  int copies = 0, value = 11;
  Counter () {}
  Counter (const Counter &other) : copies (other.copies + 1), value (other.value) {}
  Counter &operator= (const Counter &other) { value = other.value + 1000; return *this; }
};

struct Accumulator
{
  long total = 5;
  void
  add (int n, double &sum)
  {
    long &t = total;
    LOOP (reduction (+ : sum, t))
    for (int i = 0; i < n; i++)
      sum += i, t += 2;
  }
};

static int a[N];
#pragma omp declare target(a)

int
main ()
{
  int scale = HIDDEN (3);
  for_all (N, [=] (int i) {
    std::array<int, 4> small = { i, -i, scale, 2 * i };
    a[i] = *std::max_element (small.begin (), small.end ());
  });
#pragma omp target update from(a)
  for (int i = 0; i < N; i++)
    CHECK (a[i] == std::max (2 * i, scale));

  Counter first, own, last;
  first.value = 20;
  int bad = 0;
  LOOP (firstprivate (first) private (own) lastprivate (last) reduction (+ : bad))
  for (int i = 0; i < N; i++)
    {
      bad += first.value != 20 || !first.copies || own.value != 11;
      last.value = i;
    }
  CHECK (!bad && last.value % 1000 == (N - 1) % 1000 && last.value >= N);

  Accumulator accumulator;
  double sum = 1;
  accumulator.add (N, sum);
  CHECK (accumulator.total == 5 + 2 * N && sum == 1 + N * (N - 1) / 2);

  int b[N] = {};
  LOOP ()
  for (int &x : b)
    x += scale;
  CHECK (std::count (b, b + N, scale) == N);
  return 0;
}

/* { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length > 0 and all(.done))} { target nvptx } } } */
/* { dg-final { check-counters {all(.stack_bytes == 0)} { target nvptx } } } */
/* { dg-final { scan-device-assembler-not {GOMP_|gomp_nvptx_main|__nvptx_stacks} { target nvptx } } } */
