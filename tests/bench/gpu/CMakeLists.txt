# The programs behind run.py. They have no run path, so that they can be carried to a machine with a GPU.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH OFF)

add_python_suite(bench/gpu-harness harness_test)

add_custom_target(gpu_bench)
if(offload_flags)
  add_executable(bench_openacc_stencil openacc_stencil.f90)
  target_compile_options(bench_openacc_stencil PRIVATE -O2 -g -fopenacc ${offload_flags})
  target_link_options(bench_openacc_stencil PRIVATE -O2 -g -fopenacc ${offload_flags} -no-pie)
  add_dependencies(gpu_bench bench_openacc_stencil)
else()
  add_skipped_test(bench/openacc-program "needs GCC's offload compiler for nvptx")
endif()

if(NOT (CUSLEUTH_NVCC AND CUSLEUTH_CUDART_SHARED AND CUSLEUTH_CUDART_STATIC AND CUSLEUTH_CUBLAS))
  add_skipped_test(bench/gpu-programs "needs nvcc, libcudart and libcublas")
  return()
endif()

foreach(name kernels heap_kernel)
  add_custom_command(OUTPUT ${name}.o
    COMMAND "${CUSLEUTH_NVCC}" -O2 -arch=all-major -Wno-deprecated-gpu-targets -Xcompiler -fPIC
            -c "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu" -o ${name}.o
    DEPENDS ${name}.cu kernels.hpp VERBATIM)
  add_library(bench_${name} STATIC ${name}.o)
  set_target_properties(bench_${name} PROPERTIES LINKER_LANGUAGE CXX)
endforeach()
add_cuda_library(bench_loop_kernels loops.cu loops.hpp)
add_cuda_library(bench_distinct_kernels distinct_kernels.cu loops.hpp)

# Makes bench_NAME_shared and bench_NAME_static, which differ only in how they link the runtime.
function(add_bench_program name source)
  add_library(bench_${name} OBJECT ${source})
  target_compile_options(bench_${name} PRIVATE -O2 -g1)
  if(source MATCHES "cpp$")
    target_link_libraries(bench_${name} PRIVATE warnings cuda_headers)
  endif()
  foreach(linkage shared static)
    string(TOUPPER ${linkage} upper)
    set(program bench_${name}_${linkage})
    add_executable(${program} $<TARGET_OBJECTS:bench_${name}>)
    target_link_libraries(${program} PRIVATE ${ARGN} "${CUSLEUTH_CUDART_${upper}}" ${CMAKE_DL_LIBS} pthread rt)
    target_link_options(${program} PRIVATE LINKER:--allow-shlib-undefined)
    add_dependencies(gpu_bench ${program})
  endforeach()
endfunction()

add_bench_program(calls calls.cpp bench_kernels "${CUSLEUTH_CUBLAS}")
add_bench_program(solver solver.f90 "${CUSLEUTH_CUBLAS}")
add_bench_program(startup startup.cpp bench_kernels)
add_bench_program(heap heap.cpp bench_kernels bench_heap_kernel)
add_bench_program(loops loops.cpp bench_loop_kernels)
add_bench_program(many_kernels many_kernels.cpp bench_distinct_kernels)
# Each row's launches need a stack of their own, or its planted overrun would count as a repeat of another's.
target_compile_options(bench_loops PRIVATE -fno-optimize-sibling-calls)

if(CUSLEUTH_CUPTI_INCLUDE)
  add_library(bench_empty_callbacks MODULE empty_callbacks.cpp)
  target_include_directories(bench_empty_callbacks SYSTEM PRIVATE "${CUSLEUTH_CUPTI_INCLUDE}")
  target_link_libraries(bench_empty_callbacks PRIVATE tracer_logic in_process cuda_headers)
  add_dependencies(gpu_bench bench_empty_callbacks)
endif()
