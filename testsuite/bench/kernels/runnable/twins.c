/* The loops of loops.c in OpenACC, where GCC gives them all lanes.  */

#define NAME(name) name##_twin
#define LOOP(...) \
  PRAGMA (acc parallel loop gang worker vector copy(o[0:n]) copyin(a[0:64 * m]) __VA_ARGS__)
#define ATOMIC PRAGMA (acc atomic)

#include "loops.c"
