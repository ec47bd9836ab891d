! After a kernel's fault, libgomp may call exit with a lock held, and then wait for that lock in its exit handler.
module bailout
  use iso_c_binding
  implicit none
  private
  public :: arm_bailout, disarm_bailout

  logical :: is_armed = .false.

  interface
    integer(c_int) function atexit(handler) bind(c)
      import
      type(c_funptr), value :: handler
    end function
    subroutine exit_at_once(status) bind(c, name='_exit')
      import
      integer(c_int), value :: status
    end subroutine
  end interface

contains

  ! Call it after acc_init, so that this handler runs before libgomp's.
  subroutine arm_bailout()
    is_armed = atexit(c_funloc(bail_out)) == 0
  end subroutine

  subroutine disarm_bailout()
    is_armed = .false.
  end subroutine

  subroutine bail_out() bind(c)
    if (is_armed) call exit_at_once(1)
  end subroutine
end module
