! Races in OpenMP's regions, and right code that looks like them.
program main
  use omp_lib
  implicit none
  integer, parameter :: n = 24
  integer :: a(n), b(n, n), i, j, t, count
  count = 0
  a = 0

  !$omp target teams distribute num_teams(2) map(count)
  do i = 1, n
    count = ior (count, i) ! warns data-race <reduction(ior: count)>
  end do
  if (count /= 31) stop 1

  !$omp target teams distribute parallel do num_teams(2) map(b)
  do j = 1, n
    t = 2 * j ! warns data-race <private(t)>
    do i = 1, n
      b(i, j) = t
    end do
  end do

  !$omp target teams num_teams(2) map(a)
#ifdef FIXED
  !$omp distribute
#endif
  do i = 1, n ! warns redundant-work by hand <every team>
    a(i) = a(i) + b(1, i)
  end do
  !$omp end target teams
  if (a(3) /= 6) stop 2

  !$omp target parallel do default(private) shared(a, b)
  do j = 1, n
    t = j
    do i = 1, n
      b(i, j) = t + a(i)
    end do
  end do

  !$omp target teams distribute num_teams(2) map(a) nowait depend(out: a)
  do i = 1, n
    a(i) = i
  end do
  !$omp target teams distribute num_teams(2) map(a) depend(inout: a)
  do i = 1, n
    a(i) = a(i) + 1
  end do

  !$omp target teams distribute parallel do num_teams(2) map(count)
  do i = 1, n
    !$omp atomic
    count = count + 1
  end do
  if (count /= 31 + n .or. b(3, 2) /= 8) stop 3
end program
