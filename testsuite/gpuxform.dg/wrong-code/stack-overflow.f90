! A private array that is larger than a warp's stack, and one that is not.
! { dg-do link { target nvptx } }
subroutine regions (k)
  integer :: k, i
  !$omp target map(k) ! { dg-warning {bytes of stack, and the device gives it 131072} }
  block
    real(8) :: a(8000), b(8000), c(8000)
    do i = 1, k
      a(i) = i; b(i) = 2 * i; c(i) = 3 * i
    end do
    k = int (a(k / 2) + b(k / 3) + c(k / 4))
  end block
  !$omp end target

  !$omp target map(k)
  block
    real(8) :: a(8000)
    do i = 1, k
      a(i) = i
    end do
    k = int (a(k / 2))
  end block
  !$omp end target
end subroutine
