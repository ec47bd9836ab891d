# No search path leads to the stand-ins, so the same binaries run on a GPU.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH OFF)

set(common ../scenario.c copies.c cublas_transfers.c failures.c lifetimes.c repairs.c)
add_library(scenario_objects OBJECT ${common})
add_executable(scenarios blas.c devices.c pools.c references.c symbols.c)
target_include_directories(scenarios PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(scenarios PRIVATE scenario_objects ${CMAKE_DL_LIBS})
add_executable(scenarios_per_thread ${common})
target_compile_definitions(scenarios_per_thread PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)
foreach(target scenario_objects scenarios scenarios_per_thread)
  # A tail call would lose the frame of the marked line.
  target_compile_options(${target} PRIVATE -g -O1)
  target_link_libraries(${target} PRIVATE warnings cuda_headers)
endforeach()
foreach(program scenarios scenarios_per_thread)
  target_link_libraries(${program} PRIVATE sim_cublas sim_cudart sim_cuda ${CMAKE_DL_LIBS})
  add_scenario_test(calls/${program} ${program})
  add_scenario_test(calls/${program}/traced ${program} TRACED)
endforeach()

add_executable(blas_interfaces blas_interfaces.f90)
target_compile_options(blas_interfaces PRIVATE -g -O0 -w)
target_link_libraries(blas_interfaces PRIVATE sim_cublas sim_cudart sim_cuda)
add_scenario_test(calls/blas_interfaces blas_interfaces)

add_executable(pools pools.f90 "${PROJECT_SOURCE_DIR}/include/cusleuth/cusleuth.f90")
target_compile_options(pools PRIVATE -g -O0 -std=f2008 -Wall -Werror -fno-pie)
set_target_properties(pools PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_options(pools PRIVATE -no-pie)
target_link_libraries(pools PRIVATE sim_cudart ${CMAKE_DL_LIBS})
add_scenario_test(calls/pools pools)

add_executable(scenarios_math ../scenario.c extents.c fft.c lt.c solver.c solver_extents.c sparse.c)
target_compile_options(scenarios_math PRIVATE -g -O1)
target_compile_definitions(scenarios_math PRIVATE _GNU_SOURCE)
target_link_libraries(scenarios_math PRIVATE warnings cuda_headers
  sim_cusolver sim_cufft sim_cusparse sim_cublaslt sim_cublas sim_cudart sim_cuda ${CMAKE_DL_LIBS})
add_scenario_test(calls/scenarios_math scenarios_math)
add_scenario_test(calls/scenarios_math/traced scenarios_math TRACED)

# Only the tracer sees the driver's calls.
add_executable(scenarios_driver driver.c)
target_compile_options(scenarios_driver PRIVATE -g -O1)
target_link_libraries(scenarios_driver PRIVATE scenario_frame warnings sim_cudart sim_cuda ${CMAKE_DL_LIBS})
add_scenario_test(calls/scenarios_driver scenarios_driver TRACED)

add_executable(pgi pgi.f90)
target_compile_options(pgi PRIVATE -g -O0 -fno-pie -fallow-argument-mismatch -w)
set_target_properties(pgi PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_options(pgi PRIVATE -no-pie)
target_link_libraries(pgi PRIVATE fortran_scenario sim_pgi)
add_scenario_test(calls/pgi pgi)

if(CUSLEUTH_LIBGOMP_DIR)
  add_executable(libgomp libgomp.f90)
  target_compile_options(libgomp PRIVATE -g -O0 -fopenacc -foffload=disable -w)
  target_link_libraries(libgomp PRIVATE fortran_scenario "${CUSLEUTH_LIBGOMP_DIR}/libgomp.so.1")
  add_scenario_test(calls/libgomp libgomp LIBRARIES "${CUSLEUTH_LIBGOMP_DIR}" ENVIRONMENT ACC_DEVICE_TYPE=host)
else()
  add_skipped_test(calls/libgomp "no libgomp that has acc_memcpy_device")
endif()

# With the runtime linked statically, as nvcc does, only the tracer sees the calls. It runs on a GPU alone.
find_library(CUSLEUTH_CUDART_STATIC libcudart_static.a HINTS "${CUSLEUTH_CUDA_INCLUDE}/.." PATH_SUFFIXES lib64 lib)
find_library(CUSLEUTH_DRIVER_STUB libcuda.so HINTS "${CUSLEUTH_CUDA_INCLUDE}/.." PATH_SUFFIXES lib64/stubs lib/stubs)
if(CUSLEUTH_NVCC AND CUSLEUTH_CUDART_STATIC AND CUSLEUTH_DRIVER_STUB)
  add_custom_command(OUTPUT variables.o
    COMMAND "${CUSLEUTH_NVCC}" -g -arch=sm_80 -Xcompiler -fPIC -c "${CMAKE_CURRENT_SOURCE_DIR}/variables.cu" -o variables.o
    DEPENDS variables.cu ../scenario.h VERBATIM)
  add_executable(scenarios_static driver.c variables.o)
  set_target_properties(scenarios_static PROPERTIES LINKER_LANGUAGE CXX)
  target_compile_options(scenarios_static PRIVATE -g -O1)
  target_link_libraries(scenarios_static PRIVATE scenario_objects warnings cuda_headers
    "${CUSLEUTH_CUDART_STATIC}" "${CUSLEUTH_DRIVER_STUB}" $<TARGET_FILE:sim_cublas> ${CMAKE_DL_LIBS} pthread rt)
  target_link_options(scenarios_static PRIVATE LINKER:--allow-shlib-undefined)
else()
  add_skipped_test(calls/scenarios_static "needs nvcc and the static runtime")
endif()

mark_quick(calls/scenarios calls/scenarios_math calls/scenarios_driver calls/blas_interfaces calls/pools calls/pgi)
