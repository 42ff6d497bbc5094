/* Frames that fit the stack one by one, and not together.  */
/* { dg-additional-options "-foffload-options=-mstack-size=1048576" { target amdgcn && gcc13+ } } */

#pragma omp declare target
__attribute__ ((noipa)) static int
leaf (int k)
{
  volatile int table[19000];
  table[k] = k;
  return table[k];
}

__attribute__ ((noipa)) static int
other_leaf (int k)
{
  volatile int table[20000];
  table[k] = k;
  return table[k];
}

__attribute__ ((noipa)) static int
middle (int k) /* { dg-warning {need 160[0-9]+ bytes of stack, and the device gives it 131072; table takes 84000} "" { target nvptx } } */
{
  volatile int table[21000];
  table[k] = k;
  return leaf (k) + table[k];
}

__attribute__ ((noipa)) static int
huge (int k) /* { dg-warning {need 1200[0-9]+ bytes of stack} } */
{
  volatile int table[300000];
  table[k] = k;
  return table[k];
}
#pragma omp end declare target

void
regions (int *k)
{
#pragma omp target map(k[0 : 1])
  *k = middle (*k);

#pragma omp target map(k[0 : 1])
  *k = leaf (*k) + other_leaf (*k);

#pragma omp target parallel map(k[0 : 1]) num_threads(1)
  *k = huge (*k);
}
