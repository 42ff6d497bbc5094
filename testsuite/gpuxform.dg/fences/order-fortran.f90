! Lanes exchange data through a gang's array, in Fortran.
subroutine reverse (a, n)
  integer :: n, g, i
  real :: a(32, n), tile(32)
  !$acc parallel loop gang private(tile) copy(a)
  do g = 1, n
    !$acc loop vector
    do i = 1, 32
      tile(i) = a(i, g)
    end do
    !$acc loop vector
    do i = 1, 32
      a(i, g) = tile(33 - i)
    end do
  end do
end subroutine

! { dg-final { scan-dump fences {before the lanes join: they write tile} { target nvptx } } }
! { dg-final { check-record moved_variables * name=tile moved true { target nvptx } } }
! { dg-final { scan-device-assembler-not {\.local} { target nvptx } } }
