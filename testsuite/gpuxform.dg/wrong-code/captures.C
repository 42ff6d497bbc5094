/* A region in a lambda may use a capture, and draws no warning for that.  */
/* { dg-do run } */

int a[64];

int
main (int argc, char **)
{
  int step = 4 + argc;
  auto add = [&, step] () {
#pragma acc parallel loop
    for (int i = 0; i < 64; i++)
      a[i] += step;
  };
  add ();
  return a[3] != 5;
}
/* { dg-final { check-no-record findings * check=unmapped-data } } */
