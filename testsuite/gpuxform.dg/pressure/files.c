/* Each register file has its own peak.  */

typedef float lanes __attribute__ ((vector_size (256)));

#pragma omp declare target
__attribute__ ((noipa)) void
scalars (volatile long *p, volatile float *q)
{
  long a = *p, b = *p;
  float x = *q;
  *p = a;
  *p = b;
  *q = x;
}

__attribute__ ((noipa)) _Bool
truths (int a, int b, int c)
{
  return (a < b) ^ (b < c);
}

__attribute__ ((noipa)) void
vectors (lanes *p)
{
  p[0] *= p[1];
}
#pragma omp end declare target

void
run (void)
{
#pragma omp target
  truths (1, 2, 3);
}

/* { dg-final { check-json {.functions[0].pressure | .own == 9 and .predicates.own == 0} { target nvptx } } }
   { dg-final { check-json {.functions[1].pressure | .own == 3 and .predicates.own == 2} { target nvptx } } }
   { dg-final { check-json {.functions[0].pressure | .own == 1 and .sgprs.own == 8} { target amdgcn } } }
   { dg-final { check-json {.functions[2].pressure | .own == 2 and .sgprs.own == 2 and .peak.warp_bytes == 520} { target amdgcn } } } */
