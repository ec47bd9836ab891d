# The archives, since the plug-in must load on machines that have only glibc.
find_path(CUSLEUTH_ZSTD_INCLUDE zstd.h REQUIRED)
find_path(CUSLEUTH_LZ4_INCLUDE lz4.h REQUIRED)
find_library(CUSLEUTH_ZSTD libzstd.a REQUIRED)
find_library(CUSLEUTH_LZ4 liblz4.a REQUIRED)

add_library(device_code STATIC
  cubin.cpp cubin_calls.cpp cubin_image.cpp fat_binary.cpp graph.cpp heap_calls.cpp heap_search.cpp kernel_names.cpp
  line_table.cpp loaded_code.cpp object_regions.cpp ptx_program.cpp)
target_include_directories(device_code SYSTEM PRIVATE "${CUSLEUTH_ZSTD_INCLUDE}" "${CUSLEUTH_LZ4_INCLUDE}")
target_link_libraries(device_code PUBLIC in_process PRIVATE stack "${CUSLEUTH_ZSTD}" "${CUSLEUTH_LZ4}")
target_link_options(device_code INTERFACE "LINKER:--exclude-libs=libzstd.a:liblz4.a")
