/* { dg-do run { target gcc12 } } */
/* { dg-additional-options "-fopenacc" } */

#include "members/members.h"

/* { dg-final { check-run -O3 right } } */
