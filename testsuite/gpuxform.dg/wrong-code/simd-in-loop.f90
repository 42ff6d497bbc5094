! GCC makes a simd loop of "loop", and must not give its lanes to one inside it too.
! { dg-do run }
program main
  integer :: a(40, 5), sums(5), i, j, s
  a = 0
  !$omp target teams loop map(a) num_teams(2)
  do j = 1, 5
    !$omp simd
    do i = 1, 40
      a(i, j) = a(i, j) + 1
    end do
  end do
  !$omp target parallel loop map(a, sums) private(s) num_threads(2)
  do j = 1, 5
    s = j
    !$omp simd reduction(+:s)
    do i = 1, 40
      s = s + a(i, j)
    end do
    sums(j) = s
  end do
  if (any (a /= 1) .or. any (sums /= [41, 42, 43, 44, 45])) stop 1
end program

! { dg-final { check-run {-O1 flatten=no} right } }
