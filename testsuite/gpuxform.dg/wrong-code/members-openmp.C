/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */

struct early { int n; double *w; int last; };
struct late { int n; double *w; int last; };

#include "members/members.h"

/* { dg-final { check-run -O3 right } } */
