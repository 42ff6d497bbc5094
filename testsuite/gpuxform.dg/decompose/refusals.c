/* Each reason to leave a web alone.  edges.c, limit.c, disabled.c and kernels.c have more.  */
/* { dg-options "-O2 -w -Wno-psabi" } */

typedef float v4 __attribute__ ((vector_size (16)));
typedef float v16 __attribute__ ((vector_size (64)));
typedef float v32 __attribute__ ((vector_size (128)));
typedef int loose __attribute__ ((aligned (1), may_alias));
typedef char huge __attribute__ ((vector_size (2048)));

/* Nothing calls libgomp, but the device image needs it.  */
/* { dg-additional-options "-Wl,--no-as-needed" } */
#pragma omp declare target
float
cheap_index (v16 *p, int i, int k)
{
  v16 s = *p; /* { dg-final { check-record vector_webs . decomposed true refusal null } } */
  s[i] = 1; /* { dg-final { check-remark .-1 decompose done {^split the vector s of 16 elements into 16 parts$} } } */
  return s[k];
}

float
dear_index (v32 *p, int i)
{
  v32 s = *p * 2;
  return s[i]; /* { dg-final { check-record vector_webs . decomposed false refusal variable-index name s races false } } */
} /* { dg-final { check-remark .-1 decompose missed {^left the vector s whole: a variable index} } } */
/* { dg-final { scan-dump decompose {s of 32 elements: refused \(variable-index\): a variable index chooses among too many} } } */

/* Four bytes, of which the last two are not in S.  */
void
past_the_end (v4 *p, int x, int n)
{
  v4 s = *p;
  if (n == 12345)
    *(loose *) ((char *) &s + 14) = x; /* { dg-final { check-record vector_webs . refusal out-of-bounds } } */
  s[n & 3] = x;
  *p = s;
}

float
volatile_load (volatile v4 *p)
{
  v4 s = *p; /* { dg-final { check-record vector_webs . refusal volatile } } */
  return (s * s)[1];
}

float
volatile_local (v4 *p)
{
  volatile v4 s = *p; /* { dg-final { check-record vector_webs . refusal volatile } } */
  return s[1];
}

float
in_asm (v4 *p)
{
  v4 s = *p * 2;
  __asm__ ("" : "+m"(s)); /* { dg-final { check-record vector_webs . refusal asm } } */
  return s[1];
}

char
too_wide (huge *p, int i)
{
  huge s = *p; /* { dg-final { check-record vector_webs . refusal too-wide } } */
  s[i] = 1;
  return s[7];
}

/* The argument and the result are in memory whatever is done.  */
__attribute__ ((noipa)) float
first (v4 v)
{
  return v[0];
}

float
handed_on (v4 v)
{
  return first (v + v); /* { dg-final { check-record vector_webs * function=handed_on refusal no-gain } } */
}

/* A plain copy is no web to speak of.  */
void
copy (v32 *p, v32 *q)
{
  *p = *q; /* { dg-final { check-no-record vector_webs * function=copy } } */
} /* { dg-final { check-no-remark .-1 decompose } } */
#pragma omp end declare target

/* From GCC 13 on these vectors are in amdgcn's registers, and for its default
   device stock GCC 14 writes an element with an instruction that does not
   assemble.
   { dg-do link { target ! { amdgcn && gcc13+ } } } */
