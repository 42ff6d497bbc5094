/* The frame for the programs that generators/vectors.c prints.  Each runs on
   the device and on the host, and must write the same bytes on both.  */

#include <stdio.h>
#include <string.h>

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long i64;
typedef unsigned long u64;
typedef float f32;
typedef double f64;

/* f32x4 is a vector, and f32x4_m the same in any suitably aligned memory.  */
#define TYPE(e, n) \
  typedef e e##x##n __attribute__ ((vector_size (n * sizeof (e)))); \
  typedef e##x##n e##x##n##_m __attribute__ ((aligned (sizeof (e)), may_alias));
#define TYPES(e) \
  typedef e e##_m __attribute__ ((may_alias)); \
  TYPE (e, 2) TYPE (e, 4) TYPE (e, 8) TYPE (e, 16) TYPE (e, 32) TYPE (e, 64) TYPE (e, 128) TYPE (e, 256)
TYPES (i8) TYPES (u8) TYPES (i16) TYPES (u16) TYPES (i32) TYPES (u32) TYPES (i64) TYPES (u64) TYPES (f32) TYPES (f64)

enum { THREADS = 5, SLOT = 2048, SLOTS = 8, INPUT = 2 * SLOT };

#define PRAGMA(...) _Pragma (#__VA_ARGS__)
#ifdef _OPENACC
#define ROUTINE PRAGMA (acc routine seq) static __attribute__ ((noipa))
#define BY_LANE \
  PRAGMA (acc parallel loop gang vector num_gangs (1) if (device) \
          copyin (input[:INPUT]) copy (output[:THREADS * SLOTS * SLOT]))
#define BY_WARP BY_LANE
#else
#define ROUTINE static __attribute__ ((noipa))
#define CLAUSES num_threads (1) if (target : device) \
  map (to : input[:INPUT]) map (output[:THREADS * SLOTS * SLOT])
#define BY_LANE PRAGMA (omp target parallel for simd CLAUSES)
#define BY_WARP PRAGMA (omp target parallel for CLAUSES)
#endif

#define PROGRAM(name, directive) \
  static void name (const u8 *input, u8 *output, int threads, int rounds, int device) \
  { \
    directive for (int i = 0; i < threads; i++) \
      { \
        const u8 *in = input + 8 * i; \
        u8 *out = output + i * SLOTS * SLOT; \
        u64 k = *(const u64_m *) in;
#define END \
        *(u64_m *) (out + (SLOTS - 1) * SLOT) = k; \
      } \
  }

typedef void program (const u8 *, u8 *, int, int, int);

/* No byte has bit 6, so every float in the input lies between -2 and 2.  */
static int
run (program *const *programs, int count)
{
  static u8 input[INPUT] __attribute__ ((aligned (8)));
  static u8 outputs[2][THREADS * SLOTS * SLOT] __attribute__ ((aligned (8)));
  u64 state = 1;
  int status = 0;
  for (int p = 0; p < count; p++)
    {
      for (int i = 0; i < INPUT; i++)
        input[i] = (state = state * 6364136223846793005 + 1442695040888963407) >> 56 & 0xbf;
      memset (outputs, 0, sizeof outputs);
      for (int device = 0; device < 2; device++)
        programs[p](input, outputs[device], THREADS, 3, device);
      if (memcmp (outputs[0], outputs[1], sizeof outputs[0]) != 0)
        status = 1, printf ("program %d differs\n", p);
    }
  return status;
}

