/* { dg-do run } */
/* { dg-additional-options "-fopenacc" } */

#include "members/members.h"

/* { dg-final { check-run -O3 right } } */
