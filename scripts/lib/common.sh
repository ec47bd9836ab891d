# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, configures and builds.

source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
fetched_dir=$source_dir/.deps
build_dir=$(cd "$source_dir" && realpath -m "${CUSLEUTH_BUILD_DIR:-build}")
# The library would take it for a mistyped option.
unset CUSLEUTH_BUILD_DIR

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
die() {
  say "$@"
  exit 1
}
have() { command -v "$1" >/dev/null; }

# Prints the comment at the top of the running script.
show_usage() { sed -n '2,/^[^#]/s/^# \?//p' "$0"; }

require_writable_folder() {
  { mkdir -p -- "$1" && [[ -w $1 ]]; } 2>/dev/null || die "cannot write to $1: choose another folder"
}

# --- The distribution's packages. A package is NAME, or NAME|OTHER where releases call it differently.

apt_as_root() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -oDPkg::Lock::Timeout=120 "$@")
  if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi
}

first_available_package() {
  local names name
  IFS='|' read -ra names <<<"$1"
  for name in "${names[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then
      echo "$name"
      return
    fi
  done
  return 1
}

# Says why when it fails.
install_packages() {
  local package name names=() wanted="${*//|/ or }"
  if ! have apt-get; then
    say "only Debian and Ubuntu are set up automatically. Install this system's equivalent of: $wanted"
    return 1
  fi
  if ((EUID != 0)) && ! { have sudo && sudo true; }; then
    say "installing needs root or sudo. Have an administrator run: apt-get install ${*##*|}"
    return 1
  fi
  # One unreachable source must not stop an installation from the others.
  apt_as_root update || say "the package lists could not be refreshed"
  for package; do
    if ! name=$(first_available_package "$package"); then
      say "apt knows no package ${package//|/ or }"
      return 1
    fi
    names+=("$name")
  done
  say "installing ${names[*]}"
  apt_as_root install -y --no-install-recommends "${names[@]}" >/dev/null || {
    say "apt-get could not install ${names[*]}"
    return 1
  }
}

# Takes COMMAND:PACKAGE pairs.
require_commands() {
  local pair missing=()
  for pair; do
    have "${pair%%:*}" || missing+=("${pair#*:}")
  done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}" || exit 1
}

# Takes HEADER:PACKAGE pairs, where HEADER may be ONE|OTHER. Asks the compiler, so that headers from environment
# modules count too.
require_headers() {
  local pair headers probe="" missing
  for pair; do
    headers=${pair%%:*}
    probe+="#if !__has_include(<${headers%|*}>) && !__has_include(<${headers#*|}>)"$'\n'"${pair#*:}"$'\n#endif\n'
  done
  # shellcheck disable=SC2086 # CXX may be a launcher and a compiler
  probe=$(${CXX:-g++} -E -P -x c++ - <<<"$probe")
  read -ra missing <<<"${probe//$'\n'/ }"
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}" || exit 1
}

# --- conda-forge's packages

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# Unpacks conda-forge packages into .deps/NAME. Their dependencies are left out: cuBLAS's headers would bring the
# library, which is a thousand times their size.
fetch_conda_packages() (
  local name=$1 log=$fetched_dir/$1.log client staging
  shift
  client=$(conda_client) || return 1
  mkdir -p "$fetched_dir" && exec 9>"$fetched_dir/lock" && flock 9 || return 1
  [[ ! -d $fetched_dir/$name ]] || return 0
  say "fetching $* from conda-forge"
  # Only a complete download gets the final name.
  staging=$fetched_dir/$name.partial
  rm -rf "$staging"
  "$client" create --quiet --yes --no-deps --override-channels -c conda-forge --prefix "$staging" "$@" >"$log" 2>&1 || {
    say "${client##*/} failed: see $log"
    return 1
  }
  mv "$staging" "$fetched_dir/$name"
)

# --- The build

# Prints NAME=VALUE for what the build would find, given its earlier choices and these cmake arguments.
locate_dependencies() {
  local argument choices=()
  if [[ -f $build_dir/CMakeCache.txt ]]; then
    mapfile -t choices < <(sed -n 's/^CUSLEUTH_[A-Z_]*:PATH=./-D&/p' "$build_dir/CMakeCache.txt")
  fi
  for argument; do
    [[ $argument != -DCUSLEUTH_* ]] || choices+=("$argument")
  done
  cmake "${choices[@]}" -P "$source_dir/cmake/Dependencies.cmake" | sed -n 's/^-- CUSLEUTH_//p'
}

# Prints one value out of what configure_project last located.
located() { sed -n "s/^$1=//p" <<<"$dependencies"; }

provide_cuda_headers() {
  # These are CUDA 13's. Each math library has version numbers of its own.
  fetch_conda_packages toolkit cuda-{cudart-dev,crt-dev,cccl}_linux-64=13 libcublas-dev=13 \
    lib{cufft,cusolver,cusparse}-dev=12 cuda-version=13 && return
  say "no complete CUDA Toolkit, and none of its headers from conda-forge: trying the distribution's packages"
  install_packages nvidia-cuda-dev libcupti-dev && return
  die "the CUDA Toolkit's headers, or those of cuBLAS, cuFFT, cuSOLVER or cuSPARSE, are missing.
Do one of these, then run this again:
  - set CUDA_HOME to an installed toolkit (on a cluster: module load cuda)
  - put micromamba, mamba or conda on the PATH, with access to conda-forge (about 30 MB, and no root)
  - enable Debian's non-free or Ubuntu's multiverse component, then: apt-get install nvidia-cuda-dev libcupti-dev"
}

# Takes a description of the thing, then fetch_conda_packages' arguments. The build goes on without it.
fetch_optional() {
  local description=$1
  shift
  fetch_conda_packages "$@" && return
  say "going on without $description (it takes micromamba, mamba or conda, and $2 from conda-forge)"
}

provide_optional_dependencies() {
  local version
  version=$(located CUDA_VERSION)
  [[ $(located CUPTI_INCLUDE) ]] ||
    fetch_optional "the CUPTI headers" "cupti-$version" "cuda-cupti-dev=$version"
  [[ $(located SANITIZER_INCLUDE) ]] ||
    fetch_optional "the Sanitizer API headers" "sanitizer-${version%.*}" "cuda-sanitizer-api=${version%.*}"
}

# What the stand-ins, the examples and the test programs are built with.
provide_test_build_dependencies() {
  local libgomp=$fetched_dir/libgomp/lib/libgomp.so.1
  [[ ${FC:-} ]] || require_commands gfortran:gfortran
  require_headers cblas-netlib.h:libblas-dev 'catch2/catch_all.hpp|catch2/catch.hpp:libcatch2-dev|catch2'
  [[ $(located LIBGOMP_DIR) ]] ||
    fetch_optional "a libgomp that has acc_memcpy_device, for the tests and the demo" libgomp 'libgomp>=16'
  # conda-forge keeps this link in a package of its own.
  if [[ -f $libgomp.0.0 && ! -e $libgomp ]]; then ln -sf libgomp.so.1.0.0 "$libgomp"; fi
}

install_build_tools() {
  [[ $(uname -sm) == "Linux x86_64" ]] || die "cusleuth runs on x86-64 Linux, and this is $(uname -sm)"
  local commands=(gcc:gcc cmake:cmake ninja:ninja-build python3:python3)
  [[ ${CXX:-} ]] || commands+=(g++:g++)
  require_commands "${commands[@]}"
  require_headers libunwind-x86_64.h:libunwind-dev elfutils/libdwfl.h:libdw-dev fmt/format.h:libfmt-dev \
    zstd.h:libzstd-dev lz4.h:liblz4-dev rapidjson/document.h:rapidjson-dev Zydis/Zydis.h:libzydis-dev
}

has_libfuzzer() {
  have clang++ && compgen -G "$(clang++ -print-runtime-dir)/libclang_rt.fuzzer[-.]*" >/dev/null
}

# Only scripts/test installs these. A test that lacks one says that it skips.
install_test_tools() {
  have flang-22 || install_packages flang-22 || say "going on without flang"
  [[ -e /usr/lib/x86_64-linux-gnu/libomp.so.5 ]] || install_packages libomp5 || say "going on without LLVM's OpenMP"
  fetch_optional "an older glibc to run the packages on" glibc-2.34 sysroot_linux-64=2.34
  fetch_optional "CUDA 12's runtime to bind to" cudart-12 cuda-{cudart,cudart-dev,crt-dev}_linux-64=12
  { have dwz && have groff; } || install_packages dwz groff-base || say "going on without dwz or groff"
  { have mpirun && have mpicc; } || install_packages openmpi-bin libopenmpi-dev || say "going on without Open MPI"
  # Its priority among Debian's alternatives is lower, so mpicc and mpirun stay Open MPI's.
  { have mpirun.mpich && have mpicc.mpich; } || install_packages mpich libmpich-dev || say "going on without MPICH"
  # A cluster's own Slurm is left alone.
  have srun || install_packages slurm-wlm munge || say "going on without Slurm"
  { have gdb && have zsh && have fish && [[ -e /usr/share/bash-completion/bash_completion ]]; } ||
    install_packages gdb zsh fish bash-completion || say "going on without gdb or the other shells"
  { [[ -e /usr/lib/x86_64-linux-gnu/libjemalloc.so.2 && -e /usr/lib/x86_64-linux-gnu/libtcmalloc_minimal.so.4 ]]; } ||
    install_packages libjemalloc2 'libtcmalloc-minimal4t64|libtcmalloc-minimal4' || say "going on without other allocators"
  have "x86_64-linux-gnu-accel-nvptx-none-gcc-$(gcc -dumpversion)" ||
    install_packages "gcc-$(gcc -dumpversion)-offload-nvptx" || say "going on without an offload compiler"
  has_libfuzzer || install_packages clang libclang-rt-dev || say "going on without libFuzzer"
  have clang-tidy || install_packages clang-tidy || say "going on without clang-tidy"
  have chromium || have chromium-browser || install_packages chromium || say "going on without Chromium"
  /usr/bin/python3 -c 'import jsonschema, rfc3987' 2>/dev/null || install_packages python3-jsonschema python3-rfc3987 ||
    say "going on without a validator for SARIF"
}

# Takes cmake's arguments. The last that sets CUSLEUTH_TESTS decides, or else the build folder's earlier choice.
builds_tests() {
  local argument choice=ON cache=$build_dir/CMakeCache.txt
  [[ ! -f $cache ]] || choice=$(sed -n 's/^CUSLEUTH_TESTS:BOOL=//p' "$cache")
  for argument; do
    [[ $argument != -DCUSLEUTH_TESTS[:=]* ]] || choice=${argument#*=}
  done
  [[ ! ${choice^^} =~ ^(OFF|0|NO|N|FALSE)$ ]]
}

# Arguments go to cmake.
configure_project() {
  install_build_tools
  dependencies=$(locate_dependencies "$@")
  if [[ ! $(located CUDA_INCLUDE) ]]; then
    provide_cuda_headers
    dependencies=$(locate_dependencies "$@")
  fi
  provide_optional_dependencies
  if builds_tests "$@"; then provide_test_build_dependencies; fi
  dependencies=$(locate_dependencies "$@")

  # Ninja notices changed CMake files by itself, but not a dependency that came or went.
  local record=$build_dir/dependencies.txt
  if (($# > 0)) || [[ ! -f $build_dir/build.ninja || ! -f $record || $(<"$record") != "$dependencies" ]]; then
    cmake -G Ninja -S "$source_dir" -B "$build_dir" "$@"
    echo "$dependencies" >"$record"
  fi
}

build_project() {
  configure_project "$@"
  cmake --build "$build_dir"
}

say_what_is_left_out() {
  [[ $(located CUPTI_INCLUDE) ]] || say "built without CUPTI's headers: CUPTI will not trace kernels or static runtimes"
  [[ $(located NVCC) && $(located SANITIZER_INCLUDE) ]] ||
    say "built without the probe, which takes nvcc and the Sanitizer API: failed allocations in kernels will go unseen"
}
