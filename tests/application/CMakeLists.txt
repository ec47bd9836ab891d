find_program(CUSLEUTH_OPEN_MPI_FORTRAN mpif90.openmpi)
find_program(CUSLEUTH_OPEN_MPI_FORTRAN mpif90)
execute_process(COMMAND "${CUSLEUTH_OPEN_MPI_FORTRAN}" --showme:compile OUTPUT_VARIABLE mpi_flags
  RESULT_VARIABLE mpi_status ERROR_QUIET)
execute_process(COMMAND "${CUSLEUTH_OPEN_MPI_FORTRAN}" --showme:link OUTPUT_VARIABLE mpi_libraries ERROR_QUIET)
if(NOT (mpi_status EQUAL 0 AND offload_flags AND CUSLEUTH_NVCC AND CUSLEUTH_CUDART_SHARED AND CUSLEUTH_CUBLAS))
  add_skipped_test(application/solver "needs GCC's offload compiler for nvptx, Open MPI, nvcc, libcudart and libcublas")
  return()
endif()
separate_arguments(mpi_flags UNIX_COMMAND "${mpi_flags}")
separate_arguments(mpi_libraries UNIX_COMMAND "${mpi_libraries}")

# It has no run path, so that it can be carried to a machine with a GPU.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH OFF)

add_cuda_library(shallow_water_floods solver/floods.cu)
file(GLOB sources CONFIGURE_DEPENDS solver/*.f90)
add_executable(shallow_water ${sources})
set_target_properties(shallow_water PROPERTIES LINKER_LANGUAGE Fortran POSITION_INDEPENDENT_CODE OFF
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" Fortran_PREPROCESS OFF)
target_compile_options(shallow_water PRIVATE -O2 -g -fopenacc ${offload_flags} ${mpi_flags})
target_link_options(shallow_water PRIVATE -O2 -g -fopenacc ${offload_flags} -no-pie
  LINKER:--allow-shlib-undefined,--as-needed)
target_link_libraries(shallow_water PRIVATE shallow_water_floods "${CUSLEUTH_CUBLAS}" "${CUSLEUTH_CUDART_SHARED}"
  ${mpi_libraries} stdc++)

find_file(CUSLEUTH_GOMP_PLUGIN libgomp-plugin-nvptx.so.1 PATHS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH)
if(NOT (CUSLEUTH_GOMP_PLUGIN AND TARGET sim_cupti))
  add_skipped_test(application/solver "needs GCC's plug-in for nvptx, and CUPTI's headers")
  return()
endif()
add_dependencies(shallow_water sim_tools)
add_test(NAME application/solver COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py"
  --tool "${PROJECT_BINARY_DIR}/bin/cusleuth" --on stand-ins $<TARGET_FILE:shallow_water>)
set_tests_properties(application/solver PROPERTIES ENVIRONMENT
  "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/sim/tools:${PROJECT_BINARY_DIR}/sim;SIM_LINKER=1;GOMP_OPENACC_DIM=4")
