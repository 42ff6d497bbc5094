! A scratch array without a private clause, and with one.
! { dg-do link { target nvptx } }
subroutine forgotten (a, n)
  integer :: n, i, a(n), scratch(4)
  !$omp target private(scratch) map(a)
  !$omp simd
  do i = 1, n
    scratch = a(i) + [1, 2, 3, 4] ! { dg-warning {different values to one address in scratch \[private-race\]} }
    a(i) = scratch(iand (a(i), 3) + 1)
  end do
  !$omp end target
end subroutine

subroutine named (a, n)
  integer :: n, i, a(n), scratch(4)
  !$omp target private(scratch) map(a)
  !$omp simd private(scratch)
  do i = 1, n
    scratch = a(i) + [1, 2, 3, 4]
    a(i) = scratch(iand (a(i), 3) + 1)
  end do
  !$omp end target
end subroutine
