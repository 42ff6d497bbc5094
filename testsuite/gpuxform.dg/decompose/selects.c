/* Wide selects keep few predicates live, in the plan and in the code that GCC
   makes of it.  Four wider vectors would not fit the registers.  */
/* { dg-do link { target nvptx } } */

typedef float v16 __attribute__ ((vector_size (64)));
typedef int m16 __attribute__ ((vector_size (64)));
typedef int m2 __attribute__ ((vector_size (8)));

#define MERGE(c, x, y) (v16) ((c & (m16) x) | (~c & (m16) y))

/* Nothing calls libgomp, but the device image needs it.  */
/* { dg-additional-options "-Wl,--no-as-needed" } */
#pragma omp declare target
void
merge (v16 *p)
{
  m16 c = p[0] < p[1];
  p[4] = MERGE (c, p[2], p[3]);
}
/* { dg-final { check-json {.functions[] | select(.name == "merge") | .vector_webs | map([.selects, .before.predicates, .after.predicates]) == [[16, 16, 1]]} } } */

void
tree (v16 *p, float low, float high)
{
  m16 c = ((p[0] > low) & ~(p[0] > high)) ^ ((p[1] < p[0]) | (p[1] == high));
  m16 y = (m16) p[3];
  p[4] = (v16) (y ^ (c & (y ^ (m16) p[2])));
}
/* { dg-final { check-json {.functions[] | select(.name == "tree") | .vector_webs[0] | .selects == 16 and .before.predicates >= 32 and .after.predicates <= 3} } } */

/* The second select has its turn before the first one's stores.  */
void
two_users (v16 *p)
{
  v16 a = p[0], b = p[1], x = p[2], y = p[3];
  m16 c = a < b;
  p[4] = MERGE (c, x, a);
  p[5] = MERGE (c, b, y);
}
/* { dg-final { check-json {.functions[] | select(.name == "two_users") | .vector_webs | map([.selects, .before.predicates, .after.predicates]) == [[32, 16, 1]]} } } */

/* Only the elements that are needed are compared.  */
float
few (v16 *p)
{
  m16 c = p[0] < p[1];
  v16 r = MERGE (c, p[2], p[3]);
  return r[0] + r[14] + r[15];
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
