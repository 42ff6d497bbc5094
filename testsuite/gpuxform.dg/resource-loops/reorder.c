/* How many loops are left once independent loads are reordered.  */
/* { dg-do link { target nvptx } } */
/* { dg-additional-options "-Wl,--no-as-needed" } */
/* No scalar varies by lane on amdgcn: see vectors.c.  */

#pragma omp declare target
float
interleaved (float **rows)
{
  float *a = rows[0], *b = rows[9];
  float w = a[0], x = b[0], y = a[5], z = b[5];
  /* { dg-final { check-marks interleaved {5 5 5 5} } } */
  /* { dg-final { check-record functions * name=interleaved resource_loops_reordered 2 } } */
  return w / x / y / z;
}

float
summed (float **rows)
{
  float *a = *rows;
  return a[0] + a[5] + a[9] + a[14];
  /* { dg-final { check-marks summed {1 6 0 5 0 5} } } */
  /* { dg-final { check-record functions * name=summed resource_loops_reordered 1 } } */
}

long
moved_down (long **rows)
{
  long *a = rows[0], *b = rows[9];
  long x = a[0], y = b[0];
  /* { dg-final { check-marks moved_down {5 5 0 0 0 5} } } */
  /* { dg-final { check-record functions * name=moved_down resource_loops_reordered 2 } } */
  return x / a[y];
}

long
chained (long **rows)
{
  long *a = rows[0], *b = rows[9];
  return a[b[a[0]]];
  /* { dg-final { check-marks chained {5 0 0 0 5 0 0 0 5} } } */
  /* { dg-final { check-record functions * name=chained resource_loops_reordered 3 } } */
}

float
store_in_the_way (float **rows, float *out)
{
  float *a = rows[0], *b = rows[9];
  float w = a[0], x = b[0];
  /* { dg-final { check-marks store_in_the_way {5 5 0 5 5} } } */
  /* { dg-final { check-record functions * name=store_in_the_way resource_loops_reordered 4 } } */
  *out = 0;
  float y = a[5], z = b[5];
  return w / x / y / z;
}

float
volatile_stays (volatile float **rows)
{
  volatile float *a = rows[0], *b = rows[9];
  float w = a[0], x = b[0], y = a[5], z = b[5];
  /* { dg-final { check-marks volatile_stays {5 5 5 5} } } */
  /* { dg-final { check-record functions * name=volatile_stays resource_loops_reordered 4 } } */
  return w / x / y / z;
}
#pragma omp end declare target

/* { dg-final { check-json {.functions[] | select(.name == "interleaved") | [.resource_loops[].saved_by_reordering] == [false, false, true, true]} } } */
/* { dg-final { scan-dump resource-loops {Run 4 ends[^\n]*\n  ;; Reordered, it could share the loop of run 2} } } */
