! Threads reach the variables of a procedure through its static chain.
! { dg-do run { target nvptx } }
! { dg-additional-options "-fno-inline" }
module rows
contains
  integer function total (first)
    !$omp declare target
    integer :: first, cells(50)
    call fill
    total = sum (cells)
  contains
    subroutine fill
      integer :: j
      !$omp parallel do
      do j = 1, 50
        cells(j) = first + j
      end do
    end subroutine
  end function
end module

program contained
  use rows
  integer :: i, totals(3)
  !$omp target teams distribute num_teams(2) ! { dg-final { check-remark * flatten done {block kernel} } }
  do i = 1, 3
    totals(i) = total (i)
  end do
  if (any (totals /= [1325, 1375, 1425])) stop 1
end program
