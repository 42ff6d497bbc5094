/* Addresses of the host's in OpenMP regions, and near misses.  */

#include <omp.h>
#include <stdlib.h>

#define EXPECT(condition) ((condition) ? (void) 0 : abort ())

struct grid
{
  int n;
  float *cells;
};

static float *
zeros (int n)
{
  return calloc (n, sizeof (float));
}

static void
scale (float *y, const float *x, int n)
{
#pragma omp target teams distribute parallel for map(from : y[:n])
  for (int i = 0; i < n; i++)
    y[i] = x[i + 1] + 2; /* warns unmapped-data <add map(to: x[0:n + 1])> */
}

static void
in_a_callee (void)
{
  float *x = zeros (9), *y = zeros (8);
  scale (y, x, 8);
  EXPECT (y[7] == 2);
}

/* The subscripts say nothing, but the allocation does.  */
static void
gathered (void)
{
  int *table = calloc (16, sizeof (int)), pick[4] = { 3, 9, 1, 15 }, out[4];
#pragma omp target
  for (int i = 0; i < 4; i++)
    out[i] = table[pick[i]]; /* warns unmapped-data <table[0:16]> */
  EXPECT (out[3] == 0);
}

static void
unknown_size (int n)
{
  int *table = calloc (n + rand () % 2, sizeof (int)), pick[1] = { 2 }, out;
#pragma omp target map(from : out) map(to : pick)
#ifdef FIXED
  out = 0;
#else
  out = table[pick[0]]; /* warns unmapped-data by hand <table[0:N]> */
#endif
  EXPECT (out == 0);
}

static void
only_the_pointer (void)
{
  float *p = zeros (6);
#pragma omp target map(tofrom : p)
  for (int i = 0; i < 6; i++)
    p[i] = 1; /* warns unmapped-data <write p[0:6] in place of p> */
  EXPECT (p[5] == 1);
}

static void
into_an_array (void)
{
  double m[4][5] = { { 0 } }, (*row)[5] = m;
#pragma omp target
  for (int i = 0; i < 4; i++)
    row[i][4] = i; /* warns unmapped-data <row points into m> */
  EXPECT (m[3][4] == 3);
}

static void
after_exit_data (void)
{
  float *p = zeros (4);
#pragma omp target enter data map(to : p[:4])
#pragma omp target
  p[0] = 1;
#pragma omp target exit data map(from : p[:4])
#pragma omp target
  p[1] = p[0]; /* warns unmapped-data <p[0:2]> */
  EXPECT (p[1] == 1);
}

static void
member_behind_a_pointer (void)
{
  struct grid *g = malloc (sizeof *g);
  g->n = 8;
  g->cells = zeros (8);
#pragma omp target map(to : g[:1])
  for (int i = 0; i < g->n; i++)
    g->cells[i] = i; /* warns unmapped-data <map(tofrom: g->cells[0:g->n])> */
  EXPECT (g->cells[7] == 7);
}

static void
rows (void)
{
  float *m[3], *block = zeros (12);
  for (int i = 0; i < 3; i++)
    m[i] = block + 4 * i;
#pragma omp target map(to : m) map(block[:12])
  for (int i = 0; i < 3; i++)
#ifdef FIXED
    block[4 * i + 1] = 5;
#else
    m[i][1] = 5; /* warns unmapped-data by hand <in one array> */
#endif
  EXPECT (block[9] == 5);
}

/* The near misses.  */

static void
fill (float *p, int n)
{
#pragma omp target
  for (int i = 0; i < n; i++)
    p[i] = 3;
}

static void
mapped_by_the_caller (void)
{
  float *p = zeros (4), *alias = p;
#pragma omp target data map(alias[:4])
  fill (p, 4);
  EXPECT (p[3] == 3);
}

static void
mapped_on_each_path (int which)
{
  float *p = zeros (4);
  if (which)
    {
#pragma omp target enter data map(to : p[:4])
    }
  else
    {
#pragma omp target enter data map(alloc : p[:4])
    }
  fill (p, 4);
#pragma omp target exit data map(from : p[:4])
  EXPECT (p[0] == 3);
}

static void
attached_and_unused (void)
{
  struct grid g = { 4, zeros (4) }, h = g;
  float *unused = zeros (1);
  int same;
#pragma omp target map(to : g, h) map(g.cells[:4]) map(from : same)
  {
    g.cells[h.n - 1] = 1;
    same = unused == unused + 1;
  }
  EXPECT (g.cells[3] == 1 && !same);
}

static void
device_memory (void)
{
  struct grid g = { 1, omp_target_alloc (4, omp_get_default_device ()) };
  float *p = g.cells, out;
#pragma omp target is_device_ptr(p) map(to : g) map(from : out)
  {
    *p = 4;
    out = g.cells[0];
  }
  EXPECT (out == 4);
}

/* Its callers are in other files.  */
void
public_kernel (float *p, struct grid *g)
{
#pragma omp target
  p[0] = g->cells[0];
}

int
main (int argc, char **argv)
{
  in_a_callee ();
  gathered ();
  unknown_size (5);
  only_the_pointer ();
  into_an_array ();
  after_exit_data ();
  member_behind_a_pointer ();
  rows ();
  mapped_by_the_caller ();
  mapped_on_each_path (argc > 1 && argv[1]);
  attached_and_unused ();
  device_memory ();
}
