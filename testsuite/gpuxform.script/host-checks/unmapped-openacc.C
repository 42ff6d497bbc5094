// Addresses of the host's in OpenACC regions of C++, and near misses.

#include <array>
#include <cstdlib>
#include <openacc.h>
#include <vector>

#define EXPECT(condition) ((condition) ? (void) 0 : std::abort ())

static void
from_new (int n)
{
  double *p = new double[n];
#pragma acc parallel loop
  for (int i = n - 1; i >= 0; i--)
    p[i] = i; // warns unmapped-data <add copy(p[0:n])>
  EXPECT (p[2] == 2);
  delete[] p;
}

template <typename T>
static void
clear (T a[6])
{
#pragma acc kernels copy(a)
  for (int i = 0; i < 6; i++)
    a[i] = 0; // warns unmapped-data <what an array parameter is>
}

static void
container ()
{
  std::vector<int> v (8);
#ifdef FIXED
  int *p = v.data ();
#pragma acc parallel loop copy(p[0:8])
  for (int i = 0; i < 8; i++)
    p[i] = i;
#else
#pragma acc parallel loop
  for (int i = 0; i < 8; i++)
    v[i] = i; // warns unmapped-data by hand <the elements of v>
#endif
  EXPECT (v[7] == 7);
}

#ifndef FIXED
// No caller can have attached what is private to the vector.
int
first_of (const std::vector<int> &v)
{
  int first;
#pragma acc serial copyout(first)
  first = v[0]; // warns unmapped-data by hand
  return first;
}
#endif

static void
data_of_a_container ()
{
  std::vector<float> v (5, 1.0f);
  float *p = v.data (), sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 0; i < 5; i++)
    sum += p[i]; // warns unmapped-data <copyin(p[0:5])>
  EXPECT (sum == 5);
}

struct field
{
  int n;
  int *values;
  explicit field (int n) : n (n), values (new int[n] ()) {}
};

static void
member ()
{
  field f (4);
#pragma acc parallel loop copyin(f)
  for (int i = 0; i < f.n; i++)
    f.values[i] = 1; // warns unmapped-data <copy(f.values[0:f.n])>
  EXPECT (f.values[3] == 1);
}

static void
not_present ()
{
  int a[4] = { 1, 2, 3, 4 };
#pragma acc parallel loop present(a) // warns unmapped-data <must be present>
  for (int i = 0; i < 4; i++)
    a[i]++;
  EXPECT (a[3] == 5);
}

// The near misses.

static void
near_misses ()
{
  std::array<int, 4> fixed = {};
  std::vector<int> v (4);
  int *p = v.data (), *q = new int[4];
#pragma acc enter data copyin(p[0:4])
  acc_create (q, 4 * sizeof (int));
#pragma acc parallel loop
  for (int i = 0; i < 4; i++)
    q[i] = p[i] = fixed[i] = i;
#pragma acc exit data copyout(p[0:4])
  acc_copyout (q, 4 * sizeof (int));
  EXPECT (v[3] == 3 && fixed[3] == 3 && q[3] == 3);
}

#ifndef FIXED
// The elements of these vectors may be in the device's heap.  Not every GCC can
// link this, so it is never emitted.
std::vector<int> &device_vector ();

__attribute__ ((unused)) static int
elements_of_the_device ()
{
  std::vector<int> v;
  int sum;
#pragma acc serial copyin(v) copyout(sum)
  {
    v.resize (9);
    sum = v[2] + device_vector ()[1];
  }
  return sum;
}
#endif

int
main ()
{
  int a[6] = { 1 };
  long b[6] = { 1 };
  from_new (3);
  clear (a);
  clear (b);
  EXPECT (!a[0] && !b[0]);
  container ();
  data_of_a_container ();
  member ();
  not_present ();
  near_misses ();
}
