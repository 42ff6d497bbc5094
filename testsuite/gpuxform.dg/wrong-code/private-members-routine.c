/* The lanes fill an array in a routine's parameter, and so must share that.
   The host stores its other members again in the second loop, among them a
   union and a bit-field.  */
/* { dg-do run { target nvptx } } */

struct set
{
  int cells[32];
  union { int count; float weight; } tag;
  _Complex float z;
  char found;
  unsigned bits : 3;
};

#pragma acc routine seq
__attribute__ ((noipa)) static int
peek (struct set s, int i)
{
  return s.cells[i] + s.tag.count + __imag__ s.z + s.found + s.bits;
}

#pragma acc routine vector
__attribute__ ((noipa)) static struct set
fill (struct set s, int *out, int key)
{
  s.bits += 2;
#pragma acc loop vector
  for (int i = 0; i < 32; i++)
    {
      s.cells[i] += i;
      if (i == key)
        s.found = 1, s.tag.weight = 0, s.z = 20.0fi;
    }
#pragma acc loop vector
  for (int i = 0; i < 64; i++)
    out[i] = peek (s, 31 - i % 32) + s.bits + s.tag.count + s.found;
  return s;
}

int
main (int argc, char **argv)
{
  int out[64], hit, miss;
#pragma acc parallel num_gangs(1) vector_length(32) copyout(out, hit, miss)
  {
    struct set s = { { [9] = 100 }, { 7 }, 300.0fi, 0, 1 };
    miss = peek (fill (s, out, -argc), 9);
    hit = peek (fill (s, out, argc + 4), 9);
  }
  return out[22] != hit + 4 || hit != 109 + 20 + 1 + 3 || miss != 109 + 7 + 300 + 3;
}

/* { dg-final { check-remark * repair done {split . members off 's'} } } */
/* { dg-final { check-remark * repair done {moved 's' out of the frame} } } */
/* { dg-final { check-remark * repair done {merged the threads' copies} } } */
/* { dg-final { check-remark * repair done {the routine's threads would not see the result} } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
