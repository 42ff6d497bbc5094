! Barriers under conditions on the thread number.

subroutine right (a, n)
  use omp_lib
  integer :: a(64), n, i
  !$omp target parallel private(i)
  if (omp_get_thread_num () < omp_get_num_threads ()) then
    !$omp barrier
  end if
  do i = omp_get_thread_num () + 1, 64, omp_get_num_threads ()
    a(i) = i
    !$omp barrier
  end do
  if (omp_get_thread_num () < n) then
    !$omp barrier
  end if
  !$omp end target parallel
end subroutine

subroutine wrong (a)
  use omp_lib
  integer :: a(64), i
  !$omp target parallel private(i)
  do i = 0, omp_get_thread_num ()
    a(i + 1) = i
    !$omp barrier ! warns
  end do
  !$omp end target parallel
end subroutine

program main
  integer :: a(64)
  call right (a, 64)
end program
