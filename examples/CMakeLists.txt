# The faulty programs that scripts/demo diagnoses. It learns of them from examples.tsv.
enable_language(Fortran)

# add_example(SOURCE RULE rule RUNS_ON where TITLE text [STAND_INS target...])
#
# RUNS_ON is gpu-or-stand-ins, gpu (skipped where there is none), libgomp or pgi-stand-in.
function(add_example source)
  cmake_parse_arguments(PARSE_ARGV 1 example "" "RULE;RUNS_ON;TITLE" STAND_INS)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  # gfortran's own backtrace of a crash would bury the report.
  target_compile_options(${name} PRIVATE -g -O0 $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-fno-backtrace>)
  # No search path leads to the stand-ins, and only their sonames are recorded, so the binary runs on a GPU as it is.
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "")
  foreach(stand_in IN LISTS example_STAND_INS)
    add_dependencies(${name} ${stand_in})
    target_link_libraries(${name} PRIVATE $<TARGET_FILE:${stand_in}>)
    target_link_options(${name} PRIVATE "LINKER:-rpath-link,$<TARGET_FILE_DIR:${stand_in}>")
  endforeach()
  set(demo_lines "${demo_lines}${name}\t${example_RULE}\t${example_RUNS_ON}\t${example_TITLE}\n" PARENT_SCOPE)
endfunction()

add_example(upload_stiffness.f90 RULE missing-value RUNS_ON gpu-or-stand-ins STAND_INS sim_cublas sim_cudart
  TITLE "cublasSetMatrix through an interface that lacks VALUE, and its status given to the wrong decoder")

if(CUSLEUTH_LIBGOMP_DIR)
  set(acc_example save_temperature)
  add_example(save_temperature.f90 RULE missing-value RUNS_ON libgomp
    TITLE "acc_memcpy_device gets the address of its byte count")
  # A copy, so that the build folder can be taken to a machine whose libgomp is older.
  foreach(library IN ITEMS libgomp.so.1 libgomp-plugin-nvptx.so.1)
    if(EXISTS "${CUSLEUTH_LIBGOMP_DIR}/${library}")
      configure_file("${CUSLEUTH_LIBGOMP_DIR}/${library}" "libgomp/${library}" COPYONLY)
    endif()
  endforeach()
  target_compile_options(save_temperature PRIVATE -fopenacc -foffload=disable)
  target_link_libraries(save_temperature PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/libgomp/libgomp.so.1")
  set_target_properties(save_temperature PROPERTIES INSTALL_RPATH "$ORIGIN/libgomp")
else()
  set(acc_example save_temperature_pgi)
  add_example(save_temperature_pgi.f90 RULE missing-value RUNS_ON pgi-stand-in STAND_INS sim_pgi
    TITLE "acc_memcpy_device, called with no interface, gets the address of its byte count")
endif()
# Without PIE a static address is a few million, and passes for a byte count.
set_target_properties(${acc_example} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_options(${acc_example} PRIVATE -no-pie)

if(CUSLEUTH_NVCC)
  add_custom_command(OUTPUT scratch_per_thread
    COMMAND "${CUSLEUTH_NVCC}" -g -lineinfo -rdc=true -Wno-deprecated-gpu-targets -arch=all-major
            "${CMAKE_CURRENT_SOURCE_DIR}/scratch_per_thread.cu" -lcudadevrt -o scratch_per_thread
    DEPENDS scratch_per_thread.cu
    VERBATIM)
  add_custom_target(cuda_examples ALL DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/scratch_per_thread")
  string(APPEND demo_lines
    "scratch_per_thread\tdevice-alloc-failed\tgpu\tcudaMalloc fails inside a kernel, and the host hears nothing\n")
endif()

file(GENERATE OUTPUT examples.tsv CONTENT "${demo_lines}")
