/* Members and sections that are mapped one by one in OpenMP, and near misses.  */

#define APART __attribute__ ((noipa)) static

enum { N = 8 };
struct mesh { int n, scale; int cells[N], *in, *out; };

APART void
fill (struct mesh *m, int *store)
{
  m->in = store, m->out = store + N;
  for (int i = 0; i < N; i++)
    m->cells[i] = m->in[i] = i, m->out[i] = 0;
  m->n = N, m->scale = 2;
}

APART int
missing (void)
{
  struct mesh m, *p = &m;
  int store[2 * N];
  fill (p, store);
#pragma omp target map(to: m.n) map(tofrom: m.cells)
  for (int i = 0; i < m.n; i++)
    m.cells[i] *= m.scale; /* warns unmapped-data <add map(tofrom: m.scale)> */
#pragma omp target map(from: p->out[0:N])
  for (int i = 0; i < N; i++)
    p->out[i] = p->in[i]; /* warns unmapped-data <add map(to: p->in[0:8])> */
  return m.cells[3] == 6 && store[N + 3] == 3;
}

APART int
directions (int n)
{
  struct mesh m;
  int store[2 * N];
  fill (&m, store);
#pragma omp target map(from: m.scale, m.out[0:n]) map(to: m.in[0:n], m.cells)
  for (int i = 0; i < n; i++)
    {
      m.out[i] = m.in[i] * m.scale; /* warns transfer-direction <map(tofrom: m.scale)> */
      m.cells[i] += 1;
    }
  return m.cells[3] + m.out[3] == 10; /* warns transfer-direction <map(tofrom: m.cells)> */
}

APART int
late (void)
{
  struct mesh m = { .n = 3, .scale = 2 };
#ifdef FIXED
#pragma omp target data map(m.n, m.scale)
#else
#pragma omp target data map(m.n)
#endif
#pragma omp target map(m.n, m.scale) /* warns unmapped-data by hand <name m.scale in each> */
  m.n *= m.scale;
  return m.n == 6;
}

APART int
halves (int n)
{
  int a[2 * N] = { 1, 2 };
#pragma omp target enter data map(to: a[0:N])
#pragma omp target enter data map(alloc: a[N:N])
  int *high = a + N;
#pragma omp target
  for (int i = 0; i < N; i++)
    high[i] += 3; /* warns transfer-direction <map(to: a[N:N])> */
#pragma omp target exit data map(release: a[0:N])
#pragma omp target exit data map(from: a[N:N])
  return a[n] == 3 && a[1] == 2;
}

APART int
near_misses (int n, int *maybe)
{
  struct { int few[2], others[N]; } s = { .others = { 5 } };
  struct mesh m;
  int store[2 * N], sum = 0;
  fill (&m, store);

  /* The host works on the members that stay with it.  */
#pragma omp target data map(to: m.n, m.in[0:N]) map(from: m.cells)
  {
    m.scale = 4;
#pragma omp target map(to: m.n, m.in[0:N]) map(from: m.cells)
    for (int i = 0; i < m.n; i++)
      m.cells[i] = m.in[i] + 1;
    m.n = m.scale;
#pragma omp target update to(m.n)
#pragma omp target map(from: sum)
    sum = m.n + m.cells[0];
  }

  /* A loop of unknown length stays within its member.  */
#pragma omp target map(to: s)
  for (int i = 0; i < n; i++)
    s.few[i] = i;

  /* The region asks whether its pointer leads anywhere.  */
#pragma omp target
  if (maybe)
    maybe[0] = 1;
  return sum + m.cells[1] + s.others[0] == 12;
}

int
main (void)
{
  /* From GCC 13 on, a region sees the host's address of what is absent.  */
  int absent = 0, *maybe = __GNUC__ < 13 ? &absent : 0;
  return !(missing () && directions (N) && late () && halves (N)
           && near_misses (2, maybe));
}
