/* A kernel that may recurse gets a small stack from the driver.  */
/* { dg-do link { target nvptx } } */

#pragma acc routine seq
__attribute__ ((noipa)) static int
descend (int k)
{
  return k ? descend (k - 1) ^ descend (k / 2) : 1;
}

#pragma acc routine seq
__attribute__ ((noipa)) static int
beside_recursion (int k) /* { dg-warning {gives it 1024, as it may recurse} } */
{
  volatile int table[512];
  table[k] = k;
  return table[0];
}

#pragma acc routine seq
__attribute__ ((noipa)) static int
alone (int k)
{
  volatile int table[1024];
  table[k] = k;
  return table[0];
}

void
regions (int *k)
{
#pragma acc parallel copy(k[0 : 1])
  *k = descend (*k) + beside_recursion (*k);

#pragma acc parallel copy(k[0 : 1])
  *k = alone (*k);

#pragma acc parallel copy(k[0 : 1])
  *k = descend (*k);
}
