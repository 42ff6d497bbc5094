/* An integer of two words is live at a fork, where stock GCC 12 crashes.  */
/* { dg-do run { target nvptx } } */

int
main (int argc, char **argv)
{
  int out[3][40];
#pragma acc parallel loop gang copyout(out)
  for (int g = 0; g < 3; g++)
    {
      __int128 wide = ((__int128) (g + argc) << 70) + g;
#pragma acc loop vector
      for (int i = 0; i < 40; i++)
        out[g][i] = (int) (wide >> 68) + (int) wide + i;
    }
  return out[2][37] != 51;
}
/* { dg-final { check-run -O0 right } } */
