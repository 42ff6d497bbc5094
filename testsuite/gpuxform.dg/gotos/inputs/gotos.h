/* The readings of a generated program: a kernel with probes; with ON_HOST, a
   function that run-lanes.c calls for each lane; and with FOR_LLVM, a kernel
   for Clang.  */

#ifdef ON_HOST

typedef void program (int lane, int n, const int *data);
void examine (program *);
void enter (unsigned around, int headed);
void probe (int line, int value);
int overflow (void);

#define BEGIN(name) static void name (int lane, int n, const int *data) {
#define END(name) \
  } __attribute__ ((constructor)) static void run_##name (void) { examine (name); }
#define ENTER(around, headed) enter (around, headed)
#define PROBE(x) probe (__LINE__, x)
#define CHECKED(op, a, b) \
  ({ int z; __builtin_##op##_overflow (a, b, &z) ? overflow () : z; })
#define ADD(a, b) CHECKED (add, a, b)
#define SUB(a, b) CHECKED (sub, a, b)
#define MUL(a, b) CHECKED (mul, a, b)

#else

#define ENTER(around, headed)
#define ADD(a, b) ((a) + (b))
#define SUB(a, b) ((a) - (b))
#define MUL(a, b) ((a) * (b))

#ifdef FOR_LLVM

/* Like the plugin's probe, this is not to be copied into the arms of a branch.
   The data are in global memory, where LLVM knows that lanes agree.  */
__attribute__ ((convergent, leaf, nothrow)) void probe (int line, int value);

#define BEGIN(name) \
  __attribute__ ((amdgpu_kernel)) void name (int n, const int *restrict global) \
  { const __attribute__ ((address_space (1))) int *data \
      = (const __attribute__ ((address_space (1))) int *) global; \
    int lane = __builtin_amdgcn_workitem_id_x ();
#define END(name) }
#define PROBE(x) probe (__LINE__, x)

#else

#include <gpuxform.h>

#if defined _OPENMP && defined BY_WORKER
#define LOOP _Pragma ("omp target parallel for schedule(static, 1) map(data[0:64])")
#elif defined _OPENMP
#define LOOP _Pragma ("omp target simd map(data[0:64])")
#elif defined BY_WORKER
#define LOOP _Pragma ("acc parallel loop worker num_workers(16) copyin(data[0:64])")
#else
#define LOOP _Pragma ("acc parallel loop vector copyin(data[0:64])")
#endif

#define BEGIN(name) \
  void name (int count, int n, const int *data) \
  { LOOP for (int lane = 0; lane < count; lane++) {
#define END(name) } }
#define PROBE(x) GPUXFORM_SHOW (x)

#endif
#endif
