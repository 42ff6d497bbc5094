! All OpenMP kernels for nvptx share one count, but only the one that sets it
! is blamed.  On amdgcn its body spills.
! { dg-options "-O3 -fplugin-arg-gpuxform-max-registers=80" }

subroutine heavy (x, y, n)
  integer :: n, i, k
  real (8) :: x(n, 16), y(n), v(16)
  !$omp target teams distribute parallel do private(v, k) ! { dg-final { check-record findings . check=register-pressure threshold 80 cause {/most are needed in heavy -> parallel region/} { target nvptx } } }
  do i = 1, n
    v = x(i, :)
    do k = 1, n
      v = v * y(k) + v(16:1:-1)
    end do
    x(i, :) = v
  end do
end subroutine
! { dg-final { check-json {any(.findings[]; .check == "register-pressure" and .threshold == 24 and (.cause | test("spills")))} { target amdgcn } } }

subroutine light (x, n)
  integer :: n, i
  real :: x(n)
  !$omp target teams distribute parallel do simd ! { dg-final { check-no-record findings . check=register-pressure } }
  do i = 1, n
    x(i) = 2 * x(i)
  end do
end subroutine
! { dg-final { check-json {all(.functions[] | select(.kind == "kernel"); .pressure.registers > 80)} { target nvptx } } }
! { dg-additional-options "-fplugin-arg-gpuxform-flatten=no" }
