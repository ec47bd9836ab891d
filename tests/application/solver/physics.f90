! What one thread computes for one face or cell.
module physics
  use basin, only: dp, gravity, depth_class_width
  implicit none
  private
  public :: rusanov, drag_at

contains

  ! The flux between two cells. Each has its depth, its momentum across the face, and that along it.
  pure subroutine rusanov(behind, ahead, flux)
    !$acc routine seq
    real(dp), intent(in) :: behind(3), ahead(3)
    real(dp), intent(out) :: flux(3)
    real(dp) :: speed_behind, speed_ahead, fastest
    speed_behind = behind(2)/behind(1); speed_ahead = ahead(2)/ahead(1)  ! @divide-by-depth
    fastest = max(abs(speed_behind) + sqrt(gravity*behind(1)), abs(speed_ahead) + sqrt(gravity*ahead(1)))
    flux = (speed_behind*behind + speed_ahead*ahead - fastest*(ahead - behind))/2
    flux(2) = flux(2) + gravity*(behind(1)**2 + ahead(1)**2)/4
  end subroutine

  pure real(dp) function drag_at(depth, drag, last_class)
    !$acc routine seq
    real(dp), value :: depth
    integer, value :: last_class
    real(dp), intent(in) :: drag(0:last_class)
    drag_at = max(0.0_dp, drag(max(0, min(int(depth/depth_class_width), last_class))))  ! @drag
  end function
end module
