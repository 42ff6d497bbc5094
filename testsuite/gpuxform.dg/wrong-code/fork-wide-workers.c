/* An integer of two words is live at forks that copy it through shared memory:
   that of the workers, and that of a vector wider than a warp.  */
/* { dg-do run { target nvptx } } */
/* { dg-options "-O0" } */

int
main (int argc, char **argv)
{
  int by_workers[40], by_lanes[200];
#pragma acc parallel num_gangs(1) num_workers(2) copyout(by_workers)
  {
    __int128 wide = ((__int128) argc << 70) + argc;
#pragma acc loop worker /* { dg-final { check-remark . repair done {128-bit value into the worker loop} } } */
    for (int i = 0; i < 40; i++)
      by_workers[i] = (int) (wide >> (i + 40));
  }
#pragma acc parallel num_gangs(1) vector_length(128) copyout(by_lanes)
  {
    __int128 wide = ((__int128) argc << 70) + argc;
#pragma acc loop vector
    for (int i = 0; i < 200; i++)
      by_lanes[i] = (int) (wide >> i % 100);
  }
  return by_workers[27] != 8 || by_lanes[100] != 1 || by_lanes[167] != 8;
}
/* { dg-final { check-run -O2 right } } */
