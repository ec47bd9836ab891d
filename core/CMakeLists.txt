# One archive for all folders. tests/tools/docs holds the direction in which they may include each other.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# own_heap.cpp is only for the shared libraries, which keep their operator new to themselves.
list(FILTER sources EXCLUDE REGEX "/(fmt_library|own_heap).cpp$")
add_library(core STATIC ${sources})

# The archives, since the tree must load on machines that have only glibc.
find_path(CUSLEUTH_ZSTD_INCLUDE zstd.h REQUIRED)
find_path(CUSLEUTH_LZ4_INCLUDE lz4.h REQUIRED)
find_library(CUSLEUTH_ZSTD libzstd.a REQUIRED)
find_library(CUSLEUTH_LZ4 liblz4.a REQUIRED)
find_package(Threads REQUIRED)
target_include_directories(core SYSTEM PRIVATE "${CUSLEUTH_ZSTD_INCLUDE}" "${CUSLEUTH_LZ4_INCLUDE}")
target_link_libraries(core PUBLIC in_process ${CMAKE_DL_LIBS}
  PRIVATE cuda_headers Threads::Threads "${CUSLEUTH_ZSTD}" "${CUSLEUTH_LZ4}")
target_link_options(core INTERFACE "LINKER:--exclude-libs=libzstd.a:liblz4.a")
# Binding a function lazily takes kilobytes, which a program's alternate signal stack may not have.
target_compile_options(core PRIVATE -fno-plt)

include(symbols/private_copies.cmake)
include(catalogue/generate.cmake)

compile_by_folder(core)
precompile_common_headers(core)
keep_only_line_tables(core)
optimize_lightly(core core/checks/arguments/explain core/checks/crashes core/checks/start
  core/checks/twins/explain core/checks/wording core/symbols/variables)
# Some programs that link the archive bring their own definitions of what these hold.
set_source_files_properties(base/signal_safe_section.cpp state/host/without_hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
