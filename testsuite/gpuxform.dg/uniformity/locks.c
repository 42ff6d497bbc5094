/* Locks made of atomics.  At -O0 a compare-exchange answers only through its
   second argument.
   { dg-options "-O0" } */

#include <gpuxform.h>

void
tickets (int *lock, int *next)
{
#pragma acc parallel loop worker vector num_workers(2) vector_length(32) deviceptr(lock, next)
  for (int i = 0; i < 64; i++)
    {
      int seen;
      do
        {
          seen = 0;
          __atomic_compare_exchange_n (lock, &seen, 1, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
        }
      while (seen);
      int ticket = ++*next;
      __atomic_store_n (lock, 0, __ATOMIC_RELEASE);
      GPUXFORM_SHOW (ticket);
      /* { dg-final { check-record probes .-1 varies {worker lane} reason {/after an atomic operation/} { target nvptx } } }
         { dg-final { check-record probes .-2 varies {worker} { target amdgcn } } } */
    }
}
