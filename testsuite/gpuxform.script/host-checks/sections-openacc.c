/* Sections that are too short, and near misses.  */

#include <stdlib.h>

#define EXPECT(condition) ((condition) ? (void) 0 : abort ())

static int *
ones (int count)
{
  int *p = malloc (count * sizeof *p);
  for (int i = 0; i < count; i++)
    p[i] = 1;
  return p;
}

static void
flattened (int n, int m)
{
  int *a = ones (n * m);
#pragma acc parallel loop collapse(2) copy(a[0:n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      {
        int at = i * m + j;
        a[at] += i; /* warns short-section <write a[0:m * n] in place of a[0:n]> */
      }
  EXPECT (a[n * m - 1] == n);
}

static void
halo_before (int n)
{
  int *u = ones (n + 2), *v = ones (n + 2);
#pragma acc data copyin(u[1:n]) \
                 copyout(v[1:n])
  {
#pragma acc parallel loop
    for (int i = 1; i <= n; i++)
      v[i] = u[i - 1] + u[i]; /* warns short-section <1 element before the start> */
  }
  EXPECT (v[1] == 2);
}

/* As if the section were first:last.  */
static void
inclusive_end (void)
{
  double m[6][3];
#pragma acc kernels copyout(m[0:5][0:3])
  for (int i = 5; i >= 0; i--)
    for (int j = 0; j < 3; j++)
      m[i][j] = i; /* warns short-section <m[0:6][0:3]> */
  EXPECT (m[5][2] == 5);
}

static int
last_of (const int *p, int n)
{
  int last;
#pragma acc serial present(p[0:1]) copyout(last)
  last = p[n - 1]; /* warns short-section by hand <widen> */
  return last;
}

static void
in_a_callee (int n)
{
  int *p = ones (n);
#ifdef FIXED
#pragma acc data copyin(p[0:n])
#else
#pragma acc data copyin(p[0:n - 1])
#endif
  EXPECT (last_of (p, n) == 1);
}

static void
past_the_array (void)
{
  int a[8] = { 0 }, *p = a;
#pragma acc parallel loop copy(p[0:8])
#ifdef FIXED
  for (int i = 0; i < 8; i++)
#else
  for (int i = 0; i <= 8; i++)
#endif
    p[i] = 1; /* warns short-section by hand <keep the subscript within p> */
  EXPECT (a[7] == 1);
}

/* The near misses.  */

static void
guarded (int n, int size)
{
  int *u = ones (n), *v = ones (n), total = n;
#pragma acc parallel loop copyin(u[0:size]) copy(v[0:total])
  for (int i = 0; i < n + 3; i++)
    {
      if (i >= n)
        continue;
      v[i] = (i > 0 ? u[i - 1] : 0) + (i + 1 < n ? u[i + 1] : 0);
    }
#pragma acc parallel loop copy(v[0:n])
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      v[i] += u != v && j == i;
#pragma acc serial copy(v[0:n])
  for (int i = 0; i <= n; i++)
    {
      if (i == n)
        break;
      v[i]++;
    }
  EXPECT (v[0] == 2 && v[1] == 3);
}

static void
larger_outside (int n)
{
  int *u = ones (n + 1);
#pragma acc data copy(u[0:n + 1])
#pragma acc parallel loop copy(u[0:n])
  for (int i = 0; i < n; i += 2)
    u[i + 1] = 0;
  EXPECT (!u[1]);
}

/* A caller in another file may have mapped more.  */
void
public_kernel (int *u, int n)
{
#pragma acc parallel loop copy(u[0:n])
  for (int i = 0; i <= n; i++)
    u[i] = 0; /* notes short-section <unless a caller has mapped more> */
}

int
main (int argc, char **argv)
{
  int n = argc + 4 + !argv;
  flattened (n, argc + 2 + rand () % 2);
  halo_before (n);
  inclusive_end ();
  in_a_callee (n);
  past_the_array ();
  guarded (n, n + rand () % 1);
  larger_outside (n);
}
