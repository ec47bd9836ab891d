enable_language(Fortran)
find_package(Catch2 REQUIRED)

# Catch2 2 is one header; 3 is a library. unit/catch.hpp hides the difference.
add_library(catch_main INTERFACE)
target_include_directories(catch_main INTERFACE "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(catch_main INTERFACE warnings fmt::fmt-header-only)
if(Catch2_VERSION VERSION_LESS 3)
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(catch2_main STATIC "${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp")
  target_compile_options(catch2_main PRIVATE -O0 -g0)
  target_link_libraries(catch2_main PUBLIC Catch2::Catch2)
  target_link_libraries(catch_main INTERFACE catch2_main)
else()
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
endif()

add_subdirectory(sim)
add_subdirectory(stack)
