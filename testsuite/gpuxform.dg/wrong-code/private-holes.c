/* The linker leaves room for the storage of REVERSE even in the kernel that
   does not call it, so that kernel's rows do not fit shared memory too.  */
/* { dg-do run { target nvptx } } */

static int out[2][32];

#pragma acc routine vector
static __attribute__ ((noipa)) void
reverse (int *row, int base)
{
  int cells[64];
#pragma acc loop vector
  for (int i = 0; i < 64; i++)
    cells[i] = base + i;
#pragma acc loop vector
  for (int i = 0; i < 32; i++)
    row[i] = cells[63 - i];
}

int
main (int argc, char **argv)
{
#pragma acc parallel loop gang worker num_gangs(1) num_workers(argc * 2) copy(out)
  for (int g = 0; g < 2; g++)
    reverse (out[g], g);
  int bad = out[1][3] != 61;
#pragma acc parallel loop gang worker num_gangs(1) num_workers(2) copy(out)
  for (int g = 0; g < 2; g++)
    reverse (out[g], g * 100);
  bad |= out[1][3] != 160;
#pragma acc parallel loop gang worker num_gangs(1) num_workers(4) copy(out)
  for (int g = 0; g < 2; g++)
    {
      int row[2750];
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        row[i * 80] = g + i;
      out[g][0] = row[argc * 800];
    }
  return bad || out[1][0] != 11;
}
/* { dg-final { check-json {[.functions[].private_variables[].repair] | sort == ["global", "shared"]} } } */
