// A result that goes through a reference, and a near miss.

template <typename T>
static void
largest (const T *a, int n, T &most)
{
#pragma omp target map(to : a[:n])
  for (int i = 0; i < n; i++)
    if (a[i] > most)
      most = a[i]; // warns lost-result <add map(tofrom: most)>
}

struct counter
{
  int hits = 0;

  void
  hit ()
  {
#pragma omp target
    hits++;
  }
};

int
main ()
{
  int a[3] = { 1, 7, 2 }, most = 0;
  counter c;
  largest (a, 3, most);
  c.hit ();
  return most != 7 || c.hits != 1;
}
