! Fourth-order fluxes of SIZE tracers, as in a weather model.
subroutine advect (nx, nz, damping, wind, tracer, flux)
  implicit none
  integer :: nx, nz, cell, i, k, t
  real(KIND) :: damping, wind(nx, nz), tracer(-1:nx + 2, nz, SIZE), flux(nx, nz, SIZE)
  !$acc parallel loop gang vector
  !$omp target teams distribute parallel do simd private(i, k, t)
  do cell = 0, nx * nz - 1
    i = mod (cell, nx) + 1
    k = cell / nx + 1
    !GCC$ unroll 32
    do t = 1, SIZE
      flux(i, k, t) = wind(i, k) * (7 * (tracer(i, k, t) + tracer(i + 1, k, t)) &
                                    - tracer(i - 1, k, t) - tracer(i + 2, k, t)) / 12 &
                      - damping * (tracer(i + 2, k, t) - tracer(i - 1, k, t) &
                                   - 3 * (tracer(i + 1, k, t) - tracer(i, k, t)))
    end do
  end do
end subroutine

end
