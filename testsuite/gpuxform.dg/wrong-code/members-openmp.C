/* { dg-do run { target gcc12 } } */
/* { dg-additional-options "-fopenmp" } */

#include "members/members.h"

/* { dg-final { check-run -O3 right } } */
