! Builds the stiffness matrix of a chain of springs and sends it to the GPU.
!
! Two mistakes: the interface to cublasSetMatrix lacks VALUE, so C gets addresses in place of the sizes and pointers,
! and the cuBLAS status goes to the CUDA runtime's error table, where the same number means something else.
module gpu
  use iso_c_binding
  implicit none

  interface
    integer(c_int) function cudaMalloc(pointer, bytes) bind(c, name='cudaMalloc')
      import
      type(c_ptr) :: pointer
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function cudaFree(pointer) bind(c, name='cudaFree')
      import
      type(c_ptr), value :: pointer
    end function

    integer(c_int) function cublasSetMatrix(rows, cols, elem_size, a, lda, b, ldb) bind(c, name='cublasSetMatrix')
      import
      integer(c_int) :: rows, cols, elem_size, lda, ldb
      real(c_double) :: a(*)
      type(c_ptr) :: b
    end function

    type(c_ptr) function cudaGetErrorString(status) bind(c, name='cudaGetErrorString')
      import
      integer(c_int), value :: status
    end function

    subroutine puts(text) bind(c)
      import
      type(c_ptr), value :: text
    end subroutine
  end interface

contains

  subroutine upload(matrix, on_device, n)
    integer, intent(in) :: n
    real(c_double), intent(in) :: matrix(n, n)
    type(c_ptr), intent(in) :: on_device
    integer :: status

    status = cublasSetMatrix(n, n, 8, matrix, n, on_device, n)
    if (status /= 0) call puts(cudaGetErrorString(status))
  end subroutine

end module

program springs
  use gpu
  implicit none
  real(c_double), allocatable :: stiffness(:, :)
  type(c_ptr) :: stiffness_on_device
  integer :: masses, i

  masses = 200
  allocate (stiffness(masses, masses), source=0.0_c_double)
  do i = 1, masses
    stiffness(i, i) = 2
    if (i > 1) stiffness(i, i - 1) = -1
    if (i < masses) stiffness(i, i + 1) = -1
  end do

  if (cudaMalloc(stiffness_on_device, 8*size(stiffness, kind=c_size_t)) /= 0) error stop 'cudaMalloc failed'
  call upload(stiffness, stiffness_on_device, masses)
  if (cudaFree(stiffness_on_device) /= 0) error stop 'cudaFree failed'
end program
