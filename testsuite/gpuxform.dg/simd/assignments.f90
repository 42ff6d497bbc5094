! Array constructors and character assignments go to each lane's copy.
! { dg-do run { target nvptx } }
program main
  implicit none
  integer :: a(70), t(4), last(3), i
  integer, volatile :: k
  character(6) :: word
  k = 2
  !$omp target teams distribute parallel do simd map(from: a) private(t, word) lastprivate(last) map(from: last)
  do i = 1, 70
    t = [1, 2, 3, 4]
    t(1) = i
    word = 'ab'
    word(k:k) = achar (64 + mod (i, 20))
    last = [i, t(k), 5]
    a(i) = t(k) + t(k - 1) + 100 * iachar (word(2:2)) + len_trim (word)
  end do
  if (any (a /= [(4 + i + 100 * (64 + mod (i, 20)), i = 1, 70)])) stop 1
  if (any (last /= [70, 2, 5])) stop 2
end program
! { dg-final { scan-dump-not fences {runs without lanes} } }
! { dg-final { check-run -O0 right } }
! { dg-final { check-run -O1 right } }
! { dg-final { check-run -O3 right } }
