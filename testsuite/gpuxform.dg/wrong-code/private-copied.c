/* Each lane copies a structure that is private to the gang.  Stock GCC moves
   the stores that fill it into the vector loop.  */
/* { dg-do run { target nvptx } } */

#include <string.h>

struct table { int entries[4]; char last; };

int
main (void)
{
  int out[33];
#pragma acc parallel num_gangs(1) vector_length(32) copyout(out)
  {
    struct table table = { { 121, 65, 19, 56 } };
#pragma acc loop vector
    for (int i = 0; i < 33; i++)
      {
        struct table copy;
        memcpy (&copy, &table, sizeof copy);
        out[i] = copy.entries[i % 4];
      }
  }
  return out[0] != 121 || out[31] != 56 || out[32] != 121;
}

/* { dg-final { check-run stock {race} { target gcc12 } } } */
/* { dg-final { check-remark * repair done {kept 'table' in memory} { target gcc12 } } } */
