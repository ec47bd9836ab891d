add_executable(cusleuth-tool help.cpp launch.cpp main.cpp)
target_compile_definitions(cusleuth-tool PRIVATE CUSLEUTH_VERSION="${PROJECT_VERSION}")
target_link_libraries(cusleuth-tool PRIVATE api report)
target_link_options(cusleuth-tool PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
set_target_properties(cusleuth-tool PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

configure_file("${PROJECT_SOURCE_DIR}/scripts/cusleuth" "${PROJECT_BINARY_DIR}/bin/cusleuth" COPYONLY)
# For a prefix with a space in it; see launch.cpp.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/cusleuth")
file(CREATE_LINK ../libcusleuth.so "${PROJECT_BINARY_DIR}/lib/cusleuth/libcusleuth.so" SYMBOLIC)

install(TARGETS cusleuth-tool RUNTIME DESTINATION libexec)
install(PROGRAMS "${PROJECT_SOURCE_DIR}/scripts/cusleuth" DESTINATION bin)
install(FILES "${PROJECT_BINARY_DIR}/lib/cusleuth/libcusleuth.so" DESTINATION lib/cusleuth)
