set(generated "${PROJECT_BINARY_DIR}/generated")
set_source_files_properties(${generated}/hooks.cpp PROPERTIES GENERATED TRUE COMPILE_OPTIONS -g1)
# The program's exceptions pass through these frames. They have no landing pads, because the program's unwinder and our
# statically linked one must never work on the same frame.
set(passed_through ${generated}/hooks.cpp descriptors.cpp driver_start.cpp exits.cpp heap.cpp input_output.cpp
  jumps.cpp mpi_waits.cpp signals.cpp threads.cpp variadic.cpp)
set_property(SOURCE ${passed_through} APPEND PROPERTY COMPILE_OPTIONS -fno-exceptions)
set_property(SOURCE ${passed_through} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cusleuth SHARED ${sources} ${generated}/hooks.cpp "${PROJECT_SOURCE_DIR}/core/base/own_heap.cpp")
target_link_libraries(cusleuth PRIVATE core cuda_headers)
compile_by_folder(cusleuth)
keep_only_line_tables(cusleuth)
# A shared libstdc++ would slow every process's start, and get in the way of a plug-in that brings a newer one.
target_link_options(cusleuth PRIVATE -static-libstdc++ -static-libgcc
  "LINKER:--version-script=${generated}/exports.map,--gc-sections,--no-undefined,-z,nodelete,-z,noexecstack")
set_target_properties(cusleuth PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
install(TARGETS cusleuth LIBRARY DESTINATION lib)
