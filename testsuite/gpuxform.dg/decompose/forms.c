/* The forms in which vectors arrive, and what becomes of their parts.  */
/* { dg-options "-O2 -Wno-psabi" } */

typedef int v2 __attribute__ ((vector_size (8)));
typedef float v4 __attribute__ ((vector_size (16)));
typedef float v32 __attribute__ ((vector_size (128)));
typedef unsigned char bytes __attribute__ ((vector_size (8)));
typedef unsigned word __attribute__ ((may_alias));

/* Nothing calls libgomp, but the device image needs it.  */
/* { dg-additional-options "-Wl,--no-as-needed" } */
#pragma omp declare target
/* These writes are stores to a local; insert.c has the other form.  */
void
inserts (v4 *p, float x, int n)
{
  v4 s = *p; /* { dg-final { check-record vector_webs . decomposed true parts 4 { target ! { amdgcn && gcc13+ } } } }
     From GCC 13 on amdgcn has registers for short vectors.
     { dg-final { check-record vector_webs .-2 refusal no-gain { target amdgcn && gcc13+ } } } */
  for (int i = 0; i < n; i++)
    s[1] = s[2] * x, s[2] = s[1] + x;
  *p = s;
}

void
merged (bytes *p, unsigned x, int n)
{
  bytes s = *p; /* { dg-final { check-record vector_webs . decomposed true parts 5 } } */
  ((word *) &s)[1] = x;
  s[n & 7] = 3;
  *p = s;
}
/* { dg-final { scan-dump decompose {local s, 8 x 8 bits: \[0..3\] live, \[4..7\] live in parts of 4} } } */

/* Elements 1 to 31 only feed themselves.  */
float
dead_cycle (v32 *p, int n)
{
  v32 s = *p; /* { dg-final { check-record vector_webs . parts 32 dead_parts 31 reads_unwritten false } } */
  for (int i = 0; i < n; i++)
    s = s * s + 1;
  return s[0];
}

float
unwritten (float x, int n)
{
  v32 s; /* { dg-final { check-record vector_webs . decomposed true reads_unwritten true } } */
  s[0] = x;
  for (int i = 0; i < n; i++)
    s *= s;
  return s[0] + s[5];
}
/* { dg-final { scan-dump decompose {\[5\] read but never written} } } */

__attribute__ ((noipa)) float
first (v32 v)
{
  return v[0];
}

/* The loop runs in registers, and only the call gets the whole.  */
float
boundary (v32 *p, int n)
{
  v32 s = *p; /* { dg-final { check-record vector_webs . decomposed true rebuilds 1 { target ! { amdgcn && gcc13+ } } } }
     { dg-final { check-record vector_webs .-1 refusal no-gain { target amdgcn && gcc13+ } } } */
  for (int i = 0; i < n; i++)
    s = s * s + 1;
  return first (s);
}

/* Only scalar replacement makes vectors of these members.  */
float
members (v4 *p, int n)
{
  struct { v4 at[2]; } pair;
  for (int k = 0; k < 2; k++)
    pair.at[k] = p[k];
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 2; k++)
      pair.at[k] = pair.at[k] * p[i];
  return pair.at[0][1] + pair.at[1][2];
}
#pragma omp end declare target

/* { dg-final { check-json {[.functions[] | select(.name | IN("inserts", "merged", "dead_cycle", "unwritten")) | .stack.own] == [0, 0, 0, 0]} } } */
/* For amdgcn GCC 14 does not replace the members, so there is no web.  */
/* { dg-final { check-json {.functions[] | select(.name == "members") | .stack.own == 0} { xfail amdgcn && gcc14+ } } } */
