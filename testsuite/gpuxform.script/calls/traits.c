/* A function for each trait of a summary, and for each kind of edge.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <gpuxform.h>

#define KEEP __attribute__ ((noipa))
#define INCREMENT(p) __atomic_fetch_add (p, 1, __ATOMIC_RELAXED)

#pragma omp declare target
int counter, *kept;
double sin (double);
int elsewhere (int);

KEEP int plain (int x) { return x + 1; }
KEEP void bumps (int *p) { INCREMENT (p); }
KEEP void counts (void) { INCREMENT (&counter); }
KEEP int grows (int n) { volatile int a[n]; a[0] = 1; return n; }
KEEP int recurses (int n) { return n < 2 ? 1 : plain (recurses (n - 1)); }
KEEP int many (int n, ...) { return n; }
KEEP int calls_many (void) { return many (1, 2); }
KEEP int pointer (int (*f) (int)) { return f (1) + 1; }
KEEP void assembly (void) { __asm__ volatile (""); }
KEEP int annotated (int x) { return GPUXFORM_UNIFORM (x); }
KEEP int stores (int i) { int a[2] = { 0 }; kept = a + i; return plain (0); }
KEEP int foreign (int x) { return elsewhere (x) + 1; }

KEEP int
table (int i)
{
  int a[100];
  for (int k = 0; k < i; k++)
    a[k] = plain (k);
  return a[i / 2];
}

KEEP int
lends (int i)
{
  int a[4] = { 0 };
  bumps (a + i);
  return a[0] + table (i);
}

KEEP void
swaps (float *p)
{
#pragma omp atomic
  *p *= 2;
}

KEEP void
lanes (int *p, int n)
{
#pragma omp simd
  for (int i = 0; i < n; i++)
    p[i] = i;
}
#pragma omp end declare target

void
mapped (int *h)
{
#pragma omp target map(h[0 : 8])
  {
    int a[4] = { 0 };
    kept = a;
    INCREMENT (&h[h[0]]);
  }
}

void
own (int *h)
{
#pragma omp target map(h[0 : 8])
  {
    int a[4] = { 0 };
    INCREMENT (h[1] ? a : h);
    h[0] = a[0];
  }
}

void
regions (int *h)
{
#pragma omp target parallel map(h[0 : 8])
#pragma omp task
  h[0] = grows (h[1]);
}

void
rest (int *h, float *f)
{
#pragma omp target map(h[0 : 8], f[0 : 1])
  {
    h[1] = lends (0) + recurses (3) + calls_many () + pointer (plain)
           + annotated (1) + stores (1) + foreign (1) + sin (h[0]);
    counts ();
    assembly ();
    swaps (f);
    lanes (h, 1);
  }
}
