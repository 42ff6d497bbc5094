#pragma omp declare target
int
callee (int x)
{
  return 2 * x;
}
#pragma omp end declare target
