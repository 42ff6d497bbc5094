/* Loops whose branches GCC's optimisers would copy code for.  Each depends on
   SEED, an expression in the lane's index I, and is checked on the host.  */

enum { N = 64, TRIPS = 24 };
unsigned x[N], q[16], out[N];

#define MIX(s, j)                                                             \
  s = s * 3 + (s >> 3) + (j), s ^= s << 5, s += q[(j) & 15], s ^= s >> 7,     \
  s = s * 5 + q[s & 15], s ^= s >> 11

#define KERNEL(name, ...)                                                     \
  __attribute__ ((noipa)) void name (int m, int device)                       \
  {                                                                           \
    _Pragma ("acc parallel loop copyin (x, q) copyout (out) if (device)")     \
    for (int i = 0; i < N; i++)                                               \
      {                                                                       \
        unsigned v = SEED, s = v, state = v % 3;                              \
        for (int j = 0; j < m; j++)                                           \
          __VA_ARGS__                                                         \
        out[i] = s + state;                                                   \
      }                                                                       \
  }

KERNEL (path_splitting, {
  unsigned t = (s + v) & 4 ? q[j & 15] / (v + 1) : s / 3 + q[s & 15];
  s += t * j;
})

KERNEL (jump_threading, switch (state) {
  case 0: s += q[j & 15], state = s & 1 ? 1 : 2; break;
  case 1: s ^= q[s & 15], state = 2; break;
  default: s *= 3, state = s & 4 ? 0 : 1;
})

KERNEL (unswitching, {
  if (v & 1)
    s += q[j & 15];
  MIX (s, j);
})

KERNEL (loop_splitting, {
  if (j < (int) v)
    s += q[j & 15];
  MIX (s, j);
})

/* Threading helps here, even if the lanes diverge.  */
KERNEL (same_test_twice, {
  unsigned chosen = (s + v) & 4;
  if (chosen)
    s += q[j & 15];
  s++;
  if (chosen)
    MIX (s, j);
})

int
main (void)
{
  void (*const kernels[]) (int, int)
      = { path_splitting, jump_threading, unswitching, loop_splitting,
          same_test_twice };
  for (int i = 0; i < N; i++)
    x[i] = i * 37 % 23, q[i & 15] = i * 5 % 13;
  for (int k = 0; k < 5; k++)
    {
      unsigned expected[N];
      kernels[k](TRIPS, 0);
      __builtin_memcpy (expected, out, sizeof out);
      __builtin_memset (out, 0, sizeof out);
      kernels[k](TRIPS, 1);
      if (__builtin_memcmp (expected, out, sizeof out))
        return 1;
    }
  return 0;
}
