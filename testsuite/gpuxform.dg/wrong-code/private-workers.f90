! Arrays and derived types that the lanes of a worker fill together.
! { dg-do run { target nvptx } }

module rows
  implicit none
  integer, parameter :: n = 7, width = 50
  type line
    integer :: cell(width)
  end type
contains
  subroutine fill (row, start)
    !$acc routine vector
    integer, intent(out) :: row(:)
    integer, value :: start
    integer :: i
    !$acc loop vector
    do i = 1, size (row)
      row(i) = start + i
    end do
  end subroutine

  ! ROW and OWN are dummy arguments, and so is the sum.
  subroutine through_dummies (out, row, own, total, one)
    integer :: out(width, n), row(width), own(3), total, one, g, i
    !$acc parallel loop gang worker num_gangs(2) num_workers(3) private(row) &
    !$acc& reduction(+:total) copyout(out)
    do g = 1, n
      !$acc loop vector private(own) reduction(+:total)
      do i = 1, width
        own(one) = 100 * g + i
        row(i) = own(one * one)
        total = total + 1
      end do
      !$acc loop vector
      do i = 1, width
        out(i, g) = row(width + 1 - i)
      end do
    end do
  end subroutine

  subroutine expect_reversed (out, code)
    integer :: out(width, n), code, g, i
    if (any (out /= reshape ([((100 * g + width + 1 - i, i = 1, width), g = 1, n)], [width, n]))) stop code
    out = 0
  end subroutine
end module

program main
  use rows
  implicit none
  integer :: out(width, n), row(width), own(3), g, i, t, total, one
  type(line) :: halves, mine

  one = command_argument_count () + 1
  !$acc parallel loop gang worker num_gangs(2) num_workers(3) private(row) copyout(out)
  do g = 1, n
    call fill (row, 100 * g)
    !$acc loop vector
    do i = 1, width
      out(i, g) = row(width + 1 - i)
    end do
  end do
  call expect_reversed (out, 1)

  ! Both are used only in the inner loop, and only the clauses tell them apart.
  !$acc parallel loop gang worker num_gangs(2) num_workers(3) private(halves) copyout(out)
  do g = 1, n
    do t = 0, one
      !$acc loop vector private(mine)
      do i = 1, width
        mine%cell(one) = 100 * g + i
        if (t == 0) halves%cell(i) = mine%cell(one * one)
        if (t == 1) out(i, g) = halves%cell(width + 1 - i)
      end do
    end do
  end do
  call expect_reversed (out, 2)

  total = 0
  call through_dummies (out, row, own, total, one)
  call expect_reversed (out, 3)
  if (total /= n * width) stop 4
end program
! { dg-final { check-record private_variables * name=halves owner worker } }
! { dg-final { check-no-record private_variables * name=mine } }
! { dg-final { check-run -O0 right } }
! { dg-final { check-run -O3 right } }
