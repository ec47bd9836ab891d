add_test(NAME gpu/tracer
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py" --tool "${PROJECT_BINARY_DIR}/bin/cusleuth"
    --built "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(gpu/tracer PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200 RUN_SERIAL ON)

# A GPU's machine may have no offload compiler, so this one is built here, with no run path.
if(offload_flags)
  add_executable(openmp_target programs/target.c)
  set_target_properties(openmp_target PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" BUILD_WITH_INSTALL_RPATH ON)
  target_compile_options(openmp_target PRIVATE -O2 -g -fopenmp ${offload_flags})
  target_link_options(openmp_target PRIVATE -O2 -g -fopenmp ${offload_flags} -no-pie)
endif()
