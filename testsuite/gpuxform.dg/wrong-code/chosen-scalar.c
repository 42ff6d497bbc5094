/* Workers reach a firstprivate scalar only through a choice of addresses.  */
/* { dg-do run } */

int
main (int argc, char **argv)
{
  int shared = 93 + argc, out[4], *volatile escaped = &shared;
#pragma acc parallel loop gang worker num_gangs(1) num_workers(4) copyout(out)
  for (int i = 0; i < 4; i++)
    {
      int own = i;
      int *p = (i + argc) & 1 ? &own : &shared;
      out[i] = *p;
    }
  return out[0] != 0 || out[1] != 94 || out[2] != 2 || out[3] != 94;
}

/* { dg-final { check-run repair=no wrong { target amdgcn && gcc12 } } } */
