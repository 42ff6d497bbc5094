/* Structures that the host returns in registers and the devices in memory.
   Stock GCC 12 crashes on each of these functions.  */
/* { dg-do run } */

typedef struct { double lo, hi; } range;
typedef struct { char tag; } token;
typedef union { int whole; short halves[2]; } word;

#pragma omp declare target
__attribute__ ((noipa)) range
padded (range r, double margin)
{
  range wider = { r.lo - margin, r.hi + margin };
  return wider;
}

__attribute__ ((noipa)) range
ordered (range r)
{
  if (r.lo <= r.hi)
    return padded (r, 0);
  range swapped = { r.hi, r.lo };
  return swapped;
}

__attribute__ ((noipa)) token
next (token t)
{
  t.tag++;
  return t;
}

__attribute__ ((noipa)) word
only_half (int which)
{
  word w = { 0 };
  w.halves[which] = 1;
  return w;
}
#pragma omp end declare target

int
main (void)
{
  range r = { 5, 2 };
  token t = { 'a' };
  word w;
#pragma omp target map(r, t) map(from : w)
  {
    r = ordered (padded (ordered (r), 1));
    t = next (t);
    w = only_half (1);
  }
  return r.lo != 1 || r.hi != 6 || t.tag != 'b' || w.whole != 1 << 16;
}
/* { dg-final { check-run -O0 right } } */
/* { dg-final { check-run -O1 right } } */
/* { dg-final { check-run -O3 right } } */
/* { dg-final { check-remark * repair done {named return value optimisation: GCC would crash} } } */
