/* A team on amdgcn keeps within the threads and the stack that it has.  */
/* { dg-do run { target amdgcn } } */
#include <omp.h>

static void
all_threads (void)
{
  omp_set_dynamic (0);
}

static int
many_threads (void)
{
  int threads = 0;
#pragma omp target teams num_teams(1) thread_limit(32) map(threads)
  {
    all_threads ();
#pragma omp parallel num_threads(32)
#pragma omp atomic
    threads++;
  }
  return threads == 16;
}

static int
large_frame (void)
{
  int a[32];
#pragma omp target parallel for map(from : a)
  for (int i = 0; i < 32; i++)
    {
      volatile int large[20000];
      large[19999 - i] = i;
      a[i] = large[19999 - i];
    }
  return a[31] == 31;
}

int
main (void)
{
  return !(SKIP_THREADS || many_threads ()) || !large_frame ();
}

/* { dg-additional-options "-DSKIP_THREADS=0" } */
/* { dg-additional-options "-foffload-options=-mstack-size=131072" { target gcc13+ } } */
/* { dg-final { check-remark * repair done {no more wavefronts than} } } */
/* { dg-final { check-run repair=no {stopped {wild address}} } } */
/* { dg-final { check-run {-USKIP_THREADS -DSKIP_THREADS=1 -foffload-options=-mstack-size=32768} {stopped {stack overflow}} } } */
