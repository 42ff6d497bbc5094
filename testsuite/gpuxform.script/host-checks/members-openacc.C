// Members that are mapped one by one in OpenACC, and near misses.

#define APART __attribute__ ((noipa)) static

const int N = 8;
struct Field { double step; int calls; double values[N]; };
struct Model { long id; Field u, v; };

APART bool
entered (void)
{
  Model m = { 1, { 2, 0, { 1, 2 } }, { 3, 0, {} } };
#ifdef FIXED
#pragma acc enter data copyin(m.u.values, m.u.step)
#else
#pragma acc enter data copyin(m.u.values)
#endif
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    m.u.values[i] *= m.u.step; // warns unmapped-data by hand <maps or unmaps m.u.values>
#ifdef FIXED
#pragma acc exit data copyout(m.u.values, m.u.step)
#else
#pragma acc exit data copyout(m.u.values)
#endif
  return m.u.values[1] == 4;
}

APART bool
stale_and_short (void)
{
  Model m = { 1, { 2, 0, { 1, 2 } }, { 3, 0, {} } };
#pragma acc data copyin(m.u.step, m.id) copy(m.v.step)
  {
    m.u.step = 5;
#pragma acc serial present(m.u.step, m.id, m.v.step)
    m.v.step = m.u.step + m.id; // warns transfer-direction <acc update device(m.u.step)>
  }
#pragma acc parallel loop copyin(m.id) copy(m.u.values[0:N - 1])
  for (int i = 0; i < N; i++)
    m.u.values[i] += m.id; // warns short-section <m.u.values[0:8]>
  return m.v.step == 6 && m.u.values[N - 1] == 1;
}

// Each element has a mapping of its own, and the host counts in another member.
APART bool
near_misses (void)
{
  Field f[3] = {};
  for (int k = 0; k < 3; k++)
    {
#pragma acc parallel loop copyout(f[k].values)
      for (int i = 0; i < N; i++)
        f[k].values[i] = k;
      f[k].calls++;
    }
  return f[2].values[1] + f[2].calls == 3;
}

int
main ()
{
  return !(entered () && stale_and_short () && near_misses ());
}
