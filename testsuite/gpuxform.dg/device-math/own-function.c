/* A function of the program's is called, whatever its name.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O2 -fopenmp" } */

#pragma omp declare target
__attribute__ ((noipa)) double
exp2 (double x)
{
  return x + 100;
}
#pragma omp end declare target

int
main (int argc, char **argv)
{
  double x = argc;
#pragma omp target map(x)
  x = exp2 (x);
  return x != 101;
}
