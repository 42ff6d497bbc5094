/* On amdgcn one worker runs each loop whose stores to a gang's variable would
   be lost.  Only the third loop asks for the worker's number.  */
/* { dg-do link { target amdgcn } } */

void
kernel (int *out, int key)
{
  int cells[64]; /* { dg-final { check-record private_variables * name=cells owner gang repair serial } } */
  int own[4];
#pragma acc parallel num_gangs(1) num_workers(4) private(cells) copy(out[0 : 64])
  {
    int found = -1, sum = 0; /* { dg-final { check-record private_variables . name found repair serial } } */
#pragma acc loop worker reduction(+ : sum)
    for (int i = 0; i < 64; i++)
      sum += cells[i] = out[i];
#pragma acc loop worker
    for (int i = 0; i < 64; i++)
      if (out[i] == key)
        found = i;
#pragma acc loop worker private(own)
    for (int i = 0; i < 64; i++)
      {
        own[i & 3] = cells[63 - i];
        out[i] = own[key] + found + sum;
      }
  }
}
/* { dg-final { check-json {[.functions[].private_variables[]] | length == 2} } } */
/* { dg-final { scan-dump-times uniformity {GOACC_DIM_POS \(1\)} 1 } } */
/* { dg-final { check-remark * repair done {gave one worker the whole loop} { target amdgcn } } } */
