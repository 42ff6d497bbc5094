/* "enter data" names a section behind a structure that is absent, and then
   behind one that is present.  Only the second is attached.  */
/* { dg-do run } */

#include <openacc.h>

struct row { int n, *v; } rows[2];
int data[2][8];

int
main (int argc, char **argv)
{
  struct row *p = &rows[0];
  p->v = data[0];
  rows[1].v = data[1];
#pragma acc enter data copyin(p->v[0 : 8], rows[1].v[2 : 6]) if(argc)
  if (!acc_is_present (data[0], sizeof data[0]) || acc_is_present (rows, 1))
    return 1;
#pragma acc parallel loop present(p->v[0 : 8], rows[1].v[2 : 6])
  for (int i = 2; i < 8; i++)
    p->v[i] = rows[1].v[i] = i;
#pragma acc exit data copyout(p->v[0 : 8], rows[1].v[2 : 6])
  if (data[0][7] != 7 || data[1][2] != 2)
    return 2;

#pragma acc enter data copyin(rows)
#pragma acc enter data copyin(rows[1].v[0 : 8])
#pragma acc serial present(rows)
  rows[1].v[0] = 9;
#pragma acc exit data copyout(rows[1].v[0 : 8])
#pragma acc exit data delete(rows)
  return data[1][0] != 9 || acc_is_present (rows, 1);
}

/* { dg-prune-output "using .vector_length" } */
/* { dg-final { check-run stock fallback } } */
