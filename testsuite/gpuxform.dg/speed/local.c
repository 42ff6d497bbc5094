/* What keeps a variable in memory, and each cure.  */
/* { dg-additional-options "-fplugin-arg-gpuxform-promote-arrays=no" } */

#pragma acc routine seq
__attribute__ ((noinline)) static void
advance (unsigned *seed)
{
  *seed = *seed * 5 + 1;
}

#pragma acc routine seq
__attribute__ ((noinline)) static unsigned
next (unsigned seed)
{
  return seed * 5 + 1;
}

void
by_reference (unsigned *x, int n)
{
#pragma acc parallel loop copy(x[0 : n])
  for (int i = 0; i < n; i++)
    {
      unsigned seed = x[i];
      advance (&seed); /* { dg-final { check-record findings . check=local-memory bytes 4 cause {/^seed .* passed to advance/} } } */
      x[i] = next (seed); /* { dg-final { check-no-record findings . check=local-memory } } */
    }
}

void
by_data (float *x, int *pick, int n)
{
#pragma acc parallel loop copy(x[0 : n], pick[0 : n])
  for (int i = 0; i < n; i++)
    {
      float weights[4] = { x[i], 2, 3, 5 };
      static const float table[4] = { 1, 2, 3, 5 };
      x[i] = weights[pick[i] & 3]; /* { dg-final { check-record findings . check=local-memory bytes 16 cause {/^weights .* not a constant/} } } */
      x[i] *= table[pick[i] & 3]; /* { dg-final { check-no-record findings . check=local-memory } } */
    }
}

void
by_counter (float *x, int n)
{
#pragma acc parallel loop copy(x[0 : n])
  for (int i = 0; i < n; i++)
    {
      float powers[40];
      for (int k = 0; k < 40; k++) powers[k] = x[i] * x[i] + k; /* { dg-final { check-record findings . check=local-memory cause {/^powers .* loop counter/} remedy /unroll/ } } */
      x[i] = powers[3] * powers[7] + powers[11];
    }
}

void
unrolled (float *x, int n)
{
#pragma acc parallel loop copy(x[0 : n])
  for (int i = 0; i < n; i++)
    {
      float powers[12];
#pragma GCC unroll 12
      for (int k = 0; k < 12; k++) powers[k] = x[i] * x[i] + k; /* { dg-final { check-no-record findings . check=local-memory } } */
      x[i] = powers[3] * powers[7] + powers[11];
    }
}
/* { dg-final { check-json {[.findings[] | select(.check == "local-memory")] | length == 3} } } */

/* With short vectors the vectoriser would keep POWERS in registers.
   { dg-additional-options "-fno-tree-vectorize" { target amdgcn && gcc13+ } } */
