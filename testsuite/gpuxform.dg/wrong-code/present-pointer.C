/* { dg-do run } */
/* { dg-options "-O3 -fopenacc" } */
/* { dg-prune-output "using .vector_length" } */

#include "present-pointer.c"
