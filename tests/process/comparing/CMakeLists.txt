# No search path leads to the stand-ins, so the same binaries run on a GPU.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH OFF)

find_file(CUSLEUTH_GOMP_PLUGIN libgomp-plugin-nvptx.so.1 PATHS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH)
if(NOT (offload_flags AND CUSLEUTH_GOMP_PLUGIN AND CUSLEUTH_NVCC AND CUSLEUTH_CUDART_STATIC AND TARGET sim_cupti))
  add_skipped_test(comparing/cases "needs GCC's offload compiler and plug-in for nvptx, nvcc, and CUPTI's headers")
  return()
endif()
add_custom_target(comparing_programs)
add_dependencies(comparing_programs cusleuth cusleuth-tool cusleuth_tracer sim_tools)

# Builds comparing_NAME as the file NAME. Further arguments are flags.
function(add_offload_program name source)
  add_executable(comparing_${name} ${source})
  set_target_properties(comparing_${name} PROPERTIES OUTPUT_NAME ${name})
  target_compile_options(comparing_${name} PRIVATE -O2 -fno-inline -w ${offload_flags} ${ARGN})
  target_link_options(comparing_${name} PRIVATE -O2 -no-pie ${offload_flags} ${ARGN})
  add_dependencies(comparing_programs comparing_${name})
endfunction()
add_offload_program(regions regions.f90 -g -fopenacc)
add_offload_program(values values.c -g -fopenacc)
add_offload_program(targets targets.c -g -fopenmp)
add_offload_program(targets_without_g targets.c -g0 -fopenmp)

add_cuda_library(comparing_kernels launches.cu)
set(names launches launches_static)
set(runtimes sim_cudart "${CUSLEUTH_CUDART_STATIC}")
foreach(name runtime IN ZIP_LISTS names runtimes)
  add_executable(comparing_${name} "${CMAKE_CURRENT_BINARY_DIR}/comparing_kernels.o")
  set_target_properties(comparing_${name} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX)
  target_link_libraries(comparing_${name} PRIVATE ${runtime} sim_cublas pthread rt ${CMAKE_DL_LIBS})
  add_dependencies(comparing_${name} comparing_kernels)
  add_dependencies(comparing_programs comparing_${name})
endforeach()

add_test(NAME comparing/cases COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/cases.py"
  --tool "${PROJECT_BINARY_DIR}/bin/cusleuth" --on stand-ins "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(comparing/cases PROPERTIES ENVIRONMENT
  "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/sim/tools:${PROJECT_BINARY_DIR}/sim;SIM_LINKER=1;GOMP_OPENACC_DIM=4")
add_python_suite(comparing/files files_test)
mark_quick(comparing/files)
