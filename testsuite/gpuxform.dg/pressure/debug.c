/* Debug statements keep nothing alive, a PHI's input is live out of its own
   predecessor only, and uniform bytes are told from varying ones.
   { dg-do link { target nvptx } }
   { dg-additional-options "-g -fvar-tracking-assignments -gstatement-frontiers -foffload-options=-g" } */

#pragma acc routine seq
__attribute__ ((noipa)) float
choose (float *p, int test, float a, float b)
{
  float unused = a * b, chosen;
  if (test)
    *p = 1, chosen = a;
  else
    chosen = b;
  return chosen;
}

void
run (float *p, int n, float a)
{
#pragma acc parallel loop vector deviceptr(p)
  for (int i = 0; i < n; i++)
    choose (p, n, a, i);
}

/* { dg-final { check-json {.functions[0].pressure | .own == 5 and .peak.uniform_bytes == 16 and .peak.varying_bytes == 4 and .peak.warp_bytes == 144} } }
   { dg-final { scan-dump pressure {;; live in: p_\d+\(D\) a_\d+\(D\)\n[^\n]*= 1.0e\+0;  ;; 3 registers, 0 predicates; 12 uniform and 0 varying bytes\n  ;; live out: a_\d+\(D\)\n} } }
   { dg-final { scan-dump pressure {;; live in:\n  \[[0-9:]+\] chosen_\d+ = PHI[^\n]*;; 1 registers} } } */
