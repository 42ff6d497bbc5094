! options <-fplugin-arg-gpuxform-flatten=no> leaves <idle-lanes>
program main
  integer :: a(256), b(256), a_first_result_with_a_long_name, a_second_result_with_a_long_name
  a_first_result_with_a_long_name = 0
  a_second_result_with_a_long_name = 0

  ! The end directive would need the word too, so this loop is left alone.
  !$omp target teams distribute parallel do map(from: b)
  do i = 1, 256
    b(i) = i
  end do
  !$omp end target teams distribute parallel do

  !$omp target &   ! The last line has room for one clause, but not for two.
  !$omp&                                                             map(a) ! here
  a_first_result_with_a_long_name = 1
  a_second_result_with_a_long_name = 2
  !$omp end target

  !$omp target teams distribute &
  !$omp&  parallel do &
  !$omp&  map(from: a)
  do i = 1, 256
    a(i) = i
  end do
  if (a_first_result_with_a_long_name /= 1 .or. a_second_result_with_a_long_name /= 2) stop 1
  if (any (a /= b)) stop 2
end program
