! { dg-do link { target nvptx } }

subroutine explicit_shape (a, b, n)
  integer :: n, i, j
  real :: a(n, n), b(n, n)
  !$acc parallel loop gang
  do i = 1, n
    !$acc loop vector
    do j = 1, n
      a(i, j) = 1 ! { dg-final { check-record findings . check=uncoalesced-access cause {/in a\(i, j\) /} remedy {/index is i:/} } }
      b(j, i) = 2 ! { dg-final { check-no-record findings . check=uncoalesced-access } }
    end do
  end do
end subroutine

subroutine assumed_shape (a, b, x)
  real :: a(:, :), b(:, :), x(:)
  integer :: i, j
  !$acc parallel loop gang
  do i = 1, size (a, 1)
    !$acc loop vector
    do j = 1, size (a, 2)
      a(i, j) = 1 ! { dg-final { check-record findings . check=uncoalesced-access cause {/in a\(i, j\) .*run-time/} remedy {/index is i:/} } }
      b(j, i) = x(j) ! { dg-final { check-no-record findings . check=uncoalesced-access } }
    end do
  end do
end subroutine

subroutine collapsed (a, b)
  real, allocatable :: a(:, :), b(:, :)
  integer :: i, j
  !$acc parallel loop &
  !$acc collapse(2)
  do i = 1, size (a, 1)
    do j = 1, size (a, 2)
      a(i, j) = 1 ! { dg-final { check-record findings . check=uncoalesced-access remedy {/index is i: transpose a$/} } }
      b(j, i) = 2 ! { dg-final { check-no-record findings . check=uncoalesced-access } }
    end do
  end do
end subroutine

subroutine components (p, x, n)
  integer :: n, i
  real :: p(3, n), x(n, 3)
  !$acc parallel loop
  do i = 1, n
    p(2, i) = 0 ! { dg-final { check-record findings . check=uncoalesced-access lane_stride 12 cause {/in p\(2, i\) /} } }
    x(i, 2) = 0 ! { dg-final { check-no-record findings . check=uncoalesced-access } }
  end do
end subroutine
