/* The predicted sectors and bank conflicts are those that the simulator counts.
   Each line of a kernel makes one aligned access, with a full warp.
   { dg-do run { target nvptx } }
   { dg-additional-options "-g" } */

#include <openacc.h>

#define ALIGNED __attribute__ ((aligned (128)))

static void
global (volatile char *c, volatile short *s, volatile float *f, volatile double *d)
{
#pragma acc parallel loop vector deviceptr(c, s, f, d)
  for (int i = 0; i < 32; i++)
    {
      c[0], s[0], f[0], d[0]; /* The pointers are loaded here.  */
      c[i];
      c[3 * i];
      s[5 * i];
      f[i];
      f[31 - i];
      f[2 * i];
      f[3 * i];
      f[7 * i];
      f[33 * i];
      d[i];
      d[3 * i];
      d[64 * i];
    }
}

static void
shared (void)
{
#pragma acc parallel loop gang num_gangs(1)
  for (int g = 0; g < 1; g++)
    {
      volatile short s[1024] ALIGNED;
      volatile float f[2048] ALIGNED;
      volatile double d[1024] ALIGNED;
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        {
          s[i];
          s[8 * i];
          f[i];
          f[2 * i];
          f[3 * i];
          f[12 * i];
          f[32 * i];
          f[33 * i];
          f[48 * i];
          d[i];
          d[2 * i];
          d[3 * i];
          d[16 * i];
        }
    }
}

int
main (void)
{
  void *memory = acc_malloc (1 << 15);
  global (memory, memory, memory, memory);
  shared ();
  return 0;
}

/* { dg-final { check-counters {[.[].lines[]] as $lines | [$report[0].functions[].accesses[] | select(.sectors) | . as $access | $lines[] | select(.line == $access.line) | .global_requests == 1 and .sectors == $access.sectors] | length == 12 and all} } }
   { dg-final { check-counters {[.[].lines[]] as $lines | [$report[0].functions[].accesses[] | select(.bank_passes) | . as $access | $lines[] | select(.line == $access.line) | .shared_requests == 1 and .bank_conflicts == $access.bank_passes - ($access.bytes / 4 | ceil)] | length == 13 and all} } } */
