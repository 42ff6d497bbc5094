! { dg-do link { target nvptx } }
! Kernels regions on a mesh, whose layout and order are not the user's to change.

! The lanes run along the inner loop, and not along that of the first directive.
subroutine pack_rows (field, buffer, n, depth)
  real(8) :: field(:, :), buffer(:)
  integer :: depth
  !$acc kernels present(field, buffer)
  !$acc loop independent
  do k = 1, depth
    !$acc loop independent
    do j = 1, n
      buffer(j + k * n) = field(j, k) ! { dg-final { check-no-record findings . } }
    end do
  end do
  !$acc end kernels
end

subroutine pack_column (field, buffer, n)
  real(8) :: field(:, :), buffer(:)
  !$acc kernels present(field, buffer)
  !$acc loop independent
  do k = 1, n
    buffer(k) = field(1, k) ! { dg-final { check-record findings . check=uncoalesced-access remedy {/^none, .* at mesh.f90:13 needs this layout/} } }
  end do
  !$acc end kernels
end

subroutine upwind (flux, rho, n)
  real(8) :: flux(n, n), rho(n, n)
  !$acc kernels present(flux, rho)
  do k = 2, n - 1
    do j = 1, n
      if (flux(j, k) > 0) then ! { dg-final { check-record findings . check=divergent-branch remedy {/^none, .* elements of rho,/} } }
        flux(j, k) = rho(j, k) / rho(j, k - 1)
      end if
    end do
  end do
  !$acc end kernels
end

subroutine guarded (a, n)
  real(8) :: a(n)
  !$acc kernels present(a)
  a(2) = 0 ! { dg-final { check-remark . split-kernels done {serial code up to here} } }
  if (a(1) > 0) then ! { dg-final { check-remark . split-kernels done {this condition in a kernel} } }
    do j = 1, n
      a(j) = j
    end do
  end if
  !$acc end kernels
end

! Particles have no neighbours, whatever the rank of their array.
subroutine particles (x, n)
  real(8) :: x(n, 2)
  !$acc kernels present(x)
  do j = 1, n
    if (x(j, 1) > 0) then ! { dg-final { check-record findings . check=divergent-branch remedy_ids group-outcomes } }
      x(j, 2) = 1 / x(j, 1)
    end if
  end do
  !$acc end kernels
end
