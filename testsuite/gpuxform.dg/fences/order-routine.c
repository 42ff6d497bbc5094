/* A routine cannot know who reads, so it fences at its own join or barrier.
   The loop's lanes end at different times, and the fence is after them.  */
/* { dg-do run } */

#pragma acc routine vector
__attribute__ ((noipa)) void
by_lanes (float *to, int n)
{
#pragma acc loop vector /* { dg-final { check-record fences . policy order { target nvptx } } } */
  for (int i = 0; i < n; i++)
    if (to[i] < 0)
      to[i] = i;
}

#pragma acc routine worker
__attribute__ ((noipa)) void
by_workers (float *to, int n)
{
#pragma acc loop worker /* { dg-final { check-record fences . policy order { target amdgcn } } } */
  for (int i = 0; i < n; i++)
    to[i] = -1;
}

void
kernel (float *a, int n)
{
#pragma acc parallel num_gangs(4) num_workers(4) copy(a[0 : 64])
  {
    float tile[64];
    by_workers (tile, n);
    by_lanes (tile, n);
    a[0] = tile[n - 1];
  }
}

int
main (void)
{
  float a[64];
  kernel (a, 40);
  return a[0] != 39;
}

/* { dg-final { check-run fences=none race { target nvptx } } } */
/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 1 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 2 { target nvptx } } } */
/* { dg-final { check-record fences * function=by_workers instruction {bar.sync 0;} reason /entry/ { target nvptx } } } */
/* { dg-final { check-no-record fences * function=kernel._omp_fn.0 { target nvptx } } } */
/* { dg-final { scan-device-assembler {\$L\d+:(\n\s+//[^\n]*){0,3}\s+bar\.warp\.sync 0xffffffff;(\n\s+//[^\n]*){0,3}\s+// joining} { target nvptx } } } */
