! From GCC 15 on, OpenMP maps allocatable components with their structure, so
! this draws no warning.
! { dg-do run { target gcc15+ } }
program main
  type table
    integer, allocatable :: v(:)
  end type
  type(table) :: t
  allocate (t%v(8))
  t%v = 1
  !$omp target map(t)
  t%v(3) = t%v(2) + 4
  !$omp end target
  if (t%v(3) /= 5) stop 1
end program
