/* What the kernels share.  Each is compiled with REAL and SIZE defined, and is
   never run.  */

#ifdef _OPENMP
#define PARALLEL _Pragma ("omp target teams distribute parallel for simd")
#define ROUTINE _Pragma ("omp declare target")
#define END_ROUTINE _Pragma ("omp end declare target")
#else
#define PARALLEL _Pragma ("acc parallel loop gang vector")
#define ROUTINE _Pragma ("acc routine seq")
#define END_ROUTINE
#endif

/* A loop with a constant count, whose arrays are meant for registers.  */
#define EACH(k, count) _Pragma ("GCC unroll 128") for (int k = 0; k < (count); k++)

int main (void) { return 0; }
