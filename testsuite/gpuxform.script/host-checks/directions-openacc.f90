! Data that is read where it was never copied to, and near misses.
module state
  real, allocatable :: u(:, :), w(:, :)
  real :: dt(1)
contains
  subroutine start (n)
    allocate (u(n, n), w(n, n))
    u = 1
    dt = 1
    !$acc enter data create(u, w) copyin(dt)
  end subroutine

  subroutine advance (n)
    !$acc parallel loop collapse(2) present(u, w)
    do j = 1, n
      do i = 1, n
        w(i, j) = u(i, j) ! warns transfer-direction <copyin(u)>
        w(i, j) = w(i, j) * dt(1) ! warns transfer-direction <acc update device(dt)>
      end do
    end do
  end subroutine

  subroutine double (a)
    real :: a(:)
    !$acc kernels copyout(a)
    a = 2 * a
    !$acc end kernels
  end subroutine
end module

program main
  use state
  real :: a(6), b(6), total
  character(40) :: text
  call start (4)
  dt = 3
  call advance (4)
  total = sum (w) ! warns transfer-direction <acc update self(w)>
  if (total /= 48) stop 1

  a = 0
  !$acc parallel loop copyin(a)
  do i = 1, 6
    a(i) = a(i) + i
  end do
  write (text, *) a(2) ! warns transfer-direction <copy(a)>
  read (text, *) total
  if (total /= 2) stop 2

  ! The near misses.
  call random_number (b)
  !$acc data copy(b)
  call double (b)
  !$acc update self(b)
  b(1) = 0
  b(2:6) = b(2:6) * 0 + 1
  !$acc update device(b)
  call double (b)
  !$acc end data
  if (sum (b) /= 10) stop 3
end program
