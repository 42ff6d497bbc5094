/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */

#include "members/members.h"

/* { dg-final { check-run -O3 right } } */
