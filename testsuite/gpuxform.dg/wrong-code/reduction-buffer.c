/* A vector of two warps reduces a long and an int.  Stock GCC gives each worker
   12 bytes for them, so that the second worker's long is misaligned.  */
/* { dg-do run { target nvptx } } */

int
main (int argc, char **argv)
{
  long sums[4];
#pragma acc parallel loop worker num_gangs(1) num_workers(2) vector_length(64) copyout(sums)
  for (int w = 0; w < 4; w++)
    {
      long wide = w;
      int narrow = 0;
#pragma acc loop vector reduction(+ : narrow) reduction(+ : wide)
      for (int i = 0; i < 100; i++)
        wide += i, narrow += argc;
      sums[w] = wide + narrow;
    }
  for (int w = 0; w < 4; w++)
    if (sums[w] != w + 4950 + 100)
      return 1;
  return 0;
}

/* { dg-final { check-run stock {stopped {misaligned}} { target gcc12 } } } */
/* { dg-final { check-remark * repair done {buffer for vector reductions from 12 to 16 bytes} { target gcc12 } } } */
