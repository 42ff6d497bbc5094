// The variable for an inlined routine's result has the location of the gang
// loop, and is still each lane's own.
// { dg-do run { target nvptx } }

struct point
{
  double x, y;
  int tag;
};

#pragma acc routine seq
static inline point
made (int base, int seed)
{
  point table[2] = { { 99, (double) (seed & 127), seed & 127 },
                     { (double) (seed & 127), (double) (seed & 63), seed & 127 } };
  point result = { (double) (int) table[(seed & 127) % 2].y, (double) (seed & 127), base + 8 };
  return result;
}

#pragma acc routine seq
static inline int
first (int base, int seed)
{
  point copy;
  copy = made (base, base & 127);
  return (seed * 31 + (int) copy.x) & 0xffffff;
}

__attribute__ ((noipa)) static void
fill (int *out, int base)
{
  #pragma acc parallel loop gang num_gangs(1) num_workers(3) copyout(out[0 : 4])
  for (int g = 0; g < base + 4; g++)
    {
      int row[31];
      #pragma acc loop vector
      for (int i = 0; i < 31; i++)
        row[i] = first (base, g + i);
      out[g] = row[19];
    }
}

int
main ()
{
  int out[4];
  fill (out, 0);
  return out[0] != 19 * 31 || out[3] != 22 * 31;
}

// { dg-final { check-no-record private_variables * } }
