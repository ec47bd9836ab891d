add_executable(overhead overhead.c)
target_link_libraries(overhead PRIVATE warnings sim_cudart)
set_target_properties(overhead PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
