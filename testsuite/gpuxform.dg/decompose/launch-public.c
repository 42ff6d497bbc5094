/* ptxas does not fit a public routine to the block of its caller, and the link
   fails if the routine needs more registers than the caller's bound.  */
/* { dg-do link { target nvptx } } */

typedef int v8 __attribute__ ((vector_size (8 * sizeof (int))));

#pragma acc routine seq
__attribute__ ((noipa)) int
visible (int i)
{
  return i + 1;
}

#pragma acc routine seq
static __attribute__ ((noipa)) int
hidden (int i)
{
  return i + 1;
}

#define KERNEL(name, callee)                                                  \
  void name (v8 *a, int n)                                                    \
  {                                                                           \
    _Pragma ("acc parallel loop gang worker vector num_workers(32) copy(a[0:n])") \
    for (int i = 0; i < n; i++)                                               \
      {                                                                       \
        v8 sum = a[i];                                                        \
        for (int k = 0; k < n; k++)                                           \
          sum = sum * 3 + callee (k);                                         \
        a[i] = sum;                                                           \
      }                                                                       \
  }

KERNEL (calls_visible, visible)
KERNEL (calls_hidden, hidden)

/* { dg-final { check-record vector_webs * function=calls_visible._omp_fn.0 refusal unbounded } } */
/* { dg-final { check-record functions * name=calls_hidden._omp_fn.0 thread_bound 1024 } } */
/* { dg-final { check-remark * repair done {bounded the kernel's registers to fit a block of 1024 threads} } } */
/* { dg-final { check-remark * repair missed {did not bound the kernel's registers .* a public} } } */
/* { dg-final { scan-device-assembler-times {\.maxntid} 1 } } */
