/* Compile the routines of a test with their directives and without, and
   compare what the two do.

   A test defines SOURCE and includes this.  It is then included twice more,
   with F defined.  Each routine takes a struct state, and CASES lists them.  */

#include <stdio.h>
#include <string.h>

enum { N = 37, SIZE = N * N };

struct state
{
  int n, m, out[8];
  int a[SIZE], b[SIZE], c[SIZE];
  double x[SIZE], y[SIZE];
};

#define PRAGMA(...) _Pragma (#__VA_ARGS__)

#define F(name) plain_##name
#define ACC(...)
#include SOURCE
#undef F
#undef ACC
#define F(name) name
#define ACC(...) PRAGMA (acc __VA_ARGS__)
#include SOURCE

static int
differs (const char *name, void (*plain) (struct state *),
         void (*offloaded) (struct state *), int n, int m)
{
  static struct state s[2];
  for (int k = 0; k < 2; k++)
    {
      memset (&s[k], 0, sizeof s[k]);
      s[k].n = n, s[k].m = m;
      for (int i = 0; i < SIZE; i++)
        s[k].x[i] = s[k].a[i] = i * 7 % 31, s[k].y[i] = s[k].b[i] = i % 11;
      (k ? offloaded : plain) (&s[k]);
    }
  return memcmp (&s[0], &s[1], sizeof *s)
         && printf ("%s is wrong for %d and %d\n", name, n, m);
}

int
main (void)
{
  int wrong = 0;
#define CASE(name)                                                            \
  wrong |= differs (#name, plain_##name, name, N - 2, 20)                     \
           | differs (#name, plain_##name, name, 0, 3)                        \
           | differs (#name, plain_##name, name, 3, 0);
  CASES
  return wrong;
}
