/* Private variables of routines, and those that routines are handed.  */
/* { dg-do run { target nvptx } } */

enum { ROWS = 7, WIDTH = 40 };
struct line { int cell[WIDTH]; };

#pragma acc routine vector
__attribute__ ((noipa)) static void
fill (int *row, int start)
{
#pragma acc loop vector
  for (int i = 0; i < WIDTH; i++)
    row[i] = start + i;
}

#pragma acc routine vector
__attribute__ ((noipa)) static int
total (const int *row)
{
  int sum = 0;
#pragma acc loop vector reduction(+ : sum)
  for (int i = 0; i < WIDTH; i++)
    sum += row[i];
  return sum;
}

#pragma acc routine vector
__attribute__ ((noipa)) static int
last_of (int start, int last)
{
  int row[WIDTH]; /* { dg-final { check-record private_variables . owner worker cause routine repair shared } } */
  fill (row, start);
  return row[last];
}

/* The argument and the result lie in the caller's frame.  */

#pragma acc routine vector
__attribute__ ((noipa)) static struct line
shifted (struct line from, int by)
{
  struct line to;
  from.cell[WIDTH - 1] = 0;
#pragma acc loop vector
  for (int i = 0; i < WIDTH; i++)
    to.cell[i] = from.cell[i] + by;
  return to;
}

#pragma acc routine vector
__attribute__ ((noipa)) static int
nested (int depth)
{
  char marks[8]; /* { dg-final { check-record private_variables . repair heap reason /recursive/ } } */
#pragma acc loop vector
  for (int i = 0; i < 8; i++)
    marks[i] = depth + i;
  int below = depth ? nested (depth - 1) : 0;
  return below * 10 + marks[depth + 1];
}

#pragma acc routine worker
__attribute__ ((noipa)) static int
corner (int last)
{
  int sums[ROWS]; /* { dg-final { check-record private_variables . owner gang } } */
#pragma acc loop worker
  for (int g = 0; g < ROWS; g++)
    {
      int row[WIDTH]; /* { dg-final { check-record private_variables . owner worker } } */
      fill (row, g);
      sums[g] = row[last];
    }
  return sums[last - 33];
}

#pragma acc routine vector
__attribute__ ((noipa)) static int
sparse (int last)
{
  int row[WIDTH * 400]; /* { dg-final { check-record private_variables . repair global } } */
#pragma acc loop vector
  for (int i = 0; i < WIDTH; i++)
    row[i * 400] = i + last;
  return row[last * 400];
}

int
main (int argc, char **argv)
{
  int last = WIDTH - argc, bad = 0;
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) reduction(| : bad)
  for (int g = 0; g < ROWS; g++)
    {
      struct line line;
      int constant[WIDTH] = { 1 }; /* { dg-final { check-no-record private_variables . } } */
      constant[last] = g;
      fill (line.cell, g);
      bad |= total (line.cell) != g * WIDTH + 780;
      bad |= (total (constant) != g + 1) << 1;
      bad |= (last_of (g, last) != g + last) << 2;
      line = shifted (line, 5);
      bad |= (line.cell[last] != 5 || line.cell[last - 1] != g + last + 4) << 3;
      bad |= (sparse (last) != 2 * last) << 4;
    }
#pragma acc parallel loop gang worker num_gangs(2) num_workers(3) reduction(| : bad)
  for (int g = 0; g < ROWS; g++)
    bad |= (nested (2) != 135) << 5;
#pragma acc parallel num_gangs(2) num_workers(4) reduction(| : bad)
  bad |= (corner (last) != 6 + last) << 6;
  return bad;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O3 right } } */
