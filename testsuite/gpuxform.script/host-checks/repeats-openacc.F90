! Copies in each trip of a loop, and a near miss.
program main
  real, allocatable :: u(:)
  real :: forcing(100), error
  allocate (u(100))
  u = 0
  error = 1
#ifdef FIXED
  !$acc data copy(u)
#endif
  do while (error > 0.2)
    forcing = 1
    error = 0
    !$acc parallel loop reduction(max: error) ! notes repeated-transfer by hand <"acc data copy(u)">
    do i = 1, 100
      u(i) = (u(i) + forcing(i)) / 2
      error = max (error, 1 - u(i))
    end do
  end do
#ifdef FIXED
  !$acc end data
#endif
  if (u(100) /= 0.875) stop 1
end program
