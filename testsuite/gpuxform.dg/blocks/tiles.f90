! The usual programs for a block of threads.
! { dg-do run { target nvptx } }
module tiles
  use omp_lib
  implicit none
  integer, parameter :: t = 16, size = 128, teams = 9
contains
  subroutine transposed (a, c, n)
    integer :: n, a(n, n), c(n, n), tile(0:t, 0:t - 1), x, y, row, column
    !$omp target teams num_teams ((n / t)**2) thread_limit (t * t) private (tile) map (to: a) map (from: c) ! { dg-final { check-remark . flatten done {block kernel} } }
    !$omp parallel private (x, y, row, column)
    x = mod (omp_get_thread_num (), t)
    y = omp_get_thread_num () / t
    row = mod (omp_get_team_num (), n / t) * t + 1
    column = omp_get_team_num () / (n / t) * t + 1
    tile(x, y) = a(row + x, column + y)
    !$omp barrier
    c(column + x, row + y) = tile(y, x)
    !$omp end parallel
    !$omp end target teams
  end subroutine

  subroutine multiply (a, b, c, n)
    integer :: n, a(:, :), b(:, :), c(:, :), left(t, t), right(t, t), x, y, row, column, k, total
    !$omp target teams num_teams ((n / t)**2) thread_limit (t * t) private (left, right, row, column)
    row = mod (omp_get_team_num (), n / t) * t
    column = omp_get_team_num () / (n / t) * t
    !$omp parallel private (x, y, k, total)
    x = mod (omp_get_thread_num (), t) + 1
    y = omp_get_thread_num () / t + 1
    total = 0
    do k = 0, n - 1, t
      left(x, y) = a(row + x, k + y)
      right(x, y) = b(k + x, column + y)
      !$omp barrier
      total = total + sum (left(x, :) * right(:, y))
      !$omp barrier
    end do
    c(row + x, column + y) = total
    !$omp end parallel
    !$omp end target teams
  end subroutine

  subroutine scanned (a, c)
    integer :: a(size, teams), c(size, teams), sums(size, 0:1), me, side, distance
    !$omp target teams num_teams (teams) thread_limit (size) private (sums)
    !$omp parallel private (me, side, distance)
    me = omp_get_thread_num () + 1
    sums(me, 0) = a(me, omp_get_team_num () + 1)
    side = 0
    distance = 1
    do while (distance < size)
      !$omp barrier
      sums(me, 1 - side) = sums(me, side)
      if (me > distance) sums(me, 1 - side) = sums(me, side) + sums(me - distance, side)
      side = 1 - side
      distance = 2 * distance
    end do
    c(me, omp_get_team_num () + 1) = sums(me, side)
    !$omp end parallel
    !$omp end target teams
  end subroutine

  subroutine tree_sum (a, total)
    integer :: a(size, teams), total, sums(size), me, level
    !$omp target teams num_teams (teams) thread_limit (size) private (sums) reduction (+: total)
    !$omp parallel private (me)
    me = omp_get_thread_num () + 1
    sums(me) = a(me, omp_get_team_num () + 1)
    do level = 6, 0, -1
      !$omp barrier
      if (me <= 2**level) sums(me) = sums(me) + sums(me + 2**level)
    end do
    !$omp end parallel
    total = total + sums(1)
    !$omp end target teams
  end subroutine
end module

program main
  use tiles
  implicit none
  integer, parameter :: n = 48
  integer :: a(n, n), b(n, n), c(n, n), d(size, teams), e(size, teams), i, total
  a = reshape ([(mod (i * 7, 101), i = 1, n * n)], [n, n])
  b = mod (a, 13)
  d = reshape (a, [size, teams])
  call transposed (a, c, n)
  if (any (c /= transpose (a))) stop 1
  call multiply (a, b, c, n)
  if (any (c /= matmul (a, b))) stop 2
  call scanned (d, e)
  if (any (e /= d + eoshift (e, -1))) stop 3
  total = 0
  call tree_sum (d, total)
  if (total /= sum (d)) stop 4
end program
! { dg-final { check-counters {length == 4 and all (.stack_bytes == 0 and .shared_requests > 0)} } }
! { dg-final { check-run verify right } }
! { dg-final { check-run -O1 right } }
! { dg-final { check-run {-O3 -g} right } }
