add_process_program(failing failing.c LINK sim_cudart sim_cuda)

foreach(name driver_log frameworks other_tools)
  add_python_suite(tracer/${name} ${name}_test "C_COMPILER=${CMAKE_C_COMPILER}" "CUDA_VERSION=${CUSLEUTH_CUDA_VERSION}")
endforeach()
