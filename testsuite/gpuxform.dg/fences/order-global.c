/* Global memory has the same gap.  */
/* { dg-do link { target nvptx } } */

void
reverse (float *a, float *b)
{
#pragma acc parallel num_gangs(1) copy(a[0 : 32], b[0 : 32])
  {
#pragma acc loop vector /* { dg-final { check-record fences . policy order { target nvptx } } } */
    for (int i = 0; i < 32; i++)
      a[i] = i;
#pragma acc loop vector
    for (int i = 0; i < 32; i++)
      b[i] = a[31 - i];
  }
}

/* One lane reads what the others wrote.  */

void
pick (float *a)
{
#pragma acc parallel num_gangs(1) copy(a[0 : 32])
  {
#pragma acc loop vector /* { dg-final { check-record fences . policy order { target nvptx } } } */
    for (int i = 0; i < 32; i++)
      a[i] += i;
    a[0] = a[7];
  }
}

/* { dg-final { scan-device-assembler-times {bar\.warp\.sync 0xffffffff;} 2 { target nvptx } } } */
/* { dg-final { scan-dump-times fences {fence \d+ \(order\)} 2 { target nvptx } } } */
