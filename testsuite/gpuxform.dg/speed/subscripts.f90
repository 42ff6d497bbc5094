! { dg-do link { target nvptx } }
! What the lanes' index means in each subscript, and for complex elements.

subroutine second (a, n)
  real :: a(n, n)
  !$acc parallel loop gang vector copy(a)
  do i = 1, n
    a(1, i) = a(2, i) + 1 ! { dg-final { check-record findings . check=uncoalesced-access remedy {transpose a} } }
  end do
end

! Neither N nor N + 1 is the index of a loop.
subroutine wrap (u, n, m)
  real(8) :: u(0:n+1, m, 3)
  !$acc parallel loop collapse(2) copy(u)
  do k = 1, 3
    do j = 1, m
      u(0, j, k) = u(n, j, k) ! { dg-final { check-record findings . remedy {transpose u} } }
      u(n+1, j, k) = u(1, j, k) ! { dg-final { check-record findings . remedy {transpose u} } }
    end do
  end do
end

subroutine shifted (b, n)
  real :: b(n, n)
  !$acc parallel loop gang vector copy(b)
  do j = 1, n
    do i = 1, n - 1
      b(i + 1, j) = i ! { dg-final { check-record findings . remedy {/^the contiguous index is i: /} } }
    end do
  end do
end

subroutine scale (z, s, n)
  complex(8) :: z(n), s
  !$acc parallel loop gang vector copy(z)
  do i = 1, n
    z(i) = z(i) * s
  end do
end
! { dg-final { check-no-record findings * function=scale_._omp_fn.0 } }

subroutine real_parts (z, x, n)
  complex(8) :: z(n)
  real(8) :: x(n)
  !$acc parallel loop gang vector copyin(z) copyout(x)
  do i = 1, n
    x(i) = real (z(i)) ! { dg-final { check-record findings . check=uncoalesced-access lane_stride 16 } }
  end do
end

subroutine planes (v)
  real :: v(64, 64, 3)
  !$acc parallel loop gang copyout(v) ! { dg-final { check-record functions . gangs 3 lanes 32 } }
  do m = 1, 3 ! { dg-final { check-record findings .-1 check=idle-lanes remedy {/^merge .* collapse\(3\)/} } }
    !$acc loop vector collapse(2)
    do j = 1, 64
      do i = 1, 64
        v(i, j, m) = i + j + m
      end do
    end do
  end do
end
