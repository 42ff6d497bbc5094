/* From GCC 15 on, a lane of an OpenACC kernel can have an array of variable
   length.
   { dg-do run { target nvptx && gcc15+ } }
   { dg-final { scan-device-assembler {alloca\.u64} } } */

#pragma acc routine seq
__attribute__ ((noipa)) static int
total (const int *values, int count)
{
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum;
}

int
main (void)
{
  int sums[64];
#pragma acc parallel loop gang vector copyout(sums)
  for (int i = 0; i < 64; i++)
    {
      int values[i + 1];
      for (int j = 0; j <= i; j++)
        values[j] = j;
      sums[i] = total (values, i + 1);
    }
  for (int i = 0; i < 64; i++)
    if (sums[i] != i * (i + 1) / 2)
      return 1;
  return 0;
}
