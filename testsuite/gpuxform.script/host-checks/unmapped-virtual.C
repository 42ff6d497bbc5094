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
};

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
  return on_the_heap () != 2 || of_a_known_class () != 2
         || in_a_method () != 6 || s.u[3] != 7;
}
