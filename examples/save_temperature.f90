! Keeps the last time step of a rod's temperature by copying it on the device.
!
! The mistake: the interface lacks VALUE on bytes, so the count's address arrives as the count.
module time_step
  use iso_c_binding
  implicit none
  integer, parameter :: cells = 4096
  real(c_double) :: temperature(cells), previous(cells)

  interface
    type(c_ptr) function acc_deviceptr(array) bind(c)
      import
      real(c_double) :: array(*)
    end function

    subroutine acc_memcpy_device(to, from, bytes) bind(c)
      import
      type(c_ptr), value :: to, from
      integer(c_size_t) :: bytes
    end subroutine
  end interface

contains

  subroutine save_state()
    call acc_memcpy_device(acc_deviceptr(previous), acc_deviceptr(temperature), c_sizeof(temperature))
  end subroutine

end module

program heat
  use time_step
  implicit none

  temperature = 293.15_c_double
  !$acc data copyin(temperature) copyout(previous)
  call save_state()
  !$acc end data
  print '(a, f7.2, a)', 'mean temperature of the saved step:', sum(previous)/cells, ' K'
end program
