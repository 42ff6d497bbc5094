/* The strides of results, and the fields of structures passed by value.
   { dg-do run { target nvptx } }
   { dg-options "-O2 -fplugin-arg-gpuxform-verify" } */

#include <gpuxform.h>

#define ROUTINE _Pragma ("acc routine seq") __attribute__ ((noipa))

ROUTINE int
at (int row, int column, int n)
{
  return row * n + column;
}

ROUTINE long
by_reference (const int *i, const int *table)
{
  return 3L * *i + table[0] / 2;
}

ROUTINE unsigned
wraps (unsigned i, unsigned n)
{
  return i + n;
}

ROUTINE int
clamped (int i, int n)
{
  if (i < 0)
    __builtin_abort ();
  return i + (i < n ? 0 : 100);
}

struct job
{
  int count, index;
  double weight, spare[3];
};

ROUTINE int
inner (struct job job)
{
  GPUXFORM_SHOW (job.count); /* { dg-final { check-record probes . varies {} } } */
  GPUXFORM_SHOW (job.index); /* { dg-final { check-record probes . lane_stride 2 } } */
  GPUXFORM_SHOW (job.weight); /* { dg-final { check-record probes . varies lane } } */
  return job.count;
}

ROUTINE int
outer (struct job job)
{
  job.index *= 2;
  return inner (job);
}

int
main (int argc, char **argv)
{
  int n = argc + 9, table[1] = { 8 };
#pragma acc parallel loop vector copyin(table)
  for (int i = 0; i < 40; i++)
    {
      int own = i;
      GPUXFORM_SHOW (at (2, i, n)); /* { dg-final { check-record probes . lane_stride 1 } } */
      GPUXFORM_SHOW (at (i, 2, n)); /* { dg-final { check-record probes . lane_stride symbolic } } */
      GPUXFORM_SHOW (at (n, 2, i % 3)); /* { dg-final { check-record probes . lane_stride null } } */
      GPUXFORM_SHOW (by_reference (&own, table)); /* { dg-final { check-record probes . lane_stride 3 } } */
      GPUXFORM_SHOW (by_reference (&own, &own)); /* { dg-final { check-record probes . lane_stride null } } */
      GPUXFORM_SHOW (wraps (i, -n)); /* { dg-final { check-record probes . lane_stride null } } */
      GPUXFORM_SHOW (clamped (i, n)); /* { dg-final { check-record probes . lane_stride null } } */
      struct job job = { n, i, i * 0.5 };
      GPUXFORM_SHOW (outer (job)); /* { dg-final { check-record probes . varies {} } } */
    }
}
