/* Constants that no optimiser has propagated.
   { dg-do run { target nvptx } }
   { dg-options "-O0 -fplugin-arg-gpuxform-verify" } */

#include <gpuxform.h>

int
main (int argc, char **argv)
{
#pragma acc parallel loop vector
  for (int i = 0; i < 40; i++)
    {
      int k = 0, x, y = argc, z = argc, table[2] = { i, argc };
      if (i < 4)
        x = k + 1;
      else
        x = 1;
      if (k > 0)
        y = i;
      switch (x + 1)
        {
        case 1:
          y = -i;
          break;
        case 2:
          z = i;
        }
      GPUXFORM_SHOW (x); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (y); /* { dg-final { check-record probes . varies {} } } */
      GPUXFORM_SHOW (z); /* { dg-final { check-record probes . varies lane } } */
      GPUXFORM_SHOW (table[x]); /* { dg-final { check-record probes . varies {} } } */
      while (k < i)
        k++;
      GPUXFORM_SHOW (k); /* { dg-final { check-record probes . varies lane } } */
    }
}
