! A 7-point stencil under OpenACC, among 17 mapped arrays, as a worker of workers.py.
program openacc_stencil
  use iso_fortran_env, only: int64, real64, output_unit
  implicit none
  ! Neither grid ends where the driver's pages do, so reading one more plane does not fault.
  integer, parameter :: nx = 254, ny = 254, nz = 248, others = 15
  type :: other_array
    real(real64), allocatable :: values(:)
  end type
  real(real64), allocatable :: old(:, :, :), new(:, :, :)
  type(other_array) :: other(others)
  character(80) :: request, word, name
  integer :: count, status

  call set_up()
  write (*, '(a, i0)') 'ready ', getpid()
  do
    flush (output_unit)
    read (*, '(a)', iostat=status) request
    if (status /= 0) exit
    read (request, *) word
    select case (word)
    case ('digest')
      call write_digest()
    case ('plant')
      read (request, *) word, name, count
      call time_sweeps(count, overrunning=count - count/8)
    case default
      read (request, *) name, count
      call time_sweeps(count, overrunning=0)
    end select
  end do

contains

  subroutine set_up()
    integer :: i, j, k
    allocate (old(0:nx + 1, 0:ny + 1, 0:nz + 1), new(0:nx + 1, 0:ny + 1, 0:nz + 1))
    do concurrent(k=0:nz + 1, j=0:ny + 1, i=0:nx + 1)
      old(i, j, k) = iand(31*i*i + 17*j*j + 7*k*k + i*j, 1023)/1023.0_real64
    end do
    new = 0
    !$acc enter data copyin(old, new)
    do i = 1, others
      allocate (other(i)%values(1000*i), source=0.0_real64)
      call map(other(i)%values, 1000*i)
    end do
  end subroutine

  subroutine map(values, count)
    integer, intent(in) :: count
    real(real64), intent(in) :: values(count)
    !$acc enter data copyin(values)
  end subroutine

  subroutine sweep(old, new, last_plane)
    real(real64), intent(in) :: old(0:nx + 1, 0:ny + 1, 0:nz + 1)
    real(real64), intent(inout) :: new(0:nx + 1, 0:ny + 1, 0:nz + 1)
    integer, value :: last_plane
    integer :: i, j, k
    !$acc parallel loop gang collapse(2) vector_length(128) present(old, new)
    do k = 1, last_plane
      do j = 1, ny
        !$acc loop vector
        do i = 1, nx
          new(i, j, k) = 0.4_real64*old(i, j, k) + 0.1_real64*(old(i - 1, j, k) + old(i + 1, j, k) + old(i, j - 1, k) &
                                                               + old(i, j + 1, k) + old(i, j, k - 1) + old(i, j, k + 1))
        end do
      end do
    end do
  end subroutine

  subroutine time_sweeps(count, overrunning)
    integer, intent(in) :: count, overrunning
    integer(int64) :: start, finish, rate
    integer :: i
    call system_clock(start, rate)
    do i = 1, count
      call sweep(old, new, merge(nz + 1, nz, i == overrunning))
    end do
    call system_clock(finish)
    write (*, '(a, es16.8)') 'seconds ', real(finish - start, real64)/rate
  end subroutine

  subroutine write_digest()
    integer(int64), parameter :: prime = 2147483647
    integer(int64) :: digest, bits
    integer :: i, j, k
    !$acc update self(new)
    digest = 0
    do k = 1, nz
      do j = 1, ny
        do i = 1, nx
          bits = transfer(new(i, j, k), bits)
          digest = mod(48271*digest + 3*ibits(bits, 32, 32) + ibits(bits, 0, 32), prime)
        end do
      end do
    end do
    write (*, '(a, i0)') 'digest ', digest
  end subroutine
end program
