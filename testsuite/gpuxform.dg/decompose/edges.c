/* Refusals that come from unusual edges.  nvptx has no setjmp.  */
/* { dg-do link { target amdgcn } } */
/* { dg-options "-O2 -Wno-psabi -fnon-call-exceptions -Wl,--no-as-needed" } */

typedef float v4 __attribute__ ((vector_size (16)));
typedef int m4 __attribute__ ((vector_size (16)));

#pragma omp declare target
__attribute__ ((noipa)) float
first (v4 v)
{
  return v[0];
}

float
jumps (v4 s, int n)
{
  void *buffer[5];
  s *= s;
  if (__builtin_setjmp (buffer))
    return s[0];
  for (int i = 0; i < n; i++)
    s = s * first (s);
  return s[1];
}
/* { dg-final { check-json {any(.functions[] | select(.name == "jumps") | .vector_webs[]; .refusal == "abnormal-edge")} } } */

/* A comparison that may throw stays whole, and so does its result.  */
int
throws (v4 a, v4 b)
{
  m4 c = a < b;
  return c[0] + c[3];
}
/* { dg-final { check-record vector_webs * function=throws refusal whole-mask } } */
#pragma omp end declare target
