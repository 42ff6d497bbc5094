// Teams, threads and lanes, with the device's heap and its printf.
// { dg-do run }
// { dg-output "^ 4950 0.50 sum% ff\n$" }

#include <cstdio>
#include <cstdlib>

int
main ()
{
  long total = 0;
#pragma omp target teams distribute parallel for simd reduction(+ : total)
  for (int i = 0; i < 100; i++)
    total += i;
#pragma omp target
  {
    long *volatile copy = static_cast<long *> (std::malloc (sizeof (long)));
    *copy = total;
    std::printf ("%5ld %.2f %.3s%% %x\n", *copy, 0.5, "summary", 255);
    std::free (copy);
  }
}
// { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" }
