! As associate.F90, with OpenACC's constructs.
! { dg-do run }
! { dg-additional-options -fopenacc }
#include "inputs/associate.inc"
! { dg-final { check-remark * repair done {mapped what the associate name 'scale' stands for} } }
