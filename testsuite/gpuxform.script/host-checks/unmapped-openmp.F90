! Allocatables of modules and of structures in OpenMP, and near misses.
module tables
  real, allocatable :: weights(:), named(:)
  !$omp declare target (weights, named)
  type box
    real, allocatable :: v(:)
  end type
contains
  real function weight (i)
    !$omp declare target
    weight = weights(i) ! warns unmapped-data by hand <add map(always, tofrom: weights)>
  end function
end module

program main
  use tables
  type(box), target :: b
  real, pointer :: p(:)
  real :: s
  allocate (weights(4), named(4), b%v(2))
  weights = 2
  named = 3
  b%v = 4
#ifdef FIXED
  !$omp target map(from: s) map(always, tofrom: weights)
#else
  !$omp target map(from: s)
#endif
  s = weight (2) + named(1)
  !$omp end target
  if (s /= 5) stop 1

#ifdef FIXED
  p => b%v
  !$omp target map(from: s)
  s = p(2)
#else
  !$omp target map(from: s)
  s = b%v(2) ! warns unmapped-data by hand <point a local pointer at b%v>
#endif
  !$omp end target
  if (s /= 4) stop 2
end program
