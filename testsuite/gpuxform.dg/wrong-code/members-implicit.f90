! What OpenACC owes a kernel that names only the arrays of a structure: its
! other components, and the bounds that the arrays have now.
! { dg-do run }

module grids
  implicit none
  type grid
    integer :: n = 18
    integer, allocatable :: v(:)
    integer :: last = 0
  end type
contains
  subroutine check (g, code)
    type(grid) :: g
    integer :: code, i
    if (any (g%v /= [(i + 18, i = 3, 20)])) error stop code
    deallocate (g%v)
  end subroutine

  subroutine unnamed (g)
    type(grid) :: g
    integer :: i
    allocate (g%v(3:20))
    !$acc parallel loop copyout(g%v)
    do i = 3, g%n + 2
      g%v(i) = i + g%n
      if (i == 7) g%last = 7
    end do
    if (g%last /= 7) error stop 1
    call check (g, 2)
  end subroutine

  subroutine polymorphic (g)
    class(grid) :: g
    integer :: i
    allocate (g%v(3:20))
    !$acc parallel loop copyout(g%v)
    do i = 3, 20
      g%v(i) = i + g%n
    end do
    call check (g, 3)
  end subroutine

  subroutine in_data_region (g)
    type(grid) :: g
    integer :: i
    allocate (g%v(3:20))
    !$acc data copyout(g%v)
    !$acc parallel loop
    do i = 3, 20
      g%v(i) = i + g%n
    end do
    !$acc end data
    call check (g, 4)
  end subroutine

  subroutine fill (g)
    type(grid) :: g
    integer :: i
    !$acc parallel loop present(g) async(1)
    do i = lbound (g%v, 1), ubound (g%v, 1)
      g%v(i) = i + size (g%v)
    end do
    !$acc wait
  end subroutine

  subroutine allocated_later (g)
    type(grid) :: g
    integer :: i
    !$acc enter data copyin(g)
    allocate (g%v(3:20))
    !$acc enter data create(g%v) async(1)
    call fill (g)
    !$acc exit data copyout(g%v)
    call check (g, 5)

    allocate (g%v(100:101))
    !$acc data create(g%v)
    call fill (g)
    !$acc end data
    deallocate (g%v)

    allocate (g%v(3:20))
    !$acc parallel loop copyout(g%v) if(g%n > 0)
    do i = 3, 20
      g%v(i) = i + size (g%v)
    end do
    call check (g, 6)
    !$acc exit data delete(g)
  end subroutine

  ! The container of a polymorphic scalar has no bounds.
  subroutine polymorphic_scalar
    class(grid), allocatable :: g
    allocate (g)
    !$acc enter data copyin(g)
    !$acc exit data copyout(g)
    if (g%n /= 18) error stop 7
  end subroutine
end module

program main
  use grids
  type(grid) :: g
  call unnamed (g)
  call polymorphic (g)
  call in_data_region (g)
  call allocated_later (g)
  call polymorphic_scalar
end program

! { dg-final { check-run -O0 right } }
