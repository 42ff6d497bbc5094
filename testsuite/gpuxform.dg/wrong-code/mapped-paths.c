/* Pointers that the device can follow, and that so draw no warning.  */
/* { dg-do run } */

#pragma omp declare target
static int table[4];
#pragma omp end declare target

struct row { int cells[4]; } rows[2];

int
main (void)
{
  long address;
  struct row *p = rows;
#pragma omp target map(from : address)
  address = (long) table, table[1] = 7;
#pragma omp target map(to : p) map(p[1].cells[0 : 4])
  p[1].cells[2] = ((int *) address)[1];
  return rows[1].cells[2] != 7;
}
