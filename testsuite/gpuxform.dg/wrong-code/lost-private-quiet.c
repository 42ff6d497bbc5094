/* Stores in a partitioned loop that no later read misses.  They draw no warning
   even without the repair.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-repair=no" } */

enum { ROWS = 6, WIDTH = 32 };

int
main (int argc, char **argv)
{
  int out[ROWS][WIDTH], bad = 0;
#pragma acc parallel loop gang worker num_gangs(2) copyout(out) reduction(| : bad)
  for (int g = 0; g < ROWS; g++)
    {
      struct { int cells[WIDTH], labels[4]; } s; /* { dg-final { check-no-record private_variables . } } */
      int halves[2 * WIDTH], first[WIDTH], single[4];
      for (int k = 0; k < 4; k++)
        s.labels[k] = halves[WIDTH + k] = g * k;
#pragma acc loop vector
      for (int i = 0; i < WIDTH; i++)
        {
          s.cells[i] = halves[i] = first[i] = g - i;
          out[g][i] = s.cells[i * argc] + halves[i * argc] - first[i * argc];
        }
#pragma acc loop vector
      for (int i = 0; i < 1; i++)
        single[i] = g;
      bad |= s.labels[argc] != g || halves[WIDTH + argc] != g || first[0] != g
             || single[argc - 1] != g;
    }
  return bad || out[ROWS - 1][WIDTH - 1] != ROWS - WIDTH;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run {-O3 repair=yes} right } } */
