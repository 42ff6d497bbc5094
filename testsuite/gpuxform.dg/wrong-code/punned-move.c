/* Stock GCC 12 loads a pair of integers into a 64-bit register with an
   instruction for vectors, which is not valid PTX.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O3" } */

int
main (void)
{
  int sums[4] = { 0 };
#pragma omp target teams distribute parallel for simd reduction(+ : sums) map(sums)
  for (int i = 0; i < 40; i++)
    sums[i % 4] += i;
  return sums[0] != 180 || sums[3] != 210;
}
/* { dg-final { check-remark * repair done {gave a move the type of its register} { target gcc12 } } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-flatten=no -fplugin-arg-gpuxform-promote-arrays=no" } */
