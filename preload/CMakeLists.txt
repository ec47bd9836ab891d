set(generated "${PROJECT_BINARY_DIR}/generated")
set_source_files_properties(${generated}/hooks.cpp PROPERTIES GENERATED TRUE COMPILE_OPTIONS -g1)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cusleuth SHARED ${sources} ${generated}/hooks.cpp)
target_link_libraries(cusleuth PRIVATE trace cuda_headers)
# A shared libstdc++ would slow every process's start, and get in the way of a plug-in that brings a newer one.
target_link_options(cusleuth PRIVATE -static-libstdc++ -static-libgcc
  "LINKER:--version-script=${generated}/exports.map,--gc-sections,--no-undefined,-z,nodelete,-z,noexecstack")
# See heap.cpp.
target_link_options(cusleuth PRIVATE "LINKER:--wrap=malloc,--wrap=free")
set_target_properties(cusleuth PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
install(TARGETS cusleuth LIBRARY DESTINATION lib)
