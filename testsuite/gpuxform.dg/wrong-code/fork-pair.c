/* A vector of two integers is live at a fork, where stock GCC 12 crashes.  */
/* { dg-do run { target nvptx } } */
/* { dg-additional-options "-fplugin-arg-gpuxform-decompose=no" } */

typedef int pair __attribute__ ((vector_size (2 * sizeof (int))));

int
main (int argc, char **argv)
{
  pair in[3] = { { 1, 2 }, { 3, 4 }, { 5, 6 } }, out[3][40];
#pragma acc parallel loop gang copyin(in) copyout(out)
  for (int g = 0; g < 3; g++)
    {
      pair value = in[g];
#pragma acc loop vector
      for (int i = 0; i < 40; i++)
        out[g][i] = value;
    }
  return out[2][37][0] != 5 || out[1][9][1] != 4;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-remark * repair done {a vector of two integers into the vector loop} { target gcc12 } } } */
