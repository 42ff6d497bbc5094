/* What the tests of block kernels share.  */

#include <omp.h>

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#define TEAMS(...) PRAGMA (omp target teams __VA_ARGS__)
#define PARALLEL(...) PRAGMA (omp parallel __VA_ARGS__)
#define BARRIER PRAGMA (omp barrier)

#define CHECK(condition)                                                      \
  if (!(condition))                                                           \
  __builtin_printf ("line %d: %s\n", __LINE__, #condition), __builtin_exit (1)

/* VALUE, which the compiler does not know.  */
#define HIDDEN(value) ({ volatile __typeof__ (value) hidden = value; hidden; })
