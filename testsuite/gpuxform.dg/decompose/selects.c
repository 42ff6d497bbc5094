/* Wide selects keep few predicates live, in the plan and in the code that GCC
   makes of it.  amdgcn holds 64 conditions in one register.  */
/* { dg-do link { target nvptx } } */

typedef float v64 __attribute__ ((vector_size (256)));
typedef int m64 __attribute__ ((vector_size (256)));
typedef int m2 __attribute__ ((vector_size (8)));

#define MERGE(c, x, y) (v64) ((c & (m64) x) | (~c & (m64) y))

/* Nothing calls libgomp, but the device image needs it.  */
/* { dg-additional-options "-Wl,--no-as-needed" } */
#pragma omp declare target
void
merge (v64 *p)
{
  m64 c = p[0] < p[1];
  p[4] = MERGE (c, p[2], p[3]);
}
/* { dg-final { check-json {.functions[] | select(.name == "merge") | .vector_webs | map([.selects, .before.predicates, .after.predicates]) == [[64, 64, 1]]} } } */

void
tree (v64 *p, float low, float high)
{
  m64 c = ((p[0] > low) & ~(p[0] > high)) ^ ((p[1] < p[0]) | (p[1] == high));
  m64 y = (m64) p[3];
  p[4] = (v64) (y ^ (c & (y ^ (m64) p[2])));
}
/* { dg-final { check-json {.functions[] | select(.name == "tree") | .vector_webs[0] | .selects == 64 and .before.predicates >= 128 and .after.predicates <= 3} } } */

/* The second select has its turn before the first one's stores.  */
void
two_users (v64 *p)
{
  v64 a = p[0], b = p[1], x = p[2], y = p[3];
  m64 c = a < b;
  p[4] = MERGE (c, x, a);
  p[5] = MERGE (c, b, y);
}
/* { dg-final { check-json {.functions[] | select(.name == "two_users") | .vector_webs | map([.selects, .before.predicates, .after.predicates]) == [[128, 64, 1]]} } } */

/* Only the elements that are needed are compared.  */
float
few (v64 *p)
{
  m64 c = p[0] < p[1];
  v64 r = MERGE (c, p[2], p[3]);
  return r[0] + r[62] + r[63];
}
/* { dg-final { check-record vector_webs * function=few selects 3 } } */

m2
shortest (m2 *p, int n)
{
  m2 best = p[0];
  for (int i = 1; i < n; i++)
    {
      m2 c = p[i] > best;
      best = (c & p[i]) | (~c & best);
    }
  return best;
}
#pragma omp end declare target

/* { dg-final { check-json {[.functions[].pressure.predicates.own] | length == 5 and max <= 4} } } */
