// Objects that the lanes of a worker fill together.
// { dg-do run { target nvptx } }

#define INLINE __attribute__ ((always_inline))

constexpr int rows = 7, width = 50;

struct scaled
{
  int factor, cell[width];
  INLINE scaled () : factor (100) {}
  INLINE int &operator[] (int i) { return cell[i]; }
  INLINE int *begin () { return cell; }
  INLINE int *end () { return cell + width; }
};

#pragma acc routine vector
__attribute__ ((noipa)) static scaled
counted (int g)
{
  scaled s;
#pragma acc loop vector
  for (int i = 0; i < width; i++)
    s[i] = g * s.factor + i;
  return s;
}

static int out[rows][width];

static bool
reversed_p ()
{
  bool right = true;
  for (int g = 0; g < rows; g++)
    for (int i = 0; i < width; i++)
      right &= out[g][i] == g * 100 + width - 1 - i, out[g][i] = 0;
  return right;
}

// GCC constructs a private object before the fork.

static void
by_reference (scaled &row, scaled &own)
{
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) private(row) copyout(out)
  for (int g = 0; g < rows; g++)
    {
#pragma acc loop vector private(own)
      for (int i = 0; i < width; i++)
        {
          own[0] = g * own.factor;
          row[i] = own[0] + i * row.factor / 100;
        }
#pragma acc loop vector
      for (int i = 0; i < width; i++)
        out[g][i] = row[width - 1 - i];
    }
}

int
main ()
{
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) copyout(out)
  for (int g = 0; g < rows; g++)
    {
      scaled row;
      auto put = [&] (int i) INLINE { row[i] = g * 100 + i; };
#pragma acc loop vector
      for (int i = 0; i < width; i++)
        put (i);
      int at = width;
      for (int value : row)
        out[g][--at] = value;
    }
  if (!reversed_p ())
    return 1;

#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) copyout(out)
  for (int g = 0; g < rows; g++)
    {
      scaled row = counted (g);
      for (int i = 0; i < width; i++)
        out[g][i] = row[width - 1 - i];
    }
  if (!reversed_p ())
    return 2;

  scaled row, own;
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) private(row) copyout(out)
  for (int g = 0; g < rows; g++)
    {
#pragma acc loop vector private(own)
      for (int i = 0; i < width; i++)
        {
          own[0] = g * own.factor;
          row[i] = own[0] + i * row.factor / 100;
        }
#pragma acc loop vector
      for (int i = 0; i < width; i++)
        out[g][i] = row[width - 1 - i];
    }
  if (!reversed_p ())
    return 3;
  by_reference (row, own);
  return reversed_p () ? 0 : 4;
}
// { dg-final { check-run -O0 right } }
// { dg-final { check-run -O3 right } }
