/* What the tests of flat kernels share.  */

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#define LOOP(...) PRAGMA (omp target teams distribute parallel for __VA_ARGS__)
#define CHECK(condition) ((condition) ? (void) 0 : __builtin_abort ())

/* VALUE, which the compiler does not know.  */
#define HIDDEN(value) ({ volatile __typeof__ (value) v_ = (value); v_; })
