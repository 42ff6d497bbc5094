! Components of one structure that are mapped one by one.
#ifdef _OPENACC
#define DEVICE !$acc parallel loop num_gangs(2)
#define DATA_REGION !$acc data
#define END_DATA !$acc end data
#define ENTER !$acc enter data
#define LEAVE !$acc exit data
#define TO copyin(
#define FROM copyout(
#define ALLOC create(
#define RELEASE delete(
#else
#define DEVICE !$omp target teams distribute parallel do num_teams(2)
#define DATA_REGION !$omp target data
#define END_DATA !$omp end target data
#define ENTER !$omp target enter data
#define LEAVE !$omp target exit data
#define TO map(to:
#define FROM map(from:
#define ALLOC map(alloc:
#define RELEASE map(release:
#endif
module tables
  implicit none
  integer, parameter :: n = 40
  type table
    integer :: unused(6)
#ifdef _OPENACC
    real(8), allocatable :: w(:)
#else
    real(8), pointer :: w(:)
#endif
    integer :: k
    real(8), pointer :: s
    real(8), pointer :: v(:)
    integer :: counts(n)
  end type
  type mesh
    integer :: unused, rank
    type(table) :: inner
    type(table), pointer :: other
  end type
contains
  subroutine fill (t)
    type(table) :: t
    integer :: i
    allocate (t%v(n), t%w(n), t%s)
    t%v = [(i, i = 1, n)]
    t%w = -1
    t%k = 3
    t%s = 2
  end subroutine
  subroutine check (t)
    type(table) :: t
    integer :: i
    if (any (t%w /= [(2 * i + 3, i = 1, n)]) .or. t%k /= 3) stop 1
  end subroutine
  subroutine variable
    type(table) :: t
    integer :: i
    call fill (t)
    DEVICE TO t%v, t%k) FROM t%w)
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    call check (t)
  end subroutine
  subroutine sections
    type(table) :: t
    integer :: i
    call fill (t)
    t%w(1) = 5
    DEVICE TO t%k, t%v(2:n), t%s) FROM t%w(2:n), t%counts(2:n))
    do i = 2, n
      t%w(i) = t%s * t%v(i) + t%k
      t%counts(i) = i
    end do
    if (t%counts(n) /= n) stop 2
    call check (t)
  end subroutine
  subroutine dummy (t)
    type(table) :: t
    integer :: i
    DEVICE TO t%k, t%v) FROM t%w)
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    call check (t)
  end subroutine
  subroutine through_pointer
    type(table), pointer :: t
    integer :: i
    allocate (t)
    call fill (t)
    DEVICE TO t%k, t%v) FROM t%w)
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    call check (t)
  end subroutine
  subroutine polymorphic (t)
    class(table) :: t
    integer :: i
    DEVICE TO t%k, t%v) FROM t%w)
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    call check (t)
  end subroutine
  subroutine nested
    type(mesh) :: m
    integer :: i
    call fill (m%inner)
    m%rank = 1
    DEVICE TO m%inner%v, m%inner%k, m%rank) FROM m%inner%w)
    do i = 1, n
      m%inner%w(i) = 2 * m%inner%v(i) + m%inner%k * m%rank
    end do
    call check (m%inner)
  end subroutine
  subroutine behind_member
    type(mesh) :: m
    integer :: i
    allocate (m%other)
    call fill (m%other)
    m%rank = 1
    DEVICE TO m%other%v, m%other%k, m%rank) FROM m%other%w)
    do i = 1, n
      m%other%w(i) = 2 * m%other%v(i) + m%other%k * m%rank
    end do
    call check (m%other)
  end subroutine
  subroutine element
    type(table) :: t(3)
    integer :: i, k
    call fill (t(2))
    DEVICE TO t(2)%k, t(2)%v) FROM t(2)%w)
    do i = 1, n
      t(2)%w(i) = 2 * t(2)%v(i) + t(2)%k
    end do
    call check (t(2))
    k = t(2)%k
    call fill (t(k))
    DEVICE TO t(k)%v, t(k)%k) FROM t(k)%w)
    do i = 1, n
      t(k)%w(i) = 2 * t(k)%v(i) + t(k)%k
    end do
    call check (t(k))
  end subroutine
  subroutine entered_element (t, k)
    type(table) :: t(6)
    integer :: i, k
    ENTER TO t(k)%v, t(k)%k) ALLOC t(k)%w)
    DEVICE TO t(k)%v, t(k)%k) ALLOC t(k)%w)
    do i = 1, n
      t(k)%w(i) = 2 * t(k)%v(i) + t(k)%k
    end do
    LEAVE FROM t(k)%w) RELEASE t(k)%k, t(k)%v)
    call check (t(k))
  end subroutine
  subroutine data_region (t)
    type(table) :: t
    integer :: i
    DATA_REGION TO t%k, t%v) FROM t%w)
    DEVICE TO t%k, t%v) FROM t%w)
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    END_DATA
    call check (t)
  end subroutine
  subroutine data_region_alone (t)
    type(table) :: t
    integer :: i
    DATA_REGION TO t%k, t%v) FROM t%w)
    DEVICE
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    END_DATA
    call check (t)
  end subroutine
  subroutine entered (t)
    type(table) :: t
    integer :: i
    ENTER TO t%k, t%v) ALLOC t%w)
    DEVICE TO t%k, t%v) ALLOC t%w)
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    LEAVE FROM t%w) RELEASE t%k, t%v)
    call check (t)
    t%w = 0
    call dummy (t)
  end subroutine
  subroutine entered_whole (t)
    type(table) :: t
    integer :: i
    ENTER TO t)
    ENTER TO t%v) ALLOC t%w)
    DEVICE
    do i = 1, n
      t%w(i) = 2 * t%v(i) + t%k
    end do
    LEAVE FROM t%w) RELEASE t%v)
    LEAVE RELEASE t)
    call check (t)
  end subroutine
end module

program main
  use tables
  type(table) :: t(6)
  integer :: k
  do k = 1, 6
    call fill (t(k))
  end do
  call variable
  call sections
  call through_pointer
  call nested
  call behind_member
  call element
  call dummy (t(1))
  call polymorphic (t(2))
  call data_region (t(3))
  call data_region_alone (t(4))
  call entered (t(5))
  call entered_whole (t(6))
  t(6)%w = 0
  call entered_element (t, 6)
end program
