// Directions through methods and containers, and a near miss.

#include <algorithm>
#include <vector>

class signal
{
  float *samples;
  int n;

public:
  explicit signal (int n) : samples (new float[n]), n (n)
  {
    float *p = samples;
    std::fill (p, p + n, 1.0f);
#pragma acc enter data copyin(p[0:n])
  }

  void
  amplify ()
  {
    float *p = samples;
    int count = n;
#pragma acc parallel loop present(p[0:count])
    for (int i = 0; i < count; i++)
      p[i] *= 2;
  }

  void
  fetch ()
  {
    float *p = samples;
#pragma acc update self(p[0:n])
  }

  float
  first () const
  {
    return samples[0]; // warns transfer-direction by hand <not copied back>
  }
};

static bool
vectors (int n)
{
  std::vector<int> in (n, 2), out (n);
  int *x = in.data (), *y = &out[0];
#pragma acc parallel loop copyin(x[0:n]) create(y[0:n])
  for (int i = 0; i < n; i++)
    y[i] = x[i];
  return out[n - 1] == 2; // warns transfer-direction <copyout(y[0:n])>
}

int
main (int argc, char **)
{
  signal s (8);
  s.amplify ();
  s.fetch ();
  if (s.first () != 2)
    return 1;
  s.amplify ();
#ifdef FIXED
  s.fetch ();
#endif
  return s.first () != 4 || !vectors (argc + 3);
}
