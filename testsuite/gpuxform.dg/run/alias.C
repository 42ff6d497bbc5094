// A constructor that is not inlined has two names.
// { dg-do run { target nvptx && gcc16+ } }
// { dg-options "-O0 -fopenmp" }

struct counter
{
  int value;
  counter (int start) : value (start + 1) {}
};

int
main ()
{
  int result = 0;
#pragma omp target map(result)
  result = counter (2).value;
  return result != 3;
}
