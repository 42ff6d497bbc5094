/* Each rule that joins or ends a run.  Nothing calls these functions, so all
   their arguments vary by lane.  */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-Wl,--no-as-needed" } */
/* No scalar varies by lane on amdgcn: see vectors.c.  */

typedef float quad __attribute__ ((vector_size (16)));
typedef short shorts __attribute__ ((vector_size (8)));
struct record { float x, y; short tag; int flag : 3; };
struct big { float at[20]; };

#pragma omp declare target
__attribute__ ((noipa)) void tick (void) {}

float
lone (float **rows)
{
  return rows[0][3];
  /* { dg-final { check-record resource_loops .-1 accesses 1 kind load resource {rows[0]} } } */
  /* { dg-final { check-marks lone {5} } } */
}

float
offsets (float **rows)
{
  float *p = *rows;
  return p[0] + (p[5] + p[9]);
  /* { dg-final { check-record resource_loops .-1 accesses 3 kind load resource p } } */
  /* { dg-final { check-marks offsets {1 2 6} } } */
}

float
indices (float **rows, long j, long k)
{
  float *p = *rows;
  float a = p[j], b = p[k];
  /* { dg-final { check-record resource_loops .-1 accesses 2 } } */
  /* { dg-final { check-marks indices {1 2 2 2 6} } } */
  return a * b;
}

float
copies (float **rows)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 accesses 2 } } */
  /* { dg-final { check-marks copies {1 2 2 2 6} } } */
  int b = *(int *) ((unsigned long) p + 12);
  return a * b;
}

float
fma_inside (float **rows, float x, float y)
{
  float *p = *rows;
  p[0] = x;
  /* { dg-final { check-record resource_loops .-1 accesses 2 kind store } } */
  /* { dg-final { check-marks fma_inside {1 2 6} } } */
  p[7] = x * y + y;
  return x;
}

float
other_resource (float **rows)
{
  float *p = rows[0], *q = rows[9];
  float a = p[0], b = q[0];
  /* { dg-final { check-record resource_loops .-1 resource=p end other-resource } } */
  /* { dg-final { check-marks other_resource {5 5} } } */
  return a * b;
}

float
other_kind (float **rows, float x, long j)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 kind load end other-kind } } */
  /* { dg-final { check-marks other_kind {5 0 0 0 5} } } */
  p[j] = x;
  return a;
}

void
stores (char **rows, char x)
{
  char *p = *rows;
  p[0] = x;
  /* { dg-final { check-record resource_loops .-1 accesses 2 kind store end block-end } } */
  /* { dg-final { check-marks stores {1 6} } } */
  p[8] = x;
}

void
atomics (int **rows)
{
  int *p = *rows;
  __atomic_fetch_add (p, 1, __ATOMIC_RELAXED);
  /* { dg-final { check-record resource_loops .-1 accesses 2 kind atomic } } */
  /* { dg-final { check-marks atomics {1 2 6} } } */
  __atomic_fetch_add (p + 4, 2, __ATOMIC_RELAXED);
}

float
calls (float (**table) (int))
{
  float (*f) (int) = *table;
  float a = f (1), b = f (2);
  /* { dg-final { check-record resource_loops .-1 accesses 2 kind call resource f } } */
  /* { dg-final { check-marks calls {1 6} } } */
  return a * b;
}

float
call_uses_result (float (**table) (float))
{
  float (*f) (float) = *table;
  return f (f (1));
  /* { dg-final { check-record resource_loops .-1 accesses 1 kind call end result-used } } */
  /* { dg-final { check-marks call_uses_result {5 5} } } */
}

long
index_uses_result (long **rows)
{
  long *p = *rows;
  return p[p[0]];
  /* { dg-final { check-record resource_loops .-1 end result-used } } */
  /* { dg-final { check-marks index_uses_result {5 0 0 0 5} } } */
}

float
arithmetic_uses_result (float **rows)
{
  float *p = *rows;
  float a = p[0] / 3;
  /* { dg-final { check-record resource_loops .-1 end result-used } } */
  /* { dg-final { check-marks arithmetic_uses_result {5 0 5} } } */
  return a / p[5];
}

float
used_later (float **rows, long j, long *out)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 end used-later } } */
  /* { dg-final { check-marks used_later {5 0 0 0 0 5} } } */
  long k = j / 7;
  float b = p[k];
  *out = k;
  return a * b;
}

float
used_in_other_block (float **rows, long j, long *out)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 end used-later } } */
  /* { dg-final { check-marks used_in_other_block {5 0 0 0 0 5} } } */
  long k = j / 7;
  float b = p[k];
  if (a < b)
    *out = k;
  return a;
}

float
extracts (quad **rows)
{
  volatile quad *p = *rows;
  quad a = p[0];
  /* { dg-final { check-record resource_loops .-1 accesses 2 } } */
  /* { dg-final { check-marks extracts {1 2 2 6} } } */
  float x = a[0], y = a[2];
  quad b = p[1];
  return x / b[1] / y;
}

float
extracts_and_other_use (quad **rows, quad *out)
{
  volatile quad *p = *rows;
  quad a = p[0];
  /* { dg-final { check-record resource_loops .-1 end result-used } } */
  /* { dg-final { check-marks extracts_and_other_use {5 0 5} } } */
  float x = a[0];
  quad b = p[1];
  *out = a;
  return x / b[1];
}

float
extract_is_used (quad **rows)
{
  volatile quad *p = *rows;
  quad a = p[0];
  /* { dg-final { check-record resource_loops .-1 end result-used } } */
  /* { dg-final { check-marks extract_is_used {5 0 0 5} } } */
  float x = a[0] / 3;
  quad b = p[1];
  return x / b[1];
}

float
call_between (float **rows)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 end call } } */
  /* { dg-final { check-marks call_between {5 0 5} } } */
  tick ();
  return a * p[5];
}

float
asm_between (float **rows)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 end call } } */
  /* { dg-final { check-marks asm_between {5 0 5} } } */
  __asm__ volatile ("" ::: "memory");
  return a * p[5];
}

float
load_between (float **rows, long *index)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 end memory } } */
  /* { dg-final { check-marks load_between {5 0 0 0 0 5} } } */
  return a * p[*index];
}

float
store_between (float **rows, float *out)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 end memory } } */
  /* { dg-final { check-marks store_between {5 0 5} } } */
  *out = 1;
  return a * p[5];
}

float
boolean_between (float **rows, int j, int k)
{
  float *p = *rows;
  float a = p[0];
  /* { dg-final { check-record resource_loops .-1 end boolean } } */
  /* { dg-final { check-marks boolean_between {5 0 0 0 0 5} } } */
  return a * p[(long) (j < k)];
}

float
block_ends (float **rows, int j)
{
  float *p = *rows;
  volatile float *q = p;
  float a = q[0];
  /* { dg-final { check-record resource_loops .-1 end block-end } } */
  /* { dg-final { check-marks block_ends {5 0 5} } } */
  if (j)
    a = q[5];
  return a;
}

float
narrow_between (struct record **rows)
{
  struct record *p = *rows;
  float a = p->x;
  /* { dg-final { check-record resource_loops .-1 end narrow-load } } */
  /* { dg-final { check-marks narrow_between {5 0 5} } } */
  short tag = p->tag;
  float b = p[1].y;
  return a * b * tag;
}

int
narrow_only (struct record **rows, shorts **packed, shorts *out)
{
  *out = **packed;
  return rows[0]->flag;
}

void
compound (struct big **rows)
{
  struct big *p = *rows;
  p[2].at[0] = 1;
  /* { dg-final { check-record resource_loops .-1 end memory } } */
  /* { dg-final { check-marks compound {5 5 5} } } */
  p[0] = p[1];
  p[3].at[0] = 1;
}
#pragma omp end declare target

/* { dg-final { check-marks narrow_only {} } } */
/* { dg-final { scan-dump resource-loops {narrow_only\n;; No resource loops: each access through a resource loads elements under 32 bits} } } */
/* { dg-final { scan-dump resource-loops {\[0\] _\d+ = _\d+->flag;} } } */
/* { dg-final { scan-dump resource-loops {\[0\] tag_\d+ = p_\d+->tag;} } } */
/* { dg-final { check-record resource_loops * function=compound end=compound accesses 1 kind store } } */
/* { dg-final { scan-dump resource-loops {;; Run 1 at \d+:\d+: 3 loads through p, which is loaded from an address that [^\n]*\n  \[1\] _\d+ = \*p_\d+;\n} } } */
/* { dg-final { scan-dump resource-loops {;; Run 1 ends because a call or an asm follows: tick \(\);} } } */
