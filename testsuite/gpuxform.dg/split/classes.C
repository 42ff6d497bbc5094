/* References, members and temporaries of C++ in split regions.  */
/* { dg-do run } */
#ifndef F
#include <algorithm>
#include <cmath>
#define SOURCE "../classes.C"
#define CASES \
  CASE (objects)
#include "inputs/twice.h"
#else

struct F (field)
{
  int n;
  double *data;

  void
  scale (const double &factor, double &total, int &index)
  {
    ACC (kernels copyin (this[0:1]) copy (data[0:SIZE]))
    for (index = 0; index < n; index++)
      {
        data[index] *= factor;
        total += data[index];
      }
  }

  double
  norm () const
  {
    double sum = 0;
    ACC (kernels copyin (this[0:1], data[0:SIZE]))
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      sum += std::fabs (data[i]);
    return sum;
  }
};

template <typename T>
static T
F (clamp) (T *a, int n, T &sum)
{
  T last = 0;
  ACC (kernels copy (a[0:SIZE]))
  {
    ACC (loop independent reduction (+:sum))
    for (int i = 0; i < n; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      {
        const T limit = 9;
        T &element = a[i];
        sum += element = std::min (element, limit);
      }
    if (n)
      last = a[n - 1];
  }
  return last;
}

static void
F (objects) (struct state *s)
{
  F (field) f = { s->n, s->x };
  f.scale (2, s->y[0], s->out[0]);
  s->y[1] = f.norm ();
  s->out[1] = F (clamp) (s->a, s->n, s->out[2]);
  s->y[2] = F (clamp) (s->x, s->m, s->y[3]);
  int n = s->n, *b = s->b;
  [=] {
    int *c = b, count = n;
    ACC (kernels copy (c[0:SIZE]))
    for (int i = 0; i < count; i++) /* { dg-final { check-remark . split-kernels done {on gangs} } } */
      c[i] += i;
  }();
}

#endif
