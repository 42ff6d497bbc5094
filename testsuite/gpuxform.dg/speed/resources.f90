! { dg-do link { target nvptx } }

subroutine firsts (rows, flat, y, n)
  type row
    real, allocatable :: v(:)
  end type
  integer :: n, i
  type (row) :: rows(n)
  real :: y(n), flat(n, 4)
  !$acc parallel loop present(rows)
  do i = 1, n
    y(i) = rows(i)%v(1) ! { dg-final { check-record findings . check=resource-loop cause {/^rows\(i\)%v differs/} } }
    y(i) = y(i) + flat(i, 1) ! { dg-final { check-no-record findings . check=resource-loop } }
  end do
end subroutine
