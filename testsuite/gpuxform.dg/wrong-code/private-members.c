/* The host's scalar replacement of aggregates stores the members of a private
   structure again before each use of the whole, here in a vector loop.  The
   lanes would race if they shared those members.  */
/* { dg-do run { target nvptx } } */

struct point { int x, y; float weight; };
struct row { int cells[33]; struct point origin; unsigned flag : 3; short last; };

#pragma acc routine seq
__attribute__ ((noipa)) static int
weigh (struct point p, int i)
{
  return p.x + p.y * i + p.weight;
}

#pragma acc routine seq
__attribute__ ((noipa)) static int
pick (struct row r, int i)
{
  return r.cells[32 - i] + r.origin.y + r.flag + r.last;
}

/* The loop only reads P, and it is read again afterwards.  */

static int
only_read (int one)
{
  int out[4][46];
#pragma acc parallel loop gang worker num_gangs(2) copyout(out)
  for (int g = 0; g < 4; g++)
    {
      struct point p;
      p.x = g, p.y = one, p.weight = 2;
#pragma acc loop vector
      for (int i = 0; i < 45; i++)
        out[g][i] = weigh (p, i);
      p.y += out[g][44] & 1;
      out[g][45] = weigh (p, p.x + p.y + p.weight);
    }
  return out[3][40] == 45 && out[3][45] == 19;
}

/* The lanes do fill an array in R, which they must share; and one of them sets
   a member.  */

static int
also_written (int one)
{
  int out[4][34];
#pragma acc parallel loop gang worker num_gangs(2) copyout(out)
  for (int g = 0; g < 4; g++)
    {
      struct row r;
      r.origin.x = g, r.origin.y = 100 * one, r.origin.weight = 0;
      r.flag = g + one, r.last = 0;
#pragma acc loop vector
      for (int i = 0; i < 33; i++)
        {
          r.cells[i] = i;
          if (i == 7)
            r.last = 1000;
        }
#pragma acc loop vector
      for (int i = 0; i < 33; i++)
        out[g][i] = pick (r, i) + weigh (r.origin, 0);
      out[g][33] = pick (r, r.origin.y + r.flag + r.last - 1101);
    }
  return out[2][1] == 31 + 100 + 3 + 1000 + 2 && out[2][33] == 30 + 1103;
}

int
main (int argc, char **argv)
{
  return !only_read (argc) || !also_written (argc);
}

/* { dg-final { check-remark * repair done {split . members off 'p'} } } */
/* { dg-final { check-record private_variables * name=r cause=loop repair=shared owner worker } } */
/* { dg-final { check-no-record private_variables * name=p repair=shared } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-remark * repair done {moved 'r' out of the frame, to one copy for each worker} } } */
