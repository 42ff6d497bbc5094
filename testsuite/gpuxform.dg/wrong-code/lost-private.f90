! An array that is private to a worker, and one that is private to a gang.
subroutine by_worker (a, n)
  integer :: n, g, i
  real :: a(32, n), row(32)
  !$acc parallel loop gang worker private(row) copy(a)
  do g = 1, n
    !$acc loop vector
    do i = 1, 32
      row(i) = a(i, g) ! { dg-warning {each lane its own copy of row} "" { target nvptx } }
    end do
    !$acc loop vector
    do i = 1, 32
      a(i, g) = row(33 - i)
    end do
  end do
end subroutine

subroutine by_gang (a, n)
  integer :: n, g, i
  real :: a(32, n), row(32)
  !$acc parallel loop gang private(row) copy(a)
  do g = 1, n
    !$acc loop vector
    do i = 1, 32
      row(i) = a(i, g)
    end do
    !$acc loop vector
    do i = 1, 32
      a(i, g) = row(33 - i)
    end do
  end do
end subroutine

! { dg-additional-options "-fplugin-arg-gpuxform-repair=no" }

! Without the repairs, later versions crash in these passes.
! { dg-additional-options "-fno-tree-loop-optimize -fno-tree-vectorize" { target amdgcn && gcc13+ } }
