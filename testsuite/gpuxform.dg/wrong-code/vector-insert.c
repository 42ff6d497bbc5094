/* An element is set in a vector that fits a register of the host, and that
   stays whole on the device.  Stock GCC crashes in emit_move_insn.  */
/* { dg-do run } */
/* { dg-options "-O1 -fplugin-arg-gpuxform-decompose=no" } */

typedef double pair __attribute__ ((vector_size (16)));

int
main (int argc, char **argv)
{
  double out[2];
#pragma omp target map(from : out)
  {
    pair x = { argc, 2 }, y = { 3, 4 };
    for (int k = 0; k < argc + 2; k++)
      if (k & argc)
        x = 127 - x, x[0] = y[1];
      else
        y = 127 - y, y[1] = k + 10;
    out[0] = x[0] + 1000 * x[1];
    out[1] = y[0] + 1000 * y[1];
  }
  return out[0] != 125010 || out[1] != 12003;
}
/* { dg-final { check-remark * repair done {built a new vector} { target nvptx && gcc12 } } } */
