// Copies of a vector's elements in each trip of a loop.

#include <vector>

int
main ()
{
  std::vector<double> v (100);
  double *p = v.data ();
  for (int step = 0; step < 5; ++step)
    {
#pragma acc parallel loop copy(p[0:100]) // notes repeated-transfer <800 bytes>
      for (int i = 0; i < 100; ++i)
        p[i] += 1;
    }
  return v[99] != 5;
}
