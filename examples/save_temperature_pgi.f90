! Keeps the last time step of a rod's temperature by copying it on the device, with PGI's OpenACC runtime.
!
! The mistake: acc_memcpy_device has no interface here, so the count's address arrives as the count.
module time_step_pgi
  use iso_c_binding
  implicit none
  integer(c_size_t), parameter :: cells = 4096, field_bytes = 8*cells
  type(c_ptr) :: temperature, previous

  interface
    type(c_ptr) function acc_malloc(bytes) bind(c)
      import
      integer(c_size_t), value :: bytes
    end function
  end interface

contains

  subroutine save_state()
    call acc_memcpy_device(previous, temperature, field_bytes)
  end subroutine

end module

program heat
  use time_step_pgi
  implicit none

  temperature = acc_malloc(field_bytes)
  previous = acc_malloc(field_bytes)
  call save_state()
  print '(a)', 'saved one time step'
end program
