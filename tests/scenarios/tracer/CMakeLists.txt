# No search path leads to the stand-ins.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

function(add_kernel_scenarios program)
  add_executable(${program} ${ARGN})
  target_compile_options(${program} PRIVATE -g -O0)
  target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${program} PRIVATE scenario_frame warnings sim_cublas sim_cudart sim_cuda pthread)
  add_scenario_test(tracer/${program} ${program} TRACED)
  mark_quick(tracer/${program})
endfunction()

if(CUSLEUTH_CUDA_VERSION VERSION_LESS 12.5)
  add_skipped_test(tracer/kernels "needs the headers of CUDA 12.5 or later")
  return()
endif()
add_kernel_scenarios(kernels launches.c markers.c suspects.c waits.c)
add_kernel_scenarios(kernels_per_thread waits.c)
target_compile_definitions(kernels_per_thread PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)

if(NOT CUSLEUTH_NVCC)
  add_skipped_test(tracer/device_code "needs nvcc")
  return()
endif()
# Only with -G does the stub of cudaMalloc stay a function.
set(sound_code_flags -DSOUND)
foreach(name device_code sound_code)
  add_custom_command(OUTPUT ${name}.cubin
    COMMAND "${CUSLEUTH_NVCC}" -cubin -arch=sm_90 -G -Xptxas=-suppress-stack-size-warning ${${name}_flags}
            "${CMAKE_CURRENT_SOURCE_DIR}/device_code.cu"
            -o ${name}.cubin
    DEPENDS device_code.cu VERBATIM)
  set_property(SOURCE device_code.c APPEND PROPERTY OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${name}.cubin")
endforeach()
set_property(SOURCE device_code.c PROPERTY COMPILE_DEFINITIONS CUBINS="${CMAKE_CURRENT_BINARY_DIR}")
add_kernel_scenarios(device_code device_code.c)
if(TARGET sim_sanitizer)
  add_kernel_scenarios(device_heap device_code.c heap.c)
else()
  add_skipped_test(tracer/device_heap "needs the Sanitizer API's headers")
endif()
