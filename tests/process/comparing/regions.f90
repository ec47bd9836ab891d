! OpenACC programs for cases.py. The arguments are a case, a size, and 1 for the run that has the case's mistake.
module tides
  implicit none
  real(8) :: pull(64)
  !$acc declare create(pull)
  type basin
    real(8), allocatable :: level(:), east(:), north(:)
  end type
end module

program regions
  use ieee_exceptions
  use ieee_arithmetic
  use tides
  implicit none
  character(32) :: name, word
  integer :: n
  call get_command_argument(1, name)
  call get_command_argument(2, word)
  read (word, *) n
  call get_command_argument(3, word)

  select case (name)
  case ('dependence'); call dependence(word == '1')
  case ('element'); call one_element(word == '1')
  case ('single'); call single(word == '1')
  case ('integers'); call integers(word == '1')
  case ('reduction'); call reduction(word == '1')
  case ('count'); call count_up(word == '1')
  case ('update'); call update(word == '1')
  case ('front'); call front(word == '1')
  case ('download'); call download(word == '1')
  case ('create'); call create(word == '1')
  case ('garbage'); call garbage(word == '1')
  case ('scratch'); call scratch(word == '1')
  case ('cancellation'); call cancellation(word == '1')
  case ('rebuilt'); call rebuilt(word == '1')
  case ('chaos'); call chaos(word == '1')
  case ('markers'); call markers(word == '1')
  case ('nan'); call not_a_number(word == '1')
  case ('queues'); call queues(word == '1')
  case ('declared'); call declared(word == '1')
  case ('switch'); call switch(word == '1')
  case ('convergence'); call convergence(word == '1')
  case ('detour'); call detour(word == '1')
  case default; error stop 'no such case'
  end select

contains

  subroutine dependence(is_wrong)
    logical, value :: is_wrong
    real(8) :: river(n)
    integer :: i
    river = 1
    !$acc parallel loop gang vector copy(river)  ! @dependence
    do i = 2, n
      river(i) = river(i - 1) + 1
    end do
  end subroutine

  ! The multiply-adds are fused only on the GPU.
  subroutine one_element(is_wrong)
    logical, value :: is_wrong
    real(8), allocatable :: heat(:, :)
    integer :: i, j, step
    allocate (heat(0:9, n/10))
    heat = reshape([(1 + 1d0/i, i=1, size(heat))], shape(heat))
    !$acc data copy(heat)
    do step = 1, 3
      !$acc parallel loop collapse(2)  ! @element
      do j = 1, n/10
        do i = 0, 9
          heat(i, j) = 0.9d0*heat(i, j) + 0.1d0/j
          if (is_wrong .and. step == 2 .and. i == 7 .and. j == 23) heat(i, j) = heat(i, j) + 0.25d0
        end do
      end do
    end do
    !$acc end data
  end subroutine

  ! A second difference magnifies the rounding, and the host adds the sum's terms one after another.
  subroutine single(is_wrong)
    logical, value :: is_wrong
    real(4), allocatable :: wave(:), bend(:), out(:)
    real(4) :: total
    integer :: i
    allocate (wave(n), bend(n), out(n), source=0.0)
    total = 0
    !$acc data copy(wave, bend, out)
    !$acc parallel loop reduction(+:total)
    do i = 1, n
      wave(i) = 1.1 + 0.7*(mod(i, 50)/50.0)**2
      total = total + wave(i)
    end do
    !$acc parallel loop
    do i = 2, n - 1
      bend(i) = 2500*(wave(i - 1) - 2*wave(i) + wave(i + 1))
    end do
    !$acc parallel loop  ! @single
    do i = 1, n
      out(i) = 0.3*wave(i) + 0.1
      if (is_wrong .and. i == 77) out(i) = -out(i)
    end do
    !$acc parallel loop
    do i = 1, n
      out(i) = wave(i)/total
    end do
    !$acc end data
  end subroutine

  subroutine integers(is_wrong)
    logical, value :: is_wrong
    integer, allocatable :: owner(:)
    integer :: i
    allocate (owner(n))
    !$acc parallel loop copyout(owner)  ! @integers
    do i = 1, n
      owner(i) = 1000000 + mod(i, 1000) + merge(1, 0, is_wrong .and. i == 123)
    end do
  end subroutine

  subroutine reduction(is_wrong)
    logical, value :: is_wrong
    real(8) :: total
    integer :: i
    total = 0
    !$acc parallel loop gang copy(total)  ! @reduction
    do i = 1, n
      total = total + 1d0/i
    end do
  end subroutine

  subroutine count_up(is_wrong)
    logical, value :: is_wrong
    integer :: i, wet
    wet = 0
    !$acc parallel loop reduction(+:wet)  ! @count
    do i = merge(2, 1, is_wrong), n
      wet = wet + 1
    end do
    if (wet < 0) stop
  end subroutine

  subroutine update(is_wrong)
    logical, value :: is_wrong
    real(8) :: wind(n), flow(n)
    integer :: i, step
    wind = 1
    flow = 0
    !$acc data copyin(wind) copy(flow)
    do step = 1, 3
      if (step == 3) wind = 2
      !$acc update device(wind) if(.not. is_wrong)
      !$acc parallel loop  ! @update
      do i = 1, n
        flow(i) = flow(i) + wind(i)
      end do
    end do
    !$acc end data
  end subroutine

  ! The inflow rises from nothing as slowly as rounding might.
  subroutine front(is_wrong)
    logical, value :: is_wrong
    real(8) :: inflow(4), level(n)
    integer :: i, step
    inflow = 0
    level = [(1 + 1d0/i, i=1, n)]
    !$acc data copyin(inflow) copy(level)
    do step = 1, 40
      inflow = 1d-17*2d0**step
      !$acc update device(inflow) if(.not. is_wrong)
      !$acc parallel loop  ! @front
      do i = 1, n
        level(i) = 0.9d0*level(i) + 0.1d0
        if (i <= 4) level(i) = 1 + inflow(i)
      end do
    end do
    !$acc end data
  end subroutine

  subroutine download(is_wrong)
    logical, value :: is_wrong
    real(8) :: field(n), edge(n), energy
    integer :: i, step
    field = 1
    edge = 0
    energy = 0
    !$acc data copy(field, edge)
    ! The rounding of this large sum is no excuse for the arrays.
    !$acc parallel loop reduction(+:energy)
    do i = 1, n
      energy = energy + 1d17/i
    end do
    do step = 1, 2
      !$acc parallel loop  ! @download
      do i = 1, n
        field(i) = field(i) + edge(i) + 1
      end do
      !$acc update self(field) if(.not. is_wrong)
      edge = field/2
      !$acc update device(edge)
    end do
    !$acc end data
  end subroutine

  subroutine create(is_wrong)
    logical, value :: is_wrong
    real(8) :: weight(n), share(n)
    integer :: i
    weight = 3.5d0
    !$acc enter data create(weight)
    !$acc update device(weight) if(.not. is_wrong)
    !$acc parallel loop present(weight) copyout(share)  ! @create
    do i = 1, n
      share(i) = weight(i) + 1
    end do
    !$acc exit data delete(weight)
  end subroutine

  ! The edges of both arrays are never set, and hold other values in each run.
  subroutine garbage(is_wrong)
    logical, value :: is_wrong
    real(8), allocatable :: flux(:, :), work(:, :)
    integer :: i, j, step
    allocate (flux(0:9, n/10), work(0:9, n/10))
    call random_number(flux)
    call random_number(work)
    flux = 1d10*flux
    !$acc data create(flux) copy(work)
    do step = 1, 3
      !$acc parallel loop collapse(2)  ! @garbage
      do j = 1, n/10
        do i = 1, 6 + min(step, 2)
          flux(i, j) = step*0.3d0 + 0.7d0/(i + j)
          work(i, j) = 2*flux(i, j)
          if (is_wrong .and. step == 3 .and. j == 5) work(i, j) = -work(i, j)
        end do
      end do
    end do
    !$acc end data
  end subroutine

  ! The host changes its own copy of the edges, which the device never reads.
  subroutine scratch(is_wrong)
    logical, value :: is_wrong
    real(8), allocatable :: level(:, :)
    integer :: i, j, step
    allocate (level(0:9, n/10), source=1d0)
    !$acc data copy(level)
    do step = 1, 4
      !$acc parallel loop collapse(2)
      do j = 1, n/10
        do i = 1, 8
          level(i, j) = 0.9d0*level(i, j) + 0.3d0/j
        end do
      end do
      !$acc update self(level)
      level(0, :) = step
    end do
    !$acc end data
  end subroutine

  ! The residual is nothing but rounding, and so is all that comes from it.
  subroutine cancellation(is_wrong)
    logical, value :: is_wrong
    real(8), allocatable :: pressure(:), density(:), residual(:), push(:)
    real(8) :: total
    integer :: i
    allocate (pressure(n), density(n), residual(n), push(n))
    density = [(1 + 0.37d0/i, i=1, n)]
    pressure = 98765.4321d0*density
    total = 0
    !$acc data copyin(pressure, density) copyout(residual, push)
    !$acc parallel loop  ! @cancellation
    do i = 1, n
      residual(i) = 98765.4321d0*density(i) - pressure(i) + merge(1d-3, 0d0, is_wrong .and. i > n/2)
    end do
    !$acc parallel loop reduction(+:total)
    do i = 1, n
      push(i) = 50*residual(i)
      total = total + push(i)
    end do
    !$acc end data
  end subroutine

  ! As after a change of compiler, the host's own values differ by rounding. A region picks out those that are only noise.
  subroutine rebuilt(is_wrong)
    logical, value :: is_wrong
    real(8) :: anomaly(n), edge(40)
    integer :: i, status
    call get_environment_variable('IS_RECORDED', status=status)
    anomaly = [(merge(5d0, merge(0d0, 1d-14*sin(1d0*i), status == 0), i > n/2), i=1, n)]
    !$acc parallel loop copy(anomaly) copyout(edge)  ! @rebuilt
    do i = 1, 40
      edge(i) = anomaly(merge(n + 1 - i, i, is_wrong))
    end do
  end subroutine

  subroutine chaos(is_wrong)
    logical, value :: is_wrong
    real(8) :: x(64)
    integer :: i, step
    x = [(0.1d0 + i/100d0, i=1, 64)]
    !$acc data copy(x)
    do step = 1, 100
      !$acc parallel loop num_gangs(1)  ! @chaos
      do i = 1, 64
        x(i) = 3.9d0*(x(i) - x(i)*x(i))
      end do
    end do
    !$acc end data
  end subroutine

  ! Our own arithmetic must leave the program's flags as they are.
  subroutine markers(is_wrong)
    logical, value :: is_wrong
    real(8), allocatable :: sea(:)
    logical :: flags(3)
    integer :: i
    allocate (sea(n))
    sea = [(merge(1d30, 10d0 + 1d0/i, mod(i, 3) == 0), i=1, n)]
    sea(6) = ieee_value(1d0, ieee_signaling_nan)
    sea(9) = huge(1d0)
    call ieee_set_flag(ieee_usual, .false.)
    call ieee_set_halting_mode(ieee_usual, .true.)
    !$acc parallel loop copy(sea)  ! @markers
    do i = 1, n, 3
      sea(i) = 0.9d0*sea(i) + merge(0.2d0, 0.1d0, is_wrong .and. i == 100)
    end do
    call ieee_get_flag(ieee_usual, flags)
    print *, flags
  end subroutine

  subroutine not_a_number(is_wrong)
    logical, value :: is_wrong
    real(8) :: speed(n), depth(n)
    integer :: i
    depth = 2
    !$acc parallel loop copyin(depth) copyout(speed)  ! @nan
    do i = 1, n
      speed(i) = sqrt(depth(i) - merge(3, 1, is_wrong .and. i == 40))
    end do
  end subroutine

  ! Each of two regions that may run at the same time can reach what the other writes.
  subroutine queues(is_wrong)
    logical, value :: is_wrong
    type(basin) :: bay
    integer :: i, step
    allocate (bay%level(n), bay%east(n), bay%north(n), source=1d0)
    !$acc enter data copyin(bay)
    !$acc enter data copyin(bay%level) create(bay%east, bay%north)
    do step = 1, 5
      !$acc wait(1) async(2)
      !$acc parallel loop present(bay) async(1)
      do i = 1, n
        bay%east(i) = 0.3d0*bay%level(i) + 1d0/i
      end do
      !$acc parallel loop present(bay) async(2)  ! @queues
      do i = 1, n
        bay%north(i) = 0.7d0*bay%level(i) + merge(2, 1, is_wrong .and. step == 4)
      end do
      !$acc wait(2) async(1)
      !$acc parallel loop present(bay) async(1)
      do i = 1, n
        bay%level(i) = bay%east(i) + bay%north(i)
      end do
    end do
    !$acc wait
    !$acc exit data copyout(bay%level) delete(bay%east, bay%north)
    !$acc exit data delete(bay)
  end subroutine

  subroutine declared(is_wrong)
    logical, value :: is_wrong
    integer :: i
    !$acc parallel loop  ! @declared
    do i = 1, 64
      pull(i) = merge(-i, i, is_wrong .and. i == 9)
    end do
  end subroutine

  ! The recorded run leaves its region on the host by a condition.
  subroutine switch(is_wrong)
    logical, value :: is_wrong
    real(8) :: ramp(n)
    integer :: i, status
    call get_environment_variable('IS_RECORDED', status=status)
    !$acc parallel loop copyout(ramp) if(status /= 0)  ! @switch
    do i = 1, n
      ramp(i) = merge(0.4d0, 0.3d0, is_wrong)*i + 0.1d0
    end do
  end subroutine

  subroutine convergence(is_wrong)
    logical, value :: is_wrong
    real(8) :: x(n), change
    integer :: i, step
    x = [(1d0/i, i=1, n)]
    !$acc data copy(x)
    do step = 1, merge(5, 4, is_wrong)
      change = 0
      !$acc parallel loop reduction(+:change)  ! @convergence
      do i = 1, n
        change = change + 0.1d0*x(i)
        x(i) = 0.9d0*x(i) + 0.01d0
      end do
    end do
    !$acc parallel loop
    do i = 1, n
      x(i) = -x(i)
    end do
    !$acc end data
  end subroutine

  subroutine detour(is_wrong)
    logical, value :: is_wrong
    real(8) :: x(n), y(n)
    integer :: i
    !$acc parallel loop copyout(x)
    do i = 1, n
      x(i) = i
    end do
    if (.not. is_wrong) then
      !$acc parallel loop copy(x)
      do i = 1, n
        x(i) = 2*x(i)
      end do
    end if
    !$acc parallel loop copyin(x) copyout(y)  ! @detour
    do i = 1, n
      y(i) = x(i) + 1
    end do
  end subroutine
end program
