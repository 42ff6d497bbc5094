! Descriptors, dummy arguments in clauses, steps that are not constant, and
! Fortran's own reductions.
! { dg-do run }
module kernels
  implicit none
contains
  pure subroutine spread_out (x, t)
    !$omp declare target
    real(8), intent(in) :: x
    real(8), intent(out) :: t(4)
    t = [x, 2 * x, 3 * x, 4 * x]
  end subroutine

  subroutine sweep (a, step, total, i, last)
    real(8), intent(inout) :: a(:, :), total
    integer, intent(in) :: step
    integer, intent(out) :: i, last
    real(8) :: t(4)
    integer :: j
    !$omp target teams distribute parallel do collapse(2) private(t) &
    !$omp   reduction(+: total) lastprivate(i, last)
    do j = 1, size (a, 2)
      do i = size (a, 1), 1, step
        call spread_out (a(i, j), t)
        a(i, j) = t(mod (i, 4) + 1)
        total = total + t(1)
        last = 1000 * j + i
      end do
    end do
  end subroutine
end module

program main
  use kernels
  implicit none
  real(8), allocatable :: a(:, :)
  real(8) :: total
  complex(4) :: z
  logical :: same, differ, every
  integer :: i, j, last, top
  common /shared/ top
  allocate (a(101, 60), source = 1d0)
  total = 2
  call sweep (a, -2, total, i, last)
  if (total /= 2 + 51 * 60 .or. i /= -1 .or. last /= 60001) stop 1
  if (any (a(3, :) /= 4) .or. any (a(2, :) /= 1)) stop 2

  z = (1, 1)
  same = .true.
  differ = .true.
  every = .true.
  top = -1
  !$omp target teams distribute parallel do simd reduction(+: z) &
  !$omp   reduction(.eqv.: same) reduction(.neqv.: differ) &
  !$omp   reduction(.and.: every) reduction(max: top)
  do j = 1, 4000
    z = z + (1, -2)
    same = same .eqv. j > 3
    differ = differ .neqv. j <= 5
    every = every .and. j > 0
    top = max (top, mod (j, 777))
  end do
  if (z /= (4001, -7999) .or. same .or. differ .or. .not. every) stop 3
  if (top /= 776 .or. j /= 4001) stop 4
end program
! { dg-final { check-json {(.remarks | map(select(.pass == "flatten")) | length > 0 and all(.done))} { target nvptx } } }
! { dg-final { check-counters {all(.stack_bytes == 0)} { target nvptx } } }
! { dg-final { scan-device-assembler-not {GOMP_|gomp_nvptx_main|__nvptx_stacks} { target nvptx } } }
