// The variable for an inlined routine's result has the location of the gang
// loop, and is still each lane's own.
// { dg-do run { target nvptx } }
// { dg-options "-O2 -fno-early-inlining" }

struct point
{
  double x, y;
  int tag;
};

#pragma acc routine seq
static inline point
made (int seed)
{
  point table[2] = { { 99, seed * 1.0, seed }, { seed * 2.0, seed * 3.0, seed } };
  point result = { (double) (int) table[seed % 2].y, seed * 1.0, seed + 8 };
  return result;
}

#pragma acc routine seq
static inline int
first (int seed)
{
  point copy;
  copy = made (seed & 127);
  return copy.x;
}

int
main ()
{
  int out[2];
#pragma acc parallel loop gang copyout(out)
  for (int g = 0; g < 2; g++)
    {
      int row[40];
#pragma acc loop vector
      for (int i = 0; i < 40; i++)
        row[i] = first (g + i);
      out[g] = row[19];
    }
  return out[0] != 57 || out[1] != 20;
}

// { dg-final { check-no-record private_variables * } }
