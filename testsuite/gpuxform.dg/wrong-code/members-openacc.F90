! { dg-do run }
! { dg-additional-options "-fopenacc -ffree-line-length-none" }

#include "members/members.inc"

! { dg-final { check-run -O0 right } }
