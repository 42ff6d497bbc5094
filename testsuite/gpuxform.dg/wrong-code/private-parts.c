/* Variables that look like each lane's own, but that the lanes fill together.
 */
/* { dg-do run { target nvptx } } */

static int out[4];

/* Only one iteration updates CELLS[0], so there is no race.  */

static void
one_iteration (int one)
{
#pragma acc parallel loop gang worker num_gangs(2) copyout(out)
  for (int g = 0; g < 4; g++)
    {
      int cells[33]; /* { dg-final { check-record private_variables . repair shared } } */
      cells[0] = g;
#pragma acc loop vector
      for (int i = 0; i < one; i++)
        cells[0] += i + 100;
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        cells[i + 1] = i * 10;
      out[g] = cells[0] + cells[g + 9];
    }
}

/* This lacks a private clause, and works only while each lane has a copy.  */

static void
scratch (int one)
{
#pragma acc parallel loop gang worker num_gangs(2) copyout(out)
  for (int g = 0; g < 4; g++)
    {
      int own[2]; /* { dg-final { check-record private_variables . reason /as.its.own/ } } */
      for (int pass = 0; pass <= one; pass++)
#pragma acc loop vector
        for (int i = 0; i < 32; i++)
          {
            own[one] = i + g, own[1 - one] = -i;
            int value = own[i * one & 1];
            if (i == 7)
              out[g] = value;
          }
    }
}

#pragma acc routine seq
static __attribute__ ((noipa)) void
set_byte (unsigned char *bytes, int i)
{
  bytes[i] = i + 1;
}

static void
bytes_of_scalars (void)
{
#pragma acc parallel loop gang worker num_gangs(2) copyout(out)
  for (int g = 0; g < 4; g++)
    {
      int direct = 0, called = 0;
#pragma acc loop vector
      for (int i = 0; i < 4; i++)
        ((unsigned char *) &direct)[i] = g;
#pragma acc loop vector
      for (int i = 0; i < 4; i++)
        set_byte ((unsigned char *) &called, i);
      out[g] = direct + called;
    }
}

int
main (int argc, char **argv)
{
  one_iteration (argc);
  int bad = out[3] != 213;
  scratch (argc);
  bad |= out[3] != 10;
  bytes_of_scalars ();
  return bad || out[3] != 0x07060504;
}
/* { dg-final { check-run -O0 right } } */
