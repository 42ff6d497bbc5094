/* Each lane has its own frame in OpenACC, at one and the same address.
   { dg-do link { target nvptx } } */

#include <gpuxform.h>

#pragma acc routine seq
__attribute__ ((noipa)) void
put (int *where, int value)
{
  *where = value;
}

struct holder { int *pointer; };

#pragma acc routine seq
__attribute__ ((noipa)) int
through (struct holder *holder)
{
  return *holder->pointer;
}

void
locals (int *a, volatile int *flag, int n, int k)
{
#pragma acc parallel loop vector deviceptr(a, flag)
  for (int i = 0; i < n; i++)
    {
      int steady[4] = { 1, n, 3, 4 }, mixed[4] = { 1, i, 3, 4 }, scattered[4] = { 0 };
      GPUXFORM_SHOW (steady[k & 3]); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (steady[i & 3]); /* { dg-final { check-record probes . varies {lane} } } */
      GPUXFORM_SHOW (mixed[k & 3]); /* { dg-final { check-record probes . varies {lane} } } */
      scattered[i & 3] = 1;
      GPUXFORM_SHOW (scattered[0]); /* { dg-final { check-record probes . varies {lane} } } */
      if (a[i])
        steady[k & 1] = 7;
      GPUXFORM_SHOW (steady[k & 3]); /* { dg-final { check-record probes . varies {lane} } } */

      int written;
      put (&written, i);
      GPUXFORM_SHOW (written); /* { dg-final { check-record probes . varies /lane/ reason {/each lane has its own copy/} } } */
      struct holder holder = { &written };
      GPUXFORM_SHOW (through (&holder)); /* { dg-final { check-record probes . varies /lane/ } } */

      GPUXFORM_SHOW (a[k]); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (*flag); /* { dg-final { check-record probes . varies /lane/ reason /volatile/ } } */
    }
}

/* A pointer to a local is broadcast at the fork, and still names a different
   object on each lane.  */

#pragma acc routine vector
__attribute__ ((noipa)) void
chosen_before (int n, int k)
{
  int left[8] = { 0 }, right[8] = { 1 }, *table = k ? left : right;
#pragma acc loop vector
  for (int i = 0; i < n; i++)
    {
      put (table, i);
      GPUXFORM_SHOW (table[0]); /* { dg-final { check-record probes . varies /lane/ } } */
    }
}

void
caller (int n, int k)
{
#pragma acc parallel
  chosen_before (n, k);
}

void
gang_private (int *a, int n, int k)
{
#pragma acc parallel loop gang deviceptr(a)
  for (int g = 0; g < n; g++)
    {
      int tile[32];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        tile[i] = a[g + i]; /* { dg-final { check-record accesses . kind=store lane_stride 4 } } */
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        GPUXFORM_SHOW (tile[k]); /* { dg-final { check-record probes . varies {gang} } } */
    }
}
