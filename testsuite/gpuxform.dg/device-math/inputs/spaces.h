/* Many ways to come by a pointer that is not global.  EACH_WAY (F) applies F
   to expressions that all equal OWN.  They may use I, OUT and SLOTS.  */

#include <stdint.h>

#define PRAGMA_(...) _Pragma (#__VA_ARGS__)
#define PRAGMA(...) PRAGMA_ (__VA_ARGS__)

enum { N = 64, SIZE = 80 };

union halves { int *pointer; uint32_t half[2]; double number; };
struct box { int *pointer; long pad[3]; };
int anchor[2];

#pragma omp declare target (anchor)
#pragma acc declare create (anchor)


#define OPAQUE static __attribute__ ((noipa))
#pragma acc routine seq
OPAQUE int *same (int *p) { return p; }
#pragma acc routine seq
OPAQUE uintptr_t as_number (int *p) { return (uintptr_t) p; }
#pragma acc routine seq
OPAQUE void put (int **to, int *p) { *to = p; }
#pragma acc routine seq
OPAQUE struct box boxed (int *p) { return (struct box){ p, { 0 } }; }
#pragma acc routine seq
OPAQUE uint32_t half (int *p, int high) { return (uintptr_t) p >> 32 * high; }
#pragma acc routine seq
OPAQUE int *join (uint32_t low, uint32_t high) { return (int *) ((uintptr_t) high << 32 | low); }
#pragma acc routine seq
OPAQUE void split (union halves *to, int *p) { to->pointer = p; }
#pragma acc routine seq
OPAQUE double disguise (int *p) { return (union halves){ .pointer = p }.number; }

#define EACH_WAY(F)                                                           \
  F (same (own))                                                              \
  F ((int *) as_number (own))                                                 \
  F (({ int *p; put (&p, own); p; }))                                         \
  F (boxed (own).pointer)                                                     \
  F ((int *) (((uintptr_t) own + (i & 3)) & -(uintptr_t) 4))                  \
  F ((int *) ((uintptr_t) out + (as_number (own) - as_number (out))))         \
  F ((int *) ((uintptr_t) anchor + (as_number (own) - as_number (anchor))))   \
  F ((int *) ((uintptr_t) half (own, 1) << 32 | half (own, 0)))               \
  F ((int *) ((uintptr_t) half (own, 1) * 0x100000000 + half (own, 0)))       \
  F (join ((uintptr_t) own, (uintptr_t) own >> 32))                           \
  F (({ union halves u; split (&u, own);                                      \
        (int *) ((uintptr_t) u.half[1] << 32 | u.half[0]); }))                \
  F ((union halves){ .number = disguise (own) }.pointer)                      \
  F ((int *) __builtin_assume_aligned (own, 4))                               \
  F (({ __atomic_store_n (&slots[i], own, 0);                                 \
        __atomic_exchange_n (&slots[i], 0, 0); }))

/* The includer defines KERNEL (POINTER), which sets OUT[I] to what
   BUMP (POINTER) gives where OWN[I] is I.  */

#define BUMP(POINTER) ({ int *q = (POINTER); q[i] += 1; q[i]; })
#define TRY(POINTER)                                                          \
  KERNEL (POINTER)                                                            \
  for (int i = 0; i < N; i++)                                                 \
    if (out[i] != i + 1)                                                      \
      return 1;                                                               \
  __builtin_memset (out, 0, sizeof out);

int
main (void)
{
  int out[N], *slots[N];
  EACH_WAY (TRY)
  return 0;
}
