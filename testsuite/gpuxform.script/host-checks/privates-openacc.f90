! Private copies in OpenACC, and near misses.
module helpers
  type pair
    integer :: x, y
  end type
contains
  integer function total (p)
    !$acc routine
    type(pair), intent(in) :: p
    total = p%x + p%y
  end function
end module

program main
  use helpers
  type(pair) :: one, scratch
  integer :: a(8, 8), b(8), j, k
  one = pair (0, 1)
  !$acc parallel loop gang copyout(b) private(scratch)
  do k = 1, 8
    scratch = pair (total (one), k)
    b(k) = total (scratch)
  end do
  if (b(3) /= 4) stop 1

  !$acc parallel loop gang copyout(b)
  do k = 1, 8
    a(1, 1) = total (one) + k ! warns data-race <private(a)>
    b(k) = total (one) + a(1, 1)
  end do
  if (b(3) /= 5) stop 2
  call outer_indices ()

  j = 1
  !$acc parallel copyin(j)
  !$acc loop gang reduction(+: j)
  do k = 1, 8
    j = j + k
  end do
  !$acc end parallel
  if (j /= 37) stop 4 ! warns transfer-direction <copy(j)>
end program

! The plugin ignores "private" for the outer index.
subroutine outer_indices ()
  integer :: a(8, 8), j, k
  !$acc parallel loop gang copyout(a)
  do k = 1, 8
    !$acc loop vector private(j, k)
    do j = 1, 8
      a(j, k) = j + k
    end do
  end do
  if (a(2, 3) /= 5) stop 3
end subroutine
