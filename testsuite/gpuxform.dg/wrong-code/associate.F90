! A region uses names of ASSOCIATE for a component, a structure, a constant
! argument and a result.
! { dg-do run }
! { dg-additional-options -fopenmp }
#include "inputs/associate.inc"
! { dg-final { check-remark * repair done {mapped what the associate name 'scale' stands for} } }
! { dg-final { check-run stock stopped { target gcc12 } } }
