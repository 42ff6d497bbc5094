! Kernels regions in Fortran, and a loop nest in the wrong order.
! options <-fplugin-arg-gpuxform-split-kernels=no>

! scatter idle-lanes says <put "acc parallel loop" on the loop over i in place
! of the kernels directive, and keep the data clauses; put "acc atomic update"
! before each update of level in the loop>
subroutine scatter (cell, level)
  integer :: cell(256), level(8), i
#ifdef FIXED
  !$acc parallel loop copyin(cell) copy(level)
#else
  !$acc kernels loop copyin(cell) copy(level)
#endif
  do i = 1, 256
#ifdef FIXED
    !$acc atomic update
#endif
    level(cell(i)) = level(cell(i)) + 1
  end do
end subroutine

! running idle-lanes says <none, as the loop over i may carry a dependence
! through cell>
subroutine running (cell)
  integer :: cell(256), i
  !$acc kernels
  do i = 2, 256
    cell(i) = cell(i) + cell(i - 1)
  end do
  !$acc end kernels
end subroutine

! columns uncoalesced-access says <the contiguous index is i: interchange the
! loops, so that i is the innermost; or transpose a>
subroutine columns (a)
  integer :: a(64, 64), i, j
#ifdef FIXED
  !$acc parallel loop gang
  do j = 1, 64
    !$acc loop vector
    do i = 1, 64
#else
  !$acc parallel loop gang
  do i = 1, 64
    !$acc loop vector
    do j = 1, 64
#endif
      a(i, j) = i - j
    end do
  end do
end subroutine

program main
  integer :: cell(256), level(8), a(64, 64), i
  cell = [(mod (i, 8) + 1, i = 1, 256)]
  level = 0
  call scatter (cell, level)
  if (any (level /= 32)) stop 1
  call running (cell)
  call columns (a)
  if (any (a(:, 5) /= [(i - 5, i = 1, 64)])) stop 2
end program
