/* A constant that a region maps is not copied back into read-only memory.  */
/* { dg-do run } */

static const float table[] = { 1, 2, 3 };
static const struct { int a[2]; } pair = { { 10, 20 } };
static int changed[2];

int
main (int argc, char **argv)
{
#pragma omp target /* { dg-final { check-remark . repair done {the constant 'table'} } } */
  changed[0] = table[argc] + pair.a[argc];
#pragma omp target data map(table[1:2])
#pragma omp target map(always, tofrom: table[1:2])
  changed[1] = table[argc + 1];
  return changed[0] != 22 || changed[1] != 3;
}
/* { dg-final { check-run stock wrong { target nvptx } } } */
