// C++ has a select for vectors, and wraps them in classes.
// { dg-do run }

typedef float v8 __attribute__ ((vector_size (32)));
typedef int i8 __attribute__ ((vector_size (32)));

struct pack
{
  v8 v;
  pack &operator+= (const pack &other) { v += other.v; return *this; }
  float &operator[] (int i) { return reinterpret_cast<float *> (&v)[i]; }
};

static float
best_of (int i, int rounds)
{
  const v8 steps = { 0, 1, 2, 3, 4, 5, 6, 7 };
  pack sum = {};
  v8 best = {};
  i8 when = {};
  for (int j = 0; j < rounds; j++)
    {
      v8 t = __builtin_convertvector ((i8{} + i * j) & 7, v8) - steps;
      i8 better = t > best && t != 5;
      when = better ? i8{} + j : when;
      best = better ? t : best;
      sum += pack{ t };
    }
  return best[0] + when[1] * 8 + when[3] * 64 + sum[7] * 512;
}

int
main ()
{
  float out[64];
  volatile int hidden = 5;
  int rounds = hidden;
#pragma omp target simd map(out)
  for (int i = 0; i < 64; i++)
    out[i] = best_of (i, rounds);
  for (int i = 0; i < 64; i++)
    if (out[i] != best_of (i, rounds))
      return 1;
}

// { dg-final { check-json {[.functions[].vector_webs[]] | length > 0 and all(.decomposed)} } }
