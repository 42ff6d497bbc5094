! Project a column on 4 * SIZE Legendre polynomials, through descriptors.
subroutine project (n, x, weight, field, moment)
  implicit none
  integer :: n, column, level, k
  real(KIND) :: x(:), weight(:), field(:,:), moment(:,:)
  !$acc parallel loop gang vector
  !$omp target teams distribute parallel do simd private(level, k)
  do column = 1, n
    block
      real(KIND) :: total(4 * SIZE), older, old, new
      !GCC$ unroll 64
      do k = 1, 4 * SIZE
        total(k) = 0
      end do
      do level = 1, ubound (x, 1)
        older = 0
        old = weight(level) * field(column, level)
        !GCC$ unroll 64
        do k = 1, 4 * SIZE
          total(k) = total(k) + old
          new = real (2 * k - 1, KIND) / k * x(level) * old - real (k - 1, KIND) / k * older
          older = old
          old = new
        end do
      end do
      !GCC$ unroll 64
      do k = 1, 4 * SIZE
        moment(column, k) = total(k)
      end do
    end block
  end do
end subroutine

end
