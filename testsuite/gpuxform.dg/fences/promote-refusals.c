/* Where gang-private variables stay as GCC has them.  */
/* { dg-do link { target nvptx } } */

#pragma acc routine gang
__attribute__ ((noipa)) void
recursive (int *a, int n)
{
  int levels[8]; /* { dg-final { check-record moved_variables . moved false reason /recursive/ } } */
#pragma acc loop gang private(levels)
  for (int g = 0; g < n; g++)
    {
      levels[a[g]] = g;
      a[g] = levels[a[0]];
    }
  if (n)
    recursive (a, n - 1);
  a[0]++;
}

#pragma acc routine gang
__attribute__ ((noipa)) void
plain (int *a, int n)
{
  int row[8]; /* { dg-final { check-record moved_variables . moved true } } */
#pragma acc loop gang private(row)
  for (int g = 0; g < n; g++)
    {
      row[a[g]] = g;
      a[g] = row[a[0]];
    }
}

void
kernel (int *a, int n)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int huge[13000]; /* { dg-final { check-record moved_variables . moved false reason /limit/ } } */
    huge[a[0]] = 1;
    a[1] = huge[a[2]];
    recursive (a, n);
    plain (a, n);
  }
}

/* The optimisers keep this in registers, so it takes no shared memory.  */

void
small (int *a)
{
#pragma acc parallel num_gangs(4) copy(a[0 : 64])
  {
    int pair[2]; /* { dg-final { check-no-record moved_variables . } } */
    for (int i = 0; i < 2; i++)
      pair[i] = a[i];
    a[2] = pair[0] * pair[1];
  }
}

/* { dg-final { check-remark * promote-shared done {removed the frame slot of 'row'} } } */
/* { dg-final { check-remark * promote-shared missed {'levels': .*recursive} } } */
/* { dg-final { check-no-remark * promote-shared any {'pair'} } } */
/* { dg-final { scan-device-assembler-times {\.shared [^\n]*__gpuxform_shared} 1 } } */

/* The regions are never run, and their accesses conflict or overflow the stack.
   { dg-additional-options "-fplugin-arg-gpuxform-no-warn=data-race,stack-overflow" } */
