! A sparse product with dense blocks of SIZE by SIZE.
subroutine spmv (n, first, column, dense, x, y)
  implicit none
  integer :: n, first(n + 1), column(first(n + 1)), row, k, i, j
  real(KIND) :: dense(SIZE, SIZE, first(n + 1)), x(SIZE, n), y(SIZE, n)
  !$acc parallel loop gang vector
  !$omp target teams distribute parallel do simd private(i, j, k)
  do row = 1, n
    block
      real(KIND) :: total(SIZE)
      !GCC$ unroll 32
      do i = 1, SIZE
        total(i) = 0
      end do
      do k = first(row), first(row + 1) - 1
        !GCC$ unroll 32
        do j = 1, SIZE
          !GCC$ unroll 32
          do i = 1, SIZE
            total(i) = total(i) + dense(i, j, k) * x(j, column(k))
          end do
        end do
      end do
      !GCC$ unroll 32
      do i = 1, SIZE
        y(i, row) = total(i)
      end do
    end block
  end do
end subroutine

end
