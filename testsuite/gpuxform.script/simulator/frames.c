/* Right and wrong uses of OpenMP's memory on the device, for simulator-limits.exp and
   simulator-schedules.exp.  The first argument names one, and the second is
   its number.  */

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#pragma omp declare target

/* Write element I of an array of 8, which has no neighbour in its frame.  */
__attribute__ ((noipa)) static int
index_array (int i)
{
  volatile long array[8];
  array[i] = i;
  return array[i];
}

__attribute__ ((noipa)) static int
read_unset (int i)
{
  volatile int array[16];
  return array[i];
}

/* Write the first of N bytes on the stack.  */
__attribute__ ((noipa)) static int
take (int n)
{
  volatile char bytes[n];
  bytes[0] = 1;
  return bytes[0];
}

__attribute__ ((noipa)) static void
keep (int **where, int *what)
{
  *where = what;
}

__attribute__ ((noipa)) static int *
leak (void)
{
  int cell = 1, *pointer;
  keep (&pointer, &cell);
  return pointer;
}

/* Return I, by way of a frame that lives across calls.  */
__attribute__ ((noipa)) static int
nest (int i)
{
  int cell = i, *pointer;
  for (int k = 0; k < 4; k++)
    {
      take (32);
      keep (&pointer, &cell);
    }
  return *pointer;
}

__attribute__ ((noipa)) static int
nest_negated (int i)
{
  return -nest (-i);
}

__attribute__ ((noipa)) static void
increment (int *counter, int *lock)
{
  while (__atomic_exchange_n (lock, 1, __ATOMIC_ACQUIRE))
    continue;
  ++*counter;
  __atomic_store_n (lock, 0, __ATOMIC_RELEASE);
}

#pragma omp end declare target

int
main (int argc, char **argv)
{
  const char *name = argv[1];
  int n = atoi (argv[2]), sum = 0, out[1024];

  if (strcmp (name, "index") == 0)
#pragma omp target map(sum)
    sum = index_array (n) - n;
  if (strcmp (name, "unset") == 0)
#pragma omp target map(sum)
    sum = index_array (n) + (read_unset (15) != (int) 0xfff5a5a5) - n;
  if (strcmp (name, "allocated") == 0)
    {
      int fresh = 0;
#pragma omp target map(sum) map(alloc : fresh)
      sum = fresh != (int) 0xfff5a5a5;
    }
  if (strcmp (name, "copy-from-heap") == 0)
    {
      void *piece;
#pragma omp target map(from : piece)
      piece = malloc (n);
      sum = omp_target_memcpy (out, piece, n, 0, 0, omp_get_initial_device (),
                               omp_get_default_device ());
    }
  if (strcmp (name, "take") == 0)
#pragma omp target map(sum)
    sum = take (n) - 1;
  if (strcmp (name, "take-in-last-thread") == 0)
#pragma omp target parallel num_threads(2) map(sum)
    if (omp_get_thread_num () == 1)
      sum = take (n) - 1;
  if (strcmp (name, "take-in-lanes") == 0)
#pragma omp target simd map(sum) reduction(+ : sum)
    for (int i = 0; i < 64; i++)
      sum += take (n) - 1;
  if (strcmp (name, "leak") == 0)
#pragma omp target map(sum)
    sum = *leak () - 1;
  if (strcmp (name, "share") == 0)
#pragma omp target map(sum)
    {
      int cell = 0, *pointer = n ? leak () : &cell;
#pragma omp parallel num_threads(2)
      if (omp_get_thread_num () == 1)
        *pointer = 1;
      sum = cell - 1;
    }

  /* With N as 1, odd and even lanes make their calls apart.  */
  if (strcmp (name, "nest") == 0)
    {
#pragma omp target simd map(from : out)
      for (int i = 0; i < 1024; i++)
        out[i] = i & n ? nest (i) : nest_negated (i);
      for (int i = 0; i < 1024; i++)
        sum += out[i] != i;
    }

  /* The lanes of two warps contend for a lock.  */
  if (strcmp (name, "lock") == 0)
    {
      int lock = 0;
#pragma omp target parallel for simd num_threads(2) map(sum, lock)
      for (int i = 0; i < n; i++)
        increment (&sum, &lock);
      sum -= n;
    }
  return sum != 0;
}
