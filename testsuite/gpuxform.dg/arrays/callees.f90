! Fortran passes an array's length by reference, too.
! { dg-do run { target nvptx } }
module vectors
contains
  subroutine smooth (n, v)
    !$omp declare target
    integer, intent(in) :: n
    real(8), intent(inout) :: v(n)
    do k = 2, n - 1
      v(k) = (v(k - 1) + 2 * v(k) + v(k + 1)) / 4
    end do
    do k = n - 1, 2, -1
      v(k) = v(k) - v(n + 1 - k) / 8 + max (v(k - 1), v(k + 1))
    end do
  end subroutine

  function smoothed (x) result (y)
    !$omp declare target
    real(8), value :: x
    real(8) :: y, v(10)
    do k = 1, 10
      v(k) = x * k * k
    end do
    call smooth (10, v)
    call smooth (9, v)
    y = sum (v)
  end function
end module

program main
  use vectors
  real(8) :: got(50)
  !$omp target teams distribute parallel do map(from: got)
  do i = 1, 50
    got(i) = smoothed (real (i, 8))
  end do
  do i = 1, 50
    if (abs (got(i) - smoothed (real (i, 8))) > 1d-9) stop 1
  end do
end program

! { dg-final { check-run promote-arrays=no right } }
! { dg-final { check-counters {.[0].local_bytes == 0 and $again[0].local_bytes > 0} } }
