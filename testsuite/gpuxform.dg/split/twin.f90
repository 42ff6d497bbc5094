! A region in the style of hydrodynamics codes takes no more than 1.25 times the
! instructions of its twin with "parallel loop".
! { dg-do run }
subroutine region (nx, ny, dt, rho, flux, total)
  implicit none
  integer :: nx, ny, j, k
  real(8) :: dt, total, half, mean, rho(0:nx+1, 0:ny+1), flux(nx, ny)
  !$acc kernels copy(rho) copyout(flux)
  half = dt / 2
  !$acc loop independent
  do k = 1, ny
    !$acc loop independent private(mean)
    do j = 1, nx
      mean = (rho(j - 1, k) + rho(j + 1, k)) / 2
      flux(j, k) = half * mean
    end do
  end do
  if (dt > 0) then
    !$acc loop independent reduction(+:total)
    do k = 1, ny
      !$acc loop independent reduction(+:total)
      do j = 1, nx
        rho(j, k) = rho(j, k) + flux(j, k)
        total = total + rho(j, k)
      end do
    end do
  end if
  !$acc end kernels
end subroutine

subroutine twin (nx, ny, dt, rho, flux, total)
  implicit none
  integer :: nx, ny, j, k
  real(8) :: dt, total, half, mean, rho(0:nx+1, 0:ny+1), flux(nx, ny)
  half = dt / 2
  !$acc data copy(rho) copyout(flux)
  !$acc parallel loop collapse(2) private(mean)
  do k = 1, ny
    do j = 1, nx
      mean = (rho(j - 1, k) + rho(j + 1, k)) / 2
      flux(j, k) = half * mean
    end do
  end do
  !$acc parallel loop collapse(2) reduction(+:total)
  do k = 1, ny
    do j = 1, nx
      rho(j, k) = rho(j, k) + flux(j, k)
      total = total + rho(j, k)
    end do
  end do
  !$acc end data
end subroutine

program main
  implicit none
  real(8) :: rho(0:129, 0:65), flux(128, 64), total
  total = 0; rho = 1
  call region (128, 64, 2d0, rho, flux, total)
  if (total /= 2 * 128 * 64 .or. any (flux /= 1)) stop 1
  total = 0; rho = 1
  call twin (128, 64, 2d0, rho, flux, total)
  if (total /= 2 * 128 * 64 .or. any (flux /= 1)) stop 2
end program

! { dg-final { check-counters {map(.instructions) | length == 4 and .[0] + .[1] <= 1.25 * (.[2] + .[3])} { target nvptx } } }
