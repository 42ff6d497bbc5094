/* { dg-do run } */
/* { dg-additional-options "-fopenacc" } */

struct early { int n; double *w; int last; };
struct late { int n; double *w; int last; };

#include "members/members.h"

/* { dg-final { check-run -O0 right } } */
