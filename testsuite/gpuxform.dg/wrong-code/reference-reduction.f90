! Reductions into dummy arguments and allocatables.
! { dg-do run }
module reductions
  implicit none
  integer, parameter :: n = 100
contains
  subroutine operators (total, product, most, least, all, any, odd, every, some, differ)
    real(8) :: total, least
    real :: product
    integer :: most, all, any, odd, i
    logical :: every, some, differ
    !$acc parallel loop num_gangs(3) reduction(+:total) reduction(*:product) reduction(max:most) &
    !$acc reduction(min:least) reduction(iand:all) reduction(ior:any) reduction(ieor:odd) &
    !$acc reduction(.and.:every) reduction(.or.:some) reduction(.neqv.:differ)
    do i = 0, n - 1
      total = total + i
      product = product * merge (2, 1, mod (i, 40) == 0)
      most = max (most, i)
      least = min (least, i - 5d0)
      all = iand (all, merge (6, 7, i == 70))
      any = ior (any, ishft (1, mod (i, 9)))
      odd = ieor (odd, merge (9, 0, i == 33))
      every = every .and. i /= 50
      some = some .or. i == 50
      differ = differ .neqv. i == 50
    end do
  end subroutine

  subroutine add_row (total)
    !$acc routine vector
    integer :: total, i
    !$acc loop vector reduction(+:total)
    do i = 1, n
      total = total + 1
    end do
  end subroutine

  subroutine levels (total, z, extra)
    integer :: total, rows(4), i, j, k
    complex(8) :: z
    integer, optional :: extra
    rows = 1
    !$acc data copy(total)
    !$acc parallel num_gangs(3) num_workers(2) copy(z)
    !$acc loop gang reduction(+:z, total)
    do j = 1, 4
      !$acc loop worker reduction(+:z, total)
      do k = 1, 3
        !$acc loop vector reduction(+:z, total)
        do i = 1, 40
          total = total + 1
          z = z + (1, 2)
        end do
      end do
      call add_row (rows(j))
    end do
    !$acc end parallel
    !$acc end data
    !$acc parallel loop num_gangs(3) reduction(+:extra)
    do i = 1, n
      extra = extra + rows(4)
    end do
    call inner
  contains
    subroutine inner
      !$acc parallel loop num_gangs(3) reduction(+:total)
      do i = 1, n
        total = total + 1
      end do
    end subroutine
  end subroutine

  subroutine allocatables (dummy)
    integer, allocatable :: dummy, local
    integer :: i
    local = 2
    !$acc parallel loop num_gangs(3) reduction(+:dummy, local)
    do i = 1, n
      dummy = dummy + 1
      local = local + 2
    end do
    if (local /= 202) stop 6
  end subroutine
end module

program main
  use reductions
  real(8) :: total = 1, least = 0
  real :: product = 3
  integer :: most = 7, all = 3, any = 1024, odd = 1, count = 1, extra = 5
  logical :: every = .true., some = .false., differ = .false.
  complex(8) :: z = 0
  integer, allocatable :: held
  call operators (total, product, most, least, all, any, odd, every, some, differ)
  if (total /= 4951 .or. product /= 24 .or. most /= 99 .or. least /= -5) stop 1
  if (all /= 2 .or. any /= 1535 .or. odd /= 8) stop 2
  if (every .or. .not. some .or. .not. differ) stop 3
  call levels (count, z, extra)
  if (count /= 581 .or. z /= (480, 960) .or. extra /= 10105) stop 4
  held = 1
  call allocatables (held)
  if (held /= 101) stop 5
end program

! { dg-final { check-run -O0 right } }
