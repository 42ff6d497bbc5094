/* On amdgcn each worker calls a worker routine with the address of its own
   copy.  They are all to get the first worker's, which GCC broadcasts.  */
/* { dg-do link { target amdgcn } } */

#pragma acc routine worker
__attribute__ ((noipa)) void
fill (int *cells)
{
#pragma acc loop worker
  for (int i = 0; i < 64; i++)
    cells[i] = i;
}

void
kernel (int *out, int key)
{
  int cells[64]; /* { dg-final { check-record private_variables * name=cells cause routine repair first } } */
#pragma acc parallel num_gangs(1) num_workers(4) private(cells) copy(out[0 : 64])
  {
    fill (cells);
    out[0] = cells[key];
  }
}
/* { dg-final { scan-dump-times uniformity {fill \(&cells\)} 0 } } */
/* { dg-final { scan-dump-times uniformity {fill \(_\d+\)} 1 } } */
/* { dg-final { check-remark * repair done {made all workers use the first one's copy} { target amdgcn } } } */
