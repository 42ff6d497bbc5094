! A function's result is mapped like any variable, and draws no warning.
! { dg-do run }
module m
contains
  function next (x)
    integer :: next, x
    !$omp target map(from: next)
    next = x + 1
    !$omp end target
  end function
end module

use m
if (next (1) /= 2) stop 1
end
