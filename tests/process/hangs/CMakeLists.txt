add_process_program(waiting waiting.c LINK sim_cudart sim_cuda)
target_include_directories(process_waiting PRIVATE "${PROJECT_SOURCE_DIR}/tests/sim" "${PROJECT_SOURCE_DIR}/include")

foreach(name hang killed mpi)
  add_python_suite(hangs/${name} ${name}_test)
endforeach()
