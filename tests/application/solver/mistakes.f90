! Chooses the one porting mistake that a run makes, by the name in MISTAKE. With none, the solver is correct.
module mistakes
  implicit none
  private
  public :: choose_mistake, mistaken, require_known_mistake

  character(64) :: chosen = ''
  logical :: is_known = .false.

contains

  subroutine choose_mistake()
    call get_environment_variable('MISTAKE', chosen)
  end subroutine

  logical function mistaken(name)
    character(*), intent(in) :: name
    mistaken = name == chosen
    if (mistaken) is_known = .true.
  end function

  ! For the end of a run, when every mistake has had its chance.
  subroutine require_known_mistake()
    if (chosen /= '' .and. .not. is_known) error stop 'MISTAKE names no mistake: '//trim(chosen)
  end subroutine
end module
