/* A callee's array is larger than a warp's stack.
   pick stack-overflow says
   <keep table in mapped memory, with a part for each thread that needs its own>  */

enum { N = 40000 };

#pragma omp declare target
__attribute__ ((noipa)) static int
pick (int *room, int k)
{
#ifdef FIXED
  int *table = room;
#else
  int table[N];
#endif
  for (int i = 0; i < N; i += 1000)
    table[i] = i + !room;
  return table[k];
}
#pragma omp end declare target

__attribute__ ((noipa)) static int
deep (int k)
{
  static int room[N];
#pragma omp target map(k) map(alloc : room)
  k = pick (room, k);
  return k;
}

int
main (void)
{
  return deep (3000) != 3000;
}
