# `cusleuth report`, on logs that the tests write and on those of real runs.
add_executable(report_solver programs/solver.f90)
set_target_properties(report_solver PROPERTIES OUTPUT_NAME solver BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "")
target_compile_options(report_solver PRIVATE -g -O0)
target_link_libraries(report_solver PRIVATE $<TARGET_FILE:sim_cudart>)
target_link_options(report_solver PRIVATE "LINKER:-rpath-link,$<TARGET_FILE_DIR:sim_cudart>")
add_dependencies(report_solver sim_cudart)

foreach(name merge input command sarif page runs gate released bytes suppressed gpus states)
  add_python_suite(report/${name} ${name}_test)
endforeach()
mark_quick(report/merge report/gate)
