// Virtual calls, and members that are pointers, in OpenMP.

#pragma omp declare target
struct base
{
  virtual int kind () const { return 1; }
};

struct derived : base
{
  int kind () const override { return 2; }
};

struct span
{
  int *first;
  int
  get (int i) const
  {
    return first[i]; // warns unmapped-data by hand <map the data of its member first>
  }
};
#pragma omp end declare target

struct solver
{
  int *u = new int[4] ();

  void
  step ()
  {
#pragma omp target map(u[:4])
    u[3] = 7;
  }

  void
  clear ()
  {
#pragma omp target
    for (int i = 0; i < 2; i++)
      u[i] = 1; // warns unmapped-data <add map(tofrom: u[0:2])>
  }
};

template <typename F>
static void
for_all (int n, F body)
{
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    body (i);
}

static int
captured ()
{
  int *a = new int[4];
#ifdef FIXED
#pragma omp target data map(from : a[:4])
#endif
  for_all (4, [=] (int i) {
    a[i] = i; // warns unmapped-data by hand <map a section of a>
  });
  return a[3];
}

static int
on_the_heap ()
{
  base *b = new derived;
  int kind;
#pragma omp target map(to : b[:1]) map(from : kind)
#ifdef FIXED
  kind = static_cast<derived *> (b)->derived::kind ();
#else
  kind = b->kind (); // warns unmapped-data by hand <virtual call on b>
#endif
  return kind;
}

static int
of_a_known_class ()
{
  derived d;
  int kind;
#pragma omp target map(to : d) map(from : kind)
  kind = d.kind ();
  return kind;
}

static int
in_a_method ()
{
  int a[2] = { 5, 6 }, got;
  span s = { a };
#ifdef FIXED
#pragma omp target map(to : s, s.first[:2]) map(from : got)
#else
#pragma omp target map(to : s, a) map(from : got)
#endif
  got = s.get (1);
  return got;
}

int
main ()
{
  solver s;
  s.step ();
  s.clear ();
  return on_the_heap () != 2 || of_a_known_class () != 2
         || in_a_method () != 6 || s.u[3] != 7 || s.u[1] != 1
         || captured () != 3;
}
