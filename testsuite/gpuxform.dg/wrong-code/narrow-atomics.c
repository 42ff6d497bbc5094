/* Reductions and atomic updates of one and two bytes, in one word.  */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */

enum { N = 100 };
struct { unsigned char sum, bits; short taken; } word = { 0, 0, -1 };

int
main (void)
{
  signed char small = 3;
  short middle = 0, seen[N];
#pragma omp target teams distribute parallel for reduction(+ : small) reduction(- : middle) map(word, seen)
  for (int i = 0; i < N; i++)
    {
      small += i & 1;
      middle -= i;
#pragma omp atomic
      word.sum += 2; /* { dg-final { check-remark * repair done {narrow integer} { target amdgcn } } } */
      __atomic_fetch_or (&word.bits, 1 << i % 7, __ATOMIC_SEQ_CST);
      seen[i] = __atomic_exchange_n (&word.taken, i, __ATOMIC_RELAXED);
    }
  unsigned char byte = 0xf0, after[3];
#pragma omp target map(byte, after)
  {
    after[0] = __atomic_nand_fetch (&byte, 0x3c, __ATOMIC_RELAXED);
    after[1] = __atomic_fetch_and (&byte, 0x8e, __ATOMIC_RELAXED);
    after[2] = __atomic_xor_fetch (&byte, 0xff, __ATOMIC_RELAXED);
  }
  if (after[0] != 0xcf || after[1] != 0xcf || after[2] != 0x71)
    return 2;
  _Alignas (4) signed char bytes[4] = { 1, 2, 3, 4 };
  _Alignas (4) short halves[2] = { 1, 2 };
#pragma omp target map(bytes, halves)
  {
#pragma omp atomic
    bytes[0] *= -3;
#pragma omp atomic
    halves[0] = -6 - halves[0];
  }
  if (bytes[0] != -3 || bytes[1] != 2 || halves[0] != -7 || halves[1] != 2)
    return 3;
  int all = word.taken;
  for (int i = 0; i < N; i++)
    all += seen[i];
  return small != 53 || middle != -4950 || word.sum != 200 || word.bits != 127
         || all != 4949;
}

/* { dg-final { check-run -O0 right } } */
